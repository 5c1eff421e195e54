import json
from pathlib import Path

import pytest

from game.campaign import battles, saves
from game.formats.files import FileError
from game.match.records.upgrades import VERSION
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
    path.write_text(
        json.dumps(json.loads(path.read_text(encoding="utf-8")), indent=2, sort_keys=True), encoding="utf-8"
    )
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
        (lambda text: text.replace(f'"version":{VERSION}', '"version":99'), "from a newer game"),
        (lambda text: text.replace("step campaign", "step record"), "not a saved campaign"),
    ],
)
def test_a_bad_save_says_why_and_is_left_alone(saved, spoil, cause):
    _, path = saved
    path.write_text(text := spoil(path.read_text(encoding="utf-8")), encoding="utf-8")
    with pytest.raises(FileError, match=cause):
        saves.load(path)
    assert path.read_text(encoding="utf-8") == text


def test_an_old_battle_forks_the_journey_rather_than_undo_it(tmp_path):
    journey = tiny.journey(tmp_path)
    match = tiny.engage(journey)
    saves.save(journey)
    assert saves.journey_of(match).progress == journey.progress
    battles.conclude(journey, tiny.win(match))
    saves.save(journey)
    assert saves.journey_of(match).progress.id != journey.progress.id


def supplies_by_branch():
    return {it.progress.branch: it.progress.supplies for it in map(saves.load, saves.newest_first())}


def test_copies_on_one_journey_each_keep_their_own(saved):
    *copies, idle = (saves.load(saved[1]) for _ in range(4))
    for _ in range(2):
        for spent, copy in enumerate(copies, 1):
            copy.progress.supplies += spent
            saves.save(copy)
    saves.save(idle)
    assert supplies_by_branch() == {0: 7, 1: 9, 2: 11}
    assert [copy.title for copy in copies] == ["Cellar", "Branch 1: Cellar", "Branch 2: Cellar"]


@pytest.mark.parametrize(("spent", "kept"), [(0, {0: 5}), (3, {0: 1, 1: 5})])
def test_a_victory_replaces_a_defeat_but_not_what_was_done_in_camp_since(tmp_path, spent, kept):
    journey = tiny.journey(tmp_path)
    match = tiny.engage(journey)
    battles.conclude(journey, match)
    journey.progress.supplies -= spent
    saves.save(journey)
    battles.conclude(winners := saves.journey_of(match), tiny.win(match))
    saves.save(winners)
    assert supplies_by_branch() == kept


def test_a_journey_moves_with_its_data_folder(data_folder, tmp_path, monkeypatch):
    journey = tiny.journey(data_folder / "maps" / "mine")
    match = tiny.engage(journey)
    saves.save(journey)
    monkeypatch.setenv("FIVEFOOT_DATA", str(data_folder.rename(tmp_path / "moved")))
    assert saves.load(*saves.newest_first()).progress == saves.journey_of(match).progress == journey.progress


def test_a_missing_campaign_is_named(saved):
    journey, path = saved
    journey.campaign.path.unlink()
    with pytest.raises(FileError, match=r"cellar\.toml: is missing, and a saved journey needs it"):
        saves.load(path)
