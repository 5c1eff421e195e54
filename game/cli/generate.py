"""`fivefoot generate`."""

from pathlib import Path

import click

from game.cli.options import quoted, require_tmx
from game.formats.files import FileError
from game.generator import MAX_DEPTH, THEMES, Recipe, encounter, write_map
from game.scenario import load_scenario


@click.command("generate")
@click.argument("out", metavar="OUT.tmx", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--seed", type=int, default=1, metavar="N", help="Which battle. The default is 1.")
@click.option("--theme", type=click.Choice(THEMES, case_sensitive=False), help="By default, the depth's.")
@click.option(
    "--depth", type=click.IntRange(1, MAX_DEPTH), metavar="N", help="As hard as that battle of a run."
)
@click.option("--versus", is_flag=True, help="A mirrored map with equal armies, for two players.")
def generate(out: Path, seed: int, theme: str | None, depth: int | None, versus: bool) -> None:
    """Write a generated battle as a Tiled map. The same options give the same map."""
    require_tmx(out)
    recipe = Recipe(seed, theme or "", depth or 0, versus)
    for path in write_map(recipe, out):
        click.echo(
            f"Warning: {path}: differs from the game's and was kept; delete it for a new copy", err=True
        )
    try:
        load_scenario(out)
    except FileError as error:
        click.echo(f"Warning: it is written, but will not play in that folder. {error}", err=True)
    met = encounter(recipe)
    foes = "" if versus else f"{met.band_name}, danger {met.danger} of 5. "
    click.echo(f"{met.title}: {foes}{met.aim}.")
    click.echo(f"Play it with: fivefoot play {quoted(out)}")
