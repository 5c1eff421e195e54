"""The examples of docs/content.md, played."""

import re
from functools import partial

import pytest

from game.content import load_catalogue
from game.drills import failures, load_drill
from game.formats.files import ASSETS
from tests.content.scenes import end, played


@pytest.fixture
def play(tmp_path):
    manual = (ASSETS.parent / "docs" / "content.md").read_text("utf-8")
    (tmp_path / "mine.toml").write_text("\n".join(re.findall(r"(?s)```toml\n(.*?)```", manual)), "utf-8")
    return partial(played, tmp_path)


def test_the_barrow_knight(play, tmp_path):
    play(
        "A.o",
        {"A": 'kind = "barrow-knight"'},
        'by = "A", do = "attack", target = "o", dice = "d20=10 d10=5", expect.o.hp = 14',
        *end("A", "o"),
        'by = "A", do = "cast", spell = "grave-chill", aim = "e", dice = "d6=4 d20=20", expect.o.hp = 12',
    )
    assert load_catalogue(tmp_path).creatures["barrow-knight"].figure == "skeleton"


def test_three_dice_of_sneak_attack_and_a_note(play):
    drill = play(
        "AoB",
        {"A": 'kind = "vesper"'},
        'by = "A", do = "attack", target = "o", dice = "d20=10 d8=1 d6=2 d6=3 d6=4", expect.o.hp = 6',
    )
    assert drill.setup.creatures["A"].sheet.note == "Owes the guild forty crowns."


def test_a_magic_sword_and_a_thrown_axe(play):
    play(
        "Ao.p",
        {"A": 'kind = "sellsword"'},
        'by = "A", do = "attack", target = "o", dice = "d20=4 d8=4", attacks = [{ bonus = 6 }], '
        "expect.o.hp = 13",
    )
    play(
        "A.o",
        {"A": 'kind = "sellsword"'},
        'by = "A", do = "drop", item = "heirloom"',
        'by = "A", do = "ready", item = "hand-axe"',
        'by = "A", do = "attack", target = "o", dice = "d20=10 d6=4", attacks = [{ bonus = 3 }], '
        'expect = { o.hp = 14, A.hands = [], ground = { a1 = ["heirloom"], c1 = ["hand-axe"] } }',
    )


def test_claws_and_a_bite_at_its_own_reach(play):
    drill = play(
        "A.o",
        {"A": 'kind = "stalker"', "o": 'kind = "cinderling"'},
        'by = "A", do = "full-attack", target = "o", dice = "d20=15 d20=15 d6=6 d6=4", '
        "attacks = [{ bonus = 0 }, { bonus = -5 }], expect.o.hp = 15",
    )
    assert [it.id for it in drill.setup.creatures["A"].weapons] == ["claws", "bite"]


def test_an_initiative_bonus(play, tmp_path):
    text = 'map = "A.o"\ninitiative = "d20=13 d20=10"\ncreatures.o.kind = "stalker"\n'
    (tmp_path / "first.toml").write_text(text + 'steps = [{ expect.order = ["o", "A"] }]')
    assert not list(failures(load_drill(tmp_path / "first.toml")))


@pytest.mark.parametrize(("save", "conditions"), [(14, ["stunned"]), (15, [])])
def test_a_ghoul_with_its_own_dc(play, save, conditions):
    play(
        "Ao",
        {"A": 'kind = "ghast"'},
        f'by = "A", do = "attack", target = "o", dice = "d20=10 d6=1 d20={save}", '
        f"expect.o.conditions = {conditions}",
    )


@pytest.mark.parametrize(
    ("weapon", "die", "hp"), [("mace", "d8", 16), ("venomed-knife", "d4", 18), ("firebrand", "d6", 20)]
)
def test_resistance_and_immunity(play, weapon, die, hp):
    play(
        "Ao",
        {"A": f'hands = ["{weapon}"]', "o": 'kind = "cinderling"'},
        f'by = "A", do = "attack", target = "o", dice = "d20=15 {die}=4", '
        f"expect.o = {{ hp = {hp}, conditions = [] }}",
    )


def test_a_new_condition_from_a_power_that_recharges(play):
    breathe = 'by = "A", do = "power", power = "rime-breath", aim = "e", '
    play(
        "A.o",
        {"A": 'kind = "winter-wolf"'},
        breathe + 'dice = "d6=2 d6=3 d20=12", expect.o = { hp = 15, speed = 4, conditions = ["chilled"] }',
        *end("A", "o"),
        breathe + 'refused = "power"',
        *end("A", "o"),
        breathe + 'dice = "d6=2 d6=3 d20=13", expect.o = { hp = 15, speed = 6 }',
    )


def test_a_new_zone(play):
    play(
        "A....o",
        {"A": 'kind = "druid"'},
        'by = "A", do = "cast", spell = "briar-patch", aim = "d1"',
        *end("A"),
        'by = "o", do = "step", to = "e1", refused = "step"',
        'by = "o", do = "move", path = ["e1", "d1"], dice = "d4=3", expect.o.hp = 17',
    )
