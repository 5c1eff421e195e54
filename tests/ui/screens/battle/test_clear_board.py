"""Nothing lies over the board, it holds still for whoever points at it, and a click does what was shown."""

import pygame
import pytest

from game import ai
from game.content import shipped_catalogue
from game.engine.commands import Cast
from game.engine.creature import WindUp
from game.engine.rules import spells
from game.match.match import Side, Stances
from game.scenario import load_scenario
from game.ui.screens.battle.end import EndScreen
from game.ui.shell.screen import BATTLEFIELD
from tests.ai.turns import caster
from tests.sweeps import sweep
from tests.ui.battle_driver import HOT_SEAT, SOLO, BattleDriver

WIDE = "\n".join(["A" + "." * 78 + "B", *["." * 80] * 3, "." * 6 + "o" + "." * 73])
ORDER = 'order = ["A", "B", "o"]'


def check_clear(player):
    """Panels, tooltips and notices alike."""
    tree, camera = player.battle.tree, player.battle.board.camera
    board, window = player.find(BATTLEFIELD), player.app.surface.get_rect()
    panels = tree.scene.covered + tree.floating.covered + player.app.notices.scene(tree.scene).covered
    assert len(panels) > 3 and board.collidelist(panels) < 0
    assert all(map(window.contains, panels))
    for it in player.battle.board.playback.view.creatures.values():
        assert board.contains(camera.rect_of(it.at, it.span)), it.id
    return board


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "size", "foe"),
    [("bridge", (1280, 720), Side("recruit")), ("crossfire", (1000, 760), HOT_SEAT["red"])],
)
def test_no_combatant_is_ever_under_a_panel_in_a_whole_battle(name, size, foe):
    match = load_scenario(name).match({"blue": HOT_SEAT["blue"], "red": foe}, 3)
    match.stances = dict.fromkeys(match.state.creatures, Stances("ask", "ask"))
    player = BattleDriver(match, size)
    player.app.change_settings(own_speed=16, others_speed=16)
    player.hover("card")
    boards, prompts, turns = set(), 0, player.battle.turns
    while not isinstance(player.screen, EndScreen):
        state = match.state
        if player.screen is not player.battle or player.battle.briefing:
            player.press("enter")
            continue
        boards.add(tuple(check_clear(player)))
        if player.battle.prompt:
            prompts += 1
            turns.answer(ai.automatic(match.question))
        else:
            if state.turn.actions == 2:
                player.point(state.enemies(state.active)[0].id)
                assert player.spot("sheet")
                check_clear(player)
            turns.carry_out([ai.decide("recruit", match.free_of_orders(state)).command], ())
        player.settle()
    assert prompts and match.state.round > 2 and len(boards) <= 2
    player.close()


@pytest.mark.slow
def test_home_shows_the_whole_of_a_map_of_any_size(open_battle):
    player = open_battle("\n".join(["A" + "." * 199, *["." * 200] * 58, "." * 199 + "o"]))
    camera = player.battle.board.camera
    assert camera.sees([player["A"].at]) and not camera.sees([player["o"].at])
    player.press("home")
    assert camera.sees([(0, 0), (199, 59)])


def test_the_camera_follows_the_turn_while_nobody_points(open_battle):
    player = open_battle(WIDE, ORDER)
    player.click("end")
    assert player.battle.board.camera.sees([player["B"].at]) and not player.spot("show active")


def test_the_camera_holds_still_for_one_who_points_and_offers_to_show_whose_turn_it_is(open_battle):
    player = open_battle(WIDE, ORDER)
    camera = player.battle.board.camera
    player.point("o")
    before = camera.origin
    player.press("space")
    assert player.match.state.turn.who == "B" and camera.origin == before
    player.click("show active")
    assert camera.sees([player["B"].at]) and not player.spot("show active")


def click_in_place(player):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        player._button(kind, pygame.BUTTON_LEFT)
    player.settle()


def test_a_click_on_what_slid_under_a_resting_pointer_only_shows_its_preview(open_battle):
    player = open_battle(WIDE, ORDER)
    player.point("l3")
    for _ in range(20):
        player.app.frame(0.1, draw=False)
    player.press("space")
    assert player.battle.board.camera.sees([player["B"].at]) and not player.overlay.route
    click_in_place(player)
    assert player["B"].at == (79, 0) and player.overlay.route
    end = player.overlay.route.path[-1]
    click_in_place(player)
    assert player["B"].at == end


def test_a_click_in_the_frame_that_the_pointer_arrives_does_nothing(open_battle):
    player = open_battle("A.....o")
    player._move(player.square("c1"))
    click_in_place(player)
    assert not player.sent and player.overlay.route


def test_a_click_as_the_next_turn_begins_was_meant_for_the_last(open_battle):
    player = open_battle("A.....\nB....o", ORDER)
    player.point("c1")
    player.patient = False
    player.press("space")
    while not player.battle.controls:
        player.app.frame(1 / 60)
    click_in_place(player)
    assert player["B"].at == (0, 1)


def test_the_fallen_shrink_in_the_initiative_strip(open_battle):
    player = open_battle("A.op.q", "creatures.o.hp = -2")
    assert player.find("initiative o").w < 0.6 * player.find("initiative p").w


def test_the_strip_does_not_stop_half_way_behind_a_dialog(open_battle):
    player = open_battle("A....\nB...o", ORDER)
    player.patient = False
    player.press("space")
    while not player.battle.controls:
        player.app.frame(1 / 60)
    assert player.battle.tree.scene.moving
    player.press("esc")
    assert player.screen.overlay and not player.battle.tree.scene.moving


def test_a_double_click_on_begin_does_not_end_the_first_turn():
    matches = (load_scenario("bridge").match(SOLO, seed) for seed in range(20))
    player = BattleDriver(next(it for it in matches if it.state.active.team == "blue"), begin=False)
    player.patient = False
    player.click("begin")
    while not player.battle.controls:
        player.app.frame(1 / 60, draw=False)
    player.click("end")
    assert not player.sent
    player.close()


def test_a_double_click_on_cancel_does_not_end_the_turn(open_battle):
    player = open_battle("A.....o", 'creatures.A.kind = "mage"')
    player.click("cast")
    cancel = player.find("cancel").center
    player.double_click(cancel)
    assert player.find("end").collidepoint(cancel) and not player.sent
    player.click(cancel)
    assert player.sent


def test_a_double_click_on_a_button_that_stays_counts_twice(open_battle):
    player = open_battle("A.....o")
    player.double_click("Threatened squares")
    assert player.overlay.threatened


def test_with_no_frames_due_a_resting_pointer_still_stops_aiming(open_battle):
    player = open_battle(WIDE, ORDER)
    player.app.change_settings(reduced_motion=True)
    player.point("o")
    for _ in range(4):
        player.battle.tick()
    player.press("space")
    assert player.battle.board.camera.sees([player["B"].at])


def test_a_notice_leaves_the_spells_clear(open_battle):
    player = open_battle("A.....o", 'creatures.A.kind = "mage"')
    player.click("cast")
    player.app.refuse("That is too far.")
    (notice,) = player.app.notices.scene(player.screen.tree.scene).covered[:1]
    assert notice.bottom < player.find("ray-of-frost").top and notice.left > player.find(BATTLEFIELD).right


def test_a_notice_leaves_the_odds_clear(open_battle):
    player = open_battle("Ao")
    player.point("o")
    player.app.refuse("That is too far.")
    (notice,) = player.app.notices.scene(player.screen.tree.scene).covered[:1]
    assert player.find("drops it").bottom < notice.top < notice.bottom < player.find("end").top


@pytest.mark.parametrize("tile", sweep(["attack", "cast", "prepare", "pack", "shove", "more"], quick=2))
def test_a_tool_leaves_the_board_as_it_is(open_battle, tile):
    player = open_battle("Ao....p", 'creatures.A.kind = "mage"')
    player.hover(tile)
    before = check_clear(player)
    player.click(tile)
    if tile == "cast":
        player.click("burning-hands")
    player.point("o")
    assert check_clear(player) == before


def test_the_danger_switch_marks_every_enemy_and_pointing_marks_one(open_battle):
    player = open_battle("A..........o\n...........p")
    assert not player.overlay.danger
    player.click("Danger: where every enemy could attack next turn")
    assert player.overlay.danger.enemies == ("o", "p") and player.sees("Strike")
    player.point("p")
    assert player.overlay.danger.enemies == ("p",)


def test_an_action_is_aimed_without_its_targets_danger_unless_the_switch_is_on(open_battle):
    player = open_battle("A....o")
    player.point("o")
    assert player.overlay.danger
    player.click("charge")
    player.point("o")
    assert not player.overlay.danger
    player.press("y")
    assert player.overlay.danger


def test_one_with_no_actions_left_is_told_to_end_the_turn(open_battle):
    player = open_battle("A.........#o")
    assert player.sees("Click a square")
    player.pick("i1")
    assert player.sees("No actions are left") and not player.sees("Click a square")


def test_a_large_interface_still_has_room_for_a_sheet_beside_the_odds(open_battle):
    player = open_battle("A.o", sides=HOT_SEAT)
    player.app.change_settings(interface_scale=1.25)
    player.point("o")
    assert player.spot("sheet") and player.sees("crit")
    check_clear(player)


def test_skip_is_not_where_end_turn_will_be(open_battle):
    player = open_battle("A...........o")
    end = player.find("end")
    player.patient = False
    player.press("space")
    while player.battle.board.playback.view.turn.who != "o":
        player.app.frame(1 / 60)
    assert player.find("Skip").bottom < end.top - 100


def test_one_who_would_stay_under_a_wound_up_blow_is_warned(open_battle):
    player = open_battle("A...o")
    player["o"].wind_up = WindUp(shipped_catalogue().trait("smash"), ((0, 0), (1, 0)))
    player.battle.board.playback.jump(player.match.state, len(player.match.log))
    player.battle.turns.moved_on()
    warned = []
    for square in "a1", "b1", "c1":
        player.point(square)
        warned.append(player.sees("Smash will land on A"))
    assert warned == [True, True, False]


def test_a_spell_gives_its_zone_the_casters_dc(open_battle):
    player = open_battle("A.....o", f"creatures.A = {{ {caster('web')} }}")
    player.click("cast")
    player.hover("web")
    dc = spells.cast_spell_of(player["A"], Cast("web")).save_dc
    assert dc != 12 and player.sees(f"Reflex DC {dc}, or held")


@pytest.mark.slow
def test_the_log_goes_back_to_its_end_when_the_player_acts(open_battle):
    player = open_battle("A...........#o\n............#.")
    for _ in range(7):
        player.act("full-defence")
        player.press("space")
    for number in range(1, 7):
        player.wheel((1100, 560), 50)
        player.click(f"log Round {7 - number}")
    player.wheel((1100, 560), 50)
    assert player.sees("Round 1") and not player.sees("Round 8")
    player.pick("c2")
    assert player.sees("moves to c2")
