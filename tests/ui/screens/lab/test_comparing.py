"""One question under two sets of rules."""

import pygame
import pytest

from game.drills import drill_files, load_drill
from game.formats.files import ASSETS
from game.lab import LabSession
from game.lab.case import Case
from game.lab.opening import open_file
from game.scenario.presets import MOVEMENT_35
from game.ui.screens.lab.case_offer import case_offer
from game.ui.screens.lab.case_words import question_of
from game.ui.screens.lab.comparing import compare
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.rulebook.screen import RulebookScreen
from tests.ui.screens.lab.test_lab import at


@pytest.fixture
def comparing(drive, tmp_path):
    def start(rows, tile=None, square=None, more=""):
        path = tmp_path / "scene.toml"
        path.write_text(f'map = """\n{"/".join(rows)}\n"""\n{more}'.replace("/", "\n"), encoding="utf-8")
        ui = drive(lambda app: LabScreen(app, open_file(path)))
        if tile:
            ui.act(tile)
            ui.click(at(ui, square), pygame.BUTTON_MIDDLE)
        ui.click("Compare")
        return ui

    return start


def row(ui, question):
    """What is written after a question, up to the next."""
    texts = ui.texts()
    return texts[texts.index(question) + 1 :]


@pytest.mark.slow
def test_flanking_and_the_attacks_numbers(comparing):
    ui = comparing([".B..", ".o..", "...A"], "attack", "b2", 'creatures.o.size = "large"')
    assert ui.sees("2 differences") and ui.sees("If A attacks o from d3")
    assert row(ui, "Does A flank with B?")[:3:2] == ["Flanks", "No flank"]
    assert row(ui, "The attack")[:3] == ["+2 vs AC 9, 70% hit", "+2 flanking", "+0 vs AC 9, 60% hit"]
    ui.choose("right rules", "This scene, but: Alternating diagonals")
    assert ui.sees("Nothing differs")
    ui.choose("left rules", "3.5 movement")
    assert row(ui, "Does A flank with B?")[:3:2] == ["No flank", "Flanks"]
    ui.click("Strict flanking")
    assert row(ui, "Does A flank with B?")[:3:2] == ["Flanks", "No flank"]
    ui.click("send text")
    assert "No flank" in pygame.scrap.get_text() and "Flanks" in pygame.scrap.get_text()
    ui.click("No flank")
    assert isinstance(ui.screen, RulebookScreen)
    ui.press("esc", "esc")
    assert ui.screen.lab.view.switches.flanking == "any-part" and ui.sees("Pinned: ")


def test_who_strikes(comparing):
    ui = comparing(["A#..", "..#.", "o..#", "##.."], "withdraw", "c3")
    assert row(ui, "Does o strike at A?")[0] == "No attack"
    assert row(ui, "Does o strike at A?")[2].startswith("Attacks at ")


def test_alternating_diagonals_cost_more(comparing):
    ui = comparing(["A....o", "......", "......"], "move", "c3")
    assert row(ui, "What does the movement cost?")[:3:2] == ["2 squares", "3 squares"]
    assert "1 difference" in ui.texts()


def test_a_refused_side_gives_its_cause_and_still_its_cost(comparing):
    ui = comparing(["A.....", "::::..", "::::..", "::::.o"], "charge", "f4")
    allowed, refused, reason = row(ui, "Is it allowed?")[:3]
    assert (allowed, refused) == ("Allowed", "Not allowed") and "straight" in reason
    assert ui.sees("Does not arise") and ui.spot("Straight lines")
    assert row(ui, "What does the movement cost?")[:4:3] == ["5 squares", "5 squares"]


def test_who_threatens_a_creature_that_has_not_been_told_to_do_anything(comparing):
    ui = comparing(["A..", "...", "..o"], more='creatures.o.kind = "kobold-pikeman"')
    assert ui.sees("Nothing differs")
    ui.click("No reach corners")
    assert row(ui, "Does Pikeman strike at A?")[:3:2] == ["Attacks at a1", "No attack"]


def test_the_last_command_of_a_drill_of_each_rule_can_be_compared():
    drills = {path.parent: path for path in drill_files([ASSETS / "drills"])}
    for path in drills.values():
        played = [it for it in LabSession.of_drill(load_drill(path)).history.played if it.step.command]
        for case in map(Case.of_step, played[-1:]):
            own, other = (
                case.under(it) for it in (case.state.switches, MOVEMENT_35.applied(case.state.switches))
            )
            assert question_of(case) and case_offer(other) and compare(own, other), path
            assert not any(it.differs for it in compare(own, own)), path


@pytest.mark.slow
@pytest.mark.parametrize(
    ("tile", "square", "rules", "cause"),
    [
        ("withdraw", "g3", '{ diagonals = "alternating" }', "costs 7"),
        ("charge", "h1", "{ straight_lines = true }", "straight"),
    ],
)
def test_a_way_that_is_refused_can_be_pinned_and_compared(comparing, tile, square, rules, cause):
    ui = comparing(["A..+...o", "...+....", "........"], tile, square, f"rules = {rules}")
    refused, reason, allowed = row(ui, "Is it allowed?")[:3]
    assert (refused, allowed) == ("Not allowed", "Allowed") and cause in reason
    assert not ui.sees("No attack") and not ui.sees("May it go this way?")
