"""What the commands that open a window share."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from game.ui.shell.navigation import Routes

_SIDES = range(320, 8193)


def window_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """--screenshot and --size."""
    command = click.option(
        "--size", metavar="WxH", callback=_size, help="The window's size, such as 1280x720."
    )(command)
    return click.option(
        "--screenshot",
        metavar="OUT.png",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Draw the screen into this file, with no window, and exit.",
    )(command)


def _size(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"\s*([0-9]{1,5})\s*[x×X]\s*([0-9]{1,5})\s*", text)
    if not match or int(match[1]) not in _SIDES or int(match[2]) not in _SIDES:
        raise click.BadParameter(
            f"write a width and a height from {_SIDES[0]} to {_SIDES[-1]}, such as 1280x720"
        )
    return int(match[1]), int(match[2])


def open_window(
    start: Callable[["Routes"], object], screenshot: Path | None = None, size: tuple[int, int] | None = None
) -> None:
    from game.ui.launch import NoDisplayError, launch

    try:
        launch(start, screenshot, size)
    except NoDisplayError as error:
        click.echo(f"Error: {error}", err=True)
        raise click.exceptions.Exit(2) from None
