"""Drills and lessons of format 1, and the content beside them, mean what they meant when it was new."""

import shutil

import pytest

from game.content import load_catalogue, shipped_catalogue
from game.formats.files import MAPS, FileError
from game.lessons import load_lesson
from tests.content.scenes import played

OWN = """
creatures.hound = { like = "wolf" }
creatures.pup = { like = "hound" }
creatures.worg = { like = "wolf", traits = ["knockdown"] }
"""
BITE = 'by = "A", do = "attack", target = "o", dice = "d20=15 d6=3{}", expect.o.conditions = {}'
PLAIN, FLOORING = BITE.format("", []), BITE.format(" d20=1", ["prone"])


@pytest.mark.parametrize("version", [None, 1, 2])
@pytest.mark.parametrize("kind", ["wolf", "hound", "pup", "worg"])
def test_a_kind_that_has_gained_a_trick_has_it_from_format_2(tmp_path, kind, version):
    (tmp_path / "mine.toml").write_text(OWN)
    step = FLOORING if version == 2 or kind == "worg" else PLAIN
    played(tmp_path, "Ao", {"A": f'kind = "{kind}"'}, step, version=version)


def test_feats_new_kinds_and_a_drills_own_traits_are_kept(tmp_path):
    creatures = {"A": 'kind = "rogue"', "B": 'kind = "mage", traits = ["rage"]', "o": 'kind = "ghoul"'}
    sheets = [it.sheet for it in played(tmp_path, "ABo", creatures, version=1).setup.creatures.values()]
    traits = [[trait.id for trait in sheet.traits] for sheet in sheets]
    assert traits == [["happy-feet"], ["combat-casting", "rage"], ["paralysis"]]
    assert len(sheets[1].caster.spells) == 6


@pytest.mark.parametrize(("version", "hp"), [(1, 77), (2, shipped_catalogue().creatures["ghoul"].max_hp)])
def test_a_players_ghoul_is_still_the_one_that_an_old_drill_means(tmp_path, version, hp):
    (tmp_path / "mine.toml").write_text("creatures.ghoul = { max_hp = 77 }")
    played(
        tmp_path, "Ao", {"A": 'kind = "mage"', "o": 'kind = "ghoul"'}, f"expect.o.hp = {hp}", version=version
    )


def test_a_new_name_does_not_let_the_players_longsword_into_a_drill(tmp_path):
    (tmp_path / "mine.toml").write_text('items.longsword = { damage = "1d12" }')
    step = 'by = "A", do = "attack", target = "o", dice = "d20=18 d8=3"'
    played(tmp_path, "Ao", {"o": 'kind = "ghoul"'}, step, version=None)


def test_a_players_condition_may_have_the_name_of_a_newer_trait(tmp_path):
    (tmp_path / "mine.toml").write_text('conditions.flying = { adds = [{ to = "speed", value = 4 }] }')
    assert [trait.id for trait in load_catalogue(tmp_path).creatures["cave-bat"].traits] == [
        "beast",
        "mobility",
    ]


def test_a_lessons_rogue_has_a_sneak_attack_from_format_2(tmp_path):
    shutil.copytree(MAPS / "tilesets", tmp_path / "tilesets")
    lesson = shutil.copytree(MAPS / "lessons", tmp_path / "lessons") / "3-flanking.toml"
    text = lesson.read_text("utf-8")
    for first_line in ("version = 1", ""):
        lesson.write_text(text.replace("version = 1", first_line), "utf-8")
        load_lesson(lesson)
    lesson.write_text(text.replace("version = 1", "version = 2"), "utf-8")
    with pytest.raises(FileError, match="a d6 is rolled here"):
        load_lesson(lesson)
