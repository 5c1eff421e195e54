"""A catalogue's creatures as tiles to search, click or drag."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest
from typing import TypeVar

from game.content import Catalogue, shipped_catalogue
from game.engine.creature import Creature
from game.engine.sheet import Sheet
from game.formats.schema import slug
from game.ui.art import figures, theme
from game.ui.widgets import Clickable, Column, GridLayout, Label, PictureBox, Scroll, Text, TextField, Widget

T = TypeVar("T")


class CreatureGrid:
    def __init__(self, catalogue: Catalogue, columns: int, *extras: Sheet) -> None:
        self._catalogue, self._columns, self._search = catalogue, columns, ""
        heroes = catalogue.heroes
        sides = heroes, [kind for kind in catalogue.creatures if kind not in heroes]
        # Rows of heroes and of monsters take turns, so that both are in sight without scrolling.
        rows = zip_longest(
            *([kinds[i : i + columns] for i in range(0, len(kinds), columns)] for kinds in sides),
            fillvalue=[],
        )
        self._sheets = [catalogue.creatures[kind] for pair in rows for row in pair for kind in row]
        # The player's own come first.
        self._sheets.sort(key=lambda sheet: sheet.kind in shipped_catalogue().creatures)
        self._sheets += extras

    def search_field(self) -> Widget:
        change = partial(setattr, self, "_search")
        return TextField(
            self._search, change, placeholder="Name, weapon, trait", icon="ui/search", key="search", grow=1
        )

    def tiles(
        self,
        cargo: Callable[[Sheet], T],
        take: Callable[[T], object],
        is_taken: Callable[[T], bool],
        no_match: str,
    ) -> Widget:
        """A tile's `cargo` is what a click takes in hand, and what a drag carries."""
        found = [(it, cargo(it)) for it in self._sheets if self._matches(it)]
        tiles = [self._tile(sheet, it, partial(take, it), is_taken(it)) for sheet, it in found]
        return Scroll(
            GridLayout(tiles, columns=self._columns, gap=4) if tiles else Text(no_match, 14, theme.SECONDARY),
            key=f"kinds {self._search}",
        )

    def label(self, sheet: Sheet) -> str:
        is_hero = sheet.kind in self._catalogue.heroes
        return sheet.kind.replace("-", " ").title() if is_hero else sheet.name or "Plain"

    def _matches(self, sheet: Sheet) -> bool:
        parts = [it.name for it in sheet.hands] + [it.name for it in sheet.traits]
        known = slug(" ".join([self.label(sheet), sheet.kind, sheet.name, sheet.role, sheet.size, *parts]))
        return all(word in known for word in slug(self._search).split("-"))

    def _tile(self, sheet: Sheet, cargo: object, take: Callable[[], object], taken: bool) -> Widget:
        doll = figures.doll_of(Creature.fresh("", sheet, self._catalogue.usual_team(sheet.kind), (0, 0)))
        figure = PictureBox(lambda size: figures.miniature(doll, size[1]), width=60, height=68)
        gear = ", ".join(item.name.lower() for item in sheet.hands) or "unarmed"
        return Clickable(
            Column([figure, Label(self.label(sheet), 12, face="bold")], gap=0, align="centre"),
            take,
            selected=taken,
            padding=(1, 3),
            cargo=cargo,
            tip=f"{sheet.role or 'The creature that drills start from'}: {gear}. Drag it onto the board.",
            key=f"kind {sheet.kind}",
        )
