import os

import pytest

from game.drills import drill_files
from game.engine.commands import End, Move
from game.formats.files import ASSETS, FileError
from game.lab import LabSession, editing, keeping, painting
from game.lab.dice import PRESETS
from game.lab.keeping import SceneKeeper, kept_scenes
from game.lab.opening import copy_of, open_file
from tests.campaign import tiny
from tests.match.test_match import meeting


def worked_on():
    keeper = SceneKeeper(session := LabSession(meeting().setup))
    session.send(Move(((1, 1), (2, 1), (3, 1))), "A")
    session.edit(editing.remove("B"))
    session.edit(editing.place("C", session.state.active.sheet, "blue", (7, 3)))
    session.edit(editing.set_hp("o", 3))
    session.force(PRESETS[:1])
    session.send(Move(((2, 1),)), "A")
    return keeper


def test_a_scene_comes_back_with_its_edits_its_question_and_its_forced_dice():
    keeper = worked_on()
    before, after = keeper.session, open_file(keeper.keep()).session
    assert before.question and before.forced
    assert (after.log, after.cursor, after.question, after.forced) == (
        before.log,
        before.cursor,
        before.question,
        before.forced,
    )


def test_a_restored_edit_leaves_alone_what_is_changed_before_it():
    session = open_file(worked_on().keep()).session
    session.cursor = 0
    session.edit(editing.place("D", session.state.active.sheet, "blue", (7, 0)))
    session.edit(editing.set_hp("A", 5))
    last = session.log[-1].state
    assert (sorted(last.order), last.creatures["A"].hp, last.creatures["o"].hp) == (list("ACDo"), 5, 3)


@pytest.mark.parametrize("path", drill_files([ASSETS / "drills"])[::25], ids=lambda path: path.stem)
def test_a_changed_drill_comes_back(path):
    opened = open_file(path)
    assert opened.keeper.keep() is None
    opened.session.edit(painting.lay([(0, 0)], None))
    assert open_file(opened.keeper.keep()).session.log == opened.session.log


def test_two_copies_on_one_scene_each_keep_their_own():
    path = worked_on().keep()
    first, second = SceneKeeper.load(path), SceneKeeper.load(path)
    for hp, keeper in enumerate((first, second, first, second), 1):
        keeper.session.edit(editing.set_hp("A", hp))
        keeper.keep()
    assert {open_file(it.path).session.state.creatures["A"].hp for it in kept_scenes()} == {3, 4}


def test_only_old_readable_scenes_are_pruned(monkeypatch):
    monkeypatch.setattr(keeping, "SCENES_KEPT", 1)
    damaged = worked_on().keep()
    damaged.write_bytes(damaged.read_bytes().replace(b'"hp":3', b'"hp":9'))
    os.utime(damaged, (1, 1))
    os.utime(worked_on().keep(), (2, 2))
    assert [worked_on().keep(), damaged] == [it.path for it in kept_scenes()]
    with pytest.raises(FileError, match="is damaged"):
        open_file(damaged)


@pytest.mark.slow
def test_content_beside_a_drill_a_battle_or_a_kept_scene_is_on_offer(tmp_path):
    match = tiny.engage(tiny.journey(tmp_path))
    (tmp_path / "mine.toml").write_text("[traits.knack]", encoding="utf-8")
    (drill := tmp_path / "drill.toml").write_text('map = "A.o"', encoding="utf-8")
    for opened in (open_file(drill), copy_of(match)):
        opened.session.send(End(), opened.session.state.turn.who)
        assert "knack" in opened.catalogue.traits
        assert "knack" in open_file(opened.keeper.keep()).catalogue.traits
    (tmp_path / "mine.toml").write_text("[traits.knack]\nadds = 3", encoding="utf-8")
    assert "mine.toml" in open_file(drill).problem
