"""`fivefoot check`."""

from pathlib import Path

import click

from game.formats.files import FileError


@click.command()
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.pass_context
def check(context: click.Context, paths: tuple[Path, ...]) -> None:
    """Run drills: files, and folders of them."""
    from game.drills import drill_files, failures, load_drill

    passed = failed = unread = 0
    for path in drill_files(paths):
        try:
            wrong = failures(load_drill(path))
        except FileError as error:
            click.echo(f"Error: {error}", err=True)
            unread += 1
            continue
        for finding in wrong:
            click.echo(f"{path}: {finding}")
        if wrong:
            failed += 1
        else:
            passed += 1
    click.echo(f"{passed} passed, {failed + unread} failed")
    context.exit(2 if unread else 1 if failed else 0)
