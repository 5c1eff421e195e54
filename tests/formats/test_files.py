import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.formats.files import FileError, find_ignoring_case, read_text

WALLS = 'map = """\n' + "#~+:.A~~##\n" * 40 + '"""\n'
WESTERN = ["é", "Zoë", "Œuf à l’œil", "Straße – €5"]
OTHERS = ["Ωμέγα", "Арена", "竜の洞窟", "A🐉b⚔️"]
FORMS = ['[items.x]\nname = "NAME"\n', f'{WALLS}title = "NAME"\n', '{"title": "NAME", "version": 1}']
ENCODINGS = [
    ("", "utf-8"),
    ("\ufeff", "utf-8"),
    ("", "utf-16-le"),
    ("\ufeff", "utf-16-le"),
    ("", "utf-16-be"),
    ("\ufeff", "utf-16-be"),
]


def read(folder, raw):
    (path := folder / "file").write_bytes(raw)
    return read_text(path)


def texts(names):
    """Each with an odd and an even length, since only an even one could be UTF-16."""
    return [form.replace("NAME", name) + end for form in FORMS for name in names for end in ("", "\n")]


@pytest.mark.parametrize(("mark", "encoding"), ENCODINGS)
def test_unicode_is_read_with_or_without_its_mark(tmp_path, mark, encoding):
    for text in ["", WALLS, *texts(WESTERN + OTHERS)]:
        assert read(tmp_path, (mark + text).encode(encoding)) == text


def test_windows_1252_is_read(tmp_path):
    for text in texts(WESTERN):
        assert read(tmp_path, text.encode("cp1252")) == text


@pytest.mark.parametrize("text", ["a", "é", "{}", 'a="ÀÉÎõü"', '[items.x]\nname = "½×−"\n', "#~+:." * 50])
def test_utf_8_is_read_however_short_or_odd(tmp_path, text):
    assert read(tmp_path, text.encode()) == text


@pytest.mark.slow
@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(FORMS), st.text(st.characters(categories=["L", "M", "N", "P", "S", "Zs"])))
def test_any_name_in_utf_8_is_read(tmp_path_factory, form, name):
    text = form.replace("NAME", name)
    assert read(tmp_path_factory.getbasetemp(), text.encode()) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_big_file_is_read(tmp_path, encoding):
    text = '["Moved",0,{"who":"A","to":[1,2]},{}],' * 300_000 + '"Zoë" '
    assert read(tmp_path, text.encode(encoding)) == text


def test_any_line_ends_will_do(tmp_path):
    assert read(tmp_path, b"a = 1\r\nb = 2\rc = 3\n") == "a = 1\nb = 2\nc = 3\n"


def test_what_is_not_text_is_refused(tmp_path):
    with pytest.raises(FileError, match="is not text"):
        read(tmp_path, b"\x81\x8d\xff")


def test_a_name_is_found_whatever_its_case_or_its_way_of_writing_accents(tmp_path):
    (path := tmp_path / "Zoë.png").touch()
    assert find_ignoring_case(tmp_path, "ZOE\u0308.PNG").samefile(path)
    assert [find_ignoring_case(tmp_path, name) for name in ("zoe.png", "..")] == [None, None]
    assert find_ignoring_case(path, "inside") is None


@pytest.mark.parametrize("text", ["# Zoë Épée", "# naïve…", "# «Ça»", "# Straße – €5\n", "# “Grim”\n"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-16-be"])
def test_a_short_file_is_not_taken_for_another_encoding(tmp_path, text, encoding):
    assert read(tmp_path, text.encode(encoding)) == text


@pytest.mark.parametrize("rule", ["─" * 60, "═" * 30])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_ruled_comment_is_read(tmp_path, rule, encoding):
    text = f"# {rule}\n# João\n# {rule}\n[items.x]"
    assert read(tmp_path, text.encode(encoding)) == text
