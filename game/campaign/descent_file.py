"""The `descent` table, which gives a campaign a generated route in place of a list of battles."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from game.content import Catalogue
from game.content.entries import Count, Name, Words
from game.formats.schema import Id, SchemaError, at_key, unknown
from game.generator import MAX_DEPTH, THEMES
from game.scenario.stories import Prose

MAX_LOOT = 20
MAX_CHOICES = 6
Percent = Annotated[int, Meta(ge=25, le=400)]


@dataclass(frozen=True)
class Stage:
    name: Name
    theme: Id
    battles: Annotated[int, Meta(ge=1, le=MAX_DEPTH)]
    treasure: tuple[Id, ...] = ()
    sundries: tuple[Id, ...] = ("healing-potion",)
    story: Prose = ""


@dataclass(frozen=True)
class Difficulty:
    name: Name
    foes: Literal["recruit", "veteran", "master"] = "veteran"
    strength: Percent = 100
    supplies: Count = 0
    """At the start, beside the campaign's."""
    score: Percent = 100


@dataclass(frozen=True)
class Outfit:
    """What the party sets out with."""

    name: Name
    text: Words = ""
    wins: Count = 0
    supplies: Count = 0
    loot: tuple[Id, ...] = ()
    advances: Count = 0


@dataclass(frozen=True)
class Descent:
    stages: tuple[Stage, ...]
    difficulties: tuple[Difficulty, ...] = (Difficulty("Usual"),)
    outfits: tuple[Outfit, ...] = (Outfit("As they are"),)
    locked: dict[Id, Count] = field(default_factory=dict)
    """The runs that must be won before each of these heroes can set out."""
    victory: Prose = ""
    defeat: Prose = ""

    @property
    def by_depth(self) -> list[Stage]:
        """The stage of each battle."""
        return [stage for stage in self.stages for _ in range(stage.battles)]


def check_loot(catalogue: Catalogue, key: str, names: Sequence[str]) -> None:
    with at_key(key):
        if len(names) > MAX_LOOT:
            raise SchemaError(f"holds more than the limit of {MAX_LOOT} items")
        if any(catalogue.item(name).is_natural for name in names):
            raise SchemaError("a natural weapon cannot be carried off; remove it")


def check_descent(
    descent: Descent, catalogue: Catalogue, party: Sequence[str], roster: Sequence[str]
) -> None:
    if not 2 <= sum(stage.battles for stage in descent.stages) <= MAX_DEPTH:
        raise SchemaError(f"needs from 2 to {MAX_DEPTH} battles in all", ("stages",))
    for number, stage in enumerate(descent.stages, 1):
        with at_key("stages"), at_key(f"[{number}]"):
            if stage.theme not in THEMES:
                raise SchemaError(unknown("theme", stage.theme, THEMES), ("theme",))
            check_loot(catalogue, "treasure", stage.treasure)
            check_loot(catalogue, "sundries", stage.sundries)
    for number, outfit in enumerate(descent.outfits, 1):
        with at_key("outfits"), at_key(f"[{number}]"):
            check_loot(catalogue, "loot", outfit.loot)
    for key, choices in (("difficulties", descent.difficulties), ("outfits", descent.outfits)):
        if not 1 <= len(choices) == len({it.name for it in choices}) <= MAX_CHOICES:
            raise SchemaError(f"needs from 1 to {MAX_CHOICES}, each with a name of its own", (key,))
    if descent.outfits[0].wins:
        raise SchemaError("the first must need no wins", ("outfits",))
    for kind in descent.locked:
        if kind not in roster:
            raise SchemaError(unknown("hero", kind, roster), ("locked",))
        if kind in party:
            raise SchemaError(f"{kind} is in the party, and so cannot be locked", ("locked",))
