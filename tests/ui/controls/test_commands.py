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


def test_a_click_takes_the_cheapest_action_that_gets_there(open_battle):
    player = open_battle("A" + "." * 20 + "o")
    for square, kind, left in (("g1", do.Move, 1), ("m1", do.Move, 0), ("n1", do.Run, 0)):
        player.pick(square)
        assert (type(player.sent[-1]), player.match.state.turn.actions) == (kind, left)
        player.click("Undo")
        assert player["A"].at == (0, 0)


def test_one_square_is_a_step_only_when_that_avoids_an_attack(open_battle):
    player = open_battle(DUEL)
    player.pick("a3")
    assert player.sent == [do.Step((0, 2))]


def test_one_square_in_the_open_is_a_move_unless_the_step_is_chosen(open_battle):
    player = open_battle(FIELD)
    player.pick("c3")
    assert player.sent == [do.Move(squares("c3"))]
    player.press("u")
    player.click("step")
    player.pick("c3")
    assert player.sent == [do.Step((2, 2))]


def test_the_path_goes_round_a_threat_and_a_waypoint_overrides_it(open_battle):
    player = open_battle(".......\n.......\nA......\n...o...")
    player.point("g3")
    assert not player.overlay.provoked
    assert len(player.overlay.route.path) == 6
    player.pick("d3", button=3)
    player.point("g3")
    assert parse_square("d3") in player.overlay.route.path
    assert "55% hit" in [
        part.words for line in player.overlay.callouts[0].lines for part in line if hasattr(part, "words")
    ]
    player.pick("g3")
    assert (player["A"].at, player["o"].opportunities) == ((6, 2), 0)


def test_withdraw_and_run(open_battle):
    player = open_battle(DUEL)
    player.act("withdraw")
    player.pick("g1")
    assert (player.sent[0].do, player["o"].opportunities) == ("withdraw", 1)
    player.press("u")
    player.act("run")
    player.pick("g1")
    assert (player.sent[0].do, player["o"].opportunities) == ("run", 0)


def test_a_click_on_an_enemy_moves_to_flank_and_attacks(open_battle):
    player = open_battle(".......\n.......\nA...oB.\n.......")
    player.point("o")
    assert player.sees("+2 flanking") and player.sees("65%") and player.overlay.flanks
    player.roll(8, 1)
    player.pick("o")
    assert [it.do for it in player.sent] == ["move", "attack"]
    assert player["o"].hp == 17


def test_the_attack_of_a_plan_is_dropped_if_its_target_slips_away(open_battle):
    player = open_battle("............\n.....o....A.", 'order = ["o", "A"]', sides=HOT_SEAT, secrecy=True)
    player.match.send(do.Prepare(do.Trigger("approaches", "enemy"), do.PreparedMove("away")))
    player.battle.turns.send(do.End())
    player.settle()
    player.pick("o")
    assert player.sent[-1].do == "move"
    assert player.match.state.turn.standard


def test_charge(open_battle):
    player = open_battle(FIELD)
    player.click("charge")
    player.click("Defensively")
    player.pick("o")
    assert (player.sent[0].do, player.sent[0].defensive, player["A"].at[0]) == ("charge", True, 8)


def test_an_aimed_unarmed_defensive_attack(open_battle):
    player = open_battle("Ao")
    player.act("defensive")
    player.click("Unarmed")
    player.click("legs")
    assert player.sees("half Speed")
    player.point("o")
    assert player.overlay.provoked
    player.roll(1, 19, 1)
    player.pick("o")
    assert player.sent == [do.Attack("o", True, True, "legs")]
    assert player["o"].wounded == ("legs",)


def test_shooting_steps_clear_first_and_loads_when_it_must(open_battle):
    player = open_battle(DUEL, 'creatures.A.hands = ["light-crossbow"]')
    player.pick("o")
    assert [it.do for it in player.sent] == ["step", "attack"]
    player.click("load")
    assert player["A"].held_weapon.loaded


def test_what_provokes_from_a_button_is_shown_first(open_battle):
    player = open_battle(DUEL, 'creatures.A.conditions = ["prone"]')
    player.click("stand")
    assert not player.sent and player.overlay.provoked
    player.click("confirm")
    assert not player["A"].prone and player["o"].opportunities == 0


def test_an_unavailable_action_says_why_and_leads_to_its_rule(open_battle):
    player = open_battle(FIELD)
    player.act("full-defence")
    assert player["A"].full_defence
    player.click("attack")
    assert player.sees("No standard action is left")
    player.press("f1")
    assert type(player.screen).__module__.startswith("game.ui.screens.rulebook")


def test_hands_pack_and_ground(open_battle):
    player = open_battle(FIELD, 'creatures.A.pack = ["mace"]\nground = { a3 = ["shield"] }')
    player.act("pick-up")
    player.click("pick-up shield")
    player.click("pack")
    player.click("stow longsword")
    player.act("drop")
    player.click("drop shield")
    assert player.sent == [do.PickUp("shield", (0, 2)), do.Stow("longsword"), do.Drop("shield")]
    player.click("end")
    player.click("pack")
    player.click("ready mace")
    assert [item.id for item in player["A"].hands] == ["mace"]


def test_a_potion_and_a_scroll_from_the_pack(open_battle):
    player = open_battle(FIELD, 'creatures.A = { hp = 5, pack = ["healing-potion", "scroll-of-fireball"] }')
    player.click("pack")
    player.click("use healing-potion")
    assert player["A"].hp == 9
    player.press("space")
    player.click("pack")
    player.click("use scroll-of-fireball")
    player.pick("j1")
    assert player.sent[-1].item == "scroll-of-fireball" and player.sent[-1].aim == (9, 0)
    assert not player["A"].pack


def test_aid(open_battle):
    player = open_battle(DUEL)
    player.act("aid")
    player.click("Heal")
    player.pick("B")
    assert player.sent == [do.Aid("B", "heal")]


def test_first_aid(open_battle):
    player = open_battle(".AB.....o", "creatures.B.hp = -2")
    player.act("tend")
    player.point("B")
    assert player.sees("45%")
    player.roll(12)
    player.pick("B")
    assert player["B"].stable


def test_treating_a_chosen_wound_with_the_kit(open_battle):
    player = open_battle(
        ".AB.....o", 'creatures.A.pack = ["healers-kit"]\ncreatures.B.wounded = ["head", "legs"]'
    )
    player.act("tend")
    player.click("legs")
    player.pick("B")
    assert (player["B"].wounded, player["A"].pack[0].uses) == (("head",), 9)


def test_conceding(open_battle):
    player = open_battle(FIELD)
    player.match.state.on_map = True
    player.click("Menu")
    player.click("Concede")
    player.click("Concede")
    assert player.match.state.outcome.winner == "red"


def test_a_friend_who_is_a_move_away_can_be_tended(open_battle):
    player = open_battle("A...B.......o", "creatures.B.hp = -2")
    player.act("tend")
    player.pick("B")
    assert [it.do for it in player.sent] == ["move", "first-aid"]


def test_nobody_is_tended_or_aided_from_beyond_a_move(open_battle):
    player = open_battle("A.........B.C.......o", "creatures.B.hp = -2")
    player.click("more")
    assert player.spot("tend").disabled and player.spot("aid").disabled


def test_either_of_two_enemies_in_one_square_can_be_picked(open_battle):
    player = open_battle("Ao.", '[creatures.w]\nkind = "wisp"\nat = "b1"')
    square = player.battle.board.camera.rect_of((1, 0))

    def aimed_at():
        return player.battle.controls.offer.commands[-1].target

    for pixel, id in ((square.center, "o"), (square.inflate(-16, -16).topright, "w")):
        player.hover(pixel)
        assert aimed_at() == id
    for id in "owo":
        player.press("n")
        assert aimed_at() == id


def test_what_cannot_be_done_is_not_lit(open_battle):
    player = open_battle(
        "Ao", 'creatures.A = { hands = [], disabled = ["weapon-arm"], conditions = ["prone"] }'
    )
    assert player.spot("attack").disabled and player.spot("5-ft step spent") and player.spot("standard left")


def test_a_right_click_on_yourself_shoots_without_moving(open_battle):
    player = open_battle("......\nA.+..o\n......", 'creatures.A.hands = ["shortbow"]')
    player.point("o")
    assert player.overlay.route and player.sees("From here: 35% hit")
    player.pick("b1", button=3)
    player.pick("A", button=3)
    player.pick("o")
    assert [it.do for it in player.sent] == ["attack"]


def test_every_stance_can_be_set_at_once(open_battle):
    player = open_battle("AB..o")
    player.press("esc")
    player.click("Stances")
    row = player.find("Everyone reaction")
    player.click((row.right - 20, row.centery))
    assert [player.match.stances_of(id).reaction for id in "AB"] == ["never", "never"]


def test_either_of_two_friends_in_one_square_can_be_aided(open_battle):
    player = open_battle("AB...o", '[creatures.W]\nkind = "wisp"\nat = "b1"')
    player.press("4")
    for id in "BW":
        player.press("n")
        assert player.battle.controls.offer.commands[-1].target == id


def test_the_enemy_just_struck_shows_no_refusal_until_it_is_pointed_at_anew(open_battle):
    player = open_battle("Ao.")
    player.roll(1)
    player.pick("o")
    assert not player.sees("No standard action")
    for square in ((2, 0), (1, 0)):
        player.hover(player.battle.board.camera.rect_of(square).center)
    assert player.sees("No standard action")
