"""A campaign's file: battles on ordinary maps, with the story and the spoils between them, or a descent."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from game.campaign.descent_file import Descent, check_descent, check_loot
from game.content import Catalogue, load_catalogue
from game.content.entries import Count, Name
from game.formats.files import MAPS
from game.formats.schema import Id, SchemaError, at_key, in_file, parse_as
from game.formats.versions import read_versioned
from game.scenario.stories import Prose, map_beside

VERSION = 1
MAX_PARTY = 6
MAX_BATTLES = 50
DESCENT = MAPS / "campaign" / "descent.toml"


@dataclass(frozen=True)
class Prices:
    """In supplies. A rest is for the whole party."""

    short_rest: Count = 1
    long_rest: Count = 3
    surgery: Count = 1
    rite: Count = 3


@dataclass(frozen=True)
class Chapter:
    map: Annotated[str, Meta(max_length=300)]
    story: Prose = ""
    aftermath: Prose = ""
    supplies: Count = 0
    loot: tuple[Id, ...] = ()
    advances: Count = 0
    """How many heroes advance."""


@dataclass(frozen=True)
class _File:
    title: Name
    party: tuple[Id, ...]
    battles: tuple[Chapter, ...] = ()
    descent: Descent | None = None
    version: int = VERSION
    summary: Prose = ""
    roster: tuple[Id, ...] = ()
    supplies: Count = 0
    prices: Prices = field(default_factory=Prices)


@dataclass(frozen=True)
class Campaign:
    path: Path
    title: str
    summary: str
    party: tuple[str, ...]
    """The kinds first offered, which also sets the party's size."""
    roster: tuple[str, ...]
    supplies: int
    prices: Prices
    chapters: tuple[Chapter, ...]
    maps: tuple[Path, ...]
    catalogue: Catalogue
    descent: Descent | None = None
    """With one, it has no chapters or maps."""


def load_campaign(path: Path) -> Campaign:
    with in_file(path):
        file = parse_as(read_versioned(path, VERSION), _File)
        catalogue = load_catalogue(path.parent)
        for key, kinds in (("party", file.party), ("roster", file.roster)):
            with at_key(key):
                for kind in kinds:
                    catalogue.entry(kind)
                    if kinds.count(kind) > 1:
                        raise SchemaError(f"names {kind} twice; remove one")
        if not 1 <= len(file.party) <= MAX_PARTY:
            raise SchemaError(f"needs from 1 to {MAX_PARTY} heroes", ("party",))
        roster = tuple(dict.fromkeys((*file.party, *(file.roster or catalogue.heroes))))
        if file.descent and file.battles:
            raise SchemaError("has both battles and a descent; remove one")
        if file.descent:
            with at_key("descent"):
                check_descent(file.descent, catalogue, file.party, roster)
        elif not 1 <= len(file.battles) <= MAX_BATTLES:
            raise SchemaError(f"needs from 1 to {MAX_BATTLES} battles", ("battles",))
        maps = []
        for number, chapter in enumerate(file.battles, 1):
            with at_key("battles"), at_key(f"[{number}]"):
                maps.append(map_beside(path, chapter.map))
                check_loot(catalogue, "loot", chapter.loot)
    return Campaign(
        path.resolve(),
        file.title.strip() or path.stem,
        file.summary,
        file.party,
        roster,
        file.supplies,
        file.prices,
        file.battles,
        tuple(maps),
        catalogue,
        file.descent,
    )
