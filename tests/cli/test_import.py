import os
import subprocess

import pygame
import pytest
from PIL import Image

from game import tiled
from game.scenario import load_scenario
from game.tiled.alignment import Alignment, guess
from game.ui.board.map.plain import plain_picture
from tests.cli.test_maps import needs_tiled, run
from tests.tiled.check_samples import differing
from tests.tiled.exports import chequers, encoded, export, house, line, written


def squares_are_in_place(path):
    """Whether each square of the map, to near its corners, has its own colour of the chequers."""
    found = tiled.load(path)
    picture, (width, height) = plain_picture(found), found.tile_size
    return all(
        (picture.get_at(((x + near) * width, (y + near) * height)).r > 130) == ((x + y) % 2 == 0)
        for x, y in found.grid.walkable
        for near in (0.15, 0.85)
        if 0 < x < found.grid.width - 1 and 0 < y < found.grid.height - 1
    )


def test_an_imported_file_gives_the_same_battle_wherever_it_is_moved(tmp_path):
    source = written(tmp_path, house(3, 4, objects_line_of_sight=[line((6, 6), (7, 6), (7, 7), (6, 7))]))
    said = run("import", source, tmp_path / "made" / "keep.tmx").output
    assert "20×14 squares, with 29 edges of thin wall and 2 of door" in said
    moved = (tmp_path / "made").rename(tmp_path / "moved") / "keep.tmx"
    assert load_scenario(moved).setup == load_scenario(source).setup
    assert squares_are_in_place(moved)
    assert "Warning" not in run("map", moved).output


@needs_tiled
def test_tiled_draws_an_import_of_a_webp_picture(tmp_path):
    out = tmp_path / "a: <b> & c.tmx"
    data = house(image=export(kind="WEBP")["image"])
    run("import", written(tmp_path, data), out)
    command = ["tmxrasterizer", "--show-layer", "picture", out, tmp_path / "tiled.png"]
    subprocess.run(
        command, check=True, capture_output=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    )
    assert differing(plain_picture(tiled.load(out)), pygame.image.load(tmp_path / "tiled.png")) == 0


@pytest.mark.parametrize(("name", "side"), [("a.png", 20), ("a.JPG", 23.4), ("a.webp", 31.75)])
def test_a_picture_is_cut_into_the_squares_asked_for(tmp_path, name, side):
    chequers((15, 8), side).save(tmp_path / name)
    assert run("import", tmp_path / name, tmp_path / "b.tmx", "--squares", "15X8").exit_code == 0
    assert load_scenario(tmp_path / "b.tmx").setup.grid.rows == ("." * 15,) * 8
    assert squares_are_in_place(tmp_path / "b.tmx")


def test_a_grid_need_not_start_at_the_corner(tmp_path):
    (image := chequers((12, 9), 25.5, (7, -6))).save(tmp_path / "a.png")
    tiled.import_map(tmp_path / "a.png", tmp_path / "a.tmx", Alignment(image.size, (25.5, 25.5), (58, 45)))
    assert squares_are_in_place(tmp_path / "a.tmx")


def test_a_photograph_is_turned_upright_and_its_name_gives_the_squares(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    chequers((12, 8), 20).rotate(90, expand=True).save(photo := tmp_path / "cave 12x8.jpg", exif=exif)
    said = run("import", photo, tmp_path / "cave.tmx").output
    assert "assumed: it is 12×8 squares, as its name says" in said
    assert squares_are_in_place(tmp_path / "cave.tmx")


@pytest.mark.parametrize(
    ("name", "size", "squares"),
    [
        ("Cave [30 × 20]", (1500, 1000), (30, 20)),
        ("cave_20x30", (1500, 1000), (30, 20)),
        ("cave 1400x700", (1400, 700), (20, 10)),
        ("cave 0x0 2x2 50ppi", (1400, 700), (28, 14)),
        ("IMG_4711", (1201, 799), (24, 16)),
    ],
)
def test_the_first_guess(name, size, squares):
    assert guess(name, size)[0].squares == squares


def test_no_file_but_the_map_is_replaced_and_no_copy_is_made_twice(tmp_path):
    (tmp_path / "keep.png").write_bytes(b"mine")
    source = written(tmp_path, house())
    for _ in range(2):
        assert run("import", source, tmp_path / "keep.tmx").exit_code == 0
    assert (tmp_path / "keep.png").read_bytes() == b"mine"
    assert sorted(it.name for it in tmp_path.glob("keep*")) == ["keep-2.png", "keep.png", "keep.tmx"]


@pytest.mark.parametrize(
    ("name", "content", "options", "cause"),
    [
        ("a.png", b"text", [], "a.png: is not a picture"),
        ("a.png", encoded(chequers((40, 40)))[:900], [], "a.png: is not a picture"),
        ("a.png", encoded(Image.new("1", (16385, 9))), [], "limit of 16384"),
        ("a.png", encoded(chequers((4, 4))), ["--squares", "99x99"], "a.png: its squares would be"),
        ("a.png", encoded(chequers((4, 4))), ["--squares", "0x9"], "from 2 to 256"),
        ("a.png", None, [], "a.png: no such file"),
        ("a" * 300 + ".png", None, [], "a.png: "),
        ("a.txt", b"", [], "a.txt: is not a picture (.png"),
        ("a.uvtt", b'{"resolution"', [], "a.uvtt: is broken JSON"),
    ],
    ids=range(9),
)
def test_a_refusal_names_the_cause_and_writes_nothing(tmp_path, name, content, options, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    result = run("import", tmp_path / name, tmp_path / "out" / "b.tmx", *options)
    assert (result.exit_code, (tmp_path / "out").exists()) == (2, False)
    assert cause in result.stderr
