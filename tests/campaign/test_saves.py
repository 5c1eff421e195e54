import json
from pathlib import Path

import pytest

from game.campaign import battles, saves
from game.formats.files import FileError
from tests.campaign import tiny


@pytest.fixture
def saved(tmp_path):
    journey = tiny.journey(tmp_path)
    battles.conclude(journey, tiny.win(tiny.engage(journey)))
    saves.save(journey)
    return journey, saves.path_of(journey.progress)


def test_a_save_comes_back_the_same_even_if_laid_out_anew(saved):
    journey, path = saved
    assert saves.load(path).progress == journey.progress
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True))
    assert saves.load(path).progress == journey.progress


def test_format_1_still_opens_and_goes_on():
    journey = saves.load(Path(__file__).with_name("format-1.json"))
    progress = journey.progress
    assert (journey.campaign.title, progress.won, progress.supplies, progress.dead) == (
        "The Tallow Deep",
        3,
        2,
        ("rogue",),
    )
    ysolde = tiny.engage(journey).setup.creatures["ysolde"]
    assert (ysolde.hp, ysolde.slots, ysolde.weavestrain, ysolde.disabled) == (6, (1, 0), 2, ("legs",))
    assert progress.loot[0].scroll.mends


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[: len(text) // 2], "is damaged"),
        (lambda text: "", "is damaged"),
        (lambda text: "[]", "is damaged"),
        (lambda text: text.replace('"supplies":5', '"supplies":9'), "changed since it was saved"),
        (lambda text: text.replace('"version":2', '"version":3'), "from a newer game"),
        (lambda text: text.replace("step campaign", "step record"), "not a saved campaign"),
    ],
)
def test_a_bad_save_says_why_and_is_left_alone(saved, spoil, cause):
    _, path = saved
    path.write_text(text := spoil(path.read_text()))
    with pytest.raises(FileError, match=cause):
        saves.load(path)
    assert path.read_text() == text


def test_an_old_battle_forks_the_journey_rather_than_undo_it(tmp_path):
    journey = tiny.journey(tmp_path)
    match = tiny.engage(journey)
    saves.save(journey)
    assert saves.journey_of(match).progress == journey.progress
    battles.conclude(journey, tiny.win(match))
    saves.save(journey)
    assert saves.journey_of(match).progress.id != journey.progress.id
