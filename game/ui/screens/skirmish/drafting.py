"""The draft: every team's army above the shelf that they pick from in turn."""

from collections.abc import Callable
from functools import partial

from game.content import Catalogue
from game.engine.creature import Team
from game.scenario import armies
from game.scenario.draft import Draft
from game.scenario.skirmish import Skirmish
from game.ui.art import theme
from game.ui.screens.skirmish.army_picker import ArmyPicker, points_label
from game.ui.screens.skirmish.shelf import Shelf, figure
from game.ui.shell.dialogs import Message, dialog
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import (
    Box,
    Button,
    Clickable,
    Column,
    GridLayout,
    Icon,
    Label,
    Row,
    Spacer,
    Widget,
    plates,
)

_PICKS_AHEAD = 5
_ARMY_WIDTH = 460


class DraftScreen(Screen):
    overlay = True

    def __init__(
        self, app: Host, catalogue: Catalogue, draft: Draft, on_done: Callable[[Skirmish], object]
    ) -> None:
        super().__init__(app)
        self.draft, self._catalogue, self._on_done = draft, catalogue, on_done
        self._shelf = Shelf(catalogue)

    def build(self) -> Widget:
        draft, turn = self.draft, self.draft.turn
        teams = GridLayout([self._team(team, team == turn) for team in draft.sides], columns=2, gap=6)
        why_not = partial(draft.why_not, turn) if turn else lambda kind: "The draft is over."
        shelf = self._shelf.widget(turn or next(iter(draft.sides)), why_not, draft.pick, self._stock)
        nothing = None if draft.can_take_back else "Nobody has picked yet."
        buttons = [
            Button("Cancel", self._cancel, hotkey="esc"),
            Spacer(),
            Button("Take back", draft.take_back, icon="ui/undo", hotkey="u", disabled=nothing),
            Button(
                "Pass",
                partial(draft.pick, ""),
                icon="commands/pass",
                hotkey="p",
                disabled=draft.why_not_pass(turn),
                tip=f"{turn.title()} picks no more.",
            )
            if turn
            else Button("Use these armies", self._finish, kind="primary", hotkey="enter"),
        ]
        return dialog("Draft", Column([self._banner(), teams, shelf]), buttons, ArmyPicker.width)

    def _banner(self) -> Widget:
        if not (coming := self.draft.coming(_PICKS_AHEAD)):
            return Label("The armies are ready", 22, theme.GOLD, "title", height=30)
        team, *later = coming
        words = f"{self.draft.picker(team)} picks for {team.title()}"
        order = [Label(it.title(), 14, theme.team_colour(it), "bold") for it in later]
        title = Label(words, 22, theme.team_colour(team), "title", grow=1)
        then = [Label("Then", 14, theme.SECONDARY), *order] if set(later) != {team} else []
        return Row([title, *then], gap=6, height=30)

    def _team(self, team: Team, picking: bool) -> Widget:
        draft, colour, army = self.draft, theme.team_colour(team), self.draft.army(team)
        side = min(54, _ARMY_WIDTH / max(1, len(army)))
        figures = [figure(self._catalogue, kind, team, side) for kind in army]
        members = [Clickable(picture, plate=None, padding=0, tip=sheet) for picture, sheet in figures]
        who = ", ".join(draft.sides[team].humans) or f"{draft.sides[team].ai.title()} AI"
        top = [
            Label(team.title(), 17, colour, "title"),
            Label(who, 14, theme.SECONDARY, grow=1),
            Icon("ui/yes", 16, theme.SUCCESS, tip="Finished") if draft.finished(team) else None,
            points_label(armies.cost(self._catalogue, army), draft.budgets[team]),
        ]
        plate = plates.tinted(colour, strong=True) if picking else plates.INSET
        return Box(Column([Row(top), Row(members, gap=0, height=54)], gap=2), plate, padding=(12, 6))

    def _stock(self, kind: str) -> str:
        left = self.draft.left_of(kind)
        return "taken" if not left else "" if kind in self._catalogue.heroes else f"{left} left"

    def _cancel(self) -> None:
        if self.draft.can_take_back:
            words = "These picks will be lost, and the armies stay as they were."
            self.app.push(Message(self.app, "Leave the draft?", words, ("Leave", self.app.pop)))
        else:
            self.app.pop()

    def _finish(self) -> None:
        self.app.pop()
        self._on_done(self.draft.result())
