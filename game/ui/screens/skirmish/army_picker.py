"""Choosing an army from the catalogue."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import shorten

from game.content import Catalogue
from game.engine.creature import Team
from game.engine.grid import Grid
from game.engine.state import State
from game.scenario import armies
from game.ui.art import figures, theme
from game.ui.hud import creature_sheet
from game.ui.shell.dialogs import Dialog
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    GridLayout,
    Label,
    PictureBox,
    Row,
    Scroll,
    Text,
    Widget,
    Wrap,
    card,
)

OnChange = Callable[[tuple[str, ...]], object]
_LONGEST_IDEA = 90


def _figure(catalogue: Catalogue, kind: str, team: Team, side: float) -> tuple[Widget, Callable[[], Widget]]:
    """A miniature, and its sheet for a tooltip."""
    creature = catalogue.creature(kind, kind, team, (0, 0))
    picture = PictureBox(
        lambda size: figures.miniature(figures.doll_of(creature), size[1]), width=side, height=side
    )
    return picture, partial(
        creature_sheet, State(Grid(("." * creature.span,) * creature.span), {kind: creature}), creature
    )


def army_row(
    catalogue: Catalogue, team: Team, army: Sequence[str], on_change: OnChange, *more: Widget
) -> Widget:
    """A click on a creature dismisses it."""

    def member(index: int, kind: str) -> Widget:
        picture, sheet = _figure(catalogue, kind, team, 54)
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
    ) -> None:
        super().__init__(app)
        self.title = f"{team.title()}'s army"
        self._catalogue, self._team, self._army = catalogue, team, tuple(army)
        self._budget, self._on_change = budget, on_change
        bands = catalogue.bands
        self._band = max(bands, key=lambda band: sum(kind in bands[band] for kind in army))

    def body(self) -> Widget:
        catalogue, prices, bands = self._catalogue, self._catalogue.points, self._catalogue.bands
        spent = armies.cost(catalogue, self._army)
        hint = Label(
            "Click a creature below to add it, or one here to dismiss it.", 14, theme.SECONDARY, grow=1
        )
        tabs = [
            Button(band, partial(self._show, band), selected=band == self._band, key=f"band {band}")
            for band in bands
        ]
        kinds = sorted(bands[self._band], key=prices.__getitem__)
        offers = [self._offer(kind, prices[kind], self._budget - spent) for kind in kinds]
        # Its height is fixed, so that the tabs stay under the pointer from one band to the next.
        shelf = Scroll(GridLayout(offers, columns=3, gap=6), key=f"offers {self._band}", height=388)
        return Column(
            [
                Row([hint, points_label(spent, self._budget)]),
                Column([army_row(catalogue, self._team, self._army, self._change)], height=56),
                Wrap(tabs, gap=6),
                shelf,
            ]
        )

    def _offer(self, kind: str, price: int, left: int) -> Widget:
        picture, tip = _figure(self._catalogue, kind, self._team, 76)
        why = f"It costs {price} points, and {max(0, left)} are left." if price > left else None
        if len(self._army) >= armies.MAX_ARMY:
            why = f"An army has at most {armies.MAX_ARMY} creatures."
        sheet = self._catalogue.creatures[kind]
        name = Label(sheet.name or kind, 16, theme.FAINT if why else theme.TEXT, "bold", grow=1)
        title = Row([name, Label(str(price), 16, theme.FAINT if why else theme.GOLD, "bold")])
        idea = Text(shorten(sheet.note or sheet.role, _LONGEST_IDEA, placeholder="…"), 14, theme.SECONDARY)
        content = Row([picture, Column([title, idea], gap=1, grow=1)], gap=4, height=84)
        add = partial(self._change, (*self._army, kind))
        return Clickable(content, add, padding=(8, 4), key=f"add {kind}", tip=tip, disabled=why)

    def _show(self, band: str) -> None:
        self._band = band

    def _change(self, army: tuple[str, ...]) -> None:
        self._army = army
        self._on_change(army)
