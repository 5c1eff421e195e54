"""The lab judges what was asked, from where the creature stands."""

import pytest

from game.content import shipped_catalogue
from game.engine.grid import Terrain, parse_square
from game.engine.state import Switches
from game.lab import editing, painting
from game.lab.opening import Opened
from game.lab.quoting import lasting_differences, switch_note
from game.scenario.presets import MOVEMENT_35
from game.ui.screens.lab.screen import LabScreen
from tests.lab.scenes import scene
from tests.sweeps import sweep
from tests.ui.screens.lab.test_lab import at


@pytest.fixture
def lab_of(drive):
    def start(session, who="A"):
        ui = drive(lambda app: LabScreen(app, Opened(session)), (960, 540))
        ui.screen.lab.select(who)
        ui.screen.invalidate()
        ui.settle()
        return ui

    return start


def asked(ui):
    return [it.do for it in ui.screen.lab.controls.asked]


@pytest.mark.slow
def test_no_step_is_added_to_get_a_flank_but_one_can_be_asked_for(lab_of):
    session = scene(rules={"flanking": "opposite"})
    for id, kind, team, square in (
        ("A", "rogue", "blue", "k3"),
        ("B", "guardian", "blue", "i1"),
        ("o", "ogre", "red", "i2"),
    ):
        session.edit(editing.place(id, shipped_catalogue().creatures[kind], team, parse_square(square)))
    ui = lab_of(session)
    ui.act("attack")
    ui.hover(at(ui, "i2"))
    assert asked(ui) == ["attack"]
    assert ui.sees("No flank") and ui.sees("Pip attacks Ogre from k3")
    assert ui.sees("The rule: Flanking")
    ui.click(at(ui, "j4"), button=3)
    ui.hover(at(ui, "i2"))
    assert asked(ui) == ["step", "attack"]
    assert "Flanks" in ui.texts() and ui.sees("from j4")


HEALER = {"caster": {"level": 1, "slots": [2], "spells": ["cure-light-wounds"]}, "hands": []}


@pytest.mark.parametrize(
    ("tiles", "square", "command", "advice"),
    sweep(
        [
            ([], "e5", "open", "Move it first"),
            (["attack"], "e2", "attack", "right-click"),
            (["full-attack"], "d4", "full-attack", "right-click"),
            (["shove"], "e2", "shove", "right-click"),
            (["trip"], "e2", "trip", "right-click"),
            (["aid"], "g2", "aid", "Move it first"),
            (["tend"], "g2", "treat", "Move it first"),
            (["give"], "g2", "give", "Move it first"),
            (["door"], "e5", "open", "Move it first"),
            (["cast", "cure-light-wounds"], "g2", "cast", "Move it first"),
        ],
        quick=2,
    ),
)
def test_what_is_out_of_reach_is_refused_with_the_way_to_move(lab_of, tiles, square, command, advice):
    actor = HEALER if command == "cast" else {"traits": ["second-attack"]}
    session = scene(A=("b2", actor), B="g2", o="e2", p="d4")
    session.edit(editing.assign("B", wounded=("legs",)))
    session.edit(painting.paint([parse_square("e5")], Terrain.FLOOR, door_is_open=False))
    ui = lab_of(session)
    for tile in tiles:
        ui.act(tile)
    ui.hover(at(ui, square))
    controls = ui.screen.lab.controls
    assert (controls.offer.commands, asked(ui)) == ((), [command])
    assert ui.sees(controls.offer.refusal.reason) and ui.sees(advice)


def test_one_who_is_prone_attacks_from_the_ground_and_stands_when_asked(lab_of):
    session = scene(A="b2", o="c2")
    session.edit(editing.assign("A", prone=True))
    ui = lab_of(session)
    ui.act("attack")
    ui.hover(at(ui, "c2"))
    assert asked(ui) == ["attack"]
    ui.act("stand")
    assert ui.sees("A stands up in b2") and not ui.sees("leaves")


def test_the_presets_set_the_switches_and_say_what_still_differs(lab_of):
    ui = lab_of(scene(rules={"manoeuvres": False}, A="b2", o="c2"))
    ui.click("tab Rules")
    ui.click("preset 3.5 movement")
    assert ui.screen.lab.view.switches == MOVEMENT_35.applied(Switches(manoeuvres=False))
    assert ui.sees("critical hits")
    ui.click("preset Our rules")
    assert ui.screen.lab.view.switches == Switches() and not ui.sees("critical hits")


def test_the_rulebook_words_the_switches_and_the_differences():
    theirs = MOVEMENT_35.applied(Switches())
    changed = ("movement", "distance", "flanking", "run", "charge", "withdraw")
    assert all(switch_note(it, theirs) and not switch_note(it, Switches()) for it in changed)
    assert switch_note("withdraw", theirs).endswith("twice as far, and only the first square is safe.")
    assert not switch_note("threat", theirs)
    subjects = set(lasting_differences())
    assert {"Critical hits", "reactions"} <= subjects and not {"Diagonals", "Flanking"} & subjects
