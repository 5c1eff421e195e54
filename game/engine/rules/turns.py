"""What the start and the end of a turn renew, with no dice or log."""

from dataclasses import replace

from game.engine.creature import Creature
from game.engine.rules import prepared, space
from game.engine.state import State, Turn


def close_turn(state: State) -> None:
    state.active.aided = ()
    prepared.arm(state, state.active)


def cut_short(state: State, creature: Creature) -> None:
    """What a creature loses as it falls, or as it loses the power to act."""
    creature.prepared, turn = None, state.turn
    state.turn = turn._replace(
        cut_short=turn.cut_short or turn.who == creature.id,
        steps_away=tuple(pair for pair in turn.steps_away if pair[0] != creature.id),
    )


def is_due_to_arrive(state: State, creature: Creature) -> bool:
    return creature.absent and (state.round >= creature.arrives or not state.allies(creature))


def arrives_on_its_next_turn(state: State, creature: Creature) -> bool:
    wraps = state.order.index(creature.id) <= state.order.index(state.turn.who)
    return is_due_to_arrive(replace(state, round=state.round + wraps), creature)


def arrive(state: State, creature: Creature) -> None:
    creature.arrives = 0
    creature.at = space.nearest_room(state, creature)


def is_imminent(state: State, creature: Creature) -> bool:
    """Whether it is a latecomer due in this round or the next."""
    return creature.absent and creature.arrives <= max(1, state.round) + 1


def open_turn(state: State, creature: Creature) -> None:
    """What the start of its turn renews and ends, short of anything that needs dice or the log."""
    state.turn = Turn(creature.id, cut_short=not creature.conscious)
    creature.turns += 1
    creature.diagonals = 0
    creature.full_defence = creature.defensive = creature.charged = False
    creature.aided, creature.aid_coming = creature.aid_coming, ()
    creature.reaction, creature.opportunities = True, creature.most_opportunities
    creature.prepared, creature.cleaved, creature.suffered = None, False, ()
