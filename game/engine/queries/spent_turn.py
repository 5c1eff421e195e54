"""Whether a turn has anything left that is worth doing. In doubt, it has."""

from collections import deque

from game.engine.commands import Step
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries import ground, legal
from game.engine.queries.danger import DangerSurvey, foes_next_turn
from game.engine.rules import movement, space, threat, zones
from game.engine.state import State

_USEFUL = ("move", "stand", "load", "escape", "ready", "pick-up", "open", "close", "power")
"""What a move action, or no action, may still buy."""
_REARMING = ("stow", "give")
"""Nearly always allowed, and no use to one whose weapon is at work."""


def anything_worth_doing(state: State) -> bool:
    """For the creature whose turn it is. An action that it has prepared can still be thought better of."""
    actor, turn = state.active, state.turn
    if (turn.standard and turn.actions) or actor.prepared:
        return True
    engaged = any(threat.threatens(state, actor, foe) for foe in state.enemies(actor))
    has_prize = any(it.kind == "carry" and actor.carries(it.target) for it in state.objectives)
    kinds = _USEFUL if engaged and not has_prize else _USEFUL + _REARMING
    if any(legal.unavailable(state, actor, do) is None for do in kinds):
        return True
    steps = [it.to for it in legal.legal(state, actor, "step") if isinstance(it, Step)]
    if not steps:
        return False
    here = _footing(state, actor)
    return any(_footing(state, actor.placed(to)) != here for to in steps) or _changes_danger(state, steps)


def _changes_danger(state: State, steps: list[Square]) -> bool:
    """Whether any of them changes how many could strike or charge it next turn."""
    actor, survey = state.active, DangerSurvey(state, state.active)
    # One further off could not get there even by running.
    foes = [
        it.id
        for it in foes_next_turn(state, actor)
        if space.steps_between(it, actor) <= movement.budget(state, it, "run") + it.reach
    ]
    deque(survey.work(foes, ("strike", "charge")), maxlen=0)
    strike, charge, _, several = survey.danger(foes)
    return any((to in it) != (actor.at in it) for it in (strike, charge, *several) for to in steps)


def _footing(state: State, creature: Creature) -> object:
    """What a 5-foot step could change at once."""
    foes, squares = state.enemies(creature), set(creature.squares)
    reached = [foe for foe in foes if threat.threatens(state, creature, foe)]
    reaching = [foe for foe in foes if threat.threatens(state, foe, creature)]
    return (
        [(foe.id, threat.flanker(state, creature, foe)) for foe in reached],
        [(foe.id, threat.flanker(state, foe, creature)) for foe in reaching],
        [foe.id for foe in foes if space.line_between(state, creature, foe)],
        [ally.id for ally in state.allies(creature) if space.engages(creature, ally)],
        {patch.zone.id for patch in zones.under(state, squares)},
        [it.id for it in ground.winding_up_over(state, creature)],
        [not squares.isdisjoint(it.squares) for it in state.objectives],
    )
