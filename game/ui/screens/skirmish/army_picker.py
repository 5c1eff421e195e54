"""Choosing an army from the catalogue."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.content import Catalogue, load_catalogue
from game.engine.creature import Team
from game.formats.files import FileError
from game.scenario import armies
from game.ui.art import theme
from game.ui.screens.skirmish.shelf import Shelf, figure
from game.ui.shell.dialogs import Dialog
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    Label,
    Row,
    Widget,
    Wrap,
    card,
)

OnChange = Callable[[tuple[str, ...]], object]


def army_row(
    catalogue: Catalogue, team: Team, army: Sequence[str], on_change: OnChange, *more: Widget
) -> Widget:
    """A click on a creature dismisses it."""

    def member(index: int, kind: str) -> Widget:
        picture, sheet = figure(catalogue, kind, team, 54)
        rest = (*army[:index], *army[index + 1 :])

        def tip() -> Widget:
            return Column(
                [sheet(), card(Label("Click to take it out of the army.", 14, theme.PROVOCATION))], gap=4
            )

        return Clickable(picture, partial(on_change, rest), padding=1, key=f"dismiss {team} {kind}", tip=tip)

    return Wrap([*(member(index, kind) for index, kind in enumerate(army)), *more], gap=4)


def points_label(spent: int, budget: int) -> Widget:
    if spent > budget:
        return Label(f"{spent} / {budget} points: too many", 15, theme.PROVOCATION, "bold")
    return Label(f"{spent} / {budget} points", 15, face="bold")


class ArmyPicker(Dialog):
    width = 1040

    def __init__(
        self,
        app: Host,
        catalogue: Catalogue,
        team: Team,
        army: Sequence[str],
        budget: int,
        on_change: OnChange,
        folder: Path,
    ) -> None:
        """`folder` is the map's."""
        super().__init__(app)
        self.title = f"{team.title()}'s army"
        self._catalogue, self._team, self._army = catalogue, team, tuple(army)
        self._budget, self._on_change = budget, on_change
        self._shelf, self._folder = Shelf(catalogue, army), folder

    def on_content_changed(self) -> None:
        with suppress(FileError):
            self._catalogue = load_catalogue(self._folder)
        self._army = tuple(kind for kind in self._army if kind in self._catalogue.entries)
        self._shelf = Shelf(self._catalogue, self._army)

    def body(self) -> Widget:
        catalogue, prices, army = self._catalogue, self._catalogue.points, self._army
        spent = armies.cost(catalogue, army)
        hint = Label(
            "Click a creature below to add it, or one here to dismiss it.", 14, theme.SECONDARY, grow=1
        )
        create = partial(self.app.routes.open_sheet_editor, catalogue, None, self._show)
        new = Button("New creature", create, icon="ui/edit", px=13)
        shelf = self._shelf.widget(
            self._team,
            lambda kind: armies.why_not_add(army, prices[kind], self._budget - spent),
            lambda kind: self._change((*army, kind)),
        )
        return Column(
            [
                Row([hint, new, points_label(spent, self._budget)]),
                Column([army_row(catalogue, self._team, army, self._change)], height=56),
                shelf,
            ]
        )

    def _show(self, kind: str) -> None:
        self._shelf = Shelf(self._catalogue, [kind])

    def _change(self, army: tuple[str, ...]) -> None:
        self._army = army
        self._on_change(army)
