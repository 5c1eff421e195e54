import os

from game.formats.files import write_atomically

NEW, FIRST_RELEASE = ".a.json.0123abcd.fivefoot-draft", ".autosave-1.json.0123abcd"


def left_after_a_write(folder, names, *, old):
    folder.mkdir(parents=True)
    for name in names:
        (folder / name).touch()
        if old:
            os.utime(folder / name, (1, 1))
    write_atomically(folder / "b.json", b"")
    return {path.name for path in folder.iterdir()} - {"b.json"}


def test_what_a_kill_left_is_cleared(data_folder):
    assert left_after_a_write(data_folder / "saves", [NEW, FIRST_RELEASE, ".mine"], old=True) == {".mine"}


def test_another_running_game_keeps_its_draft(data_folder):
    assert left_after_a_write(data_folder / "saves", [NEW, FIRST_RELEASE], old=False) == {NEW, FIRST_RELEASE}


def test_outside_the_data_folder_only_what_is_surely_a_draft_is_cleared(tmp_path):
    backup = ".notes.txt.20240101"
    assert left_after_a_write(tmp_path / "work", [NEW, backup], old=True) == {backup}
