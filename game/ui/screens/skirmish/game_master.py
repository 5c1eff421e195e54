"""A skirmish's game master and real dice, kept behind a button."""

from collections.abc import Callable

from msgspec.structs import replace

from game.scenario.skirmish import Skirmish, TeamSetup
from game.ui.art import theme
from game.ui.shell.dialogs import Dialog
from game.ui.shell.screen import Host
from game.ui.widgets import Button, Checkbox, Column, Text, Widget, caption
from game.ui.words.ruling_lines import ICON, MARK

_SEAT = (
    "F3 holds the battle, to set HP, move, add or remove creatures, give conditions and modifiers, ask for "
    "checks and take over the computer's creatures. An action can be prepared on any condition. "
    "The battle's record is marked."
)
_DICE = "The game stops at each roll of theirs, says what to roll, and takes the number."


def game_master_button(app: Host, skirmish: Skirmish, on_change: Callable[[Skirmish], object]) -> Widget:
    return Button(
        MARK if skirmish.game_master else "No game master",
        lambda: app.push(GameMasterDialog(app, skirmish, on_change)),
        icon=ICON,
        selected=skirmish.game_master,
        key="game master",
    )


class GameMasterDialog(Dialog):
    title = "Game master"

    def __init__(self, app: Host, skirmish: Skirmish, on_change: Callable[[Skirmish], object]) -> None:
        super().__init__(app)
        self._skirmish, self._on_change = skirmish, on_change

    def body(self) -> Widget:
        skirmish = self._skirmish
        people = [self._box(it, seat) for it in skirmish.contenders for seat in range(len(it.humans))]
        rows = [
            Checkbox(MARK, skirmish.game_master, lambda on: self._change(replace(skirmish, game_master=on))),
            Text(_SEAT, 14, theme.SECONDARY),
            *([caption("Who rolls real dice?"), Text(_DICE, 14, theme.SECONDARY), *people] if people else ()),
        ]
        return Column(rows)

    def _box(self, team_setup: TeamSetup, seat: int) -> Widget:
        skirmish, seats = self._skirmish, set(team_setup.real_dice)
        rolls = skirmish.game_master and seat in seats

        def tick(on: bool) -> None:
            changed = skirmish.changed(
                team_setup.team, real_dice=tuple(sorted(seats | {seat} if on else seats - {seat}))
            )
            self._change(replace(changed, game_master=True))

        return Checkbox(team_setup.humans[seat], rolls, tick, key=f"real dice {team_setup.team} {seat}")

    def _change(self, skirmish: Skirmish) -> None:
        self._skirmish = skirmish
        self._on_change(skirmish)
