"""A generated battle as a Tiled map."""

import hashlib
from pathlib import Path

from game.formats.files import data_folder, read_bytes, write_atomically
from game.generator.battlefield import battlefield
from game.generator.encounters import Encounter, encounter, lots_for
from game.generator.furnishing import ambient, furnishing
from game.generator.library import library
from game.generator.recipe import Recipe
from game.scenario import Scenario, load_scenario
from game.tiled import portable, writer
from game.tiled.autotile import lay_tiles


def write_map(recipe: Recipe, path: Path) -> list[Path]:
    """With its tileset beside it. Returns those of the tileset's files that were there, and differ."""
    met = encounter(recipe)
    return portable.write(path, map_bytes(met), met.recipe.theme)


def generated_scenario(recipe: Recipe) -> Scenario:
    """Its map is kept for saves and replays, under a name that no other map can take."""
    content = map_bytes(encounter(recipe))
    path = data_folder() / "generated" / f"{hashlib.blake2s(content, digest_size=8).hexdigest()}.tmx"
    if not path.is_file() or read_bytes(path) != content:
        write_atomically(path, content)
    return load_scenario(path)


def map_bytes(met: Encounter) -> bytes:
    known, recipe = library(), met.recipe
    field, lots = battlefield(met, known), lots_for(recipe, "looks")
    grid, home = field.ground.grid, "camp" if recipe.versus else known.bands[recipe.band].home
    tiles = lay_tiles(grid, recipe.theme, furnishing(field, recipe.theme, home, lots))
    properties = {
        "title": met.title,
        "summary": met.aim if recipe.versus else f"{met.band_name}. {met.aim}",
        "briefing" if recipe.versus else "briefing.blue": met.briefing,
        "objective": field.objective,
        "ambient": ambient(recipe.theme, lots),
    }
    given = {key: value for key, value in properties.items() if value}
    size, tileset = (grid.width, grid.height), portable.source(recipe.theme)
    return writer.serialise(writer.document(size, tileset, tiles, field.markers, given))
