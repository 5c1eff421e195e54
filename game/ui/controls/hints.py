"""Asks the master for the rest of a turn, and carries out what the player agrees to."""

from functools import partial
from itertools import takewhile

from game import ai
from game.ai import whole_turn
from game.ai.whole_turn import Stages
from game.engine.commands import End, Prepare
from game.engine.state import State
from game.ui.controls.controls import Controls
from game.ui.controls.plan_queue import THINGS_CHANGED, provocations
from game.ui.controls.thinker import Thinker
from game.ui.controls.tools.hinting import AwaitingHintTool, HintTool


class Hints:
    """Nothing is done that was not shown. As after a click, the plan stops short of ending the turn."""

    def __init__(self, *, secretive: bool) -> None:
        self._secretive = secretive
        self._thinker = Thinker[Stages]()
        self._agreed: Stages = ()
        """The plan being followed, from the stage last sent."""

    @property
    def thinking(self) -> bool:
        return self._thinker.active

    def ask(self, controls: Controls, state: State) -> None:
        self._agreed = ()
        self._think_about(controls, state)

    def forget(self) -> None:
        self._agreed = ()
        self._thinker.stop()

    def go_on(self, controls: Controls, state: State) -> None:
        """The player has the controls back. If dice or an interrupt have upset the plan, ask again."""
        agreed, self._agreed = self._agreed, ()
        if not agreed or _turn(agreed[0].before) != _turn(state):
            return
        if agreed[1:] and agreed[1].before == state.seen_by([state.active.team]):
            if self._doable(agreed[1:]):
                self._follow(controls, agreed[1:])
        else:
            self._agreed = agreed
            self._think_about(controls, state)

    def update(self, controls: Controls | None) -> bool:
        """Do a slice of the thinking. Says whether there is something new to show."""
        if not self.thinking:
            return False
        if not (controls and isinstance(controls.tool, AwaitingHintTool)):
            # The player has cancelled, or turned to something else.
            self.forget()
        elif plan := self._thinker.think():
            controls.cancel()
            if self._agreed:
                self._reconsider(controls, plan)
            else:
                self._show(controls, plan, anew=False)
            return True
        return False

    def _think_about(self, controls: Controls, state: State) -> None:
        controls.choose(AwaitingHintTool(controls))
        self._thinker.start(whole_turn.plan(ai.HINTER, state))

    def _reconsider(self, controls: Controls, plan: Stages) -> None:
        shown, wanted = self._doable(self._agreed[1:]), self._doable(plan)
        self._agreed = ()
        if not wanted:
            if shown:
                controls.app.notify(THINGS_CHANGED)
        elif _is_within(wanted, shown):
            self._follow(controls, plan)
        else:
            self._show(controls, plan, anew=True)

    def _show(self, controls: Controls, plan: Stages, *, anew: bool) -> None:
        stages = self._doable(plan)
        secret = self._secretive and any(isinstance(it.command, Prepare) for it in plan)
        if secret and not stages:
            controls.app.notify("The master would prepare an action.")
        else:
            follow = partial(self._follow, controls, plan)
            controls.choose(tool := HintTool(controls, stages or plan, follow, then_secret=secret, anew=anew))
            controls.board.camera.show([*tool.squares(), *controls.state.active.squares], asked=True)

    def _follow(self, controls: Controls, plan: Stages) -> None:
        self._agreed = plan
        controls.send([plan[0].command], plan[0].exposures)

    def _doable(self, plan: Stages) -> Stages:
        """The stages before the end of the turn, or before what must be kept from the other players."""
        stops = (End, Prepare) if self._secretive else (End,)
        return tuple(takewhile(lambda it: not isinstance(it.command, stops), plan))


def _turn(state: State) -> tuple[str, int]:
    return state.turn.who, state.round


def _is_within(wanted: Stages, shown: Stages) -> bool:
    return len(wanted) <= len(shown) and all(
        new.command == old.command and provocations(new.exposures) <= provocations(old.exposures)
        for new, old in zip(wanted, shown, strict=False)
    )
