"""Choosing an army from the catalogue."""

from collections.abc import Callable, Sequence
from functools import partial

from game.content import Catalogue
from game.engine.creature import Team
from game.engine.grid import Grid
from game.engine.state import State
from game.scenario import armies
from game.ui.art import figures, theme
from game.ui.hud import creature_sheet
from game.ui.shell.dialogs import Dialog
from game.ui.shell.screen import Host
from game.ui.widgets import Clickable, Column, GridLayout, Label, PictureBox, Row, Widget, Wrap, caption, card

OnChange = Callable[[tuple[str, ...]], object]


def _figure(catalogue: Catalogue, kind: str, team: Team, side: float) -> tuple[Widget, Callable[[], Widget]]:
    """A miniature, and its sheet for a tooltip."""
    creature = catalogue.creature(kind, kind, team, (0, 0))
    picture = PictureBox(
        lambda size: figures.miniature(figures.doll_of(creature), size[1]), width=side, height=side
    )
    return picture, partial(creature_sheet, State(Grid(("..", "..")), {kind: creature}), creature)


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
    width = 980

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

    def body(self) -> Widget:
        catalogue, prices = self._catalogue, self._catalogue.points
        spent, heroes = armies.cost(catalogue, self._army), catalogue.heroes
        monsters = sorted((kind for kind in prices if kind not in heroes), key=prices.__getitem__)
        hint = Label(
            "Click a creature below to add it, or one here to dismiss it.", 14, theme.SECONDARY, grow=1
        )
        rows: list[Widget] = [
            Row([hint, points_label(spent, self._budget)]),
            Column([army_row(catalogue, self._team, self._army, self._change)], height=56),
        ]
        for title, kinds in ("Heroes", heroes), ("Monsters", monsters):
            offers = [self._offer(kind, prices[kind], self._budget - spent) for kind in kinds]
            rows += [caption(title), GridLayout(offers, columns=9, gap=6)]
        return Column(rows)

    def _offer(self, kind: str, price: int, left: int) -> Widget:
        picture, sheet = _figure(self._catalogue, kind, self._team, 66)
        why = f"It costs {price} points, and {max(0, left)} are left." if price > left else None
        if len(self._army) >= armies.MAX_ARMY:
            why = f"An army has at most {armies.MAX_ARMY} creatures."
        name = Label(
            self._catalogue.creatures[kind].name or kind, 13, theme.FAINT if why else theme.TEXT, "bold"
        )
        content = Column(
            [picture, name, Label(str(price), 13, theme.FAINT if why else theme.GOLD)], gap=0, align="centre"
        )
        add = partial(self._change, (*self._army, kind))
        return Clickable(content, add, padding=3, key=f"add {kind}", tip=sheet, disabled=why)

    def _change(self, army: tuple[str, ...]) -> None:
        self._army = army
        self._on_change(army)
