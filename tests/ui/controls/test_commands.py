"""Every command, given with the mouse."""

from game.engine import commands as do
from game.engine.grid import parse_square
from tests.ui.battle_driver import HOT_SEAT

FIELD = """
..........
..........
.A.......o
..........
..........
"""
DUEL = """
.......
.......
.Ao....
.B.....
.......
"""


def squares(names):
    return tuple(map(parse_square, names.split()))


def test_a_click_takes_the_cheapest_action_that_gets_there(table):
    t = table("A" + "." * 20 + "o")
    for square, kind, left in (("g1", do.Move, 1), ("m1", do.Move, 0), ("n1", do.Run, 0)):
        t.pick(square)
        assert (type(t.sent[-1]), t.match.state.turn.actions) == (kind, left)
        t.click("Undo")
        assert t["A"].at == (0, 0)


def test_one_square_is_a_step_only_when_that_avoids_an_attack(table):
    t = table(DUEL)
    t.pick("a3")
    assert t.sent == [do.Step((0, 2))]


def test_one_square_in_the_open_is_a_move_unless_the_step_is_chosen(table):
    t = table(FIELD)
    t.pick("c3")
    assert t.sent == [do.Move(squares("c3"))]
    t.press("u")
    t.click("step")
    t.pick("c3")
    assert t.sent == [do.Step((2, 2))]


def test_the_path_goes_round_a_threat_and_a_waypoint_overrides_it(table):
    t = table(".......\n.......\nA......\n...o...")
    t.point("g3")
    assert not t.overlay.provoked
    assert len(t.overlay.route.path) == 6
    t.pick("d3", button=3)
    t.point("g3")
    assert parse_square("d3") in t.overlay.route.path
    assert "55% hit" in [
        part.words for line in t.overlay.callouts[0].lines for part in line if hasattr(part, "words")
    ]
    t.pick("g3")
    assert (t["A"].at, t["o"].opportunities) == ((6, 2), 0)


def test_withdraw_and_run(table):
    t = table(DUEL)
    t.click("withdraw")
    t.pick("g1")
    assert (t.sent[0].do, t["o"].opportunities) == ("withdraw", 1)
    t.press("u")
    t.click("run")
    t.pick("g1")
    assert (t.sent[0].do, t["o"].opportunities) == ("run", 0)


def test_a_click_on_an_enemy_moves_to_flank_and_attacks(table):
    t = table(".......\n.......\nA...oB.\n.......")
    t.point("o")
    assert t.sees("+2 flanking") and t.sees("65%") and t.overlay.flanks
    t.roll(8, 1)
    t.pick("o")
    assert [it.do for it in t.sent] == ["move", "attack"]
    assert t["o"].hp == 17


def test_the_attack_of_a_plan_is_dropped_if_its_target_slips_away(table):
    t = table("............\n.....o....A.", 'order = ["o", "A"]', sides=HOT_SEAT, secrecy=True)
    t.match.send(do.Prepare(do.Trigger("approaches", "enemy"), do.PreparedMove("away")))
    t.battle.send(do.End())
    t.settle()
    t.pick("o")
    assert t.sent[-1].do == "move"
    assert t.match.state.turn.standard


def test_charge(table):
    t = table(FIELD)
    t.click("charge")
    t.click("Defensively")
    t.pick("o")
    assert (t.sent[0].do, t.sent[0].defensive, t["A"].at[0]) == ("charge", True, 8)


def test_an_aimed_unarmed_defensive_attack(table):
    t = table("Ao")
    t.click("defensive")
    t.click("Unarmed")
    t.click("legs")
    assert t.sees("half Speed")
    t.point("o")
    assert t.overlay.provoked
    t.roll(1, 19, 1)
    t.pick("o")
    assert t.sent == [do.Attack("o", True, True, "legs")]
    assert t["o"].wounded == ("legs",)


def test_shooting_steps_clear_first_and_loads_when_it_must(table):
    t = table(DUEL, 'creatures.A.hands = ["light-crossbow"]')
    t.pick("o")
    assert [it.do for it in t.sent] == ["step", "attack"]
    t.click("load")
    assert t["A"].held_weapon.loaded


def test_what_provokes_from_a_button_is_shown_first(table):
    t = table(DUEL, 'creatures.A.conditions = ["prone"]')
    t.click("stand")
    assert not t.sent and t.overlay.provoked
    t.click("confirm")
    assert not t["A"].prone and t["o"].opportunities == 0


def test_an_unavailable_action_says_why_and_leads_to_its_rule(table):
    t = table(FIELD)
    t.click("full-defence")
    assert t["A"].full_defence
    t.click("attack")
    assert t.sees("No standard action is left")
    t.press("f1")
    assert type(t.screen).__module__.startswith("game.ui.screens.rulebook")


def test_hands_pack_and_ground(table):
    t = table(FIELD, 'creatures.A.pack = ["mace"]\nground = { a3 = ["shield"] }')
    t.click("pick-up")
    t.click("pick-up shield")
    t.click("pack")
    t.click("stow longsword")
    t.click("drop")
    t.click("drop shield")
    assert t.sent == [do.PickUp("shield", (0, 2)), do.Stow("longsword"), do.Drop("shield")]
    t.click("end")
    t.click("pack")
    t.click("ready mace")
    assert [item.id for item in t["A"].hands] == ["mace"]


def test_a_potion_and_a_scroll_from_the_pack(table):
    t = table(FIELD, 'creatures.A = { hp = 5, pack = ["healing-potion", "scroll-of-fireball"] }')
    t.click("pack")
    t.click("use healing-potion")
    assert t["A"].hp == 9
    t.press("space")
    t.click("pack")
    t.click("use scroll-of-fireball")
    t.pick("j1")
    assert t.sent[-1].item == "scroll-of-fireball" and t.sent[-1].aim == (9, 0)
    assert not t["A"].pack


def test_aid(table):
    t = table(DUEL)
    t.click("aid")
    t.click("Heal")
    t.pick("B")
    assert t.sent == [do.Aid("B", "heal")]


def test_first_aid(table):
    t = table(".AB.....o", "creatures.B.hp = -2")
    t.click("tend")
    t.point("B")
    assert t.sees("45%")
    t.roll(12)
    t.pick("B")
    assert t["B"].stable


def test_treating_a_chosen_wound_with_the_kit(table):
    t = table(".AB.....o", 'creatures.A.pack = ["healers-kit"]\ncreatures.B.wounded = ["head", "legs"]')
    t.click("tend")
    t.click("legs")
    t.pick("B")
    assert (t["B"].wounded, t["A"].pack[0].uses) == (("head",), 9)


def test_conceding(table):
    t = table(FIELD)
    t.match.state.on_map = True
    t.click("Menu")
    t.click("Concede")
    t.click("Concede")
    assert t.match.state.outcome.winner == "red"


def test_a_hint_can_be_followed(table):
    t = table(DUEL)
    t.click("Hint")
    assert t.sees("would") and not t.sent
    t.click("confirm")
    assert len(t.sent) == 1


def test_a_friend_who_is_a_move_away_can_be_tended(table):
    game = table("A...B.......o", "creatures.B.hp = -2")
    game.click("tend")
    game.pick("B")
    assert [it.do for it in game.sent] == ["move", "first-aid"]


def test_nobody_is_tended_or_aided_from_beyond_a_move(table):
    game = table("A.........B.C.......o", "creatures.B.hp = -2")
    assert game.spot("tend").disabled and game.spot("aid").disabled


def test_either_of_two_enemies_in_one_square_can_be_picked(table):
    game = table("Ao.", '[creatures.w]\nkind = "wisp"\nat = "b1"')
    square = game.battle.board.camera.rect_of((1, 0))

    def aimed_at():
        return game.battle.controls.offer.commands[-1].target

    for pixel, id in ((square.center, "o"), (square.inflate(-16, -16).topright, "w")):
        game.hover(pixel)
        assert aimed_at() == id
    for id in "owo":
        game.press("n")
        assert aimed_at() == id


def test_what_cannot_be_done_is_not_lit(table):
    game = table("Ao", 'creatures.A = { hands = [], disabled = ["weapon-arm"], conditions = ["prone"] }')
    assert game.spot("attack").disabled and game.spot("5-ft step spent") and game.spot("standard left")


def test_a_right_click_on_yourself_shoots_without_moving(table):
    game = table("......\nA.+..o\n......", 'creatures.A.hands = ["shortbow"]')
    game.point("o")
    assert game.overlay.route and game.sees("From here: 35% hit")
    game.pick("b1", button=3)
    game.pick("A", button=3)
    game.pick("o")
    assert [it.do for it in game.sent] == ["attack"]


def test_every_stance_can_be_set_at_once(table):
    game = table("AB..o")
    game.press("esc")
    game.click("Stances")
    row = game.find("Everyone reaction")
    game.click((row.right - 20, row.centery))
    assert [game.match.stances_of(id).reaction for id in "AB"] == ["never", "never"]


def test_either_of_two_friends_in_one_square_can_be_aided(table):
    game = table("AB...o", '[creatures.W]\nkind = "wisp"\nat = "b1"')
    game.press("4")
    for id in "BW":
        game.press("n")
        assert game.battle.controls.offer.commands[-1].target == id


def test_the_enemy_just_struck_shows_no_refusal_until_it_is_pointed_at_anew(table):
    t = table("Ao.")
    t.roll(1)
    t.pick("o")
    assert not t.sees("No standard action")
    for square in ((2, 0), (1, 0)):
        t.hover(t.battle.board.camera.rect_of(square).center)
    assert t.sees("No standard action")
