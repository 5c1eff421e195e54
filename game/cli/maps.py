"""`fivefoot map` and `fivefoot new`."""

import io
from pathlib import Path

import click
import pygame

from game import tiled
from game.files import write_atomically
from game.ui.board.plain import plain_picture


@click.command("map")
@click.argument("name", metavar="MAP")
@click.option("--png", type=click.Path(dir_okay=False, path_type=Path), help="Draw the map into this file.")
@click.option("--plain", is_flag=True, help="Draw tile and image layers alone, unlit, pixel for pixel.")
def check_map(name: str, png: Path | None, plain: bool) -> None:
    """Check a map and say what it holds."""
    tiled_map = tiled.load(tiled.find(name))
    if png and plain:
        file = io.BytesIO()
        pygame.image.save(plain_picture(tiled_map), file, "png")
        write_atomically(png, file.getvalue())
