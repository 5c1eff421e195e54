import re
from pathlib import Path

import click

from game.ai.veteran import weights
from tests.benchmarks.fit import exploring, nudging


def rewritten(source, values):
    """The text of weights.py, with these weights or signs."""
    for name, value in values.items():
        line = rf'(?m)^({re.escape(name)} = |    "{re.escape(name)}": )[-.\d]+'
        source, count = re.subn(line, rf"\g<1>{round(float(f'{value:.2g}'), 3) + 0.0}", source)
        assert count == 1, name
    return source


@click.command()
@click.argument("what", type=click.Choice(["weights", "signs"]))
@click.option("--battles", default=2560)
@click.option("--seed", default=1)
@click.option("--write", is_flag=True, help="Put the result in weights.py.")
def main(what, battles, seed, write):
    for values in (nudging if what == "weights" else exploring).fitted(battles, seed):
        print(", ".join(f"{name} {value:.2g}" for name, value in values.items()), flush=True)
    if write:
        path = Path(weights.__file__)
        path.write_text(rewritten(path.read_text("utf-8"), values), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
