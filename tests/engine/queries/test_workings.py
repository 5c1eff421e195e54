"""Questions that are broken off and asked again."""

import random

import pytest

from game.engine.battle import Battle
from game.engine.checks import Refusal
from game.engine.commands import Attack, Shove
from game.engine.queries.approaches import best_way
from game.engine.queries.doorways import Doorways
from game.engine.queries.routes import Router
from game.engine.queries.workings import Unfinished, Workings, never
from tests.engine.positions import tricky_setup


def answers(state, is_late):
    """With how often each was broken off."""
    router = Router(state, state.active, is_late)
    doorways, foes = Doorways(router), state.enemies(state.active)
    asks = [(doorways.to_square, at) for at in list(state.grid.around((0, 0), 8))[::7]]
    asks += [(doorways.to_attack, Attack(it.id)) for it in foes]
    asks += [(lambda shove: best_way(router, shove), Shove(it.id)) for it in foes]
    for ask, goal in asks + [(doorways.to_door, door) for door in state.grid.doors]:
        for breaks in range(10_000):
            try:
                yield ask(goal), breaks
            except Refusal as refused:
                yield str(refused), breaks
            except Unfinished:
                continue
            break


@pytest.mark.slow
def test_an_answer_is_the_same_however_often_it_is_broken_off():
    broken_off = 0
    for seed in range(20):
        state = Battle(tricky_setup(random.Random(seed))).state
        pairs = zip(answers(state, never), answers(state, lambda: True), strict=True)
        for (whole, _), (pieced, breaks) in pairs if state.active.can_act else ():
            assert pieced == whole
            broken_off += breaks > 1
    assert broken_off > 50


def test_a_search_goes_on_from_where_it_stopped():
    workings, visited = Workings(lambda: True), []

    def count():
        for number in range(3):
            visited.append(number)
            yield
        return "found"

    for _ in range(4):
        with pytest.raises(Unfinished):
            workings.search("count", count)
    assert (workings.search("count", count), visited) == ("found", [0, 1, 2])


def test_a_refusal_is_remembered_too():
    workings, tries = Workings(), []

    def refuse():
        tries.append(1)
        raise Refusal("movement", "No.")

    for _ in range(2):
        with pytest.raises(Refusal, match="No"):
            workings.once("go", refuse)
    assert len(tries) == 1
