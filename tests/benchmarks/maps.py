"""Who wins on each map, and where its blows land, with the veteran on every side.

Run: python -m tests.benchmarks.maps [MAP]... [--battles N] [--seed N] [--blue LEVEL] [--foe LEVEL]
     [--pictures FOLDER]
"""

import statistics
from collections import Counter
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import click
import pygame

from game import ai, tiled
from game.campaign import battles as chapters
from game.campaign.file import load_campaign
from game.campaign.progress import Journey
from game.engine import events
from game.engine.grid import steps
from game.engine.rules.strike import is_ranged
from game.formats.files import MAPS
from game.scenario import load_scenario
from game.simulation.runner import cores, fight
from game.simulation.simulation_stats import wilson_interval
from game.simulation.workers import map_in_workers
from game.ui.art import text
from game.ui.board.map_picture import map_picture

SEED = 7001
"""The maps were tuned on other seeds."""
SQUARE_PX = 48


@dataclass
class Tally:
    """One battle, from blue's side."""

    winner: str
    how: str
    rounds: int
    lead: float
    """The share of its hit points that blue has left, less the others' share. It varies less than winning."""
    ambushed: bool = False
    """One of blue was hurt before its first turn."""
    melee: Counter = field(default_factory=Counter)
    ranged: Counter = field(default_factory=Counter)
    """Attack rolls, by the target's square."""
    ground: Counter = field(default_factory=Counter)
    """What the map itself did, and what else is counted by the battle."""


def health(creatures):
    return sum(max(0, it.hp) for it in creatures) / sum(it.max_hp for it in creatures)


def play(setup, level, foe, seed, number):
    match, result = fight(setup, dict.fromkeys(setup.teams, foe) | {"blue": level}, seed, number)
    everyone = match.state.creatures.values()
    blue, others = ([it for it in everyone if (it.team == "blue") == side] for side in (True, False))
    outcome, waiting = result.outcome, {it.id for it in blue}
    tally = Tally(outcome.winner or "draw", outcome.how, result.rounds, health(blue) - health(others))
    tally.ground["refused"] += result.refused
    for entry in match.log:
        match entry.event:
            case events.TurnStarted(who):
                waiting.discard(who)
            case events.Damaged(who=who, amount=amount) if amount and who in waiting:
                tally.ambushed = True
            case events.AttackRolled(target=target, means=means):
                (tally.ranged if is_ranged(means) else tally.melee)[entry.state.creatures[target].at] += 1
            case events.Collided(met=met):
                tally.ground[f"pushed: {met}"] += 1
            case events.ZoneActed(zone=zone):
                tally.ground[zone.id] += 1
            case events.DoorWorked(is_open=is_open):
                tally.ground["door opened" if is_open else "door closed"] += 1
            case events.Triggered():
                tally.ground["prepared fired"] += 1
            case events.Arrived():
                tally.ground["arrived"] += 1
    return tally


def fields(names):
    """A campaign's map is played by its default party, at full health."""
    campaign = load_campaign(MAPS / "campaign" / "tallow-deep.toml")
    journey = Journey.begin(campaign, campaign.party, SEED)
    for name in names or [*sorted(MAPS.glob("*.tmx")), *campaign.maps]:
        places = [it for it, path in enumerate(campaign.maps) if Path(name).stem == path.stem]
        for journey.progress.won in places:
            yield chapters.field_ahead(journey)
        if not places:
            yield load_scenario(tiled.find(name))


def near_start(setup, melee):
    starts = [it.at for it in setup.creatures.values() if it.team == "blue"]
    return sum(count for at, count in melee.items() if any(steps(at, start) <= 2 for start in starts))


def is_solo(scenario):
    blue, red = (Counter(it.sheet.kind for it in scenario.army(team)) for team in ("blue", "red"))
    return blue != red


def rate(count, total):
    low, high = wilson_interval(count, total)
    return f"{count / total:.0%} ({100 * low:.0f}–{100 * high:.0f})"


def draw_blows(scenario, melee, ranged, path):
    """Red for melee and blue for shots, with each square's share of all blows in percent."""
    picture = map_picture(scenario.map, SQUARE_PX, scenario.setup)
    blows = melee + ranged
    for (x, y), count in blows.items():
        patch = pygame.Surface((SQUARE_PX, SQUARE_PX), pygame.SRCALPHA)
        red = round(255 * melee[x, y] / count)
        patch.fill((red, 60, 255 - red, round(210 * (count / max(blows.values())) ** 0.7)))
        if share := round(100 * count / blows.total()):
            patch.blit(text.render(str(share), 16), (3, 0))
        picture.blit(patch, (x * SQUARE_PX, y * SQUARE_PX))
    path.parent.mkdir(parents=True, exist_ok=True)
    pygame.image.save(picture, path)


def report(scenario, tallies, pictures):
    """Print a map's figures, and return those that are summed over the solo maps."""
    count, wins = len(tallies), Counter(it.winner for it in tallies)
    melee, ranged, ground = (
        sum((getattr(it, key) for it in tallies), Counter()) for key in ("melee", "ranged", "ground")
    )
    ambushed, near = sum(it.ambushed for it in tallies), near_start(scenario.setup, melee)
    rounds, leads = [it.rounds for it in tallies], [it.lead for it in tallies]
    shares = ", ".join(f"{team} {rate(wins[team], count)}" for team in sorted(wins))
    print(
        f"{scenario.path.stem}: of {count}, {shares};",
        f"lead {statistics.mean(leads):+.2f} (sd {statistics.pstdev(leads):.2f});",
        f"median {statistics.median(rounds):g} rounds, at most {max(rounds)};",
        f"hurt before a turn {ambushed / count:.0%}; melee near the start {near / max(1, melee.total()):.0%}",
        f"\n  endings {dict(Counter(it.how for it in tallies))};",
        f"a battle: {', '.join(f'{key} {times / count:.1f}' for key, times in sorted(ground.items()))}",
        flush=True,
    )
    if pictures:
        draw_blows(scenario, melee, ranged, pictures / f"{scenario.path.stem}.png")
    return Counter(battles=count, ambushed=ambushed, melee=melee.total(), near=near)


@click.command()
@click.argument("maps", nargs=-1)
@click.option("--battles", default=100)
@click.option("--seed", default=SEED)
@click.option("--blue", default=ai.USUAL)
@click.option("--foe", default=ai.USUAL, help="Who plays every side but blue.")
@click.option("--jobs", default=cores())
@click.option("--pictures", type=click.Path(path_type=Path), help="A folder for pictures of the blows.")
def main(maps, battles, seed, blue, foe, jobs, pictures):
    solo, played = Counter(), []
    for scenario in fields(maps):
        one, numbers = partial(play, scenario.setup, blue, foe, seed), range(1, battles + 1)
        tallies = list(map_in_workers(one, numbers, jobs) if jobs > 1 else map(one, numbers))
        figures = report(scenario, tallies, pictures)
        solo += figures if is_solo(scenario) else Counter()
        played += tallies
    fired = statistics.mean(it.ground["prepared fired"] for it in played)
    stalls = rate(sum(it.how == "stalemate" for it in played), len(played))
    print(f"all {len(played)} battles: {fired:.1f} prepared actions fired in each; stalemates {stalls}")
    if solo:
        print(f"solo maps: hurt before a turn {rate(solo['ambushed'], solo['battles'])};", end=" ")
        print(f"melee near the start {solo['near'] / max(1, solo['melee']):.0%}")


if __name__ == "__main__":
    main()
