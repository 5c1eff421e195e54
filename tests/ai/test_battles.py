"""What holds for every level over whole battles."""

import sys
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from game import ai
from game.ai import veteran
from game.engine.battle import Battle
from game.engine.commands import IT, Attack, End, Prepare, Trigger
from game.scenario import load_scenario
from game.simulation.runner import fight, simulate
from tests.ai.mixed import mixed_setup
from tests.ai.turns import ARCHER, FIGHTER, scene
from tests.sweeps import sweep

LEVELS = ["recruit", "veteran", "master"]


@pytest.mark.slow
@pytest.mark.parametrize("level", sweep(LEVELS, quick=1))
def test_no_command_is_refused_in_odd_positions(level):
    for seed in range(4 if level == "master" else 12):
        setup = mixed_setup(Random(seed))
        assert fight(setup, dict.fromkeys(setup.teams, level), seed)[1].refused == 0


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("opponent", ["statue", "mirror"])
@pytest.mark.parametrize("kit", sweep([FIGHTER, f'{FIGHTER}, hands = ["longspear"]', ARCHER], quick=2))
def test_it_never_waits_for_a_draw(level, opponent, kit, monkeypatch):
    monkeypatch.setitem(ai.LEVELS, "statue", ai.Bot(lambda state: End()))
    far = "." * 15
    setup = replace(scene(f"A{far}#{far}o\n.{far}#{far}.\n.{far}.{far}.", A=kit, o=kit), round=0)
    _, result = fight(setup, {"blue": level, "red": level if opponent == "mirror" else opponent})
    assert result.outcome.how == "rout"


@pytest.mark.slow
@pytest.mark.parametrize("level", ["veteran", "master"])
def test_a_decision_depends_on_the_position_alone(level):
    setup = load_scenario("arena").setup
    match, _ = fight(setup, dict.fromkeys(setup.teams, level), seed=5)
    modules = [it for name, it in sys.modules.items() if name.startswith("game.ai.")]
    for sent in match.inputs[::-5]:
        veteran._foreseen.clear()
        for cache in [it for module in modules for it in vars(module).values() if hasattr(it, "cache_clear")]:
            cache.cache_clear()
        reloaded = Battle(match.state_before(sent.at), 99)
        assert ai.decide(level, reloaded.state).command == sent.command


def test_thinking_pauses_often_and_leaves_the_battle_alone():
    state = Battle(load_scenario("arena").setup, 1).state
    before = state.copy()
    assert len(list(ai.think("veteran", state))) > 10
    assert state == before


def test_a_bot_is_not_shown_an_enemys_prepared_action(monkeypatch):
    battle = Battle(scene("A..........o", A=f"{FIGHTER}, speed = 2"))
    battle.send(Prepare(Trigger("in-range", "enemy"), Attack(IT)))
    battle.send(End())
    assert battle.state.creatures["A"].prepared.plan
    seen = []
    monkeypatch.setitem(ai.LEVELS, "spy", ai.Bot(lambda state: seen.append(state) or End()))
    ai.decide("spy", battle.state)
    assert seen[0].creatures["A"].prepared.plan is None


@pytest.mark.slow
def test_over_twenty_arena_battles_the_veteran_uses_the_rules_and_mostly_wins():
    results = list(simulate(load_scenario("arena").setup, {"red": "recruit"}, 20))
    commands = sum((result.commands for result in results), Counter())
    assert all(commands[do] for do in ("step", "charge", "prepare", "load", "cast"))
    assert sum(result.outcome.winner == "blue" for result in results) > 12
