"""A verdict stays on show, is pinned, and is asked again as the scene changes."""

import pygame
import pytest

from game.engine.commands import Move
from game.engine.grid import square_name
from game.lab.opening import Opened
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.rulebook.screen import RulebookScreen
from tests.lab.scenes import scene, squares
from tests.ui.screens.lab.test_lab import at


@pytest.fixture
def lab_of(drive):
    return lambda **creatures: drive(lambda app: LabScreen(app, Opened(scene(**creatures))))


def path_on_board(ui):
    route = ui.screen.lab.board.overlay.route
    return route and " ".join(map(square_name, route.path))


def sweep(ui, *targets):
    """A frame on each, as a hand does on its way elsewhere."""
    ui.patient = False
    for target in targets:
        ui.hover(target)
    ui.patient = True
    ui.settle()


def acted(ui):
    return [it.step.command for it in ui.screen.lab.session.history.played if it.step.command]


@pytest.mark.slow
def test_what_the_pointer_rested_on_stays_though_it_crosses_other_squares(lab_of):
    ui = lab_of(A="c3", o="b3")
    ui.hover(at(ui, "e3"))
    sweep(ui, at(ui, "g3"), at(ui, "j2"), "why")
    assert path_on_board(ui) == "d3 e3"
    ui.click("moment 2")
    assert ui.sees("leaves d3")
    sweep(ui, at(ui, "j2"), at(ui, "a5"), "tab Rules")
    assert path_on_board(ui) == "d3 e3"
    ui.click("verdict o")
    assert isinstance(ui.screen, RulebookScreen)
    ui.press("esc")
    assert path_on_board(ui) == "d3 e3"
    ui.press("esc")
    assert not path_on_board(ui)


def test_a_rest_is_timed_by_the_clock_however_few_its_frames(lab_of):
    ui = lab_of(A="c3", o="b3")
    ui.patient = False
    ui.hover(at(ui, "e3"))
    ui.app.frame(0.5, draw=False)
    sweep(ui, "why")
    assert path_on_board(ui) == "d3 e3"


def test_an_aimed_verdict_outlasts_a_pause_on_empty_ground(lab_of):
    ui = lab_of(A="c3", o="d3")
    ui.act("attack")
    for target in at(ui, "d3"), at(ui, "h3"), "tab Rules":
        ui.hover(target)
    assert ui.sees("A attacks o from c3")


def test_a_move_that_is_too_far_can_be_pinned(lab_of):
    ui = lab_of(A="a1", o="a6")
    ui.act("withdraw")
    ui.click(at(ui, "k1"), pygame.BUTTON_MIDDLE)
    assert ui.sees("Pinned: ") and ui.spot("refusal") and ui.screen.lab.board.overlay.route.refused
    assert ui.sees("allowed with one switch flipped: Withdraw: first square")


@pytest.mark.parametrize("how", ["key", "middle", "button", "button first"])
def test_a_pin_holds_against_the_pointer_and_carries_nothing_out(lab_of, how):
    ui = lab_of(A="c3", o="b3")
    if how == "button first":
        ui.click("pin")
        ui.click(at(ui, "e3"))
    elif how == "middle":
        ui.click(at(ui, "e3"), pygame.BUTTON_MIDDLE)
    else:
        ui.hover(at(ui, "e3"))
        ui.press("k") if how == "key" else ui.click("pin")
    ui.hover(at(ui, "h1"))
    assert (path_on_board(ui), acted(ui)) == ("d3 e3", [])
    assert ui.sees("Pinned: ") and ui.sees("moves to e3 from c3")
    ui.click("Unpin")
    ui.hover(at(ui, "d3"))
    assert path_on_board(ui) == "d3" and not ui.sees("Pinned")


def test_do_it_carries_out_the_pinned_commands_and_lets_go(lab_of):
    ui = lab_of(A="c3", o="k1")
    ui.click(at(ui, "e3"), pygame.BUTTON_MIDDLE)
    ui.click("Do it")
    assert acted(ui) == [Move(squares("d3 e3"))] and not ui.sees("Pinned")


@pytest.mark.slow
def test_a_preset_asks_again_and_a_refusal_names_its_rule_and_switch(lab_of):
    ui = lab_of(A="a1", o="k1")
    ui.click("tab Rules")
    ui.act("withdraw")
    ui.click(at(ui, "c3"), pygame.BUTTON_MIDDLE)
    assert ui.sees("2 of 6 squares")
    ui.click("3.5 movement")
    assert ui.sees("3 of 12 squares")
    ui.choose("withdraw rule", "Withdraw from threat")
    assert ui.spot("refusal") and ui.sees("The rule: Withdrawing")
    assert ui.sees("allowed with one switch flipped: Withdraw anywhere") and ui.spot("Do it").disabled
    assert path_on_board(ui) == "b2 c3"
    ui.click("Undo")
    assert ui.sees("Pinned: ") and not ui.spot("refusal")


@pytest.mark.slow
def test_dragging_creatures_asks_again_and_removing_the_actor_lets_go(lab_of):
    ui = lab_of(A="c3", B="k1", o="d3")
    ui.act("attack")
    ui.click(at(ui, "d3"), pygame.BUTTON_MIDDLE)
    assert ui.sees("No flank")
    ui.drag(at(ui, "k1"), at(ui, "e3"))
    assert "Flanks" in ui.texts() and not ui.sees("No flank") and ui.screen.lab.board.overlay.flanks
    ui.drag(at(ui, "c3"), at(ui, "a1"))
    assert ui.spot("refusal") and ui.sees("from a1")
    ui.click("Remove")
    assert not ui.sees("Pinned")


def test_removing_the_target_lets_go(lab_of):
    ui = lab_of(A="c3", o="d3")
    ui.act("attack")
    assert not ui.sees("leaves c3")
    ui.click(at(ui, "d3"), pygame.BUTTON_MIDDLE)
    ui.click(at(ui, "d3"))
    assert ui.sees("Pinned: ")
    ui.click("Remove")
    assert not ui.sees("Pinned")


def test_a_dragged_mover_is_routed_to_the_same_square(lab_of):
    ui = lab_of(A="c3", o="k1")
    ui.click(at(ui, "e3"), pygame.BUTTON_MIDDLE)
    ui.drag(at(ui, "c3"), at(ui, "e1"))
    assert path_on_board(ui) == "e2 e3"


@pytest.mark.slow
def test_an_action_already_played_is_asked_again_and_can_be_pinned(lab_of):
    ui = lab_of(A="c3", o="c2")
    ui.screen.lab.session.asks = False
    ui.act("withdraw")
    ui.click(at(ui, "d3"), pygame.BUTTON_RIGHT)
    ui.click(at(ui, "e3"))
    assert ui.sees("as ") and "Attacks" not in ui.texts()
    ui.click("tab Rules")
    ui.click("3.5 movement")
    assert "Attacks" in ui.texts() and ui.sees("leaves d3")
    ui.click("pin")
    lab = ui.screen.lab
    assert square_name(lab.view.creatures["A"].at) == "c3" and "Attacks" in ui.texts()
    ui.drag(at(ui, "c2"), at(ui, "k1"))
    assert path_on_board(ui) == "d3 e3" and "Attacks" not in ui.texts()
    ui.click("Play it")
    assert square_name(lab.view.creatures["A"].at) == "e3" and len(acted(ui)) == 1


def test_an_argument_opens_pinned_and_a_preset_changes_its_verdict(drive):
    ui = drive(LabScreen)
    ui.click("gallery")
    ui.click("flanking-a-large-creature")
    assert ui.sees("Pinned: ") and "Flanks" in ui.texts() and not ui.sees("No flank")
    ui.click("3.5 movement")
    assert ui.sees("No flank") and ui.sees("The rule: Flanking") and ui.sees("a switch changes that")


def test_neither_the_odds_nor_a_tall_tool_covers_the_board_or_the_verdicts(lab_of):
    ui = lab_of(A="c3", o="d3")
    ui.act("attack")
    ui.hover(at(ui, "d3"))
    assert ui.find("crit").collidelist([ui.find("board"), ui.find("why")]) < 0
    ui.hover("why")
    assert ui.spot("Natural 20")
    ui.act("prepare")
    assert ui.find("Prepare an action").top > ui.find("board").bottom


@pytest.mark.parametrize("gone", ["c3", "d3"])
def test_a_step_outlives_the_removal_of_its_actor_or_target(lab_of, gone, data_folder):
    ui = lab_of(A="c3", B="a1", o="d3", p="k6")
    ui.screen.lab.session.asks = False
    ui.act("attack")
    ui.click(at(ui, "d3"))
    ui.press("home")
    ui.drag(at(ui, gone), at(ui, "f6"))
    ui.click("Remove")
    ui.press("end")
    assert ui.sees("There is nobody called")
    ui.click("send picture")
    assert len(list((data_folder / "sent").glob("*.png"))) == 1
