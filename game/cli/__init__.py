"""The `fivefoot` command. Each subcommand has its own module."""

import io
import sys
from typing import Any

import click

from game.cli import check, lab, maps, play, simulate
from game.cli.window import open_window
from game.formats.files import FileError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FileError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)


@click.group(cls=_Commands, invoke_without_command=True)
@click.version_option(package_name="five-foot-step")
@click.pass_context
def main(context: click.Context) -> None:
    """Five-Foot Step, a d20 tactics game. With no command, opens the title screen."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names may be in any script, and a pipe on Windows is not UTF-8.
        sys.stdout.reconfigure(errors="replace")
    if context.invoked_subcommand is None:
        open_window(lambda routes: routes.start())


main.add_command(maps.check_map)
main.add_command(maps.new)
main.add_command(check.check)
main.add_command(simulate.simulate)
main.add_command(play.play)
main.add_command(lab.lab)
main.add_command(lab.replay)
