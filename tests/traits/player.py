"""Positions whose creatures have the traits in `folder/traits.toml`."""

import shutil
import tempfile
from dataclasses import replace
from functools import cache
from pathlib import Path

from game.content import load_catalogue
from game.drills import load_drill
from game.engine.battle import Battle
from game.engine.traits import Effect
from tests.engine.positions import random_setup

FOLDER = Path(__file__).with_name("folder")


@cache
def catalogue():
    return load_catalogue(FOLDER)


def scene(picture, top="", content="", **creatures):
    """Capitals are blue, and A goes first. Each keyword is the inside of a creature's table in a drill."""
    tables = [f"creatures.{id} = {{ {keys} }}" for id, keys in creatures.items()]
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(FOLDER / "traits.toml", folder)
        (Path(folder) / "more.toml").write_text(content, "utf-8")
        path = Path(folder) / "position.toml"
        path.write_text("\n".join([f'map = """{picture}"""', top, *tables]), "utf-8")
        return Battle(load_drill(path).setup).state


def give_random_traits(rng, creature, givers):
    traits, conditions = list(catalogue().permanent_traits.values()), list(catalogue().conditions.values())
    creature.sheet = replace(creature.sheet, traits=tuple(rng.sample(traits, rng.randint(0, 4))))
    if rng.random() < 0.35:
        creature.effects += (Effect(rng.choice(conditions), "", rng.choice(givers), rng.randint(2, 4)),)
    creature.opportunities = creature.most_opportunities


def random_trait_setup(rng):
    state = random_setup(rng)
    for creature in state.creatures.values():
        give_random_traits(rng, creature, list(state.creatures))
        if caster := creature.sheet.caster:
            spells = (*caster.spells, catalogue().spell("daze"), catalogue().spell("hush"))
            creature.sheet = replace(creature.sheet, caster=replace(caster, spells=spells))
    return state
