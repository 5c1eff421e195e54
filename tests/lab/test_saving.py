import random
import shutil

import pytest

from game.drills import drill_files, failures, load_drill
from game.engine.checks import Refusal
from game.engine.commands import Move
from game.engine.gear import Item
from game.formats.files import ASSETS, FileError, data_folder
from game.lab import LabSession, editing, painting
from game.lab.dice import typed
from game.lab.saving import save_drill
from tests.lab.scenes import scene, squares
from tests.sweeps import sweep

TIDY = '''\
version = 2
title = "Closing on a \\"spear\\""
rule = "opportunity"
map = """
.....
A...o
"""

[creatures.o]
hands = ["longspear"]

[[steps]]
by = "A"
do = "move"
path = ["b2", "c2", "d2"]
dice = "d20=15 d8=6"
asked = ["o opportunity", "A dodge roll parry"]
attacks = [{ by = "o", target = "A", bonus = 0, ac = 10, result = "hit" }]
expect.A = { at = "d2", hp = 14 }
expect.o = { opportunities = 0 }
'''


def closing_in():
    session = scene(A="a2", o=("e2", {"hands": ["longspear"]}))
    session.edit(painting.resize(5, 2))
    session.force(typed("15 6"))
    session.send(Move(squares("b2 c2 d2")), "A")
    return session


def test_a_saved_drill_is_tidy():
    path = save_drill(closing_in(), 'Closing on a "spear"', "opportunity")
    assert (path.name, path.read_text(encoding="utf-8")) == ("closing-on-a-spear.toml", TIDY)


def test_after_an_edit_the_drill_begins_in_mid_battle():
    session = closing_in()
    session.edit(editing.place("p", session.state.creatures["A"].sheet, "red", (0, 0)))
    session.send(Move(squares("c2 b2")), "A")
    session.send(Move(squares("b1")), "p")
    drill = load_drill(save_drill(session, "Later", "opportunity"))
    assert (drill.setup.turn, drill.setup.creatures["o"].opportunities) == (
        session.history.played[2].before.turn,
        0,
    )
    assert [expected.asked for expected in drill.expected[:2]] == [(), None]
    assert [step.next for step in drill.steps[:2]] == [None, "p"]


@pytest.mark.parametrize(
    "path", sweep(drill_files([ASSETS / "drills"]), quick=20), ids=lambda path: path.stem
)
def test_a_drill_cut_at_any_step_and_saved_again_plays_the_same(path):
    data_folder().mkdir(parents=True, exist_ok=True)
    shutil.copy(ASSETS / "drills" / "traits" / "examples.toml", data_folder())
    session = LabSession.of_drill(load_drill(path))
    live = [it for it in session.history.played if it.before.active.conscious and not it.before.outcome]
    session.cursor = random.Random(path.stem).choice(live).start
    session.edit(editing.switch())
    drill = load_drill(save_drill(session, "Again", session.rule))
    assert not failures(drill)
    ends = [
        {id: (c.at, c.hp) for id, c in it.history.state_at(len(it.log)).creatures.items()}
        for it in (session, LabSession.of_drill(drill))
    ]
    assert ends[0] == ends[1]


def test_a_scene_that_no_drill_can_hold_is_refused_and_nothing_is_written(data_folder):
    session = closing_in()
    session.cursor = 0
    session.edit(editing.hold("A", None, Item("heirloom", "Heirloom")))
    with pytest.raises(Refusal, match=r"unknown item 'heirloom'.*copy its content file"):
        save_drill(session, "Odd", "hands")
    assert not data_folder.exists()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('turn = { who = "Z" }', "turn: unknown creature 'Z'"),
        ('turn = { struck = ["o"] }', "turn: unknown creature ''"),
        ('round = 2\ninitiative = "d20=1 d20=2"', "initiative: cannot be rolled"),
        ("creatures.A.now = { oportunities = 0 }", "did you mean 'opportunities'"),
        ('creatures.A.now.effects = [{ kind = "warded", caster = "Z" }]', "now.effects: unknown creature"),
        (
            'creatures.A.now.prepared = { when = { event = "moves" }, then = { do = "load" } }',
            "needs a subject",
        ),
        ('steps = [{ do = "stand", next = "o" }]', 'next: is only for do = "end"'),
    ],
)
def test_a_mistake_in_a_battle_under_way_is_named(keys, cause, tmp_path):
    path = tmp_path / "drill.toml"
    path.write_text(f'map = "Ao"\n{keys}', encoding="utf-8")
    with pytest.raises(FileError, match=cause):
        load_drill(path)
