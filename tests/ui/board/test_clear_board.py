"""Nothing that the board draws hides a figure, and its marks can be told apart."""

from dataclasses import replace
from itertools import combinations
from typing import get_args

import pygame
import pytest
from pygame import Rect, Vector2

from game.content import shipped_catalogue
from game.engine.grid import Grid, square_name
from game.engine.state import State
from game.scenario import load_scenario
from game.tiled.autotile import dress
from game.ui.art import figures
from game.ui.board.animation.animator import Pose
from game.ui.board.map.scenery import Scenery
from game.ui.board.overlay.coordinates import coordinates
from game.ui.board.overlay.lines import feet
from game.ui.board.overlay.markings import Marking, stamp, swatch
from game.ui.board.overlay.marks import Callout, Overlay, Space, Tag
from game.ui.board.pieces.pieces import BoardPiece, altitude, marks_of_the_fallen
from game.ui.board.pieces.status import AT_ZERO_ICON, chips
from game.ui.board.view import Board
from game.ui.screens.battle.base_overlay import base_overlay
from game.ui.screens.replay import ReplayScreen
from tests.sweeps import sweep
from tests.ui.sketches import field

PX = 40


def board_of(state, scenery=None):
    pygame.display.init()
    board, surface = Board(Scenery(scenery or dress(state.grid)), state), pygame.Surface((960, 600))
    board.camera.place(surface.get_rect(), surface.get_rect(), 0.8)
    return board, surface


def piece(kind, at, **changes):
    creature = shipped_catalogue().creature(kind, kind, "red", at).changed(**changes)
    return BoardPiece(creature, False, Pose(), PX)


def face(piece):
    """The middle of what its portrait shows, below any hat."""
    creature = piece.creature
    body = figures._spec(figures.doll_of(creature).body)
    sizes = figures._kit().body_scale
    unit = PX / 100 * body.scale * sizes[creature.size] / sizes[body.size]
    x, y, side, _ = body.portrait
    corner = (Vector2(x + 0.3 * side, y + 0.45 * side) - figures._PIVOT) * unit
    stands = (feet(Space.of(creature)) - (0, altitude(creature))) * PX
    return Rect(stands + corner, Vector2(0.4, 0.35) * side * unit)


@pytest.mark.parametrize("above", ["goblin", "ogre"])
@pytest.mark.parametrize("hp", [0, 5])
def test_no_bar_or_chip_covers_the_face_of_the_figure_below(above, hp):
    span = piece(above, (0, 0)).creature.span
    row = [piece(above, (x, 5 - span), hp=hp, wounded=("legs",)) for x in range(3, 9)]
    marks = [
        Rect(at, image.size).clip(image.get_bounding_rect(128).move(at))
        for it in row
        for image, at in it.status
    ]
    assert [
        kind for kind in shipped_catalogue().creatures if face(piece(kind, (5, 5))).collidelist(marks) >= 0
    ] == []


@pytest.mark.parametrize(("kind", "hp"), [("goblin", -2), ("goblin", -40), ("ogre", -2), ("ogre", -40)])
def test_a_body_has_marks_only_while_nobody_is_on_any_part_of_it(kind, hp):
    body = piece(kind, (3, 3), hp=hp)
    assert marks_of_the_fallen([body], frozenset({(2, 3)})) == body.status != []
    assert marks_of_the_fallen([body], frozenset(body.creature.squares[-1:])) == []
    upper = piece("rogue", (3, 3), hp=-1)
    assert marks_of_the_fallen([body, upper], frozenset()) == upper.status


def test_only_one_at_exactly_zero_is_marked_as_fighting_on():
    icons = {hp: [it.icon for it in chips(piece("goblin", (0, 0), hp=hp).creature)] for hp in (1, 0, -1)}
    assert [hp for hp in icons if AT_ZERO_ICON in icons[hp]] == [0]


def test_every_marking_has_its_own_shape_and_its_own_swatch():
    def shape(image, offset=(0, 0)):
        mask = pygame.Mask((PX, PX))
        mask.draw(pygame.mask.from_surface(image, 110), offset)
        return mask

    # The builder's faint grid and the rectangle being dragged tell nothing apart.
    markings = [it for it in get_args(Marking) if it not in ("rock", "stroke")]
    for masks in (
        [shape(*stamp(it, PX)) for it in markings],
        [shape(swatch(it, PX)) for it in markings],
    ):
        assert all(it.count() for it in masks)
        assert all(
            a.overlap_area(b, (0, 0)) < 0.9 * max(a.count(), b.count()) for a, b in combinations(masks, 2)
        )


@pytest.mark.parametrize("name", ["bridge", "arena", "ogre"])
@pytest.mark.parametrize(
    "marking", sweep(["one_move", "two_moves", "threatened", "strike", "charge", "shot"])
)
def test_a_mark_reads_in_grey_and_leaves_most_of_the_floor_as_it_was(name, marking):
    scenario = load_scenario(name)
    board, surface = board_of(State(scenario.setup.grid, {}), scenario.map)
    board.draw(surface)
    floor = surface.subsurface(
        Rect((0, 0), (PX, PX)).move_to(
            center=board.camera.rect_of(next(iter(scenario.setup.creatures.values())).at).center
        )
    )
    marked = floor.copy()
    stamp(marking, PX).draw(marked, (0, 0))
    before, after = (
        pygame.image.tobytes(pygame.transform.grayscale(it), "RGB")[::3] for it in (floor, marked)
    )
    changes = [abs(a - b) for a, b in zip(before, after, strict=True)]
    assert sum(it > 30 for it in changes) >= 6
    assert sum(it > 15 for it in changes) < 0.12 * len(changes)


def test_tags_in_a_scrum_hide_no_figure_and_no_other_tag():
    state = field(*((f"c{x}{y}", "red", (x, y), {}) for x in range(3, 9) for y in range(2, 6)))
    board, surface = board_of(state)
    board.camera.zoom(-2)
    board.overlay = Overlay(
        tags=tuple(Tag((x, 3), "Flanking with Pip +2") for x in range(4, 8)),
        callouts=(Callout((5, 4), "Leaving here provokes", ("Miner +3 vs AC 18: 30% hit",) * 3),),
    )
    board.draw(surface)
    bodies = [board.camera.rect_of(it.at).scale_by(0.7) for it in state.creatures.values()]
    assert len(board.covered) == 5
    assert all(box.collidelist(bodies) < 0 for box in board.covered)
    assert not any(a.colliderect(b) for a, b in combinations(board.covered, 2))


def test_coordinates_are_spelt_as_in_the_log_and_stay_in_view_when_panned():
    state = replace(field(("ann", "blue", (1, 1), {})), grid=Grid(("." * 60,) * 60))
    board, _ = board_of(state)
    for square in (2, 3), (40, 50):
        board.camera.show([square])
        board.camera.arrive()
        names = coordinates(board.camera, state.grid, Space(square))
        (column, (x, _), _), (row, (_, y), _) = (it for it in names if it[2])
        assert column + row == square_name(square) and board.camera.square_at((x, y)) == square
        assert all(board.camera.safe.collidepoint(at) for _, at, _ in names)


def test_battles_and_replays_show_coordinates_and_light_the_pointers(open_battle):
    ui = open_battle("A...\n...o")
    ui.point("c2")
    assert ui.overlay.coordinates and ui.overlay.pointer == Space((2, 1))
    ui.app.push(ReplayScreen(ui.app, ui.match, playing=False))
    ui.settle()
    ui.hover(ui.screen.board.camera.rect_of((1, 1)).center)
    assert ui.screen.board.overlay.coordinates and ui.screen.board.overlay.pointer == Space((1, 1))


def test_pointing_at_an_enemy_fills_in_its_danger_beside_what_it_threatens(open_battle):
    ui = open_battle("A.......o.p", 'creatures.o = { speed = 2, hands = ["mace"] }')
    assert ui.overlay.danger is None
    ui.point("o")
    shown = ui.overlay.danger
    assert (shown.enemies, shown.progress) == (("o",), 1)
    assert shown.survey.danger(shown.enemies).charge == {(3, 0), (4, 0)}
    assert ui.overlay.threatened == {(7, 0), (9, 0)}


def test_the_toggle_shows_every_enemy_and_one_position_is_surveyed_once():
    state = field(("ann", "blue", (1, 1), {}), ("bo", "red", (9, 1), {}), ("cy", "red", (9, 6), {}))
    ann, bo, _ = state.creatures.values()
    everyone = base_overlay(state, ann, None, False, danger=True).danger
    one = base_overlay(state.copy(), ann, bo, False, danger=True).danger
    assert (everyone.enemies, one.enemies) == (("bo", "cy"), ("bo",)) and one.survey is everyone.survey
    assert base_overlay(state, ann, ann, True).danger is None
    bo.at = 8, 1
    assert base_overlay(state, ann, bo, True).danger.survey is not one.survey
