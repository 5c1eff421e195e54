import pytest

from game.formats.files import unused_path


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Flank", "flank-2"),
        ("AUX", "my-aux"),
        ("com¹.", "my-com1"),
        ('../"<a&b>"\0...', "a-b"),
        ("🐉", "untitled"),
        ("𠀀" * 99, "𠀀" * 45),
    ],
)
def test_a_new_file_is_safe_on_any_system(tmp_path, words, name):
    (tmp_path / "Flank.json").touch()
    assert unused_path(tmp_path, words, ".json") == tmp_path / f"{name}.json"
