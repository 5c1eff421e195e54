"""`fivefoot import`."""

import re
from pathlib import Path

import click

from game import tiled
from game.cli.options import quoted, require_tmx
from game.engine.grid import MAX_SIDE
from game.formats.files import FileError
from game.tiled.alignment import Alignment, guess, is_square
from game.tiled.backdrops import Backdrop


def _counts(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*(\d{1,3})\s*[xX×]\s*(\d{1,3})\s*", text)
    if not found or not all(2 <= int(count) <= MAX_SIDE for count in found.groups()):
        raise click.BadParameter(
            f"write the squares across and down, such as 30x20, each from 2 to {MAX_SIDE}."
        )
    return int(found[1]), int(found[2])


@click.command("import")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.argument("out", metavar="OUT.tmx", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--squares", metavar="WxH", callback=_counts, help="How many squares a picture has, across and down."
)
def import_map(file: Path, out: Path, squares: tuple[int, int] | None) -> None:
    """Write a Tiled map from a picture or a Universal VTT file, with its picture beside it."""
    require_tmx(out)
    alignment, notes = None, list[str]()
    if tiled.is_picture(file):
        alignment, notes = _lined_up(file, squares)
    elif not tiled.is_uvtt(file):
        kinds = "a picture (.png, .jpg, .webp) or a Universal VTT file (.dd2vtt, .uvtt, .df2vtt)"
        raise FileError(file, f"is not {kinds}")
    elif squares and squares != ((grid := tiled.load(file).grid).width, grid.height):
        raise FileError(file, f"says that it is {grid.width}×{grid.height} squares; leave out --squares")
    picture = tiled.import_map(file, out, alignment)
    grid = tiled.load(out).grid
    barriers = f"{len(grid.thin_walls)} edges of thin wall and {len(grid.doors)} of door"
    click.echo(f"{out}: {grid.width}×{grid.height} squares, with {barriers}. Keep {picture.name} beside it.")
    for note in notes:
        click.echo(f"assumed: {note}")
    click.echo(f"Change it with: fivefoot lab {quoted(out)}\nPlay it with: fivefoot play {quoted(out)}")


def _lined_up(file: Path, squares: tuple[int, int] | None) -> tuple[Alignment, list[str]]:
    size, notes = Backdrop.read(file).upright().size, ["all of it is floor"]
    if squares:
        alignment = Alignment.of_squares(size, squares)
        if not is_square(alignment.square):
            notes.append("its squares are {:.4g}×{:.4g} pixels, so it is stretched".format(*alignment.square))
        return alignment, notes
    alignment, reason = guess(file.stem, size)
    counts = "{}×{}".format(*alignment.squares)
    return alignment, [f"it is {counts} squares, {reason}; if it is not, give --squares WxH", *notes]
