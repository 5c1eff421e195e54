"""Positions in which a bot once looked foolish."""

from pathlib import Path

import pytest

from game import ai
from game.ai import veteran
from game.ai.veteran.wording import Choice
from game.engine.commands import End, Move
from game.engine.events import Damaged
from game.engine.rules import space
from game.scenario import load_scenario
from game.simulation.runner import fight
from tests.ai.turns import ARCHER, FIGHTER, Turn, caster, scene
from tests.benchmarks.fields import field
from tests.benchmarks.follies.kinds import broken_word
from tests.benchmarks.follies.turns import turns_of

THINKERS = ["veteran", "master"]
LEVELS = ["recruit", *THINKERS]


@pytest.fixture(autouse=True)
def statue(monkeypatch):
    monkeypatch.setitem(ai.LEVELS, "statue", ai.Bot(lambda state: End()))


def played(name, red, blue="statue", seed=1):
    setup = load_scenario(Path(__file__).parent / "positions" / f"{name}.tmx").setup
    return fight(setup, {"blue": blue, "red": red}, seed)


def first_turn(match, kind):
    turn = next(it for it in turns_of(match) if it.me.sheet.kind == kind)
    return [act.command.do for act in turn.acts]


@pytest.mark.parametrize("level", LEVELS)
def test_a_queue_sends_somebody_round(level):
    match, result = played("queue-aids-itself", level)
    behind = [
        it
        for entry in match.log
        if entry.state.round <= 3
        for it in entry.state.creatures.values()
        if it.at == (6, 3)
    ]
    assert behind
    assert result.outcome.winner == "red"


@pytest.mark.parametrize("level", LEVELS)
def test_one_who_can_reach_nobody_gets_out_of_sight(level):
    match, _ = played("ogre-stands-in-the-arrow-slit", level)
    assert not space.line_between(match.state, *match.state.creatures.values())


@pytest.mark.parametrize("level", LEVELS)
def test_the_goal_goes_to_one_who_fits(level):
    _, result = played("recruit-sends-the-ogre-to-a-goal-it-cannot-reach", level)
    assert (result.outcome.winner, result.outcome.how) == ("red", "hold")


@pytest.mark.parametrize("level", LEVELS)
def test_it_readies_the_axe(level):
    assert "ready" in first_turn(played("recruit-punches-with-an-axe-in-its-pack", level)[0], "orc")


@pytest.mark.parametrize("level", LEVELS)
def test_a_slinger_keeps_its_sling_and_a_wolf_bites(level):
    assert "drop" not in first_turn(played("drops-the-sling", level)[0], "kobold-slinger")
    assert "pick-up" not in first_turn(played("wolf-with-an-axe", level)[0], "wolf")


@pytest.mark.parametrize("level", THINKERS)
def test_it_does_not_blast_a_friend_for_half_his_health(level):
    state = scene("####\nABop\n####", A=f"{caster('burning-hands', level=5)}, speed = 0", B="max_hp = 20")
    assert "cast" not in Turn(level, state).did
    state.creatures["B"].team = "red"
    assert "cast" in Turn(level, state).did


@pytest.mark.slow
@pytest.mark.parametrize("level", THINKERS)
def test_what_it_says_that_it_will_do_is_what_it_does(level):
    setup = field("open", 3)
    turns = turns_of(fight(setup, dict.fromkeys(setup.teams, level))[0])
    assert sum(", then " in act.reason for turn in turns for act in turn.acts) > 3
    assert [it for it in map(broken_word, turns) if it] == []


@pytest.mark.parametrize("level", THINKERS)
def test_shooting_that_a_foe_shrugs_off_does_not_go_on_for_ever(level):
    troll = 'traits = ["regeneration"], max_hp = 30, hands = []'
    setup = scene(
        "A...................o\nB....................", A=ARCHER, B=f"{FIGHTER}, max_hp = 40", o=troll
    )
    setup.round = 0
    match, _ = fight(setup, {"blue": level, "red": "statue"})
    assert (
        next(it.state.round for it in match.log if isinstance(it.event, Damaged) and it.event.by == "B") < 15
    )


@pytest.mark.parametrize(("then", "first"), [((0, 0), "end"), ((2, 0), "move")])
def test_it_does_not_set_out_if_it_would_only_come_back(monkeypatch, then, first):
    def best_choice(effort, state):
        yield
        at_start = state.active.at == (0, 0)
        return Choice(Move(((1, 0) if at_start else then,)), "moves", "Moves.", leads_on=at_start)

    monkeypatch.setattr(veteran, "best_choice", best_choice)
    monkeypatch.setattr(veteran, "_foreseen", [])
    assert ai.decide("veteran", scene("A.......o")).command.do == first
