"""Ways through doors, on random ground."""

import random
from contextlib import suppress

import pytest

from game.engine.battle import Battle, refusal
from game.engine.checks import Refusal
from game.engine.commands import Attack, Open
from game.engine.queries.doorways import Doorways
from game.engine.queries.routes import Router
from tests.engine.positions import tricky_setup


def ways(state):
    doorways = Doorways(Router(state, state.active))
    asks = [(doorways.to_square, at) for at in state.grid.around((0, 0), 8)]
    asks += [(doorways.to_attack, Attack(it.id)) for it in state.enemies(state.active)]
    for ask, goal in asks + [(doorways.to_door, door) for door in state.grid.doors]:
        with suppress(Refusal):
            yield goal, ask(goal)


@pytest.mark.slow
def test_a_way_is_allowed_and_either_arrives_or_says_what_is_left():
    through_doors = unfinished = 0
    for seed in range(30):
        state = Battle(tricky_setup(random.Random(seed))).state
        for goal, way in ways(state) if state.active.can_act else ():
            assert not refusal(state, way.plan.commands[0], state.turn.who)
            if isinstance(goal, Attack):
                assert (way.left or way.plan.commands)[-1].target == goal.target
            elif goal in state.grid.opened.walkable:
                assert (way.left[-1] if way.left else way.plan).path[-1] == goal
            through_doors += any(isinstance(it, Open) for it in way.plan.commands)
            unfinished += bool(way.left)
    assert through_doors > 20 and unfinished > 10
