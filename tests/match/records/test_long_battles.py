"""A battle that outgrows the limits for loading, which are lowered here to keep it quick."""

import pytest

from game.formats.files import FileError
from game.match import records
from game.match.branching import fork
from game.match.records import reader, writer
from tests.match.records.skirmish import play, play_one, skirmish
from tests.match.records.test_records import reloaded


@pytest.mark.slow
@pytest.mark.parametrize(("events", "size"), [(40, 10**6), (10**6, 12_000), (1, 10**6)])
def test_it_keeps_its_latest_events_and_plays_on_like_its_twin(events, size, tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "MAX_EVENTS", events)
    monkeypatch.setattr(writer, "MAX_EVENTS", events)
    monkeypatch.setattr(writer, "MAX_FILE_BYTES", size)
    steady, restless = skirmish(2), skirmish(2)
    for _ in range(70):
        play_one(steady)
        if restless.question:
            restless.answer(steady.inputs[-1].answers[-1])
        else:
            restless.note("o", str(len(steady.inputs)))
            restless.send(steady.inputs[-1].command)
        restless = reloaded(restless, tmp_path)
        assert (tmp_path / "save.json").stat().st_size <= size
        assert (restless.state, restless.question) == (steady.state, steady.question)
    left_out = len(steady.log) - len(restless.log)
    assert left_out > 0 and restless.setup == steady.setup
    assert restless.log[1:] == steady.log[left_out + 1 :]
    assert [it.at + left_out for it in restless.inputs] == [it.at for it in steady.inputs if it.at > left_out]
    assert [it.at for it in restless.notes] == [it.at for it in restless.inputs]
    assert fork(restless, 0, restless.sides).battle.waiting_for


def test_no_more_is_left_out_than_must_be(tmp_path, monkeypatch):
    match = play(skirmish(2), 70)
    size = len(records.encode(match)) // 2
    monkeypatch.setattr(writer, "MAX_FILE_BYTES", size)
    assert size - 1000 < len(records.encode(match)) <= size


def test_a_position_that_could_not_be_loaded_is_not_written(monkeypatch):
    monkeypatch.setattr(writer, "MAX_FILE_BYTES", 100)
    with pytest.raises(FileError, match="too large to save"):
        records.encode(play(skirmish(2), 5))
