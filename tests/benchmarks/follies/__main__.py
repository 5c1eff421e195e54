from argparse import ArgumentParser
from collections import Counter
from functools import cache, partial
from random import Random

from game import ai
from game.campaign.battles import field_ahead
from game.campaign.file import load_campaign
from game.campaign.progress import Journey
from game.formats.files import MAPS
from game.scenario import load_scenario
from game.simulation.runner import fight
from game.simulation.workers import map_in_workers
from tests.benchmarks import fields, follies
from tests.benchmarks.follies.kinds import KINDS
from tests.benchmarks.follies.showing import shown
from tests.benchmarks.follies.turns import turns_of


@cache
def shipped():
    """Each skirmish and campaign map with its own armies, by name."""
    found = {path.stem: load_scenario(path).setup for path in sorted(MAPS.glob("*.tmx"))}
    campaign = load_campaign(MAPS / "campaign" / "tallow-deep.toml")
    journey = Journey.begin(campaign, campaign.party, 0)
    for chapter, path in enumerate(campaign.maps):
        journey.progress.won = chapter
        found[path.stem] = field_ahead(journey).setup
    return found


def setup_for(seed, number):
    """Drawn fields and shipped maps take turns, and 34 battles go through them all."""
    if number % 2:
        kind = fields.KINDS[number // 2 % len(fields.KINDS)]
        return kind, fields.field(kind, f"{seed} {number}")
    return list(shipped().items())[number // 2 % len(shipped())]


def examine(level, seed, number):
    """What one battle came to, and its silly turns as text."""
    name, setup = setup_for(seed, number)
    match, result = fight(setup, dict.fromkeys(setup.teams, level), seed, number)
    turns = turns_of(match)
    totals = Counter(turns=len(turns), aids=result.commands["aid"], refused=result.refused)
    totals["stalemates"] = result.outcome.how == "stalemate"
    found = [
        (kind, f"battle {number} ({name}), round {turn.start.round}, {turn.me.name}: {what}\n{shown(turn)}")
        for turn in turns
        for kind, look in KINDS.items()
        if (what := look(turn))
    ]
    return totals, found


def main():
    parser = ArgumentParser("python -m tests.benchmarks.follies", description=follies.__doc__.split("\n")[0])
    parser.add_argument("--battles", type=int, default=34)
    parser.add_argument("--level", choices=ai.LEVELS, default=ai.USUAL)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--show", choices=[*KINDS, "all"], action="append", default=[], metavar="KIND")
    parser.add_argument("--examples", type=int, default=5, help="how many of each kind to show")
    options = parser.parse_args()
    work, numbers = partial(examine, options.level, options.seed), range(options.battles)
    results = map_in_workers(work, numbers, options.jobs) if options.jobs > 1 else map(work, numbers)
    totals, examples = Counter(), {kind: [] for kind in KINDS}
    for counts, found in results:
        totals.update(counts)
        for kind, text in found:
            examples[kind].append(text)
    for kind, texts in examples.items():
        if kind in options.show or "all" in options.show:
            for text in Random(0).sample(texts, min(len(texts), options.examples)):
                print(f"{kind}: {text}\n")
    print(f"{options.battles} battles:", ", ".join(f"{count:d} {name}" for name, count in totals.items()))
    print(f"{'kind':16} count  in 1,000 turns")
    for kind, texts in examples.items():
        print(f"{kind:16} {len(texts):5}  {1000 * len(texts) / max(1, totals['turns']):6.1f}")


if __name__ == "__main__":
    main()
