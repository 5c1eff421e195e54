"""`fivefoot simulate`."""

import json
import os
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from time import perf_counter

import click

from game.cli.options import battle_options, chosen
from game.formats.files import FileError, write_atomically

_INTERRUPTED = 130


@click.command()
@click.argument("name", metavar="MAP")
@click.option("--battles", type=click.IntRange(1, 10**7), default=100, help="How many to play (100).")
@click.option("--seed", type=int, default=1, help="The same seed gives the same battles (1).")
@battle_options("recruit, veteran (the default), master or a bot's .py file.")
@click.option("--jobs", type=click.IntRange(1, 256), help="How many processes to use (one for each core).")
@click.option(
    "--record",
    type=(click.IntRange(1), click.Path(dir_okay=False, path_type=Path)),
    metavar="N FILE",
    help="Play battle N alone, and write its record for `fivefoot replay`.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
@click.pass_context
def simulate(
    context: click.Context,
    /,
    name: str,
    battles: int,
    seed: int,
    rules: tuple[str, ...],
    jobs: int | None,
    record: tuple[int, Path] | None,
    as_json: bool,
    **players: str | None,
) -> None:
    """Play AI against AI with no window, and report the odds. Ctrl-C reports what it has."""
    from game import ai
    from game.cli import report
    from game.match import records
    from game.scenario import load_scenario
    from game.simulation import runner
    from game.simulation.simulation_stats import simulation_stats_of
    from game.simulation.workers import WorkerDied, collect_garbage_seldom

    collect_garbage_seldom()
    scenario = load_scenario(name, rules)
    setup = scenario.setup
    levels = dict.fromkeys(setup.teams, ai.USUAL) | chosen(players, setup.teams)
    if "human" in levels.values():
        raise click.UsageError(f"a human cannot be simulated; choose {', '.join(ai.LEVELS)}, or use play")
    results, interrupted, failure, start = [], False, "", perf_counter()
    if record:
        if os.path.exists(record[1]) and not records.is_record(record[1]):  # noqa: PTH110 (never raises)
            raise FileError(record[1], "is there already, and is not a record; choose another name")
        match, result = runner.fight(setup, levels, seed, record[0])
        match.title, match.briefing, match.map = scenario.title, scenario.briefing, scenario.path
        match.briefings = scenario.briefings
        write_atomically(record[1], records.encode(match))
        results.append(result)
    else:
        played = runner.simulate(setup, levels, battles, seed, jobs or runner.cores())
        try:
            with closing(played), report.progress(battles) as advance:
                for result in played:
                    results.append(result)
                    advance()
        except KeyboardInterrupt:
            interrupted = True
        except WorkerDied as died:
            failure = f"Error: {died} after {len(results)} of {battles} battles. {_suspects(levels.values())}"
    figures = simulation_stats_of(setup, levels, seed, results, perf_counter() - start)
    if as_json and (results or not failure):
        click.echo(json.dumps(figures, indent=2))
    elif results or not failure:
        report.show(scenario.title, figures, record[1] if record else None)
    if interrupted:
        click.echo(f"Stopped after {len(results)} of {battles} battles.", err=True)
        context.exit(_INTERRUPTED)
    if failure:
        click.echo(failure, err=True)
        context.exit(2)


def _suspects(players: Iterable[str]) -> str:
    bots = " or ".join(dict.fromkeys(who for who in players if who.lower().endswith(".py")))
    cause = f"{bots} may have ended it, or memory may have run out" if bots else "Memory may have run out"
    return f"{cause}; try fewer --jobs."
