"""Manoeuvres and the fuller actions, given with the mouse, with what is shown before the click."""

import pytest

from game.engine import commands as do
from game.engine.grid import parse_square
from game.match.match import Stances
from tests.ui.battle_driver import HOT_SEAT


def tags(player):
    return [tag.text for tag in player.overlay.tags]


def test_a_shove_shows_both_ends_and_who_may_strike_on_the_way(open_battle):
    player = open_battle("#####\nAo...\n##B##", 'zones = { d2 = "fire" }\ncreatures.A.traits = ["brawler"]')
    player.click("shove")
    player.point("o")
    assert player.sees("25% it is pushed to c2") and player.sees("60% it is pushed to d2")
    assert player.sees("B may strike") and "Fire: 1d6 damage" in tags(player)
    assert [mark.place.at for mark in player.overlay.provoked] == [(1, 1)]
    player.match.stances["B"] = Stances("ask", "never")
    player.roll(20)
    player.pick("o")
    assert (player.sent, player["o"].at, player["o"].hp) == ([do.Shove("o")], (3, 1), 17)


def test_a_shove_comes_from_the_side_that_faces_the_pit(open_battle):
    player = open_battle("...~.\nA..o.\n.....")
    player.click("shove")
    player.point("o")
    assert player.sees("Move, then shove") and "Stops at the pit: 3d6 and prone" in tags(player)
    assert player.overlay.callouts and player.sees("o may strike you first")
    player.roll(1, 20)
    player.pick("o")
    assert (player["A"].at, player["o"].hp, player["o"].prone) == ((3, 2), 11, True)


def test_a_trip_from_a_chosen_square(open_battle):
    player = open_battle(".....\nA..o.\n.....")
    player.act("trip")
    player.pick("c1", button=3)
    player.point("o")
    assert player.sees("55%")
    player.roll(1, 10)
    player.pick("o")
    assert (player["A"].at, player["o"].prone) == ((2, 0), True)


def test_with_manoeuvres_off_the_bar_has_none(open_battle):
    player = open_battle("Ao", "rules.manoeuvres = false")
    player.click("more")
    assert not player.spot("shove") and not player.spot("trip")


def test_a_full_attack_shows_both_blows_and_where_the_second_would_go(open_battle):
    player = open_battle("Ao\n.p", 'creatures.A.traits = ["second-attack"]\ncreatures.o.hp = 0')
    player.click("full-attack")
    player.point("o")
    assert player.sees("30%\xa0hit") and player.sees("The second blow goes to p")
    assert player.sees("The two drop it: 68%")
    player.roll(15, 1, 15, 1)
    player.pick("o")
    assert (player["o"].conscious, player["p"].hp) == (False, 17)


def test_escape_comes_forward_with_its_chance(open_battle):
    player = open_battle("A...o", 'creatures.A.conditions = ["held"]')
    player.roll(12)
    player.click("Escape 45%")
    assert not player["A"].conditions and not player.spot("escape")


def test_giving_a_chosen_item_to_an_ally_a_move_away(open_battle):
    player = open_battle("A..B.....o", 'creatures.A.pack = ["mace", "healing-potion"]')
    player.act("give")
    player.click("give healing-potion")
    player.pick("B")
    assert [it.do for it in player.sent] == ["move", "give"]
    assert [item.id for item in player["B"].pack] == ["healing-potion"]


def test_a_potion_for_a_fallen_ally_comes_forward(open_battle):
    player = open_battle("AB.....o", 'creatures.A.kind = "guardian"\ncreatures.B.hp = -4')
    player.click("potion")
    player.point("B")
    assert player.sees("75% to wake B. You drop the warhammer")
    player.pick("B")
    assert player["B"].conscious and not player.spot("potion")


@pytest.mark.parametrize("kind", ["acrobatics", "blocking", "parrying"])
def test_aiding_a_defence(open_battle, kind):
    player = open_battle("AB...o")
    player.act("aid")
    player.click(kind.title())
    player.roll(20)
    player.pick("B")
    assert player["B"].aid_coming == (kind,)


def test_a_click_on_a_door_opens_it_and_the_tile_closes_it(open_battle):
    player = open_battle("..#..\nA...o\n..#..", 'doors = { c2 = "closed" }')
    player.pick("c2")
    assert [it.do for it in player.sent] == ["step", "open"]
    player.click("door")
    player.pick("c2")
    assert player.match.state.grid.closed_doors == {parse_square("c2")}


def test_a_move_shows_the_zones_that_it_cannot_avoid_and_a_flier_is_spared(open_battle):
    zones = 'zones = { b1 = "grease", d1 = "spikes" }\n'
    player = open_battle("A......o", zones)
    player.point("e1")
    assert player.sees("Grease at b1: prone 55%") and player.sees("The move ends there")
    flier = open_battle("A.~....o", zones + 'creatures.A.traits = ["flying"]')
    flier.point("e1")
    assert not tags(flier)
    flier.pick("e1")
    assert flier["A"].at == (4, 0)


def test_the_shifty_step_and_then_move(open_battle):
    player = open_battle("oA.....", 'creatures.A.traits = ["shifty"]')
    player.pick("c1")
    player.pick("f1")
    assert ([it.do for it in player.sent], player["o"].opportunities) == (["step", "move"], 1)


def test_a_withdrawal_that_is_safe_only_at_first_says_so(open_battle):
    player = open_battle("oA.....\n###p###", 'rules.withdraw = "first-square"')
    player.click("withdraw")
    player.point("g1")
    assert player.sees("Only leaving your first square is safe")
    assert [mark.place.at for mark in player.overlay.provoked] == [(2, 0)]


def test_an_attack_shows_its_knockback_cleave_resistance_and_guard(open_battle):
    rest = """
    creatures.A.traits = ["knockback", "cleave"]
    creatures.o = { size = "small", traits = ["death-burst"] }
    creatures.p = { traits = ["shield-ally"], hands = ["longsword", "shield"] }
    """
    player = open_battle("Ao#\n#p#", rest)
    player.point("o")
    for words in ("it hits the wall: 1d6", "Cleave into p", "p may Block for it", "2d4 fire damage"):
        assert player.sees(words), words
    archer = open_battle("A...o", 'creatures.A.hands = ["shortbow"]\ncreatures.o.traits = ["hollow"]')
    archer.point("o")
    assert archer.sees("Hollow: it takes 3 less damage")


GUARDED = (
    'order = ["o", "A", "B"]\ncreatures.B = { traits = ["shield-ally"], hands = ["longsword", "shield"] }'
)


@pytest.mark.parametrize("stance", ["ask", "automatic"])
def test_a_guard_blocks_for_an_ally(open_battle, stance):
    player = open_battle("oAB", GUARDED, sides=HOT_SEAT)
    player.match.stances["B"] = Stances(stance, stance)
    player.roll(12, 20)
    player.pick("A")
    if stance == "ask":
        assert player.sees("o hits A") and player.sees("B may block it")
        player.click("block")
    assert (player["A"].hp, player["A"].reaction, player["B"].reaction) == (20, True, False)


@pytest.mark.parametrize(("stance", "at"), [("ask", (2, 0)), ("automatic", (1, 0))])
def test_a_roll_from_a_miss_is_asked_for_and_never_automatic(open_battle, stance, at):
    player = open_battle("oA..", 'order = ["o", "A"]\nrules.reactions = "any-attack"', sides=HOT_SEAT)
    player.match.stances["A"] = Stances(stance, stance)
    player.roll(3, 20)
    player.pick("A")
    if stance == "ask":
        assert player.sees("o misses A")
        player.click("roll")
        player.pick("c1")
    assert player["A"].at == at


def test_a_weapon_that_would_be_thrown_says_so(open_battle, tmp_path):
    (tmp_path / "gear.toml").write_text('items.hatchet = { damage = "1d6", thrown = 4 }')
    player = open_battle("A~~~o", 'creatures.A.hands = ["hatchet"]')
    player.point("o")
    assert player.sees("The hatchet leaves your hand and lands at e1")
    player.pick("o")
    assert not player["A"].hands


def test_a_huge_creature_is_walked_up_to_by_any_of_its_squares(open_battle):
    player = open_battle("A.....o..\n.........\n.........", 'creatures.o.size = "huge"')
    player.pick("i3")
    assert [it.do for it in player.sent] == ["move", "attack"]


def test_one_who_slips_on_the_way_does_not_go_on_to_attack(open_battle):
    player = open_battle("A..o", 'zones = { c1 = "grease" }')
    player.pick("o")
    assert player["A"].prone and [it.do for it in player.sent] == ["move"]
