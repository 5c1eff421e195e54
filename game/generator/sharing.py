"""A generated battle in a few words, to pass to a friend."""

import re
import secrets
from dataclasses import replace

from game.generator import MAX_DEPTH, THEMES, Recipe, generated_scenario
from game.scenario import Scenario

MOST_DIGITS = 20
_FRESH_SEEDS = 100_000
_CODE = re.compile(
    r"(?:seed ?|#)?(?P<sign>-?)(?P<seed>\d{1,3}(?:(?P<gap>[ ,.'_])\d{3})(?:(?P=gap)\d{3})*|\d+)"
    r"(?P<options>(?:[ ,]+[a-z][a-z0-9 ,]*)?)"
)


def fresh_seed() -> int:
    """Short enough to say aloud."""
    return secrets.randbits(32) % _FRESH_SEEDS


def code_of(recipe: Recipe) -> str:
    """Such as `seed 4821, mine, depth 3`."""
    parts = [
        f"seed {recipe.seed}",
        recipe.theme,
        f"depth {recipe.depth}" * bool(recipe.depth),
        "versus" * recipe.versus,
    ]
    return ", ".join(filter(None, parts))


def read_code(typed: str, present: Recipe) -> Recipe:
    """A bare number keeps the `present` options. A code, or `fivefoot generate`'s options, sets them all.

    Raises ValueError with words for the player.
    """
    words = typed.casefold().replace("--", " ").replace("=", " ").replace(":", " ")
    found = _CODE.fullmatch(" ".join(words.split()).strip('"“”()').removesuffix("."))
    if not found:
        raise ValueError("A seed is a whole number, such as 4821.")
    digits = re.sub(r"\D", "", found["seed"])
    if len(digits) > MOST_DIGITS:
        raise ValueError(f"A seed has at most {MOST_DIGITS} digits.")
    recipe = Recipe(int(found["sign"] + digits))
    if not found["options"] and "seed" not in words:
        return replace(present, seed=recipe.seed)
    for option in re.findall(r"depth ?\d+|[^ ,]+", found["options"]):
        if option in THEMES and not recipe.theme:
            recipe = replace(recipe, theme=option)
        elif (depth := option.removeprefix("depth").strip()) != option and not recipe.depth:
            if depth not in map(str, range(1, MAX_DEPTH + 1)):
                raise ValueError(f"The depth is from 1 to {MAX_DEPTH}.")
            recipe = replace(recipe, depth=int(depth))
        elif option == "versus":
            recipe = replace(recipe, versus=True)
        elif option != "theme":
            raise ValueError(
                f"After the seed may come one theme, one depth and “versus”, but not “{option[:20]}”."
            )
    return recipe


def shared_scenario(recipe: Recipe) -> Scenario:
    """Its title carries its code, which so reaches the battle, its saves and its end screen."""
    scenario = generated_scenario(recipe)
    return replace(scenario, title=f"{scenario.title} · {code_of(recipe)}")
