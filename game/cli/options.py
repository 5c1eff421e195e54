"""The options and arguments that several commands share."""

import shlex
import subprocess
import sys
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

import click

from game.engine.creature import TEAMS, Team
from game.engine.state import Switches
from game.formats.files import FileError

Command = Callable[..., Any]


def battle_options(who_help: str) -> Callable[[Command], Command]:
    """--blue, --red, --green and --gold, each a level's name or None, and --rule, as `rules`."""

    def decorate(command: Command) -> Command:
        rule_help = "Set a rule switch, such as diagonals=alternating."
        command = click.option(
            "--rule", "rules", metavar="KEY=VALUE", multiple=True, callback=_rules, help=rule_help
        )(command)
        for team in reversed(TEAMS):
            text = who_help if team == TEAMS[0] else f"As --{TEAMS[0]}."
            command = click.option(f"--{team}", metavar="WHO", callback=_who, help=text)(command)
        return command

    return decorate


def chosen(players: Mapping[str, str | None], teams: Collection[Team]) -> dict[Team, str]:
    """The teams that were given a player. Refuses one that is not on the map."""
    given = {team: who for team in TEAMS if (who := players.get(team))}
    for team in given:
        if team not in teams:
            cause = f"this map has no {team} team; it has {' and '.join(teams)}"
            raise click.BadParameter(cause, param_hint=f"'--{team}'")
    return given


def _who(context: click.Context, option: click.Parameter, who: str | None) -> str | None:
    from game.ai.custom import enlist
    from game.formats.schema import SchemaError

    try:
        return who if who is None else "human" if who.strip().lower() == "human" else enlist(who)
    except SchemaError as error:
        raise click.BadParameter(str(error)) from None


def _rules(context: click.Context, option: click.Parameter, rules: tuple[str, ...]) -> tuple[str, ...]:
    from game.formats.schema import SchemaError
    from game.scenario import switched

    try:
        switched(Switches(), rules)
    except SchemaError as error:
        raise click.BadParameter(str(error)) from None
    return rules


def quoted(path: Path) -> str:
    """As it would be typed in this system's shell."""
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))


def require_tmx(out: Path) -> None:
    if out.suffix.lower() != ".tmx":
        raise FileError(out, "is not a map's name; end it with .tmx")
