"""The layouts and bands that there are: the game's, and then the player's."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from game.content import Catalogue, load_catalogue
from game.content.assembling import KINDS
from game.content.loading import VERSION, content_files
from game.formats.files import ASSETS, edition_of, list_files, read_text
from game.formats.schema import MAX_TOML_BYTES, Id, SchemaError, at_key, in_file, parse_as, unknown
from game.formats.versions import read_versioned
from game.generator.band import Band
from game.generator.layout import Layout
from game.generator.recipe import Rank

MAX_ENTRIES = 200
_SHIPPED = ASSETS / "generator"
_TELLING_LINE = re.compile(
    r"""(?im)^[ \t]*(\[+[ "']*(layout|band)s?[ "']*[].]"""
    r"""|(layouts|bands|troops)\s*[.=]|plan\s*=\s*["']{3})"""
)
"""It finds a file whose heading is misspelt too, so that the mistake is reported."""


@dataclass(frozen=True)
class Library:
    catalogue: Catalogue
    layouts: dict[str, Layout] = field(default_factory=dict)
    bands: dict[str, Band] = field(default_factory=dict)
    sources: dict[tuple[str, str], Path] = field(default_factory=dict)
    """The file of each, by "layouts" or "bands" and its id."""

    def is_players(self, kind: str, id: str) -> bool:
        return self.sources[kind, id].parent != _SHIPPED

    def bands_for(self, theme: str, depth: int, rank: Rank) -> tuple[str, ...]:
        """If none suits, depth gives way, then theme, and then rank."""

        def misfit(band: Band) -> tuple[bool, ...]:
            out_of_depth = depth != 0 and not band.from_depth <= depth <= band.to_depth
            return band.rank != rank, bool(theme) and theme not in band.themes, out_of_depth, not band.always

        least = min(map(misfit, self.bands.values()))
        return tuple(sorted(id for id, band in self.bands.items() if misfit(band) == least))

    def has_room(self, layout: Layout, band: str, versus: bool) -> bool:
        if versus:
            return bool(layout.middle)
        return band not in self.bands or self.bands[band].span(self.catalogue) <= layout.widest

    def layouts_for(self, theme: str, band: str, versus: bool) -> tuple[str, ...]:
        def misfit(layout: Layout) -> tuple[bool, ...]:
            unusable = not self.has_room(layout, band, versus)
            return unusable, bool(theme) and theme not in layout.themes, not layout.always

        least = min(map(misfit, self.layouts.values()))
        return tuple(sorted(id for id, layout in self.layouts.items() if misfit(layout) == least))


def bands(theme: str = "", depth: int = 0, rank: Rank = "fight") -> tuple[str, ...]:
    """The ids of those that suit. There is always one."""
    return library().bands_for(theme, depth, rank)


def layouts(theme: str = "", band: str = "", *, versus: bool = False) -> tuple[str, ...]:
    """The ids of those that suit, and have room for the band. There is always one."""
    return library().layouts_for(theme, band, versus)


def library() -> Library:
    """Read again only when one of the player's files has changed. It is shared, so do not change it."""
    return _library(tuple((path, edition_of(path)) for path in content_files()))


@lru_cache(maxsize=1)
def _library(players: tuple[tuple[Path, object], ...]) -> Library:
    found = Library(load_catalogue())
    own = [path for path, _ in players if _TELLING_LINE.search(read_text(path, MAX_TOML_BYTES))]
    for path in (*list_files(_SHIPPED, "*.toml"), *own):
        with in_file(path):
            _add(found, path)
    return found


def _add(found: Library, path: Path) -> None:
    for key, tables in read_versioned(path, VERSION).items():
        kind = key.removesuffix("s") + "s"
        if kind in KINDS or key == "version":
            continue
        if kind not in ("layouts", "bands"):
            raise SchemaError(unknown("heading", key, ("layouts", "bands")))
        with at_key(key):
            if not isinstance(tables, dict) or not all(isinstance(it, dict) for it in tables.values()):
                raise SchemaError(f"give each a heading of its own, such as [{kind}.its-name]")
            if len(tables) > MAX_ENTRIES:
                raise SchemaError(f"has more than the limit of {MAX_ENTRIES} entries")
            for id, data in parse_as(tables, dict[Id, Any]).items():
                with at_key(id):
                    if kind == "layouts":
                        found.layouts[id] = parse_as(data, Layout)
                        found.layouts[id].check()
                    else:
                        found.bands[id] = parse_as(data, Band)
                        found.bands[id].check(found.catalogue)
                found.sources[kind, id] = path
