"""The `fivefoot` command. Each subcommand has its own module."""

import io
import os
import sys
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import click

from game.cli import check, generate, importing, lab, maps, play, simulate
from game.cli.window import open_window
from game.formats.files import FileError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except FileError as error:
            click.echo(f"Error: {error}", err=True)
            ctx.exit(2)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if self._is_file(args[0]):
            return "", play.open_file, args
        return super().resolve_command(ctx, args)

    def _is_file(self, word: str) -> bool:
        """A bare word that is like a command is taken for one, even beside a folder such as `maps`."""
        if Path(word).suffix or Path(word).name != word:
            return True
        return os.path.exists(word) and not get_close_matches(word, self.commands)  # noqa: PTH110 (never raises)


@click.group(cls=_Commands, invoke_without_command=True, subcommand_metavar="[FILE | COMMAND [ARGS]...]")
@click.version_option(package_name="five-foot-step")
@click.pass_context
def main(context: click.Context) -> None:
    """Five-Foot Step, a d20 tactics game. With no command, opens the title screen.

    FILE is a map, a picture of one, a drill, a save or a campaign to open.
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names may be in any script, and a pipe on Windows is not UTF-8.
        sys.stdout.reconfigure(errors="replace")
    if context.invoked_subcommand is None:
        open_window(lambda routes: routes.start())


main.add_command(maps.check_map)
main.add_command(maps.new)
main.add_command(generate.generate)
main.add_command(importing.import_map)
main.add_command(check.check)
main.add_command(simulate.simulate)
main.add_command(play.play)
main.add_command(lab.lab)
main.add_command(lab.replay)
