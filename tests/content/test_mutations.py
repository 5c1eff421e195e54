"""Our own content and drills, damaged at random: each loads and plays, or gets a plain error."""

import re
from random import Random

import pytest
import tomli_w

from game.content import load_catalogue
from game.drills import drill_files, failures, load_drill
from game.engine.battle import Battle
from game.engine.commands import Cast
from game.engine.grid import Grid
from game.engine.state import State
from game.formats.files import ASSETS, FileError
from tests.content.random_content import play, random_entries
from tests.traits.player import FOLDER

ODD = [
    '""',
    "[]",
    "{}",
    "-1",
    "0",
    "true",
    "1e400",
    "nan",
    "99999999999999999999",
    '"z99"',
    '["A", "A"]',
    "[[1]]",
    '"A"',
    "1979-05-27",
]


def mutated(rng, text):
    lines = text.splitlines()
    at = rng.randrange(len(lines))
    values = list(re.finditer(r'(?<== )("[^"\n]*"|\[[^\]\n]*\]|\{[^}\n]*\}|-?\w+)', text))
    spot = rng.choice(values)
    return rng.choice(
        [
            text[: spot.start()] + rng.choice(ODD) + text[spot.end() :],
            text[: spot.start()] + rng.choice(ODD) + text[spot.end() :],
            text[: spot.start()] + rng.choice(values)[0] + text[spot.end() :],
            "\n".join(lines[:at] + lines[at + 1 :]),
            text[: rng.randrange(len(text))],
        ]
    )


def outcomes(sources, path, use, count):
    rng, refused = Random(1), 0
    for _ in range(count):
        path.write_text(mutated(rng, rng.choice(sources).read_text("utf-8")), "utf-8")
        try:
            use()
        except FileError as error:
            assert error.path == path and error.cause
            refused += 1
    return refused


@pytest.mark.slow
def test_content(tmp_path):
    sources, rng = [*sorted((ASSETS / "data").iterdir()), FOLDER / "traits.toml"], Random(1)

    def load_and_play():
        play(rng, load_catalogue(tmp_path), tmp_path / "save.json", 8)

    assert 30 < outcomes(sources, tmp_path / "x.toml", load_and_play, 120) < 120


def random_catalogue(rng, folder):
    """With every random entry that loads."""
    tables = {}

    def accepted(kind, id, entry):
        tried = tables | {kind: tables.get(kind, {}) | {id: entry}}
        (folder / "x.toml").write_text(tomli_w.dumps(tried), "utf-8")
        try:
            load_catalogue(folder)
        except FileError:
            return False
        tables.update(tried)
        return True

    random_entries(rng, accepted)
    (folder / "x.toml").write_text(tomli_w.dumps(tables), "utf-8")
    return load_catalogue(folder)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
def test_random_content_plays(seed, tmp_path):
    rng = Random(seed)
    catalogue = random_catalogue(rng, tmp_path)
    for _ in range(3):
        play(rng, catalogue, tmp_path / "save.json", 40)


@pytest.mark.slow
def test_drills(tmp_path):
    path = tmp_path / "x.toml"
    assert (
        300
        < outcomes(drill_files([ASSETS / "drills"]), path, lambda: failures(load_drill(path)), 1200)
        < 1200
    )


BLOOD_BLADE = """
[spells.blood-blade]
level = 1
shape = "self"
damage = "5"
effect = "enchanted"
rounds = 5
power = "2d6"
"""


@pytest.mark.parametrize("hands", ["dagger", "bite"])
def test_a_spell_that_fells_its_own_target_enchants_nothing(hands, tmp_path):
    (tmp_path / "x.toml").write_text(BLOOD_BLADE, "utf-8")
    keys = {"hp": 1, "hands": [hands], "caster": {"level": 1, "slots": [1], "spells": ["blood-blade"]}}
    make = load_catalogue(tmp_path).creature
    creatures = {"A": make("A", "", "blue", (0, 0), keys), "o": make("o", "", "red", (3, 0))}
    battle = Battle(State(Grid(("....",)), creatures, order=("A", "o")))
    battle.send(Cast("blood-blade"))
    caster, lying = battle.state.creatures["A"], [it.item for it in battle.state.ground]
    assert not caster.conscious
    assert [item.enchantment for item in (*caster.hands, *lying)] == [None]
