"""`fivefoot lab FILE --picture OUT`."""

import os
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image, ImageChops

from game.cli import main
from game.drills import drill_files
from game.engine.commands import Move
from game.formats.files import ASSETS
from game.lab import LabSession, editing
from game.lab.keeping import SceneKeeper
from game.lab.opening import open_file
from game.ui.screens.lab.sending import animation
from game.ui.screens.lab.sending.files import diagram_of
from game.ui.screens.lab.sending.forum import forum_text
from tests.cli.test_lab import RECORD
from tests.sweeps import sweep

LEAVING = '''title = "Backing away"
rule = "opportunity"
map = """
oA:.
..#.
"""
[[steps]]
by = "A"
do = "move"
path = ["c1", "d1"]
dice = "d20=13 d8=5"
expect.A = { hp = 15 }
'''


def picture(file, out):
    return CliRunner().invoke(main, ["lab", str(file), "--picture", str(out)])


@pytest.fixture
def drill(tmp_path):
    def write(toml=LEAVING):
        (path := tmp_path / "drill.toml").write_text(toml, encoding="utf-8")
        return path

    return write


@pytest.fixture
def text_of(tmp_path):
    def read(file):
        assert picture(file, tmp_path / "out.txt").exit_code == 0
        return (tmp_path / "out.txt").read_text(encoding="utf-8")

    return read


def test_the_text_has_the_map_its_key_the_ruling_and_the_rule(drill, text_of):
    text = text_of(drill())
    assert "    a b c d\n  1 o A : @\n  2 ^ ^ # .\n" in text and text.isascii()
    for words in (
        "Path: b1, c1, d1.",
        "RULING: o gets an attack of opportunity, at b1.",
        "The path shown costs 3 squares.",
        "[13] = 13 vs AC 10, Hit",
        "  :  difficult ground",
        'The rule, Attacks of opportunity: "Drop your guard',
    ):
        assert words in text
    assert "a pit" not in text and "usual rules" not in text


def test_a_picture_needs_no_display_and_shows_the_ruling(drill, tmp_path):
    out, hidden = tmp_path / "new folder" / "OUT.PNG", ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    command = [sys.executable, "-m", "game", "lab", str(drill()), "--picture", str(out)]
    bare = {name: value for name, value in os.environ.items() if name not in hidden}
    assert subprocess.run(command, env=bare, capture_output=True, text=True).stdout == f"Wrote {out}.\n"
    overlay = diagram_of(open_file(drill())).exhibits[0].overlay
    assert (overlay.route.path, overlay.provoked[0].place.at) == (((2, 0), (3, 0)), (1, 0))
    with Image.open(out) as image:
        board = image.convert("RGB").crop((0, 0, image.width // 2, image.height))
    # The amber of a path that has provoked.
    assert {colour: count for count, colour in board.getcolors(10**6)}[255, 176, 58] > 1000


def test_an_animation_moves_within_its_limit(drill, tmp_path, monkeypatch):
    monkeypatch.setattr(animation, "MOST_FRAMES", 5)
    assert picture(drill(), tmp_path / "out.gif").exit_code == 0
    with Image.open(tmp_path / "out.gif") as image:
        first = image.convert("RGB")
        image.seek(image.n_frames - 1)
        moved = ImageChops.difference(first, image.convert("RGB")).getbbox()
        assert 3 <= image.n_frames <= 6 and moved[2] < image.width * 0.6


@pytest.mark.parametrize(
    ("name", "expected"),
    sweep(
        [
            (
                "cover-a-doorway",
                ["(Before this: A prepares", "\no moves to d3", "prepared action of A fires"],
            ),
            ("a-creature-may-state-its-own-reach", ["A threatens 14 squares.", "2 ^ ^ A ^ o"]),
            ("a-thin-wall-blocks-a-line-that-crosses-it", ["1. If A attacks o", "A|o", "2. A attacks p"]),
            ("full-defence-adds-four-armour-class", ["A has AC 14 (10 base, +4 full defence)"]),
            (
                "the-opposite-switch-needs-opposite-edges",
                ["Not the usual rules. Flankers", "A does not flank."],
            ),
            ("fire-stops-regeneration", ["RULING: Regeneration stopped.", "The rule, Regeneration"]),
            ("charging-round-a-pillar", ["RULING: Allowed."]),
            ("standing-up", ["Getting back on your feet", "catch you while"]),
            ("diagonals-cost-one", ["a diagonal costs 1 like any other square"]),
            ("a-long-path-spends-both-move-actions", ["uses both of your actions"]),
            ("disabled-legs-halve-speed-rounding-up", ["With Disabled legs you keep half"]),
            ("a-thrown-weapon-leaves-the-hand", ["The rule, Thrown weapons"]),
            ("a-called-condition", ['was waiting: "it sneers"\n']),
            ("circling-a-foe", ["Gnoll: Attacks.", "Gnoll: No attack. Has already struck"]),
        ],
        quick=2,
    ),
)
def test_a_drill_shows_what_it_is_about(name, expected, text_of):
    text = text_of(name)
    unwrapped = text.replace("\n  ", " ")
    assert [it for it in expected if it not in text and it not in unwrapped] == []


@pytest.mark.slow
def test_every_kind_of_drill_has_something_to_say():
    for path in drill_files([ASSETS / "drills"])[::8] + drill_files([ASSETS / "arguments"]):
        diagram = diagram_of(open_file(path))
        assert diagram.rules and all(it.lines for it in diagram.exhibits), path
        assert "no ruling to show" not in forum_text(diagram), path


def test_a_failing_drill_shows_what_does_happen_and_ends_there(drill, tmp_path):
    path = drill(LEAVING.replace("hp = 15", "hp = 20") + '[[steps]]\nby = "A"\ndo = "stand"\n')
    assert "fails at step 1" in picture(path, tmp_path / "out.txt").stderr
    text = (tmp_path / "out.txt").read_text(encoding="utf-8")
    assert "The drill fails here" in text and "20 -> 15 HP" in text and "2. " not in text


def test_a_long_drill_on_a_wide_map_is_bounded(drill, tmp_path):
    steps = '[[steps]]\nby = "A"\ndo = "attack"\ntarget = "o"\nrefused = ["attack", "threat"]\n' * 400
    diagram = diagram_of(open_file(drill(f'title = "{"Long " * 500}"\nmap = "A{"." * 254}o"\n{steps}')))
    assert len(diagram.exhibits) == 6 and max(it.squares.w for it in diagram.exhibits) <= 42
    assert len(forum_text(diagram)) < 4000


def test_a_kept_scene_shows_what_was_done_in_it(drill, text_of):
    session = LabSession(open_file(drill()).session.state)
    keeper, session.asks = SceneKeeper(session), False
    session.send(Move(((2, 0),)), "A")
    assert "o gets an attack of opportunity, at b1" in text_of(keeper.keep())
    session.cursor = 0
    session.edit(editing.remove("A"))
    assert "no ruling to show" in text_of(keeper.keep())


@pytest.mark.parametrize("file", ["bridge", RECORD])
def test_a_map_or_a_save_gives_its_position(file, tmp_path):
    assert "only the position" in picture(file, tmp_path / "out.png").output
    with Image.open(tmp_path / "out.png") as image:
        assert image.format == "PNG"


@pytest.mark.parametrize(
    ("out", "cause"), [("out.jpg", "only .png, .gif, .txt"), ("drill.toml/out.txt", "cannot be written")]
)
def test_a_bad_output_is_refused_by_name(out, cause, drill, tmp_path):
    result = picture(drill(), tmp_path / out)
    assert result.exit_code == 2 and f"{tmp_path / out}: " in result.stderr and cause in result.stderr
    assert not (tmp_path / out).exists()


def test_it_needs_a_file():
    result = CliRunner().invoke(main, ["lab", "--picture", "out.png"])
    assert result.exit_code == 2 and "needs a FILE" in result.stderr
