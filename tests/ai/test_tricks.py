"""The veteran uses each trait, power and spell, in a position where that is clearly the best play."""

from dataclasses import replace

import pytest

from game import ai
from game.engine.battle import Battle
from game.engine.commands import Attack, FullAttack
from game.engine.rules import space, threat
from game.engine.traits import Effect
from tests.ai.turns import ARCHER, BRUTE, FIGHTER, Rolls, Turn, caster, scene, traits, turn, wound_up
from tests.traits.player import catalogue

BRAWLER = f"{FIGHTER}, {traits('brawler')}"
PLATED = "natural_armour = 8"
TOUGH = "max_hp = 40"


@pytest.mark.parametrize(
    ("picture", "top", "reason"),
    [
        ("Ao~", "", "into the pit"),
        ("Ao#", "", "into the wall"),
        ("Ao...", 'zones = { c1 = "spikes" }', "into the spikes"),
        ("Ao...\n..B..", "", "past B's blade"),
    ],
)
def test_it_shoves_a_foe_into_harm(picture, top, reason):
    friend = {"B": 'strength = 18, base_attack = 14, hands = ["greataxe"]'} if "B" in picture else {}
    played = turn(
        picture, top, A=BRAWLER, o="natural_armour = 16, hands = [], conditions = ['prone']", **friend
    )
    assert played["shove"].target == "o" and reason in played.said


def test_it_shoves_nobody_for_nothing():
    assert "shove" not in turn("Ao....", A=BRAWLER).did


def test_it_goes_round_to_shove_towards_the_pit():
    played = turn("..A\n.o~\n...", A=BRAWLER, o="hands = []")
    assert played.did[:2] == ["move", "shove"] and played.commands[0].path[-1] == (0, 1)


def test_it_spoils_a_wind_up_that_a_friend_cannot_leave():
    state = scene(".Ao...\n..B...", A=BRAWLER, B='conditions = ["stunned"]', o=TOUGH)
    assert "to spoil its Smash" in Turn("veteran", wound_up(state, "o", "c2")).said


def test_it_shoves_a_holder_off_a_friend():
    state = scene("Ao...\nB....", A=f"{BRAWLER}, hands = []", B=ARCHER, o=f"{TOUGH}, {PLATED}")
    state.creatures["B"].effects = (Effect(catalogue().trait("held"), dc=20, holder="o"),)
    assert "to free B" in Turn("veteran", state).said


def test_it_trips_a_foe_whom_its_friends_stand_round():
    played = turn("#B#\nAoC\n###", A=BRAWLER, B=BRUTE, C=BRUTE, o=f"{TOUGH}, natural_armour = 6")
    assert played.did[0] == "trip"


@pytest.mark.parametrize("level", ["recruit", "veteran"])
class TestBothLevels:
    def test_it_escapes_a_hold(self, level):
        assert Turn(level, scene("A...o", A='conditions = ["held"]')).did[0] == "escape"

    def test_it_makes_a_full_attack(self, level):
        state = scene("Ao", A=f"{BRUTE}, {traits('second-attack')}", o=TOUGH)
        assert Turn(level, state).did == ["full-attack"]

    @pytest.mark.parametrize(("armour", "pays"), [(0, True), (16, False)])
    def test_it_goes_all_in_only_when_that_pays(self, level, armour, pays):
        state = scene(
            "Ao",
            A=f"{BRUTE}, {traits('power-attack')}",
            o=f"{TOUGH}, natural_armour = {armour}",
        )
        assert (Turn(level, state).did[0] == "power") == pays

    @pytest.mark.parametrize(("picture", "rages"), [("A..o", True), ("A" + "." * 16 + "o", False)])
    def test_it_rages_only_as_it_strikes(self, level, picture, rages):
        did = Turn(level, scene(picture, A=f"{FIGHTER}, {traits('rage')}", o=f"{TOUGH}, hands = []")).did
        assert ("power" in did) == rages
        assert not rages or did[did.index("power") + 1] in ("attack", "charge")

    def test_it_marks_the_one_that_it_shoots(self, level):
        played = Turn(
            level, scene("o....~A~....p", A=f"{ARCHER}, {traits('mark')}", o=PLATED, p=f"{PLATED}, hp = 12")
        )
        assert played["power"].target == played["attack"].target

    def test_it_winds_up_on_a_crowd_and_then_stays_put(self, level):
        crowd = dict.fromkeys("opq", PLATED)
        played = Turn(level, scene("...o\n..Ap\n...q", A=traits("smash"), **crowd))
        assert played.did[-1] == "power" and played.me.wind_up

    @pytest.mark.parametrize(("pack", "throws"), [('["javelin"]', True), ("[]", False)])
    def test_it_throws_only_what_it_can_spare(self, level, pack, throws):
        state = scene("A.~~.o", A=f'{FIGHTER}, agility = 14, hands = ["javelin"], pack = {pack}')
        assert ("attack" in Turn(level, state).did) == throws

    def test_a_beast_leaves_an_axe_alone(self, level):
        state = scene("...A~o", 'ground = { a1 = ["greataxe"] }', A=f"hands = [], {traits('beast')}")
        assert Turn(level, state).me.at[0] > 1

    def test_it_walks_round_fire(self, level):
        played = Turn(
            level, scene("......\nA....o\n......", 'zones = { c1 = "fire", c2 = "fire" }', A=FIGHTER)
        )
        assert played.blow.target == "o" and (2, 2) in played.commands[0].path

    def test_it_flies_over_a_pit(self, level):
        assert Turn(level, scene("A.~~.o", A=f"{FIGHTER}, {traits('flying')}")).blow.target == "o"


def test_it_stands_where_it_can_cleave():
    played = turn(
        "...\nA..\n.o.\n..p",
        A=f"{BRUTE}, {traits('cleave')}",
        o="hp = 1, hands = []",
        p="hands = []",
    )
    assert "with p to cleave into" in played.said


def test_it_hauls_a_hurt_friend_out_of_the_line():
    played = turn("ABo", A=f"{FIGHTER}, {traits('trade-places')}", B=f"{ARCHER}, hp = 3", o=FIGHTER)
    assert played.did[:2] == ["power", "attack"] and "trades places with b" in played.said.lower()


@pytest.mark.parametrize(
    ("spell", "picture"),
    [
        ("jolt", "#Ao"),
        ("gust", "A.o~"),
        ("sleep", "A.....op\nB.....q."),
        ("grease", "A.......op\nB.......q."),
        ("web", "A.......op\nB.......q."),
        ("bonfire", "A.......op\nB.......q."),
        ("hobble", "A..........o\nB..........."),
        ("bless", "AB.......o\nCD.......p"),
    ],
)
def test_it_casts(spell, picture):
    others = {id: BRUTE for id in picture if id.isalpha() and id != "A"}
    mage = caster(spell, "ray-of-frost", level=5) + ", skills = { concentration = 12 }, base_attack = 3"
    assert turn(picture, A=mage, **others)["cast"].spell == spell


def test_it_moves_to_put_three_in_a_line():
    played = turn("A.........\n..........\n..........\n.....o.p.q", A=caster("lightning-bolt", level=5))
    assert "to catch o, p and q" in played.said


def test_it_gives_a_fallen_friend_a_potion():
    played = turn("AB..~o", A='pack = ["healing-potion"]', B=f"{BRUTE}, hp = -1")
    assert played["use"].target == "B"


def test_it_hands_a_spare_weapon_to_a_friend_who_has_none():
    played = turn(
        "BAo", A=f'{FIGHTER}, pack = ["greataxe"], hands = ["greataxe"]', B="strength = 18, hands = []"
    )
    assert (played["give"].item, played["give"].target) == ("greataxe", "B")


def test_a_shifty_archer_steps_clear_and_then_runs():
    played = turn("..........Ao", A=f"{ARCHER}, {traits('shifty')}", o=f"{BRUTE}, speed = 2")
    assert {"step", "move", "attack"} == set(played.did) and not played.provoked


def test_it_charges_to_gore_a_foe_into_a_pit():
    played = turn("A...o~", A=f"{FIGHTER}, {traits('gore')}", o=TOUGH)
    assert played.did[0] == "charge" and "into the pit" in played.said


def test_with_pack_tactics_it_goes_round_to_the_flank():
    played = turn("A....\nBo...\n.....", A=traits("pack-tactics"), o="hands = [], natural_armour = 5")
    assert threat.flanker(played.state, played.me, played.state.creatures["o"])


@pytest.mark.parametrize(("has", "does"), [(["overwatch"], "prepare"), ([], "attack")])
def test_with_overwatch_it_holds_its_shot(has, does):
    assert does in turn("A...~...o", A=f"{ARCHER}, {traits(*has)}", o=f"{ARCHER}, {TOUGH}").did


def test_a_guard_fights_from_beside_its_friend():
    guard = (
        f'{FIGHTER}, hands = ["longsword", "shield"], skills = {{ blocking = 6 }}, {traits("shield-ally")}'
    )
    played = turn("....A\n.....\n.Bo..\n.....", A=guard, B="hp = 5, hands = []", o=BRUTE)
    assert space.engages(played.me, played.state.creatures["B"]) and "to shield B" in played.said


def test_it_shoots_from_within_its_leaders_aura():
    played = turn("B......A.~~o", A=ARCHER, B=traits("leader"), o=f"{PLATED}, speed = 0")
    assert space.steps_between(played.me, played.state.creatures["B"]) <= 4


@pytest.mark.parametrize(("has", "spell"), [(["regeneration"], "burning-hands"), ([], "magic-missile")])
def test_it_burns_a_regenerator(has, spell):
    mage = caster("burning-hands", "magic-missile", level=1, slots=[2])
    assert turn("A~o", A=mage, o=f"{TOUGH}, hp = 30, {traits(*has)}")["cast"].spell == spell


def reaction(state, command, face=11):
    battle = Battle(state, Rolls(face))
    battle.send(command)
    return battle.question, ai.answer("veteran", battle.state, battle.question)


NIMBLE = "hands = [], agility = 14, skills = { acrobatics = 12 }"
OPEN = ".....\n.....\n.oA..\n.....\n....."
FIRST = 'order = ["o", "A"]'


@pytest.mark.parametrize(("command", "choice"), [(FullAttack("A"), "roll"), (Attack("A"), "dodge")])
def test_it_rolls_away_from_a_second_blow(command, choice):
    state = scene(OPEN, FIRST, A=NIMBLE, o=f"{BRUTE}, {traits('second-attack')}")
    assert reaction(state, command)[1].choice == choice


def test_it_rolls_out_of_fire_and_out_of_a_wind_up():
    burning = scene(OPEN, FIRST + '\nzones = { c3 = "fire" }', A=NIMBLE, o=FIGHTER)
    assert reaction(burning, Attack("A"))[1].choice == "roll"
    state = scene(OPEN + "\n....p", 'order = ["o", "p", "A"]', A=NIMBLE, o=FIGHTER)
    answer = reaction(wound_up(state, "p", "c3", "d3", "e3"), Attack("A"))[1]
    assert answer.choice == "roll" and answer.path[-1][1] != 2


def test_it_rolls_out_of_a_sneak_attackers_flank():
    state = scene(
        OPEN.replace("A.", "Ap"),
        'order = ["o", "p", "A"]',
        A=NIMBLE,
        o=FIGHTER,
        p=f"{FIGHTER}, speed = 1, {traits('sneak-attack')}",
    )
    assert reaction(state, Attack("A"))[1].choice == "roll"


@pytest.mark.parametrize(("zones", "choice"), [('{ c3 = "fire" }', "roll"), ("{}", "take")])
def test_it_rolls_against_a_miss_only_to_get_somewhere(zones, choice):
    state = scene(OPEN, f"{FIRST}\nzones = {zones}", A=NIMBLE)
    state.switches = replace(state.switches, reactions="any-attack")
    question, answer = reaction(state, Attack("A"), face=3)
    assert question.missed and answer.choice == choice


@pytest.mark.parametrize(("next_foe", "choice"), [("hands = []", "block"), (BRUTE, "take")])
def test_a_guard_blocks_for_a_friend_unless_it_needs_its_shield_more(next_foe, choice):
    guard = f'hands = ["shield"], skills = {{ blocking = 8 }}, hp = 8, {traits("shield-ally")}'
    state = scene(
        "oBAp",
        'order = ["o", "p", "A", "B"]',
        A=guard,
        B=TOUGH,
        o='hands = ["dagger"], base_attack = 2',
        p=next_foe,
    )
    question, answer = reaction(state, Attack("B"))
    assert (question.protects, answer.choice) == ("B", choice)
