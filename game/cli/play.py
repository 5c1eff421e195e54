"""`fivefoot play` and `fivefoot FILE`."""

import os
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

import click

from game.cli.options import battle_options, chosen
from game.cli.window import open_window, window_options
from game.formats.files import FileError

if TYPE_CHECKING:
    from game.ui.shell.navigation import Routes


@click.command()
@click.argument("name", metavar="[MAP]", default="bridge")
@battle_options(
    "human, recruit, veteran, master or a bot's .py file. By default blue is human and the rest veteran."
)
@click.option("--seed", type=int, help="The same seed and commands give the same battle.")
@click.option("--game-master", is_flag=True, help="Give the battle a game master's seat, which F3 takes.")
@click.option(
    "--real-dice", is_flag=True, help="Everyone who plays rolls real dice. It implies --game-master."
)
@window_options
def play(
    name: str,
    seed: int | None,
    game_master: bool,
    real_dice: bool,
    rules: tuple[str, ...],
    screenshot: Path | None,
    size: tuple[int, int] | None,
    **players: str | None,
) -> None:
    """Start a battle on a map: a Tiled file, or the name of one of the game's."""
    from game import ai
    from game.match.match import Side
    from game.scenario import load_scenario

    scenario = load_scenario(name, rules)
    teams = scenario.setup.teams
    first = "blue" if "blue" in teams else teams[0]
    who = {team: "human" if team == first else ai.USUAL for team in teams} | chosen(players, teams)
    people = (f"Player {number}" for number in count(1))
    sides = {team: Side(humans=(next(people),)) if it == "human" else Side(it) for team, it in who.items()}
    rollers = frozenset(name for side in sides.values() for name in side.humans if real_dice)
    match = scenario.match(sides, seed, game_master=game_master or real_dice, real_dice=rollers)
    open_window(lambda routes: routes.open_battle(match), screenshot, size)


@click.command()
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@window_options
def open_file(file: Path, screenshot: Path | None, size: tuple[int, int] | None) -> None:
    """Open a map, a drill, a save or a campaign, as dropping it on the title screen does."""
    if not os.path.exists(file):  # noqa: PTH110 (never raises)
        raise FileError(file, "no such file")

    def start(routes: "Routes") -> None:
        routes.open_title()
        routes.open_file(file.absolute())

    open_window(start, screenshot, size)
