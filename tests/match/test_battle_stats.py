import pytest

from game.engine.commands import Attack, End, Move
from game.engine.questions import Answer
from game.match.battle_stats import CreatureStats, Luck, battle_stats_of
from tests.ui.sketches import duel


def test_a_battle_is_added_up_from_its_log():
    battle = duel(15, 4, 2, 12, 8)
    setup = battle.state.copy()
    battle.send(Attack("bo"))
    battle.answer(Answer("take"))
    battle.send(End())
    battle.send(Attack("ann"))
    battle.send(Move(((3, 1),)))
    battle.answer(Answer("attack"))
    battle.answer(Answer("take"))
    stats = battle_stats_of(setup, battle.log)
    assert stats.creatures == {
        "ann": CreatureStats(dealt=16, attacks=2, hits=2, opportunities=1, felled=1),
        "bo": CreatureStats(taken=16, attacks=1),
    }
    assert stats.luck == {"blue": Luck([0.8, 0.8], 2), "red": Luck([0.55], 0)}
    assert [hp["red"] for _, hp in stats.hp_by_turn] == [10, 4, 0]
    assert stats.heaviest.amount == 10


@pytest.mark.parametrize(("successes", "percentile"), [(0, 0.125), (1, 0.5), (2, 0.875)])
def test_luck_is_ranked_among_all_the_ways_the_rolls_could_go(successes, percentile):
    assert Luck([0.5, 0.5], successes).percentile == percentile


@pytest.mark.parametrize("successes", [60, 75, 84, 90, 105])
def test_a_long_battles_luck_is_close_to_the_exact_sum(successes, monkeypatch):
    luck = Luck([0.3] * 280, successes)
    quick = luck.percentile
    monkeypatch.setattr("game.match.battle_stats._BELL_SHAPED", float("inf"))
    assert quick != luck.percentile and quick == pytest.approx(luck.percentile, abs=0.005)
