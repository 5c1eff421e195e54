import errno
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.formats.files import FileError
from game.match import records, saves
from tests.campaign import tiny
from tests.match.records.skirmish import play, skirmish

SAVING_FOR_EVER = """
import os
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
from game.match import saves
from tests.match.records.skirmish import play, skirmish
match = skirmish(1, max_hp=9999)
while True:
    saves.autosave(play(match, 1))
    print(len(match.inputs), flush=True)
"""


def test_continue_offers_the_last_battle_until_it_is_over():
    assert saves.to_continue() is None
    match = play(skirmish(1), 12)
    path = saves.autosave(match)
    offer = saves.to_continue()
    assert (offer.path, offer.title, offer.round) == (path, "Skirmish", match.state.round)
    saves.autosave(play(match, 1000))
    assert saves.to_continue() is None


def test_continue_offers_a_damaged_save_so_that_the_player_hears_of_it():
    path = saves.autosave(skirmish(1))
    path.write_bytes(path.read_bytes()[:100])
    assert saves.to_continue().path == path


def test_a_save_is_named_safely_and_replaces_nothing():
    match = skirmish(1)
    names = [saves.save(match, name).name for name in ("../Großes Ende", "../Großes Ende", "?", "Autosave 1")]
    assert names == ["großes-ende.json", "großes-ende-2.json", "untitled.json", "my-autosave-1.json"]


def test_a_save_waits_for_a_virus_scanner_to_let_go(monkeypatch):
    replace, tries = Path.replace, iter([PermissionError] * 2)

    def held(draft, path):
        if error := next(tries, None):
            raise error
        replace(draft, path)

    monkeypatch.setattr(Path, "replace", held)
    assert records.load(saves.autosave(skirmish(1)))


def test_only_old_readable_autosaves_are_pruned(monkeypatch):
    monkeypatch.setattr(saves, "AUTOSAVES_KEPT", 2)
    kept, damaged, old = saves.save(skirmish(0)), saves.autosave(skirmish(1)), saves.autosave(skirmish(1))
    damaged.write_text("{", encoding="utf-8")
    for age, path in enumerate((kept, damaged, old)):
        os.utime(path, (age, age))
    recent = [saves.autosave(skirmish(2)) for _ in range(2)]
    assert set(saves.folder().iterdir()) == {kept, damaged, *recent}


def test_a_full_disk_leaves_the_last_autosave_whole_and_the_next_one_complete(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    match = play(skirmish(1), 5)
    path, before = saves.autosave(match), list(match.log)
    with monkeypatch.context() as patch, pytest.raises(FileError, match="No space left"):
        patch.setattr(os, "fsync", full)
        saves.autosave(play(match, 5))
    assert (records.load(path).log, list(saves.folder().iterdir())) == (before, [path])
    assert records.load(saves.autosave(play(match, 5))).log == match.log


@pytest.mark.slow
@pytest.mark.parametrize("delay", [0.011, 0.047])
def test_killing_the_game_while_it_saves_loses_at_most_the_last_command(delay):
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", SAVING_FOR_EVER], cwd=root, stdout=subprocess.PIPE) as game:
        first = game.stdout.readline()
        time.sleep(delay)
        game.kill()
        saved = int((first + game.stdout.read()).split()[-1])
    assert len(records.load(saves.to_continue().path).inputs) in (saved, saved + 1)


def test_a_campaign_battle_under_way_is_never_pruned(monkeypatch, tmp_path):
    monkeypatch.setattr(saves, "AUTOSAVES_KEPT", 1)
    waiting, won = (tiny.engage(tiny.journey(tmp_path)) for _ in range(2))
    for path in (saves.autosave(waiting), saves.autosave(tiny.win(won))):
        os.utime(path, (1, 1))
    recent = saves.autosave(skirmish(2))
    assert set(saves.folder().iterdir()) == {saves.autosave_path(waiting.id), recent}
