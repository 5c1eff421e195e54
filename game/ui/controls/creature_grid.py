"""A catalogue's creatures as tiles to search, click or drag."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from game.content import Catalogue, shipped_catalogue
from game.engine.creature import Creature
from game.engine.sheet import Sheet
from game.formats.schema import slug
from game.ui.art import figures, theme
from game.ui.widgets import (
    Clickable,
    Column,
    GridLayout,
    Label,
    PictureBox,
    Scroll,
    Text,
    TextField,
    Widget,
    caption,
)

T = TypeVar("T")


class CreatureGrid:
    def __init__(self, catalogue: Catalogue, columns: int, *extras: Sheet) -> None:
        self._catalogue, self._columns, self._search = catalogue, columns, ""
        self._groups: dict[str, list[Sheet]] = {"Your own": [], "Heroes": [], "Monsters": []}
        for kind, sheet in catalogue.creatures.items():
            shipped = "Heroes" if kind in catalogue.heroes else "Monsters"
            self._groups[shipped if kind in shipped_catalogue().creatures else "Your own"].append(sheet)
        self._groups["Others"] = list(extras)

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
        rows: list[Widget] = []
        for title, sheets in self._groups.items():
            if found := [(it, cargo(it)) for it in sheets if self._matches(it)]:
                tiles = [self._tile(sheet, it, partial(take, it), is_taken(it)) for sheet, it in found]
                rows += [caption(title), GridLayout(tiles, columns=self._columns, gap=4)]
        return Scroll(
            Column(rows or [Text(no_match, 14, theme.SECONDARY)], gap=4), key=f"kinds {self._search}"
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
