"""`fivefoot lab` and `fivefoot replay`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli.window import open_window, window_options
from game.formats.files import FileError
from game.tiled import is_picture

if TYPE_CHECKING:
    from game.ui.shell.navigation import Routes


@click.command()
@click.argument("file", required=False, type=click.Path(path_type=Path))
@click.option(
    "--picture",
    "out",
    metavar="OUT",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write FILE's ruling as OUT.png, OUT.gif or OUT.txt, with no window, and exit.",
)
@window_options
def lab(file: Path | None, out: Path | None, screenshot: Path | None, size: tuple[int, int] | None) -> None:
    """Open the rules lab, empty or on a drill, a map, a picture or a save."""
    from game.lab.opening import open_file

    if out:
        if screenshot or size:
            raise click.UsageError("--picture sizes itself, and cannot go with --screenshot or --size.")
        _write_ruling(file, out)
        return
    picture = file if file and is_picture(file) else None
    opened = open_file(file) if file and not picture else None

    def start(routes: "Routes") -> None:
        routes.open_lab(opened)
        if picture:
            routes.open_file(picture.absolute())

    open_window(start, screenshot, size)


def _write_ruling(file: Path | None, out: Path) -> None:
    from game.lab.opening import open_file
    from game.ui.screens.lab.sending.files import WRITERS, write_diagram

    if out.suffix.lower() not in WRITERS:
        raise FileError(out, f"--picture writes only {', '.join(WRITERS)}")
    if not file:
        raise click.UsageError("--picture needs a FILE: a drill, a scene, a map or a save.")
    if is_picture(file):
        raise FileError(file, "is a picture, with no ruling to show; give a drill, a scene, a map or a save")
    opened = open_file(file)
    if opened.problem:
        click.echo(f"Warning: {opened.problem}", err=True)
    if failure := next((it for it in opened.session.findings if not it.ok), None):
        click.echo(f"Warning: {file} fails at {failure}. The picture shows what does happen.", err=True)
    write_diagram(opened, out)
    bare = "" if opened.session.history.played else f" {file} has no steps, so it shows only the position."
    click.echo(f"Wrote {out}.{bare}")


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@window_options
def replay(file: Path, screenshot: Path | None, size: tuple[int, int] | None) -> None:
    """Play a saved battle back. A screenshot shows its last event."""
    from game.match import records

    match = records.load(file)
    at = len(match.log) if screenshot else 0
    open_window(lambda routes: routes.open_replay(match, at=at, playing=not screenshot), screenshot, size)
