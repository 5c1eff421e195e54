from collections import Counter
from dataclasses import replace

import pytest

from game.content import shipped_catalogue
from game.engine import events as ev
from game.engine.battle import Battle
from game.engine.commands import Attack, Cast, End, Use
from game.engine.state import Outcome
from game.match.battle_stats import creature_stats_of, damage_by_square
from game.match.match import Match, Side
from game.scenario import load_scenario
from game.simulation import runner
from game.simulation.runner import Result
from game.simulation.simulation_stats import simulation_stats_of
from game.simulation.transcript import reenact, transcript_of
from game.simulation.verdict import verdict_of
from tests.ui.simulating import brawl
from tests.ui.sketches import Loaded, field

RECRUITS = {"blue": "recruit", "red": "recruit"}


@pytest.fixture(scope="module")
def bridge():
    """One battle, with latecomers, both as a worker plays it and as `--record` does."""
    setup = load_scenario("bridge").setup
    return (
        setup,
        runner.fight(setup, RECRUITS, 1, 15, snapshots=False),
        runner.fight(setup, RECRUITS, 1, 15)[0],
    )


@pytest.mark.slow
def test_a_reenacted_battle_is_the_recorded_one_with_every_reason_in_its_place(bridge):
    setup, (played, _), recorded = bridge
    match = runner.numbered_match(setup, RECRUITS, 1, 15)
    list(reenact(match, transcript_of(played)))
    assert len(played.log) < len(match.log)
    assert (match.log, match.notes, match.inputs) == (recorded.log, recorded.notes, recorded.inputs)


def test_damage_lies_where_its_victim_stood(bridge):
    _, (_, result), recorded = bridge
    blows = [it for it in recorded.log if isinstance(it.event, ev.Damaged) and it.event.amount]
    assert any(recorded.setup.creatures[it.event.who].absent for it in blows)
    expected = Counter()
    for blow in blows:
        expected[blow.state.creatures[blow.event.who].at] += blow.event.amount
    assert result.damage_by_square == expected


def test_a_big_creatures_damage_is_shared_among_its_squares():
    ann = "ann", "blue", (1, 1), {"hands": ["longsword"], "base_attack": 3}
    battle = Battle(field(ann, ("ogre", "red", (2, 1), {"size": "large", "max_hp": 30})), Loaded(15, 6))
    battle.state.creatures["ogre"].reaction = False
    battle.send(Attack("ogre"))
    assert damage_by_square(battle.state, battle.log) == dict.fromkeys([(2, 1), (3, 1), (2, 2), (3, 2)], 1.5)


def test_a_scroll_and_a_cantrip_spend_no_slot():
    catalogue = shipped_catalogue()
    caster = {"level": 3, "slots": [3], "spells": ["magic-missile"]}
    setup = field(("ann", "blue", (1, 1), {"caster": caster}), ("bo", "red", (6, 1), {"max_hp": 90}))
    ann, missile = setup.creatures["ann"], catalogue.spells["magic-missile"]
    potion = catalogue.item("healing-potion")
    ann.hands, ann.hp = (potion, replace(potion, id="scroll", potion=None, scroll=missile)), 1
    cantrip = replace(missile, id="spark", level=0)
    ann.sheet = replace(ann.sheet, caster=replace(ann.sheet.caster, spells=(missile, cantrip)))
    battle = Battle(setup, Loaded())
    for command in Use("scroll", "bo"), Cast("magic-missile", "bo"), Cast("spark", "bo"), Use(potion.id):
        for sent in command, End(), End():
            battle.send(sent)
    stats = creature_stats_of(setup, battle.log)["ann"]
    assert (stats.slots, stats.potions, stats.scrolls) == (1, 1, 1)
    assert battle.state.creatures["ann"].slots == (2,)


def test_the_dead_are_those_whom_a_campaign_would_bury(bridge):
    _, (match, result), _ = bridge
    buried = {id for id, it in match.state.creatures.items() if not it.alive and not it.absent}
    assert set(result.died) == buried != set()
    assert buried.isdisjoint(result.left_down) and buried | set(result.left_down) <= set(result.fell)


@pytest.mark.parametrize(("winner", "left_down"), [("blue", {"c1"}), ("red", {"c0"}), (None, {"c0", "c1"})])
def test_the_bleeding_do_not_die_and_are_left_down_unless_their_team_won(winner, left_down):
    match = Match(brawl(each=2).setup, 1, {"blue": Side("recruit"), "red": Side("recruit")})
    match.state.creatures["c0"].hp = match.state.creatures["c1"].hp = -4
    match.state.outcome = Outcome(winner, "hold" if winner else "stalemate")
    result = runner.play_out(match)
    assert (set(result.died), set(result.left_down)) == (set(), left_down)


def test_a_teams_figures_count_battles_and_pick_the_ones_to_watch():
    def battle(number, winner, taken, **counted):
        counters = {key: Counter(ids.split()) for key, ids in counted.items()}
        return Result(number, Outcome(winner, "rout"), taken=Counter(c0=taken), **counters)

    results = [
        battle(1, "blue", 9, fell="c0", potions="c0 c2 c2"),
        battle(2, "red", 20, fell="c0 c2", died="c0 c2"),
        battle(3, "blue", 1),
        battle(4, "blue", 5, fell="c1 c3", died="c1", left_down="c3"),
        battle(5, "red", 40, fell="c0 c2", left_down="c0 c2"),
    ]
    found = simulation_stats_of(brawl(each=2).setup, RECRUITS, 1, results, 0)
    assert found["teams"]["blue"] == {
        "verdict": "too few battles to tell",
        "anyone_falls": 0.6,
        "anyone_dies": 0.2,
        "anyone_dies_interval": [0.0362, 0.6245],
        "anyone_dies_or_is_left_down": 0.4,
        "slots": 0,
        "potions": 0.6,
        "scrolls": 0,
        "typical": 4,
        "worst": 2,
    }
    assert found["teams"]["red"]["worst"] == 4
    assert [found["creatures"]["c0"][key] for key in ("falls", "dies", "left_down")] == [0.6, 0.2, 0.2]


@pytest.mark.parametrize(
    ("wins", "draws", "falls", "losses", "verdict"),
    [
        (25, 0, 100, 75, "overwhelming"),
        (100, 0, 100, 90, "deadly"),
        (90, 0, 50, 10, "dangerous"),
        (0, 100, 0, 0, "a stand-off"),
        (5, 0, 0, 0, "hard to win"),
        (100, 0, 25, 0, "bruising"),
        (99, 0, 24, 1, "easy"),
    ],
)
def test_the_verdict_goes_by_losses_before_wins(wins, draws, falls, losses, verdict):
    assert verdict_of(100, wins, draws, falls, losses) == verdict
