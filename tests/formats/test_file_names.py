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


def test_a_name_is_taken_however_its_accents_are_encoded(tmp_path):
    (tmp_path / "Cafe\N{COMBINING ACUTE ACCENT}.tmx").touch()
    assert unused_path(tmp_path, "Café", ".tmx").name == "café-2.tmx"


def test_a_name_that_the_list_of_maps_would_fold_into_another_is_avoided(tmp_path):
    assert unused_path(tmp_path, "Straße", ".tmx", ["strasse"]).name == "straße-2.tmx"
