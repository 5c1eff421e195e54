"""Doors and thin walls, under the pointer and clicked."""

import pygame
import pytest

from game.engine import commands as do
from game.engine.grid import parse_edge, parse_square
from game.match import records, saves
from game.ui.art import sound
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.replay import ReplayScreen
from tests.sweeps import sweep
from tests.ui.battle_driver import HOT_SEAT

EDGE = 'thin_walls = ["d1|e1", "d3|e3"]\ndoors = { "d2|e2" = "closed" }\n'
SQUARE = 'doors = { e2 = "closed" }\n'
BOW = 'creatures.A.hands = ["shortbow"]\n'


def rooms(middle, rest):
    """Two rooms, with a door after d2."""
    side = "....#........" if rest.startswith(SQUARE) else "." * 13
    return f"{side}\n{middle}\n{side}", rest


def done(player):
    return " ".join(it.do for it in player.sent)


def squares(*names):
    return set(map(parse_square, names))


@pytest.mark.parametrize("door", [EDGE, SQUARE])
@pytest.mark.parametrize(
    ("middle", "goal", "commands", "end", "left"),
    sweep(
        [
            ("...A........o", "g3", "open move", "g3", None),
            ("A...........o", "g2", "move open", "d2", "next turn: go to g2."),
            ("..A.........o", "g2", "step open", "d2", "next turn: go to g2."),
            ("...A........o", "l2", "open move", "j2", "next turn: go to l2."),
        ],
        quick=2,
    ),
)
def test_a_click_beyond_a_door_goes_as_far_as_the_turn_allows(
    open_battle, door, middle, goal, commands, end, left
):
    player = open_battle(*rooms(middle, door + "creatures.A.speed = 6"))
    player.point(goal)
    assert (f"Left for {left}" if left else "Open the door, then move to g3") in " ".join(player.texts())
    assert player.overlay.route.onward[-1:] == ((parse_square(goal),) if left else ())
    player.pick(goal)
    assert (done(player), player["A"].at) == (commands, parse_square(end))


@pytest.mark.parametrize(
    ("middle", "rest", "commands", "words"),
    sweep(
        [
            ("...Ao........", "", "open attack", "Open the door, then attack"),
            ("..A.o........", "", "step open attack", "Step, open the door, then attack"),
            ("...A.o.......", "", "open step attack", "Open the door, step, then attack"),
            ("...A....o....", "", "open move", "Left for next turn: attack o."),
            ("A.......o....", "", "move open", "Left for next turn: go to h2, attack o."),
            ("...A....o....", BOW, "open attack", "Open the door, then shoot"),
            ("A.......o....", BOW, "move open", "Left for next turn: attack o."),
        ],
        quick=2,
    ),
)
def test_a_click_on_an_enemy_behind_a_door(open_battle, middle, rest, commands, words):
    player = open_battle(*rooms(middle, EDGE + rest))
    player.point("o")
    assert words in " ".join(player.texts())
    player.pick("o")
    assert done(player) == commands


def test_a_door_is_left_shut_if_the_way_round_is_as_good(open_battle):
    player = open_battle(*rooms("...A........o", 'thin_walls = ["d1|e1"]\ndoors = { "d2|e2" = "closed" }'))
    player.pick("f2")
    assert done(player) == "move"


def test_a_door_two_moves_off_is_reached_now_and_opened_next_turn(open_battle):
    player = open_battle("A...........o", 'doors = { "j1|k1" = "closed" }\ncreatures.A.speed = 6')
    player.point("j1|k1")
    assert "Left for next turn: open the door." in " ".join(player.texts())
    player.point("o")
    assert "Left for later turns: open the door, go to l1, attack o." in " ".join(player.texts())
    player.pick("o")
    assert (done(player), player["A"].at) == ("move", parse_square("j1"))


def test_a_door_on_an_edge_is_clicked_open_and_shut_and_is_heard_and_logged(open_battle, monkeypatch):
    heard = []
    monkeypatch.setattr(sound, "play", heard.append)
    player = open_battle(*rooms("...A........o", EDGE))
    assert parse_square("g2") in player.overlay.two_moves
    player.point("e2|d2")
    assert [it.edge for it in player.overlay.edges] == [parse_edge("d2|e2")]
    player.pick("e2|d2")
    player.pick("d2|e2")
    assert (done(player), heard.count("door")) == ("open close", 2)
    assert player.sees("closes the door between d2 and e2")


def test_the_door_tool_takes_the_nearer_of_two_doors_at_a_square_or_offers_both(open_battle):
    player = open_battle("A..\n..o", 'doors = { "a1|b1" = "closed", "a1|a2" = "open" }')
    player.click("door")
    player.pick("a1|a2")
    player.click("door")
    player.click("Open the door between a1 and b1")
    assert player.sent == [do.Close((0, 0), (0, 1)), do.Open((0, 0), (1, 0))]


def test_a_large_body_opens_both_leaves_of_a_wide_door(open_battle):
    rest = 'doors = { "b1|c1" = "closed", "b2|c2" = "closed" }\ncreatures.A.size = "large"'
    player = open_battle("A.......\n.......o", rest)
    player.point("e1")
    assert "Left for next turn: go to e1." in " ".join(player.texts())
    player.pick("e1")
    assert done(player) == "open open" and not player.match.state.grid.barred_edges


def test_shutting_a_door_on_an_edge_is_prepared(open_battle):
    player = open_battle("..A.....o", 'doors = { "c1|d1" = "open" }', HOT_SEAT, secrecy=False)
    player.click("prepare")
    player.choose("action", "close the door between c1 and d1")
    player.choose("event", "starts to move")
    assert {it.edge for it in player.overlay.edges} == {parse_edge("c1|d1")}
    player.click("confirm")
    player.click("end")
    player.pick("f1")
    assert player.match.state.grid.barred_edges


def test_a_path_keeps_off_an_enemys_spikes_and_walks_over_its_own(open_battle):
    zones = 'zones = { b1 = { kind = "spikes", team = "blue" }, d1 = { kind = "spikes", team = "red" } }\n'
    player = open_battle("A.......\n.......o", zones + 'thin_walls = ["e1|e2"]')
    player.point("c1")
    assert player.overlay.route.path == ((1, 0), (2, 0)) and not player.overlay.tags
    player.point("e2")
    assert parse_square("d1") not in player.overlay.route.path


def test_a_zone_beyond_a_door_shows_its_risk(open_battle):
    player = open_battle(*rooms("...A........o", EDGE + 'zones = { e2 = "fire" }'))
    player.point("g2")
    assert player.sees("Fire at e2")


def test_tints_hatching_and_areas_stop_at_a_thin_wall(open_battle):
    rest = 'thin_walls = ["b1|c1", "b2|c2"]\ncreatures.A.traits = ["breath"]'
    player = open_battle(".Ao.\n....", rest)
    assert player.overlay.one_move | player.overlay.two_moves == squares("a1", "a2", "b2")
    assert player.overlay.threatened <= squares("c1", "c2", "d1", "d2")
    player.press("7")
    player.point("b2")
    assert player.overlay.area == squares("b2")


def test_a_push_is_shown_to_end_at_a_thin_wall(open_battle):
    player = open_battle("Ao...", 'thin_walls = ["c1|d1"]')
    player.act("shove")
    player.point("o")
    assert {it.edge for it in player.overlay.edges} == {parse_edge("c1|d1")}
    assert {it.end.at for it in player.overlay.sights} == squares("c1")


@pytest.mark.parametrize(("walls", "flanks"), [("", 1), ('thin_walls = ["b1|c1"]', 0)])
def test_nobody_flanks_through_a_thin_wall(open_battle, walls, flanks):
    player = open_battle("AoB", walls)
    player.point("o")
    assert len(player.overlay.flanks) == flanks


def test_the_light_follows_a_door_through_undo_a_save_and_the_replay(open_battle):
    # Bare terrain is dressed with a torch on the wall above e1.
    player = open_battle("....A...\n.......o", 'thin_walls = ["e2|f2"]\ndoors = { "e1|f1" = "closed" }')

    def light():
        player.settle()
        floor = pygame.Surface((480, 120))
        player.screen.board.scenery.draw(floor, (0, 0), 60, 0)
        return sum(floor.get_at((330, 20))[:3])

    shut = light()
    player.pick("e1|f1")
    lit, saved = light(), records.load(saves.autosave(player.match))
    player.press("ctrl+z")
    assert light() == shut < lit
    for screen, expected in (
        (BattleScreen(player.app, saved), lit),
        (ReplayScreen(player.app, saved, playing=False), shut),
        (ReplayScreen(player.app, saved), lit),
    ):
        player.app.push(screen)
        assert light() == expected
