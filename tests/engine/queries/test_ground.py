"""What is shown of pushes, manoeuvres and zones, against what the rules then do."""

from collections import Counter
from random import Random

import pytest

from game import ai
from game.engine.battle import Battle
from game.engine.checks import Refusal
from game.engine.commands import Attack, Cast, Charge, End, Escape, FullAttack, Move, Shove, Trip, UsePower
from game.engine.events import Collided, Healed, Moved, Provoked, Pushed, ZoneActed
from game.engine.queries.forecasts import forecast
from game.engine.queries.ground import push_course
from game.engine.queries.legal import legal
from game.engine.queries.previews import preview
from game.engine.queries.routes import Router
from game.engine.questions import Answer, OpportunityQuestion
from tests.engine.every_die import outcomes
from tests.engine.positions import position, tricky_setup

BARE = "creatures.o.hands = []\n"


def chances(state, command, read):
    found = Counter()
    for battle, chance in outcomes(state, command):
        found[read(battle.state)] += chance
    return found


def test_a_shoves_chances_and_ends_are_those_of_every_die():
    state = position("Ao..", BARE + 'creatures.A = { strength = 16, wounded = ["legs"] }')
    shown = preview(state, [Shove("o")])
    ends, (near, far) = chances(state, Shove("o"), lambda it: it.creatures["o"].at), shown.pushes
    assert ends[far.end] == pytest.approx(shown.contest.wide_chance)
    assert ends[near.end] + ends[far.end] == pytest.approx(shown.contest.chance)
    assert (near.end, far.end) == ((2, 0), (3, 0))


@pytest.mark.slow
def test_a_fall_at_a_pit_is_shown_exactly():
    state = position("Ao~", "creatures.o = { hands = [], hp = 9 }")
    shown = preview(state, [Shove("o")])
    felled = chances(state, Shove("o"), lambda it: it.creatures["o"].conscious)[False]
    assert (shown.pushes[0].met, shown.pushes[0].floors) == ("pit", True)
    assert felled == pytest.approx(shown.contest.chance * shown.pushes[0].collision.drops)


@pytest.mark.parametrize(
    ("command", "setup", "condition"),
    [(Trip("o"), "", ("prone",)), (Escape(), 'creatures.A = { conditions = ["held"], agility = 16 }', ())],
)
def test_a_trips_and_an_escapes_chance(command, setup, condition):
    state, who = position("Ao", BARE + setup), getattr(command, "target", "A")
    found = chances(state, command, lambda it: it.creatures[who].conditions)
    assert found[condition] == pytest.approx(preview(state, [command]).contest.chance)


class Wins:
    def roll(self, sides, purpose, need):
        return 20 if sides == 20 else 1


@pytest.mark.slow
def test_a_push_goes_as_it_is_shown_in_random_positions():
    seen = Counter()
    for seed in range(120):
        state = Battle(tricky_setup(Random(seed)), seed).state
        for shove in legal(state, state.active, "shove"):
            state.creatures[shove.target].hp = 50
            battle = Battle(state, Wins())
            battle.send(shove)
            while question := battle.question:
                battle.answer(Answer("pass" if isinstance(question, OpportunityQuestion) else "take"))
            events = [entry.event for entry in battle.log]
            lengths = [it.squares for it in events if isinstance(it, Pushed)]
            course = push_course(state, state.active, state.creatures[shove.target], sum(lengths))
            assert course.path == tuple(it.to for it in events if isinstance(it, Moved))
            assert course.met == next((it.met for it in events if isinstance(it, Collided)), None)
            strikers = {it.who for it in events if isinstance(it, Provoked) and it.target == shove.target}
            assert {it.enemy for it in course.exposures} == strikers
            assert [it.zone for it in course.hazards] == [
                it.zone for it in events if isinstance(it, ZoneActed)
            ]
            seen.update(
                moved=bool(course.path), met=bool(course.met), struck=len(strikers), zone=len(course.hazards)
            )
    assert min(seen[it] for it in ("moved", "met", "struck", "zone")) > 0


def test_a_gust_clears_the_way_for_the_nearer():
    state = position("Aop...", 'creatures.A = { caster = { level = 1, slots = [1], spells = ["gust"] } }')
    courses = forecast(state, state.active, Cast("gust", aim="e")).pushes
    assert [(it.target.id, it.end, it.met) for it in courses] == [("p", (4, 0), None), ("o", (3, 0), None)]


def test_a_route_goes_round_fire_if_it_can_and_shows_it_if_not():
    state = position("A...o\n.....", 'zones = { b1 = "fire", c1 = "spikes" }')
    round_it = Router(state, state.active).go([(3, 0)])
    assert preview(state, [round_it]).hazards == ()
    through = preview(state, [Move(((1, 0), (2, 0)))]).hazards
    assert [(it.zone.id, it.saves, it.damage) for it in through] == [
        ("fire", None, pytest.approx(3.5)),
        ("spikes", pytest.approx(0.45), pytest.approx(0.55 * 7 + 0.45 * 3.25)),
    ]


def test_a_guard_and_a_resistance_are_in_the_odds():
    setup = """creatures.A.hands = ["sling"]
creatures.o = { hands = [], traits = ["hollow"] }
creatures.p = { hands = ["buckler"], traits = ["shield-ally"], strength = 20 }"""
    state = position("A..op", setup)

    def answer(question):
        return Answer("block") if question.protects else ai.automatic(question)

    damage = sum(
        (20 - battle.state.creatures["o"].hp) * chance
        for battle, chance in outcomes(state, Attack("o"), answer)
    )
    shown = preview(state, [Attack("o")])
    assert 0 < damage == pytest.approx(shown.defended.damage)


def test_a_full_attack_shows_its_second_blow_unless_that_is_lost():
    twice = 'creatures.A = { traits = ["second-attack"], hands = ["%s"] }'
    shown = preview(position("Ao", twice % "mace"), [FullAttack("o")])
    assert shown.second.check.bonus == shown.strike.check.bonus - 5
    assert preview(position("A..o", twice % "light-crossbow"), [FullAttack("o")]).second is None


def test_a_plan_whose_mover_is_sure_to_fall_is_refused():
    state = position("A.o\nB..", 'zones = { b1 = "fire" }\ncreatures.A.hp = 0')
    with pytest.raises(Refusal, match="would not get that far"):
        preview(state, [Move(((1, 0),)), Attack("o")])


def test_a_charge_that_spikes_are_sure_to_stop_shows_no_blow_and_nothing_beyond():
    charge = Charge(((1, 0), (2, 0)), "o")
    stopped = preview(position("A..o", BARE + 'zones = { b1 = "spikes", c1 = "fire" }'), [charge])
    assert (stopped.odds.hit, stopped.defended.damage) == (0, 0)
    assert [it.zone.id for it in stopped.hazards] == ["spikes"]
    assert preview(position("A..o", BARE + 'zones = { c1 = "spikes" }'), [charge]).odds.hit > 0


def test_one_who_is_pushed_out_of_a_hold_may_be_held_again_and_spikes_do_not_stop_it():
    state = position("Ao..", 'zones = { c1 = "spikes", d1 = "web" }\ncreatures.o.conditions = ["held"]')
    assert [it.zone.id for it in preview(state, [Shove("o")]).pushes[1].hazards] == ["spikes", "web"]


def test_a_smash_begun_prone_is_shown_to_catch_nobody():
    state = position("Ao\n.p", 'creatures.A = { traits = ["smash"], conditions = ["prone"], hands = [] }')
    assert preview(state, [UsePower("smash", aim="se")]).caught == ()


def test_a_friend_pushed_with_a_foe_is_warned_of_its_blow():
    caster = 'creatures.A = { caster = { level = 1, slots = [1], spells = ["gust"] } }'
    state = position("AB...\n..o..\n.....\n.....", caster)
    _, friend = forecast(state, state.active, Cast("gust", aim="e")).pushes
    assert [it.enemy for it in friend.exposures] == ["o"]


def test_only_a_creatures_own_move_is_shown_to_be_halted():
    state = position(
        ".Ao.\n..B.", 'creatures.o.traits = ["hold-the-line"]\ncreatures.B.traits = ["hold-the-line"]'
    )
    assert [it.halts for it in preview(state, [Move(((0, 0),))]).exposures] == [True]
    assert [it.halts for it in preview(state, [Shove("o")]).pushes[0].exposures] == [False]


def test_a_trait_that_spreads_passes_over_those_it_would_not_change():
    battle = Battle(position("Aopq", 'creatures.o.traits = ["candlelight"]\ncreatures.p.hp = 5'))
    battle.send(End())
    assert [it.event.who for it in battle.log if isinstance(it.event, Healed)] == ["p"]
