"""The parts of the fit whose faults would pass for noise."""

from collections import Counter
from pathlib import Path

import pytest

from game import ai
from game.ai.veteran import weights
from tests.benchmarks.even_dice import EvenDice
from tests.benchmarks.fit import exploring, nudging
from tests.benchmarks.fit.__main__ import rewritten
from tests.benchmarks.league import bout
from tests.benchmarks.least_squares import least_squares


def test_a_fit_is_written_where_the_bots_read_it():
    values = dict.fromkeys([*nudging.FITTED, *weights.SIGNS], -0.1234)
    written = {}
    exec(rewritten(Path(weights.__file__).read_text("utf-8"), values), written)
    assert {written[name] for name in nudging.FITTED} | set(written["SIGNS"].values()) == {-0.12}
    assert written["DECISIVE"] == weights.DECISIVE


def test_least_squares_finds_the_factors():
    columns = {"a": [1, 2, 3, 4], "b": [1, 0, 1, -1]}
    assert least_squares(columns, [-1, 4, 3, 11]) == pytest.approx({"a": 2, "b": -3}, abs=1e-4)


def test_even_dice_show_every_face_about_as_often():
    dice = EvenDice(1)
    faces = Counter(dice.roll(20, "Attack", None) for _ in range(200))
    assert sorted(faces) == list(range(1, 21))
    assert max(faces.values()) - min(faces.values()) <= 3


def test_swapping_sides_cancels_luck_between_equals(monkeypatch):
    monkeypatch.setattr(ai, "LEVELS", dict(ai.LEVELS))
    first, second = (bout("recruit", "recruit", 1, number) for number in (0, 1))
    assert first.margin == -second.margin != 0


@pytest.mark.slow
def test_an_explorer_reads_only_signs_that_have_a_weight():
    _, picks, _ = exploring.explored(1, 1)
    assert picks
    assert {name for pick in picks for name in pick.surplus} <= {*weights.SIGNS, "score"}
