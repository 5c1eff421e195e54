from argparse import ArgumentParser
from collections import Counter
from functools import partial
from random import Random

from game import ai
from game.simulation.workers import map_in_workers
from tests.benchmarks import follies
from tests.benchmarks.follies.examining import examine
from tests.benchmarks.follies.kinds import KINDS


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
