"""An action with nothing planned before it, for one who wants a ruling and not the best way."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from game.engine.checks import Refusal
from game.engine.commands import Command, FullAttack
from game.engine.grid import Square
from game.engine.queries import legal
from game.engine.queries.rehearsal import rehearse
from game.engine.queries.routes import Router
from game.engine.rules import actions, movement
from game.engine.state import Switches


class NotAsAsked(Refusal):
    def __init__(self, cause: Refusal, commands: Sequence[Command], *, move_helps: bool) -> None:
        super().__init__(cause.rule, cause.reason)
        self.commands, self.move_helps = tuple(commands), move_helps


def as_asked(router: Router, commands: Sequence[Command], via: Sequence[Square] = ()) -> list[Command]:
    """The commands, after the move through `via` if there is one. Raises `NotAsAsked`."""
    moves = bool(via) and tuple(via) != (router.mover.at,)
    gait = "step" if isinstance(commands[-1], FullAttack) else None
    asked = [router.go(via, gait), *commands] if moves else list(commands)
    try:
        rehearse(router.state, asked)
    except Refusal as refused:
        raise NotAsAsked(refused, asked, move_helps=not moves and _move_helps(router, commands)) from None
    return asked


@contextmanager
def naming_the_way(router: Router, plan: Callable[[Router], Sequence[Command]]) -> Iterator[None]:
    """A way that is too long or too bent is never found, which leaves nothing to rule on.

    So the refusal names the one that `plan` finds under the usual switches, or else at a higher Speed.
    """
    try:
        yield
    except Refusal as refused:
        if not router.stays:
            raise
        state, mover = router.state, router.mover
        for speed in mover.sheet.speed, 2 * mover.speed, 3 * mover.speed:
            faster = mover.changed(sheet=replace(mover.sheet, speed=speed))
            lenient = replace(state, switches=Switches(), creatures={**state.creatures, mover.id: faster})
            with suppress(Refusal):
                commands = plan(Router(lenient, faster))
                break
        else:
            raise
        raise NotAsAsked(refused, commands, move_helps=False) from None


def _move_helps(router: Router, commands: Sequence[Command]) -> bool:
    """Whether it is only standing in the wrong place, and could get to a better one."""
    *first, last = commands
    try:
        ready = rehearse(router.state, first)[0]
    except Refusal:
        return False
    state, actor = router.state, ready.active
    if actions.is_possible(ready, actor, last):
        return False
    places = [] if legal.untimely(state, router.mover, "step") else list(movement.open_steps(ready, actor))
    if not (isinstance(last, FullAttack) or legal.untimely(state, router.mover, "move")):
        places += router.one_move
    return any(actions.is_possible(ready, actor.placed(to), last) for to in places)
