"""`fivefoot lab` and `fivefoot replay`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli.window import open_window, window_options
from game.tiled import is_picture

if TYPE_CHECKING:
    from game.ui.shell.navigation import Routes


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@window_options
def lab(file: Path | None, screenshot: Path | None, size: tuple[int, int] | None) -> None:
    """Open the rules lab, empty or on a drill, a map, a picture or a save."""
    from game.lab.opening import open_file

    picture = file if file and is_picture(file) else None
    opened = open_file(file) if file and not picture else None

    def start(routes: "Routes") -> None:
        routes.open_lab(opened)
        if picture:
            routes.open_file(picture.absolute())

    open_window(start, screenshot, size)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@window_options
def replay(file: Path, screenshot: Path | None, size: tuple[int, int] | None) -> None:
    """Play a saved battle back. A screenshot shows its last event."""
    from game.match import records

    match = records.load(file)
    at = len(match.log) if screenshot else 0
    open_window(lambda routes: routes.open_replay(match, at=at, playing=not screenshot), screenshot, size)
