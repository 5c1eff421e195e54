"""Our own content and drills, damaged at random: each loads and plays, or gets a plain error."""

import re
from random import Random

from game.content import load_catalogue
from game.drills import drill_files, failures, load_drill
from game.formats.files import ASSETS, FileError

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


def test_content(tmp_path):
    sources = sorted((ASSETS / "data").iterdir())
    assert 50 < outcomes(sources, tmp_path / "x.toml", lambda: load_catalogue(tmp_path), 200) < 200


def test_drills(tmp_path):
    path = tmp_path / "x.toml"
    assert (
        300
        < outcomes(drill_files([ASSETS / "drills"]), path, lambda: failures(load_drill(path)), 1200)
        < 1200
    )
