"""Who can be aided, tended or touched this turn, and the safest way to them."""

from collections.abc import Sequence
from contextlib import suppress

from game.engine.battle import refusal
from game.engine.checks import Refusal
from game.engine.commands import Aid, Command, FirstAid, Move, Treat
from game.engine.creature import Creature
from game.engine.dice import Formula, damage_spread
from game.engine.grid import Square
from game.engine.queries import legal
from game.engine.queries.as_asked import as_asked
from game.engine.queries.previews import previewed
from game.engine.queries.rehearsal import rehearse
from game.engine.queries.routes import Router
from game.engine.rules import actions, care, space

_NOBODY = {
    "aid": Refusal("aid", f"No conscious ally is within a move and {care.AID_STEPS} steps."),
    "first-aid": Refusal("first-aid", "Nobody within a move is bleeding."),
    "treat": Refusal("treat", "Nobody within a move has a wound."),
}
KINDS = tuple(_NOBODY)


def unavailable(router: Router, do: str) -> Refusal | None:
    """As `legal.unavailable`, but allowing for a move first."""
    state = router.state
    for it in state.creatures.values():
        command = Aid(it.id, "attack") if do == "aid" else Treat(it.id) if do == "treat" else FirstAid(it.id)
        if _could_help(router, it, command):
            return None
    return legal.untimely(state, router.mover, do) or _NOBODY[do]


def can_help(router: Router, other: Creature, command: Command) -> bool:
    if router.stays:
        return not refusal(router.state, command, router.mover.id)
    return _could_help(router, other, command)


def _could_help(router: Router, other: Creature, command: Command) -> bool:
    """Whether the command works from here or, for a friend, after a move."""
    state, actor = router.state, router.mover
    if not refusal(state, command, actor.id):
        return True
    may_move = state.turn.actions == 2 and not legal.untimely(state, actor, "move")
    return (
        may_move
        and other.team == actor.team
        and actions.is_possible(state, actor.placed(other.at), command)
        and any(actions.is_possible(state, actor.placed(to), command) for to in _places_near(router, other))
    )


def way_to_help(router: Router, friend: Creature, commands: Sequence[Command]) -> list[Command]:
    """The safest move that lets the commands work, or none if they do from here. Raises their `Refusal`."""
    if router.stays:
        as_asked(router, commands)
        return []
    state, plans = router.state, []
    try:
        rehearse(state, commands)
    except Refusal:
        for to in _places_for(router, friend, commands):
            with suppress(Refusal):
                plans.append(previewed(router, [Move(router.safest([to], router.mover.speed)), *commands]))
        if not plans:
            raise
        return [max(plans, key=lambda plan: plan.worth).commands[0]]
    return []


def wakes(patient: Creature, healing: Formula) -> float:
    """The chance that so much healing brings one who has fallen round."""
    return sum(chance for amount, chance in damage_spread(healing) if patient.hp + amount >= 0)


def _places_for(router: Router, friend: Creature, commands: Sequence[Command]) -> list[Square]:
    """Those that are worth a rehearsal, judged by the last command once the others have readied it."""
    *first, last = commands
    places = _places_near(router, friend)
    try:
        ready = rehearse(router.state, first)[0]
    except Refusal:
        return places
    if ready.turn.actions <= actions.actions_needed(ready, ready.active, last):
        return []
    return [to for to in places if actions.is_possible(ready, ready.active.placed(to), last)]


def _places_near(router: Router, friend: Creature) -> list[Square]:
    return space.within_steps(router.one_move, router.mover.span, friend, care.AID_STEPS)
