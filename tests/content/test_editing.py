"""Saving what the sheet editor makes, without its screen."""

import tempfile
from dataclasses import replace
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from game.content import load_catalogue, shipped_catalogue
from game.content.editing import limits
from game.content.pictures import kit_names
from game.content.sheet_file import ChangedOnDisk, SheetFile
from game.engine.sheet import Size, Skill
from game.engine.traits import Ability, Save
from game.formats.files import MAPS, FileError
from game.ui.screens.sheet_editor.offers import held, offers, put_in, taken_out

BY_HAND = """\
# Zoë's barrow
[Creatures."Barrow Knight"]  # the boss
Like = "Skeleton"
HP   = 20  # was 18
armor = "Chainmail"
pack = [
  "Light Crossbow",  # for the stairs
  "Dagger",
]
skills.heal = 1
caster = { level = 2, slots = [2], spells = ["Magic Missile"] }
note = '''
Two lines,
café.
'''

# Its hound
[Creatures.hound]
like = "wolf"
"""
LAYOUTS = [
    BY_HAND,
    "creatures.barrow-knight.hp = 20 # Its hound\ncreatures.hound.hp = 3\n"
    "creatures.barrow-knight.saves.will = 1",
    "[creature]\nbarrow_knight = { hp = 20, skills = { heal = 1 } }\n# Its hound\nhound = { hp = 3 }\n",
    "[creatures.barrow-knight]\nfeats = 'tough, cleave'\n[items.x]\n# Its hound\n[creatures.hound]\nhp = 3\n"
    "[creatures.barrow-knight.caster]\nlevel = 3\nability = 'Spirit'\nslots = [1, 0]\n",
]


def write(folder, text, encoding="utf-8", name="mine.toml"):
    path = folder / "content" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def opened(kind=None):
    file = SheetFile(load_catalogue(), kind)
    return file, file.opened


def test_a_new_creature_says_only_what_differs(data_folder):
    file, draft = opened("orc")
    draft = draft.changed("name", " Big Grub ").changed("max_hp", "+30").changed("strength", "16")
    assert file.save(draft.changed("speed", "").changed("saves.will", "2")) == "big-grub"
    assert (data_folder / "content" / "big-grub.toml").read_text("utf-8") == (
        '[creatures.big-grub]\nlike = "orc"\nname = "Big Grub"\nmax_hp = 30\n'
        "saves = { fortitude = 3, will = 2 }\n"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_hand_written_file_keeps_all_that_was_not_changed(data_folder, encoding, end):
    path = write(data_folder, BY_HAND.replace("\n", end), encoding)
    file, draft = opened("barrow-knight")
    for key, value in {"max_hp": "25", "skills.heal": 2, "caster.level": 3, "name": "騎士"}.items():
        draft = draft.changed(key, value)
    assert file.save(put_in(taken_out(draft, "pack", "dagger"), "pack", "torch")) == "barrow-knight"
    expected = (
        BY_HAND.replace("= 20 ", "= 25 ")
        .replace("heal = 1", "heal = 2")
        .replace("level = 2", "level = 3")
        .replace('"Dagger"', '"torch"')
        .replace("'''\n\n", "'''\nname = \"騎士\"\n\n")
    )
    assert path.read_bytes().decode() == expected.replace("\n", end)


def test_a_comment_outlives_its_value(data_folder):
    path = write(data_folder, '[creatures.a]\r\nrole = "No. #1"\nspeed = 3  # it limps\nhp = 4\r\n')
    file, draft = opened("a")
    file.save(draft.changed("speed", "").changed("role", "x"))
    assert path.read_bytes() == b'[creatures.a]\r\nrole = "x"\r\n# it limps\nhp = 4\r\n'


@pytest.mark.parametrize("text", LAYOUTS)
def test_deleting_leaves_the_other_entries_and_their_comments(data_folder, text):
    path = write(data_folder, text.replace(" # Its hound", "\n# Its hound"))
    hound = load_catalogue().entries["hound"]
    opened("barrow-knight")[0].delete()
    assert "barrow-knight" not in load_catalogue().entries
    assert load_catalogue().entries["hound"] == hound
    assert "# Its hound\n" in path.read_text("utf-8")


def test_one_that_another_is_like_cannot_be_deleted(data_folder):
    path = write(data_folder, text := '[creatures.a]\nhp = 3\n[creatures.b]\nlike = "a"\n')
    with pytest.raises(FileError, match=r"creatures.b.like: unknown creature 'a'"):
        opened("a")[0].delete()
    assert path.read_text("utf-8") == text


def test_a_file_that_changed_meanwhile_is_written_only_at_the_second_asking(data_folder):
    path = write(data_folder, BY_HAND)
    file, draft = opened("barrow-knight")
    draft = draft.changed("max_hp", 30).changed("caster.level", 4)
    write(data_folder, theirs := BY_HAND.replace("Chainmail", "Leather").replace("[2]", "[3]"))
    with pytest.raises(ChangedOnDisk):
        file.save(draft)
    assert path.read_text("utf-8") == theirs
    file.save(draft)
    assert path.read_text("utf-8") == theirs.replace("= 20 ", "= 30 ").replace("level = 2", "level = 4")


@pytest.mark.parametrize(
    ("text", "mode", "cause"),
    [
        (BY_HAND, 0o444, "is read-only"),
        (BY_HAND + "[oops", 0o644, "is not valid TOML"),
        ("[creatures.hound]\nhp = 2", 0o644, "no longer has this creature"),
    ],
)
def test_a_file_that_cannot_take_the_change_is_left_alone(data_folder, text, mode, cause):
    write(data_folder, BY_HAND)
    file, draft = opened("barrow-knight")
    (path := write(data_folder, text)).chmod(mode)
    with pytest.raises(FileError, match=rf"mine.toml: {cause}"):
        file.save(draft.changed("max_hp", 30))
    assert path.read_text("utf-8") == text


def test_a_name_that_is_taken_replaces_nobody(data_folder):
    (first, draft), (second, _) = opened(), opened()
    assert first.save(draft.changed("name", "Orc")) == "orc-2"
    assert second.save(draft.changed("name", "ORC!")) == "orc-3"
    assert load_catalogue().creatures["orc"] == shipped_catalogue().creatures["orc"]


def test_a_replacement_can_be_edited_again_and_deleted(data_folder):
    file, draft = opened("mage")
    file.save(replace(draft.changed("max_hp", 40).changed("caster", False), replaces="mage"))
    assert load_catalogue().creatures["mage"].caster is None
    file, draft = opened("mage")
    assert draft.checked.catalogue.price("mage") == load_catalogue().price("mage")
    assert draft.changed("max_hp", "").creature.max_hp == 14
    file.delete()
    assert load_catalogue().creatures["mage"] == shipped_catalogue().creatures["mage"]
    assert not list((data_folder / "content").iterdir())


def test_a_copy_of_ones_own_stands_without_it(data_folder):
    path = write(data_folder, BY_HAND, name="zz.toml")
    sheet = load_catalogue().creatures["barrow-knight"]
    file, draft = opened("barrow-knight")
    kind = file.save(draft.changed("name", "Aa").as_new())
    assert path.read_text("utf-8") == BY_HAND
    path.unlink()
    assert load_catalogue().creatures[kind] == replace(sheet, kind="aa", name="Aa", note=sheet.note.strip())


def test_a_creature_beside_a_map_is_saved_there_unless_the_map_is_the_games(tmp_path):
    (path := tmp_path / "x.toml").write_text("[creatures.a]\nhp = 3\n", "utf-8")
    file = SheetFile(load_catalogue(tmp_path), "a")
    file.save(file.opened.changed("max_hp", 4))
    assert path.read_text("utf-8") == "[creatures.a]\nhp = 4\n"
    starter = load_catalogue(MAPS / "starter")
    kinds = starter.entries.keys() - shipped_catalogue().entries.keys()
    assert {SheetFile(starter, kind).path for kind in kinds} == {None}


NASTY = ["../../x", "CON", 'a"b\\', "[x]\ny = 1", "a.b", "🐉", "名前", "'''", "\x1b\0", "# x", "İß²", "map"]
WORDS = st.sampled_from(NASTY) | st.text(st.characters(codec="utf-8", exclude_characters="\xa0"), max_size=20)
NUMBERS = ["max_hp", "base_attack", "natural_armour", "speed", "reach", "initiative", "points"]
NUMBERS += [*get_args(Ability), *(f"skills.{it}" for it in get_args(Skill))]
NUMBERS += [f"saves.{it}" for it in get_args(Save)]
LISTS = ["like", "armour", "hands", "pack", "trained", "traits", "caster.spells", "advances"]
VALUES = {
    **dict.fromkeys(("name", "role", "note", "band"), WORDS),
    **{key: st.integers(*limits(key)).map(str) | st.just("") for key in [*NUMBERS, "caster.level"]},
    "hero": st.booleans(),
    "size": st.sampled_from(get_args(Size)),
    "figure": st.sampled_from(kit_names("bodies")),
    "orders": st.sampled_from(["", "rush", "wait 3, then hold", 'guard "Pip"']),
    "caster": st.sampled_from([False, {"level": 1, "slots": [2]}]),
    "caster.slots": st.lists(st.integers(0, 3) | st.just(""), max_size=9),
    "caster.ability": st.sampled_from(get_args(Ability)),
}


@pytest.mark.slow
@settings(max_examples=30, deadline=None, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(st.data())
def test_any_sheet_that_the_editor_can_make_survives_saving(monkeypatch, data):
    with tempfile.TemporaryDirectory() as folder:
        monkeypatch.setenv("FIVEFOOT_DATA", folder)
        path = write(Path(folder), data.draw(st.sampled_from(LAYOUTS)))
        hound = load_catalogue().entries["hound"]
        file, draft = opened(data.draw(st.sampled_from([None, "mage", "barrow-knight", "barrow-knight"])))
        draft = draft.changed("name", "Grub")
        for key in data.draw(st.lists(st.sampled_from([*VALUES, *LISTS * 3]), min_size=3, max_size=15)):
            if key.startswith("caster.") and not draft["caster"]:
                draft = draft.changed("caster", {"level": 1})
            if key in VALUES:
                after = draft.changed(key, data.draw(VALUES[key]))
            elif key != "like" and held(draft, key) and data.draw(st.booleans()):
                after = taken_out(draft, key, data.draw(st.sampled_from(held(draft, key))))
            else:
                after = put_in(
                    draft, key, data.draw(st.sampled_from([it.id for it in offers(draft.catalogue, key)]))
                )
            draft = draft if after.checked.mistakes or not after["name"].strip() else after
        kind, loaded = file.save(draft), load_catalogue()
        shown, saved = draft.checked.catalogue.creatures[kind], loaded.creatures[kind]
        assert _without_zeros(saved) == _without_zeros(shown)
        assert loaded.price(kind) == draft.checked.catalogue.price(kind)
        assert (loaded.entries[kind].hero, loaded.entries[kind].band) == (
            draft["hero"],
            draft["band"].strip(),
        )
        assert loaded.entries["hound"] == hound
        assert "# Its hound" in path.read_text("utf-8")
        assert {it.parent for it in Path(folder).rglob("*.toml")} == {path.parent}


def _without_zeros(sheet):
    """No ranks, and no slots, may be said or left unsaid."""
    skills, saves = ({k: v for k, v in it.items() if v} for it in (sheet.skills, sheet.saves))
    caster = sheet.caster and replace(sheet.caster, slots=(*sheet.caster.slots, *[0] * 9)[:9])
    return replace(sheet, skills=skills, saves=saves, caster=caster)


def test_no_break_spaces_stay_and_no_comment_is_doubled(data_folder):
    text = "# From\xa0the web\n[creatures.grub]\nspeed\xa0= 4  # slow\xa0going\nmax_hp = 3\n"
    path = write(data_folder, text)
    file, draft = opened("grub")
    file.save(draft.changed("max_hp", "5"))
    assert path.read_text("utf-8") == text.replace("= 3", "= 5")
