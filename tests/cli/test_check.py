import pytest
from click.testing import CliRunner

from game.cli import main

DRILL = """
map = ".oA.."
[[steps]]
by = "A"
do = "move"
path = ["d1"]
dice = "d20=15 d8=6"
answers = ["A take"]
asked = ["o opportunity", "A dodge roll parry"]
attacks = [{ by = "o", bonus = 0, result = "hit" }]
expect.turn = "A"
expect.A = { at = "d1", hp = 14 }
"""


def check(tmp_path, text, encoding="utf-8"):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "x.toml").write_bytes(text.encode(encoding))
    return CliRunner().invoke(main, ["check", str(tmp_path / "deep")])


def test_a_drill_as_people_save_it_passes(tmp_path):
    typed = DRILL.replace('"move"', '"Move"').replace('["d1"]', '["D1"]').replace("d20=15", "D20 = 15")
    result = check(tmp_path, typed.replace("A take", "A Take").replace("\n", "\r\n"), "utf-16")
    assert (result.exit_code, result.stdout) == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("hp = 14", "hp = 15", "x.toml: step 1: A.hp: expected 15, got 14"),
        (" d8=6", "", "a d8 for Damage"),
        ("d8=6", "d8=6 d4=1", "d4=1 left over"),
        ('"A take"', '"A take", "o pass"', "o pass left over"),
        ('"A take"', '"A block"', "A block on offer"),
        ('"o opportunity", ', "", "asked"),
        ('"hit"', '"miss"', "attack 1 result"),
        ('turn = "A"', 'turn = "o"', "turn"),
        ('["d1"]', '["z9"]', "expected no refusal"),
        ("expect.turn", 'refused = "movement"\nexpect.turn', "expected movement, got no refusal"),
    ],
)
def test_each_kind_of_difference_fails(tmp_path, old, new, said):
    result = check(tmp_path, DRILL.replace(old, new))
    assert result.exit_code == 1 and said in result.stdout and result.stdout.endswith("0 passed, 1 failed\n")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("answers", "anwsers", "step 1: unknown key 'anwsers'; did you mean 'answers'?"),
        ("hp = 14", "hps = 14", "step 1.expect.A: unknown key 'hps'"),
        ("d20=15", "d20=21", "step 1.dice: 'd20=21' is not a die"),
        (".oA..", ".oA.?", "map: '?' at e1"),
    ],
)
def test_a_mistake_in_the_file_is_an_error(tmp_path, old, new, said):
    result = check(tmp_path, DRILL.replace(old, new))
    assert result.exit_code == 2 and "x.toml" in result.stderr and said in result.stderr
