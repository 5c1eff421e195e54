"""Traits, zones, doors and latecomers, set up and explained with the mouse."""

import pytest

from game.drills import drill_files, failures, load_drill
from game.engine.commands import End
from game.formats.files import ASSETS
from game.lab import LabSession
from game.lab.case import Case
from game.lab.opening import Opened
from game.lab.saving import drills_folder
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.lab.subject import Subject
from game.ui.screens.lab.timeline import Timeline
from game.ui.screens.lab.why import WhyPanel
from tests.lab.scenes import scene
from tests.ui.screens.lab.test_lab import at


def lab_of(drive, **creatures):
    return drive(lambda app: LabScreen(app, Opened(scene(**creatures))))


def choose(ui, menu, option):
    left, top = ui.find("tab Edit").midbottom
    for notches in [100] + [-3] * 20:
        if ui.spot(menu) and ui.find(menu).height > 20:
            break
        ui.wheel((left - 60, top + 200), notches)
    ui.choose(menu, option)


def test_paint_a_zone_and_a_door_shove_through_them_and_save_it(drive):
    ui = lab_of(drive, A="b3", o="c3", B="c2")
    for target in ("tab Board", "Fire", at(ui, "d3"), "Closed door", at(ui, "e3"), "tab Edit", at(ui, "b3")):
        ui.click(target)
    ui.act("shove")
    ui.hover(at(ui, "c3"))
    assert ui.sees("What is rolled?") and ui.sees("DC 10")
    ui.press("]", "]")
    assert ui.sees("It enters d3.") and ui.sees("everyone but the pusher") and ui.sees("is pushed out of")
    ui.press("]", "]")
    assert ui.sees("A closed door keeps it from e3: it takes 1d6.")
    ui.click(at(ui, "c3"))
    ui.click("Save as test")
    ui.type("Doors")
    ui.press("enter")
    drill = load_drill(drills_folder() / "doors.toml")
    assert drill.steps[0].command.do == "shove" and drill.setup.zones and drill.setup.grid.closed_doors
    assert not failures(drill)


def test_a_huge_latecomer_and_a_hold_are_set_from_the_editor(drive):
    ui = lab_of(drive, A="b3", o="c3", p="g2")
    for target in ("tab Edit", at(ui, "g2")):
        ui.click(target)
    choose(ui, "Size", "Huge")
    choose(ui, "Arrives", "Round 2")
    ui.click(at(ui, "b3"))
    choose(ui, "Add a condition", "Held")
    choose(ui, "Held by", "o")
    creatures = ui.screen.lab.view.creatures
    assert (creatures["p"].span, creatures["p"].absent, creatures["A"].effects[0].holder) == (3, True, "o")
    ui.drag(at(ui, "c3"), at(ui, "e3"))
    assert not ui.screen.lab.view.creatures["A"].effects
    for _ in range(4):
        ui.screen.lab.send([End()], by=ui.screen.lab.session.state.turn.who)
        ui.settle()
    assert ui.screen.lab.view.creatures["p"].conscious


@pytest.mark.slow
def test_why_says_what_a_trait_lacks_before_the_click(drive):
    ui = lab_of(drive, A="b3", o="c3", B="d5")
    for target in ("tab Edit", at(ui, "b3")):
        ui.click(target)
    choose(ui, "Add a trait", "Sneak Attack")
    for words, ally in (("It needs a flank", "d3"), ("+2d6 damage.", None)):
        ui.act("attack")
        ui.hover(at(ui, "c3"))
        assert ui.sees(words)
        if ally:
            ui.press("esc")
            ui.drag(at(ui, "d5"), at(ui, ally))
            ui.click(at(ui, "b3"))


@pytest.mark.slow
def test_every_drill_has_words_for_each_event_and_a_page_for_each_moment(drive):
    lab = lab_of(drive, A="a1").screen.lab
    for path in drill_files([ASSETS / "drills"]):
        lab.session, subject, timeline = LabSession.of_drill(load_drill(path)), Subject(lab), Timeline(lab)
        why = WhyPanel(lab, subject, print)
        lab.board.playback.jump(lab.session.state, 0)
        timeline.panel()
        assert all(item.parts for item in timeline._items), path
        for played in lab.session.history.played:
            subject.case = Case.of_step(played)
            for index in range(len(played.moments)):
                subject.turn_to(index)
                assert why.panel(400, None)
