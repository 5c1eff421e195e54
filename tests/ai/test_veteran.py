"""Each tactic, in a position where it is clearly the best play."""

from dataclasses import replace

import pytest

from game import ai
from game.ai.veteran.survey import Survey
from game.engine.battle import Battle
from game.engine.commands import Attack, Prepare, Trigger
from game.engine.creature import Preparation
from game.engine.grid import parse_square
from game.engine.questions import ReactionQuestion
from game.engine.rules import areas, attacks, odds, space, threat
from game.engine.state import Objective
from tests.ai.turns import ARCHER, BRUTE, FIGHTER, Rolls, Turn, caster, scene, turn
from tests.engine.positions import position

PIKE = f'{FIGHTER}, hands = ["longspear"]'


def test_it_moves_round_to_flank():
    played = turn(
        """
        ..A...
        ......
        ......
        .Bo...
        ......""",
        A=FIGHTER,
    )
    assert played.blow.target == "o"
    assert threat.flanker(played.state, played.me, played.state.creatures["o"]).id == "B"


def test_it_sets_up_a_flank_for_a_friend_who_acts_later():
    for friend, corner in (("a1", "e3"), ("a3", "e1")):
        row = int(friend[1]) - 1
        rows = ["~~~~..", "~~~o.A", "~~~~.."]
        rows[row] = "B..~.."
        rules = 'rules = { flanking = "opposite", manoeuvres = false }'
        played = turn("\n".join(rows), rules, A=FIGHTER, B=BRUTE)
        assert played.me.at == parse_square(corner)


def test_it_steps_clear_before_shooting():
    played = turn("....\n..Ao\n....", A=ARCHER, o=FIGHTER)
    assert played.did[:2] == ["step", "attack"]
    assert not played.provoked


def test_it_steps_clear_before_casting():
    played = turn("....\n..Ao\n....", A=caster("magic-missile"), o=FIGHTER)
    assert played.did[:2] == ["step", "cast"]
    assert not played["cast"].defensive
    assert not played.provoked


def test_it_casts_defensively_when_cornered():
    played = turn("Ao.", A=caster("magic-missile") + ", skills = { concentration = 10 }", o=BRUTE)
    assert played["cast"].defensive


def test_it_steps_back_to_use_a_reach_weapon():
    played = turn("....\n..Ao\n....", A=PIKE)
    assert played.did[:2] == ["step", "attack"]
    assert not played.provoked


def test_after_striking_at_reach_it_steps_back_so_that_the_foe_must_brave_the_point():
    played = turn("..A.o.", A=PIKE, o=FIGHTER)
    assert played.did[0] == "attack"
    assert space.steps_between(played.me, played.state.creatures["o"]) >= 3


def test_it_goes_round_a_threat():
    played = turn(
        """
        .......
        .......
        A..g..o
        ~~~~~~~""",
        A=f"{FIGHTER}, speed = 7",
        g=f"{BRUTE}, natural_armour = 20, speed = 0",
        o=f"{ARCHER}, hp = 2",
    )
    assert played.blow.target == "o"
    assert not played.provoked


@pytest.mark.parametrize("friend", ["conditions = ['prone']", "conditions = []"])
def test_a_sturdy_creature_draws_the_attack_that_a_fallen_friend_would_take(friend):
    played = turn(
        """
        ....
        .Ao.
        ..B.""",
        A=f'{FIGHTER}, armour = "full-plate", natural_armour = 6, max_hp = 40',
        B=f"{BRUTE}, hp = 4, {friend}",
        o=BRUTE,
    )
    assert played.blow.target == "o"
    assert played.provoked == ["o"] * ("prone" in friend)


def test_it_charges_what_a_move_cannot_reach():
    assert turn("A.........o", A=FIGHTER, o=ARCHER)["charge"].target == "o"


def test_it_withdraws_from_blows_that_would_fell_it():
    played = turn(
        """
        .........o.
        B.......pA.
        .........q.""",
        A="hp = 1, strength = 14, base_attack = 2",
        B=f"{ARCHER}, natural_armour = 15",
        **dict.fromkeys("opq", f"{BRUTE}, natural_armour = 10, speed = 1"),
    )
    assert played.did == ["withdraw"]


def test_it_fights_defensively_when_that_costs_no_accuracy():
    boss = f'{FIGHTER}, feats = ["tough"]'
    assert turn("oAp", A="strength = 16, base_attack = 20", o=boss, p=boss).blow.defensive


def test_it_aids_a_friend_when_its_own_blows_are_hopeless():
    played = turn(
        "ABo",
        A='strength = 3, base_attack = 12, hands = ["dagger"]',
        B=BRUTE,
        o="natural_armour = 12",
    )
    assert (played["aid"].target, played["aid"].kind) == ("B", "attack")


def test_it_aims_at_the_arm_of_a_dangerous_foe_who_is_easy_to_hit():
    played = turn("Ao", A="base_attack = 10, natural_armour = 6", o=f"{BRUTE}, max_hp = 60")
    assert played.blow.part == "weapon-arm"


def test_it_prepares_for_a_foe_who_must_come_to_it():
    plan = turn("A......:.o", A=f"{PIKE}, speed = 2", o=f"{FIGHTER}, speed = 9")["prepare"]
    assert (plan.when.event, plan.then.do) == ("in-range", "attack")


def test_it_prepares_to_spoil_a_dangerous_spell():
    played = turn("A.......o", A=ARCHER, o=caster("fireball", level=8))
    assert played["prepare"].when == Trigger("casts", "o")


def test_it_focuses_on_the_foe_nearest_to_falling():
    assert turn("oAp", A=FIGHTER, p="hp = 4").blow.target == "p"
    assert turn("oAp", A=FIGHTER, o="hp = 4").blow.target == "o"


@pytest.mark.parametrize("spell", ["fireball", "burning-hands"])
def test_it_places_an_area_on_the_most_foes_and_no_friend(spell):
    state = scene(
        """
        ..........
        ..........
        .....Bop..
        A......q..
        ..........
        ..........""",
        A=caster(spell, level=5) + ", speed = 8",
        **dict.fromkeys("opq", "hands = [], speed = 0"),
    )
    played = Turn("veteran", state)
    before = played.commands[: played.did.index("cast")]
    at = before[-1].path[-1] if before and before[-1].do == "move" else before[-1].to if before else (0, 3)
    caught = areas.caught(state, state.active.placed(at), state.active.spells[0], played["cast"].aim)
    assert [creature.id for creature in caught] == ["o", "p", "q"]


@pytest.mark.parametrize("hp", [1, -1])
def test_it_heals_a_friend_who_is_nearly_down_or_just_down(hp):
    played = turn("A...B..o", A=caster("cure-light-wounds", "ray-of-frost"), B=f"{BRUTE}, hp = {hp}")
    assert (played["cast"].spell, played["cast"].target) == ("cure-light-wounds", "B")


def test_it_stabilises_a_dying_friend():
    played = turn("A.B....~o", A="skills = { heal = 8 }", B="hp = -7")
    assert played["first-aid"].target == "B"


def test_it_drinks_a_potion_stands_up_and_rearms():
    assert "use" in turn("A.~.o", A='hp = 2, pack = ["healing-potion"]').did
    assert turn("A.~.o", A='conditions = ["prone"]').did[0] == "stand"
    assert turn("A..o", 'ground = { a1 = ["greataxe"] }', A="hands = []").did[0] == "pick-up"


@pytest.mark.parametrize(("next_foe", "defends"), [(BRUTE, False), ("hands = []", True)])
def test_it_keeps_its_reaction_for_the_blow_that_matters(next_foe, defends):
    state = scene(
        "oAp",
        'order = ["o", "p", "A"]',
        A='hands = ["shield"], skills = { blocking = 6 }',
        o='hands = ["dagger"], strength = 8, agility = 8, base_attack = 3',
        p=next_foe,
    )
    battle = Battle(state, Rolls(11))
    battle.send(Attack("A"))
    assert isinstance(battle.question, ReactionQuestion)
    assert ai.answer("veteran", battle.state, battle.question).choice == ("block" if defends else "take")


def with_objective(state, team, kind, target="", squares=(), rounds=0, held=0):
    objective = Objective(team, kind, target, tuple(map(parse_square, squares)), rounds, held)
    return replace(state, on_map=True, objectives=(objective,))


@pytest.mark.parametrize("level", ["recruit", "veteran"])
class TestObjectives:
    def test_it_strikes_at_the_one_to_slay(self, level):
        state = with_objective(scene("oAp", A=FIGHTER, o="hp = 12"), "blue", "slay", "p")
        assert Turn(level, state).blow.target == "p"

    def test_it_fetches_the_prize_and_carries_it_home(self, level):
        state = scene("...A.......~o", 'ground = { j1 = ["ore-sack"] }')
        battle = Battle(with_objective(state, "blue", "carry", "ore-sack", ["a1"]))
        while battle.waiting_for:
            battle.send(ai.decide(level, battle.state).command)
        assert (battle.state.outcome.how, battle.state.round) == ("carry", 2)

    def test_it_stops_the_carrier(self, level):
        state = scene(".oAp.", A=FIGHTER, o="hp = 12", p='pack = ["ore-sack"]')
        assert Turn(level, with_objective(state, "red", "carry", "ore-sack", ["e1"])).blow.target == "p"

    def test_it_takes_the_goal_and_stays_there(self, level):
        state = with_objective(scene("....A.......o"), "blue", "hold", squares=["a1"], rounds=2)
        played = Turn(level, state)
        assert played.me.at == (0, 0)
        state.active.at = (0, 0)
        assert Turn(level, state).me.at == (0, 0)

    def test_it_contests_a_goal_that_is_about_to_be_lost(self, level):
        state = scene("o....A...\n.........", A=ARCHER)
        played = Turn(level, with_objective(state, "red", "hold", squares=["a1", "a2"], rounds=2, held=1))
        assert played.me.at == (0, 1)


def test_the_one_to_be_slain_keeps_out_of_reach():
    state = scene("......A.B...o", A=f"{FIGHTER}, hp = 6", B=FIGHTER, o=f"{BRUTE}, speed = 4")
    assert Turn("veteran", state).blow.target == "o"
    assert "attack" not in Turn("veteran", with_objective(state, "red", "slay", "A")).did


def test_a_secret_makes_no_difference_to_it():
    state = scene("A......o", A=FIGHTER)
    decisions = set()
    for event in ("approaches", "falls"):
        state.creatures["o"].prepared = Preparation(Prepare(Trigger(event, "enemy"), Attack("it")), True)
        decisions.add(ai.decide("veteran", state))
    assert len(decisions) == 1


@pytest.mark.parametrize("on", ["true", "false"])
def test_it_reckons_with_reactions_only_where_the_rules_allow_them(on):
    state = position(
        "oA", f'rules.active_defence = {on}\ncreatures.A.kind = "guardian"\ncreatures.o.kind = "orc"'
    )
    survey = Survey(state, orc := state.creatures["o"])
    list(survey.weigh())
    blow = attacks.declared_strike(state, orc, Attack("A"))
    assert survey.me.offence == pytest.approx(odds.defended_odds(state, blow).damage)
