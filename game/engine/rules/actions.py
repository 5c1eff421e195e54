"""Every command with its cost and its check, and what a turn can afford."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple

from game.engine.checks import Refusal, objection
from game.engine.commands import Command, Move, UsePower
from game.engine.creature import Creature
from game.engine.rules import (
    attacks,
    care,
    doors,
    hands,
    manoeuvres,
    movement,
    objectives,
    powers,
    prepared,
    spells,
    traits,
)
from game.engine.state import State

Cost = Literal["full-round", "standard", "move", "free", "any-time"]

MOVEMENTS = ("move", "run", "charge", "withdraw")

HANDLING = ("pick-up", "ready", "use", "give", "aid", "first-aid", "treat", "open", "close")
"""What the ban on `handling` forbids."""
RESTS = ("rest", "surgery", "rite")


class Action(NamedTuple):
    cost: Cost
    check: Callable[[State, Creature, Any], object] | None
    """Raises a `Refusal` if the creature cannot do it, whatever its turn has left."""


@cache
def _actions() -> dict[str, Action]:
    # Built on first use: a prepared action is checked as the command it holds, so the imports form a cycle.
    return {
        "run": Action("full-round", movement.check_path),
        "charge": Action("full-round", movement.check_charge),
        "withdraw": Action("full-round", movement.check_path),
        "prepare": Action("full-round", prepared.check_prepare),
        "full-attack": Action("full-round", attacks.check_full_attack),
        "attack": Action("standard", attacks.check_attack),
        "shove": Action("standard", manoeuvres.check_manoeuvre),
        "trip": Action("standard", manoeuvres.check_manoeuvre),
        "cast": Action("standard", spells.check_cast),
        "use": Action("standard", spells.check_use),
        "aid": Action("standard", care.check_aid),
        "full-defence": Action("standard", None),
        "first-aid": Action("standard", care.check_first_aid),
        "treat": Action("standard", care.check_treat),
        "move": Action("move", movement.check_path),
        "ready": Action("move", hands.check_ready),
        "stow": Action("move", hands.check_held),
        "stand": Action("move", movement.check_stand),
        "pick-up": Action("move", hands.check_pick_up),
        "load": Action("move", hands.check_load),
        "give": Action("move", hands.check_give),
        "escape": Action("move", manoeuvres.check_escape),
        "open": Action("move", doors.check_door),
        "close": Action("move", doors.check_door),
        # Each power has a cost of its own: see `cost_for`.
        "power": Action("free", spells.check_cast),
        "step": Action("free", movement.check_step),
        "drop": Action("free", hands.check_held),
        "end": Action("free", None),
        "call": Action("any-time", prepared.check_call),
        "rest": Action("any-time", care.check_rest),
        "surgery": Action("any-time", care.check_rest),
        "rite": Action("any-time", care.check_rest),
        "concede": Action("any-time", objectives.check_concede),
    }


def cost_of(do: str) -> Cost:
    if do not in _actions():
        raise Refusal("actions", f"{do} is not a command.")
    return _actions()[do].cost


def cost_for(actor: Creature, command: Command) -> Cost:
    return (
        powers.power_of(actor, command.power)[1].cost
        if isinstance(command, UsePower)
        else cost_of(command.do)
    )


def check_possible(state: State, actor: Creature, command: Command) -> None:
    """Refuse what the creature cannot do, whatever its turn has left."""
    cost, check = _actions()[command.do]
    if cost != "any-time" and actor.effects and (refused := traits.ban_refusal(actor, "actions", "act")):
        raise refused
    check_handy(actor, command.do)
    target = state.creatures.get(getattr(command, "target", ""))
    if target and target.absent:
        raise Refusal("latecomer", f"{target.name} has not arrived.")
    if check:
        check(state, actor, command)


def check_handy(actor: Creature, do: str) -> None:
    if do in HANDLING and (refused := traits.ban_refusal(actor, "handling", "do that")):
        raise refused


def is_possible(state: State, actor: Creature, command: Command) -> bool:
    return objection(check_possible, state, actor, command) is None


def check_affordable(state: State, actor: Creature, do: str, cost: Cost | None = None) -> None:
    """Refuse a kind of command that this is not the time for, whatever its details but its `cost`."""
    cost, turn = cost or cost_of(do), state.turn
    if state.outcome and do not in RESTS:
        raise Refusal("initiative", "The battle is over.")
    if cost == "any-time":
        return
    if actor.id != turn.who or not actor.conscious:
        raise Refusal("initiative", f"It is not {actor.name}'s turn.")
    if not actor.can_act and (refused := traits.ban_refusal(actor, "actions", "act")):
        raise refused
    if cost == "full-round" and turn.actions < 2:
        raise Refusal("actions", "A full-round action needs the whole turn.")
    if cost == "standard" and not (turn.standard and turn.actions):
        raise Refusal("actions", "No standard action is left this turn.")
    if cost == "move" and not turn.actions:
        raise Refusal("actions", "No move action is left this turn.")
    if do == "step" and not may_step(state, actor):
        cause = "is only once a turn" if turn.stepped else "is only for a turn with no other movement"
        raise Refusal("step", f"A 5-foot step {cause}.")
    if do in MOVEMENTS:
        _check_may_move(state, actor)


def may_step(state: State, actor: Creature) -> bool:
    """Whether what it has done in its turn leaves it the 5-foot step."""
    turn = state.turn
    return not turn.moved or not (turn.stepped or actor.allowed("step-and-move") is None)


def may_move(state: State, actor: Creature) -> bool:
    """Whether a step that it has taken leaves it other movement."""
    return not state.turn.stepped or actor.allowed("step-and-move") is not None


def _check_may_move(state: State, actor: Creature) -> None:
    if not may_move(state, actor):
        raise Refusal("step", "There is no more moving after a 5-foot step.")


def check_power_timely(state: State, actor: Creature, id: str) -> None:
    """Refuse a power that this is not the time for, whatever its target."""
    trait, power = powers.power_of(actor, id)
    check_affordable(state, actor, "power", power.cost)
    if power.swaps:
        _check_may_move(state, actor)
    if power.needs_standard and not state.turn.standard:
        raise Refusal("power", f"{trait.name} must come before the standard action.")


def actions_needed(state: State, actor: Creature, command: Command) -> int:
    if isinstance(command, Move):
        return 1 if movement.path_cost(state, actor, command.path) <= actor.speed else 2
    return {"full-round": 2, "standard": 1, "move": 1}.get(cost_for(actor, command), 0)


def check(state: State, actor: Creature, command: Command) -> None:
    if isinstance(command, UsePower):
        check_power_timely(state, actor, command.power)
    else:
        check_affordable(state, actor, command.do)
    check_possible(state, actor, command)
    if isinstance(command, Move) and actions_needed(state, actor, command) > state.turn.actions:
        raise Refusal("movement", f"That path costs more than the {actor.speed} squares of one move action.")


def pay(state: State, actor: Creature, command: Command) -> None:
    turn = state.turn
    left = turn.actions - actions_needed(state, actor, command)
    state.turn = turn._replace(
        actions=left, standard=turn.standard and left > 0 and cost_for(actor, command) != "standard"
    )
