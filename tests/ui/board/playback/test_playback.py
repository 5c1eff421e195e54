import pygame
import pytest

from game.content import shipped_catalogue
from game.engine import events
from game.engine.commands import Attack, Move
from game.engine.questions import Answer
from game.engine.state import Patch
from game.scenario import load_scenario
from game.simulation.runner import fight
from game.tiled.autotile import dress
from game.ui.board.map.scenery import Scenery
from game.ui.board.view import Board
from tests.ui.board.playback.watching import playback_of
from tests.ui.drilled import drilled
from tests.ui.sketches import duel, field


@pytest.mark.slow
def test_the_settled_view_is_the_engines_state_in_every_drill():
    for setup, battle in drilled():
        playback = playback_of(setup)
        playback.follow(battle.log)
        playback.advance(1e7)
        assert not playback.busy
        assert (playback.view, playback.shown) == (battle.state, len(battle.log))


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_whole_battle_is_drawn_and_the_view_is_always_a_moment_of_its_log(reduced_motion):
    pygame.display.init()
    scenario = load_scenario("shrine")
    match, _ = fight(scenario.setup, dict.fromkeys(scenario.setup.teams, "recruit"), 1, 0)
    board, surface = Board(Scenery(scenario.map), match.setup), pygame.Surface((320, 180))
    board.camera.place(surface.get_rect(), surface.get_rect(), 0.2)
    board.playback.animator.reduced_motion = reduced_motion
    board.playback.follow(match.log)
    while board.playback.busy:
        board.advance(400)
        board.draw(surface)
        assert board.playback.view == match.state_before(board.playback.shown)
    assert board.playback.view == match.state


def test_a_battle_of_tricks_on_treacherous_ground_plays_to_the_engines_state():
    pygame.display.init()
    setup = field(
        (
            "ann",
            "blue",
            (1, 3),
            {"hands": ["longsword"], "traits": ["cleave", "knockback", "leader"], "max_hp": 60},
        ),
        ("bat", "blue", (1, 4), {"hands": ["dagger"], "traits": ["flying", "grab"], "base_attack": 6}),
        ("bo", "red", (6, 3), {"hands": ["mace"], "size": "small", "traits": ["death-burst", "leader"]}),
        ("cy", "red", (8, 2), {"hands": ["mace"], "size": "huge", "traits": ["knockback"], "max_hp": 30}),
    )
    setup.creatures["cy"].arrives = 2
    setup.zones = tuple(
        Patch((4, y), zone) for y, zone in enumerate([*shipped_catalogue().zones.values()] * 2)
    )
    match, _ = fight(setup, dict.fromkeys(setup.teams, "recruit"), 1, 0)
    assert {events.Arrived, events.Pushed, events.ZoneActed} <= {type(entry.event) for entry in match.log}
    board, surface = Board(Scenery(dress(setup.grid)), match.setup), pygame.Surface((160, 90))
    board.camera.place(surface.get_rect(), surface.get_rect(), 0.1)
    board.playback.follow(match.log)
    while board.playback.busy:
        board.advance(400)
        board.draw(surface)
    assert board.playback.view == match.state


def test_hit_points_do_not_fall_before_the_blow_lands():
    battle = duel(15, 4)
    playback = playback_of(battle.state, len(battle.log))
    battle.send(Attack("bo"))
    battle.answer(Answer("take"))
    playback.follow(battle.log)
    playback.advance(100)
    assert (playback.view.creatures["bo"].hp, battle.state.creatures["bo"].hp) == (10, 4)
    playback.skip()
    assert (playback.busy, playback.view) == (False, battle.state)


def test_an_interrupt_holds_the_mover_and_lights_the_attacker():
    battle = duel(15, 4)
    playback = playback_of(battle.state, len(battle.log))
    battle.send(Move(((0, 1),)))
    battle.answer(Answer("attack"))
    battle.answer(Answer("take"))
    playback.follow(battle.log)
    playback.advance(200)
    assert playback.animator.spotlight.interrupter == "bo"
    assert playback.view.creatures["ann"].at == (1, 1)
    playback.advance(10_000)
    assert (playback.animator.spotlight, playback.view.creatures["ann"].at) == (None, (0, 1))


def test_zooming_keeps_the_square_under_the_pointer():
    state = duel().state
    camera = Board(Scenery(dress(state.grid)), state).camera
    pixel = camera.rect_of((5, 4)).center
    for steps in (2, -3):
        size = camera.square_px
        camera.zoom(steps, pixel)
        assert camera.square_px != size
        assert camera.square_at(pixel) == (5, 4)
