"""Bots with one idea each, for the levels to be measured and fitted against."""

from dataclasses import replace
from functools import partial

from game import ai
from game.engine.battle import refusal
from game.engine.commands import IT, Attack, End, Load, Prepare, Stand, Step, Trigger
from game.engine.orders import Orders
from game.engine.rules import actions, movement, space

_MET = 2
"""The lines have met once two enemies are within this many steps."""
_AMBUSH = Prepare(Trigger("in-range", "enemy"), Attack(IT), "toward")
_GOING = {"move", "run", "charge", "step", "withdraw", "aid", "full-defence", "prepare", "end"}


def waiting(level, state):
    """It stands and prepares until the lines meet, but for what it can do from where it is."""
    me = state.active
    ours = [me, *state.allies(me)]
    decision = ai.decide(level, state)
    met = any(space.steps_between(it, foe) <= _MET for it in ours for foe in state.enemies(me))
    if met or decision.command.do not in _GOING:
        return decision
    return End() if refusal(state, _AMBUSH) else _AMBUSH


def standing(state):
    """It never moves but by a step, to strike."""
    me = state.active
    for way in me.at, *movement.open_steps(state, me):
        for foe in sorted(state.enemies(me), key=lambda it: it.hp):
            if state.turn.standard and actions.is_possible(state, me.placed(way), Attack(foe.id)):
                if way == me.at:
                    return Attack(foe.id)
                if not refusal(state, Step(way)):
                    return Step(way)
    return next(it for it in (Stand(), Load(), _AMBUSH, End()) if not refusal(state, it))


def _told(state, order):
    state.active.sheet = replace(state.active.sheet, orders=Orders(order))
    return state


def rushing(level, state):
    return ai.decide(level, _told(state, "rush"))


def kiting(level, state):
    """Its shooters keep away, and the rest wait for as long as there is one."""
    me = state.active
    if me.shoots or me.spells:
        return ai.decide(level, _told(state, "keep-distance"))
    return waiting(level, state) if any(it.shoots for it in state.allies(me)) else ai.decide(level, state)


def without_tricks(level, state):
    """It is denied manoeuvres and powers, and so believes that its enemies cannot shove or trip either."""
    state.switches, me = replace(state.switches, manoeuvres=False), state.active
    me.sheet = replace(me.sheet, traits=tuple(replace(it, power=None) for it in me.sheet.traits))
    return ai.decide(level, state)


def _bot(idea, level):
    return ai.Bot(partial(idea, level), ai.LEVELS[level].answer)


SPARRING = {
    "sentry": ai.Bot(standing),
    "waiter": _bot(waiting, "recruit"),
    "kiter": _bot(kiting, "recruit"),
    "rusher": _bot(rushing, "recruit"),
    "waiting-veteran": _bot(waiting, "veteran"),
    "kiting-veteran": _bot(kiting, "veteran"),
    "rushing-veteran": _bot(rushing, "veteran"),
    "plain-veteran": _bot(without_tricks, "veteran"),
}
