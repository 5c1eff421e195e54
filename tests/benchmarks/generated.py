"""Generated battles, with the veteran on both sides; or a sheet of them to look at.

Run: python -m tests.benchmarks.generated fight [--battles N] [--seed N] [--depth N]... [--rank R]...
     python -m tests.benchmarks.generated fight --versus
     python -m tests.benchmarks.generated sheet OUT.png [--seed N] [--maps N] [--versus]
"""

import json
import math
import os
import statistics
import tempfile
from collections import defaultdict
from dataclasses import asdict, dataclass
from itertools import product
from pathlib import Path
from time import process_time

import click

from game.generator import MAX_DEPTH, Recipe, encounter, generated_scenario
from game.scenario.doubts import doubts
from game.simulation.runner import cores, fight
from game.simulation.simulation_stats import wilson_interval
from game.simulation.workers import map_in_workers

SEED = 900_001
"""The factors were fitted on other seeds."""
SQUARE_PX = 27
COLUMNS = 4


@dataclass
class Tally:
    recipe: dict
    objective: str
    danger: int
    worth: int
    heroes: tuple
    winner: str
    how: str
    rounds: int
    hurt: float
    """The share of the party's hit points that is gone at the end."""
    dead: int
    faults: int
    seconds: float
    """To generate and load it."""


def played(recipe):
    start = process_time()
    met, scenario = encounter(recipe), generated_scenario(recipe)
    seconds = process_time() - start
    match, result = fight(scenario.setup, {}, recipe.seed, snapshots=False)
    party = [it for it in match.state.creatures.values() if it.team == "blue"]
    hurt = 1 - sum(max(0, it.hp) for it in party) / sum(it.max_hp for it in party)
    about = asdict(met.recipe), met.objective, met.danger, met.muster.worth, met.heroes
    end = result.outcome.winner or "", result.outcome.how, result.rounds, hurt
    faults = result.refused + len(list(doubts(scenario)))
    return Tally(*about, *end, sum(not it.alive for it in party), faults, seconds)


def line(name, tallies):
    count, wins = len(tallies), sum(it.winner == "blue" for it in tallies)
    low, high = wilson_interval(wins, count)
    return (
        f"{name:24} {count:4}  won {wins / count:4.0%} ({low:.0%}-{high:.0%})"
        f"  drawn {sum(not it.winner for it in tallies)}"
        f"  hurt {statistics.mean(it.hurt for it in tallies):4.0%}"
        f"  dead {statistics.mean(it.dead for it in tallies):.2f}"
        f"  rounds {statistics.mean(it.rounds for it in tallies):.1f},"
        f" {sum(it.rounds < 4 for it in tallies) / count:.0%} under 4"
        f" and {sum(it.rounds > 9 for it in tallies) / count:.0%} over 9"
    )


def report(tallies):
    print(line("all", tallies))
    print(f"{sum(it.faults > 0 for it in tallies)} with a warning or a refused command;", end=" ")
    print(f"the slowest was made in {max(it.seconds for it in tallies):.2f} s")
    for key in "depth", "rank", "danger", "objective", "band", "layout":
        groups = defaultdict(list)
        for it in tallies:
            groups[(vars(it) | it.recipe)[key]].append(it)
        for value in sorted(groups) if len(groups) > 1 else ():
            print(line(f"{key} {value}", groups[value]))


@click.group()
def main():
    folder = click.get_current_context().with_resource(tempfile.TemporaryDirectory())
    os.environ["FIVEFOOT_DATA"] = folder


@main.command("fight")
@click.option("--battles", default=200)
@click.option("--seed", default=SEED)
@click.option("--depth", "depths", multiple=True, type=int, default=list(range(MAX_DEPTH + 1)))
@click.option("--rank", "ranks", multiple=True, default=["fight"])
@click.option("--versus", is_flag=True)
@click.option("--jobs", default=cores())
@click.option("--keep", type=click.File("a"), help="Add each battle to this file, as a line of JSON.")
def fight_them(battles, seed, depths, ranks, versus, jobs, keep):
    kinds = list(product(depths, ranks))
    recipes = [
        Recipe(seed + number, depth=depth, rank=rank, versus=versus)
        for number in range(battles)
        for depth, rank in [kinds[number % len(kinds)]]
    ]
    tallies = list(map_in_workers(played, recipes, jobs) if jobs > 1 else map(played, recipes))
    if keep:
        keep.writelines(json.dumps(asdict(it)) + "\n" for it in tallies)
    report(tallies)


@main.command()
@click.argument("out", type=Path)
@click.option("--seed", default=SEED)
@click.option("--maps", default=24)
@click.option("--versus", is_flag=True)
def sheet(out, seed, maps, versus):
    draw_sheet([Recipe(seed + number, versus=versus) for number in range(maps)], out)


def draw_sheet(recipes, out, square_px=SQUARE_PX, columns=COLUMNS):
    import pygame

    from game.ui.board.map_picture import map_picture

    pygame.font.init()
    width, height = 25 * square_px + 6, 14 * square_px + 24
    picture = pygame.Surface((columns * width, math.ceil(len(recipes) / columns) * height))
    for number, recipe in enumerate(recipes):
        it = generated_scenario(recipe)
        x, y = number % columns * width, number // columns * height
        picture.blit(map_picture(it.map, square_px, it.setup, it.zones), (x, y + 20))
        caption = f"{recipe.seed}  {it.title}. {it.summary}"
        picture.blit(pygame.font.Font(None, 22).render(caption, True, "white"), (x + 2, y + 3))
    pygame.image.save(picture, out)


if __name__ == "__main__":
    main()
