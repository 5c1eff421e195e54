"""The bots' strength, soundness and speed, and the hover previews.

Run: python -m tests.benchmarks.bots [strength] [soundness] [thinking] [extremes] [turns] [previews] [area]
"""

import json
import statistics
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from itertools import product
from random import Random
from time import process_time

from game import ai
from game.content import shipped_catalogue
from game.engine.battle import Battle
from game.engine.checks import Refusal
from game.engine.commands import Attack
from game.engine.grid import Grid
from game.engine.queries.previews import best_attack, preview
from game.engine.queries.routes import Router
from game.engine.state import State, Switches
from game.formats.files import MAPS
from game.scenario import load_scenario
from game.simulation.runner import cores, fight, simulate
from game.simulation.simulation_stats import simulation_stats_of, wilson_interval

SEED = 7001
"""The veteran's weights were tuned on other seeds."""
SIX = ["guardian", "pikeman", "arbalist", "mage", "cleric", "rogue"]


def rate(wins, battles):
    low, high = wilson_interval(wins, battles)
    return f"{wins} of {battles}, {wins / battles:.1%} ({low:.1%} to {high:.1%})"


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def veteran_wins(setup, each, seed):
    """Over `each` battles on either side."""
    return sum(
        result.outcome.winner == veteran
        for veteran, recruit in (("blue", "red"), ("red", "blue"))
        for result in simulate(setup, {veteran: "veteran", recruit: "recruit"}, each, seed, cores())
    )


def strength():
    print("veteran against recruit, arena:", rate(veteran_wins(load_scenario("arena").setup, 200, SEED), 400))


def soundness(battles=192):
    choices = ("equal", "alternating"), ("any-part", "opposite"), (False, True), (True, False)
    switches = [Switches(*values) for values in product(*choices)]
    setups = [load_scenario(path).setup for path in sorted(MAPS.glob("*.tmx"))]
    cases, played, refused, stalls = list(product(setups, switches)), 0, 0, 0
    for number, (setup, rules) in enumerate(cases):
        random, share = Random(number), len(range(number, battles, len(cases)))
        levels = {team: random.choice(["recruit", "recruit", "veteran", "master"]) for team in setup.teams}
        for result in simulate(replace(setup, switches=rules), levels, share, SEED + number, cores()):
            played, refused = played + 1, refused + result.refused
            stalls += result.outcome.how == "stalemate"
    print(
        f"{played} battles on {len(setups)} maps, every set of switches: {refused} refused, {stalls} stalls"
    )


def cave(width, height, apart):
    """Six a side, `apart` squares from each other amid ground that is the same at any size."""
    left, top = width // 2, height // 2
    catalogue, creatures = shipped_catalogue(), {}
    for team, x in ("blue", left - apart // 2), ("red", left + apart // 2):
        for row, kind in enumerate(SIX):
            creatures[team + kind] = catalogue.creature(team + kind, kind, team, (x, top - 3 + row))
    filled = {creature.at for creature in creatures.values()}

    def sign(x, y):
        return "." if (x, y) in filled else Random(f"{x - left} {y - top}").choices(".#:+", (86, 8, 3, 3))[0]

    return State(Grid(tuple("".join(sign(x, y) for x in range(width)) for y in range(height))), creatures)


def thinking():
    setup = load_scenario("arena").with_armies({"blue": SIX, "red": SIX}).setup
    for level in "veteran", "master":
        levels = dict.fromkeys(setup.teams, level)
        figures = simulation_stats_of(setup, levels, SEED, list(simulate(setup, levels, 20, SEED)), 0)[
            "think_ms"
        ]
        print(
            f"the {level}'s whole turn, 6 a side:",
            ", ".join(f"{key} {ms:.0f} ms" for key, ms in figures.items()),
        )
        match, slices = fight(setup, levels, SEED + 1)[0], []
        for sent in match.inputs:
            start = process_time()
            for _ in ai.think(level, match.state_before(sent.at)):
                slices.append(1000 * (process_time() - start))
                start = process_time()
        print(f"one slice of its thought: p95 {p95(slices):.1f} ms, max {max(slices):.1f} ms")


def extremes():
    """Each battle is on new ground, so that little is remembered."""

    def fast(sheet):
        return replace(sheet, speed=40)

    def breathing(sheet):
        breath = shipped_catalogue().trait("breath")
        return replace(sheet, traits=(*sheet.traits, replace(breath, power=replace(breath.power, range=40))))

    for level, change in product(("veteran", "master"), (fast, breathing)):
        times = []
        for number in range(3):
            setup = cave(100, 100 - number, 30)
            for it in setup.creatures.values():
                it.sheet = change(it.sheet)
            times += fight(setup, dict.fromkeys(setup.teams, level), SEED)[1].think_ms
        name = "Speed 40" if change is fast else "a cone of 40"
        print(f"a {level}'s turn with {name}: p95 {p95(times):.0f} ms, max {max(times):.0f} ms")


def turns():
    for name in ("arena", "bridge"):
        options = f"simulate {name} --blue recruit --red recruit --jobs 1 --battles 60 --seed {SEED} --json"
        command = [sys.executable, "-m", "game", *options.split()]
        runs = [json.loads(subprocess.check_output(command)) for _ in range(5)]
        least, _, median, _, most = sorted(run["turns"] / run["seconds"] for run in runs)
        print(f"recruit against recruit, {name}: {median:,.0f} turns a second ({least:,.0f} to {most:,.0f})")


def previews():
    catalogue, random = shipped_catalogue(), Random(SEED)
    grid = Grid(("." * 40,) * 21)
    places = random.sample([(x, y) for x in range(4, 24, 2) for y in range(6, 15, 2)], 12)
    foes = [
        catalogue.creature(f"o{n}", ("orc", "gnoll")[n % 3 == 0], "red", at) for n, at in enumerate(places)
    ]
    for kind in ("rogue", "ranger"):
        creatures = {c.id: c for c in [catalogue.creature("me", kind, "blue", (1, 10)), *foes]}
        state = Battle(State(grid, creatures, order=tuple(creatures))).state

        def once(plan, state):
            """As a turn's first hover, with no route remembered."""
            start = process_time()
            with suppress(Refusal):
                plan(Router(state, state.active))
            return 1000 * (process_time() - start)

        def hover(plan, state=state):
            return statistics.median(once(plan, state) for _ in range(5))

        if kind == "rogue":
            times = [hover(lambda r, y=y: preview(r.state, [r.go([(25, y)])])) for y in range(21)]
            print(
                f"hover, a 24-square run among 12 enemies: median {statistics.median(times):.1f} ms,", end=" "
            )
            print(f"max {max(times):.1f} ms")
        times = [hover(lambda r, foe=foe: best_attack(r, Attack(foe.id))) for foe in foes]
        print(f"hover, a {kind}'s attack: median {statistics.median(times):.1f} ms, max {max(times):.1f} ms")


def area():
    for level, battles in ("recruit", 100), ("veteran", 6):
        means = []
        for setup in cave(20, 15, 14), cave(63, 48, 14), cave(63, 48, 44):
            results = simulate(setup, dict.fromkeys(setup.teams, level), battles, SEED)
            means.append(statistics.mean(ms for result in results for ms in result.think_ms))
        small, same, spread = means
        print(
            f"a {level}'s turn on 20×15: {small:.2f} ms. On ten times the area: ×{same / small:.2f},", end=" "
        )
        print(f"or ×{spread / small:.2f} starting three times as far apart")


BENCHMARKS = {it.__name__: it for it in (turns, previews, thinking, extremes, area, strength, soundness)}

if __name__ == "__main__":
    for name in sys.argv[1:] or BENCHMARKS:
        BENCHMARKS[name]()
