"""Every kind of power and every shape of spell, given with the mouse."""

from tests.ui.battle_driver import HOT_SEAT


def knowing(spell):
    caster = f'{{ level = 5, slots = [2, 2, 2], spells = ["{spell}"] }}'
    return f'creatures.A = {{ kind = "mage", caster = {caster} }}'


def test_a_free_power_says_what_it_does_and_is_then_spent(open_battle):
    player = open_battle("Ao", 'creatures.A.traits = ["rage"]')
    player.click("power rage")
    assert player.sees("once a battle") and not player.sent
    player.click("Use it")
    assert player["A"].conditions == ("raging",) and player.spot("Rage: spent").disabled


def test_a_mark_shows_its_recharge(open_battle):
    player = open_battle("A...o", 'creatures.A.traits = ["mark"]')
    player.press("7")
    player.pick("o")
    assert player["o"].conditions == ("marked",) and player.spot("Mark: 2 turns").disabled


def test_trading_places_shows_what_the_ally_is_put_in(open_battle):
    player = open_battle("ABo", 'zones = { a1 = "web" }\ncreatures.A.traits = ["trade-places"]')
    player.click("power trade-places")
    player.point("B")
    assert player.sees("Web at a1: held 55%")
    player.pick("B")
    assert (player["A"].at, player["B"].at) == ((1, 0), (0, 0))


def test_a_smash_is_wound_up_where_it_was_shown(open_battle):
    player = open_battle("....\nAo..\n....", 'creatures.A.traits = ["smash"]', sides=HOT_SEAT)
    player.click("power smash")
    player.point("o")
    shown = player.overlay.area
    assert player.sees("as your next turn starts")
    player.pick("o")
    assert set(player["A"].wind_up.squares) == shown and player["o"].hp == 20


def cast(open_battle, picture, spell):
    player = open_battle(picture, knowing(spell))
    player.click("cast")
    player.click(spell)
    return player


def test_a_line(open_battle):
    player = cast(open_battle, "A..o.p\n......", "lightning-bolt")
    player.point("o")
    assert player.overlay.area == {(x, 0) for x in range(1, 6)}
    player.pick("o")
    assert player["o"].hp == player["p"].hp < 20


def test_a_melee_touch_walks_up_first(open_battle):
    player = cast(open_battle, "A...o", "jolt")
    player.point("o")
    assert player.overlay.route and player.sees("hit on")
    player.roll(20, 15, 1)
    player.pick("o")
    assert player["o"].hp < 20


def test_a_blessing_needs_no_aim(open_battle):
    player = cast(open_battle, "AB...C...o", "bless")
    assert (1, 0) in player.overlay.area and (5, 0) not in player.overlay.area
    player.click("Cast it")
    assert [player[id].under("blessed") for id in "ABC"] == [True, True, False]


def test_a_zone_is_laid_where_it_was_shown(open_battle):
    player = cast(open_battle, "A....o.", "grease")
    player.point("o")
    shown = player.overlay.area
    assert player.sees("saves")
    player.pick("o")
    assert {patch.square for patch in player.match.state.zones} == shown and player["o"].prone


def test_a_gust_shows_where_each_is_blown(open_battle):
    player = cast(open_battle, "A.o.~", "gust")
    player.point("o")
    assert player.sees("pushed to d1") and player.sees("3d6 and prone")
    player.pick("o")
    assert (player["o"].at, player["o"].prone) == ((3, 0), True)
