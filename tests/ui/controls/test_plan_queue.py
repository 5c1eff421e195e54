import pytest

from game.engine.commands import Attack, End, FullDefence, Step
from game.ui.controls.plan_queue import ClickedPlan, PlanQueue
from tests.ui.sketches import duel


@pytest.mark.parametrize("turns_ended", [1, 2])
def test_the_rest_of_a_plan_lapses_with_its_turn(turns_ended):
    battle, queue = duel(), PlanQueue(pytest.fail)
    queue.hold(ClickedPlan((Step((1, 2)), FullDefence()), ()), "ann", battle.state)
    for _ in range(turns_ended):
        battle.send(End())
    assert queue.take(battle.state) is None


def test_a_plan_is_not_passed_on_when_its_first_command_has_ended_the_turn():
    battle, queue = duel(), PlanQueue(pytest.fail)
    battle.send(End())
    queue.hold(ClickedPlan((End(), FullDefence()), ()), "ann", battle.state)
    assert queue.take(battle.state) is None


def test_the_player_is_told_when_the_rest_has_become_impossible():
    battle, notices = duel(), []
    queue = PlanQueue(notices.append)
    battle.send(FullDefence())
    queue.hold(ClickedPlan((FullDefence(), Attack("bo")), ()), "ann", battle.state)
    assert (queue.take(battle.state), len(notices), queue.waiting) == (None, 1, False)
