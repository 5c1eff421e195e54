"""What a recipe comes to, short of laying the ground: who, where, what for and how dangerous."""

from dataclasses import dataclass, replace

from game.formats.schema import SchemaError, unknown
from game.generator import difficulty
from game.generator.band import Aim, Band
from game.generator.difficulty import Muster
from game.generator.layout import Layout
from game.generator.library import Library, library
from game.generator.lots import Lots
from game.generator.recipe import MAX_DEPTH, THEMES, Recipe, theme_at

PRIZE = "ore-sack"
WAY_OUT = "way out"
MIDDLE = "middle"
HOLD_ROUNDS = 3
_MAX_TITLE = 60
_NOBODY = Muster((), 0, 0)
_CALLINGS = (("guardian", "berserker", "pikeman"), ("rogue", "ranger", "arbalist"), ("mage", "cleric"))
"""A party has one of each, and any other for a fourth."""
_VERSUS_TITLES = "The Disputed {place}", "No Man’s {place}", "The Twin {place}", "Rivals’ {place}"
_VERSUS_BRIEFING = (
    "The ground is the same on both sides, and so are the armies. Whoever waits gives the middle away, "
    "and whoever gets there first stands in the open. One foe on it is enough to stop the count."
)


@dataclass(frozen=True)
class Encounter:
    recipe: Recipe
    """With its theme, band and layout filled in. A mirrored battle has no band."""
    title: str
    band_name: str
    aim: str
    """The objective, in one line."""
    danger: int
    """From 1 to 5."""
    briefing: str
    heroes: tuple[str, ...]
    objective: Aim = "hold"
    leader: str = ""
    muster: Muster = _NOBODY


def encounter(recipe: Recipe) -> Encounter:
    """Raises `SchemaError` for an unknown theme or depth, and `FileError` for a player's bad file."""
    known = library()
    recipe = _filled_in(recipe, known)
    layout, lots = known.layouts[recipe.layout], lots_for(recipe, "words")
    names = next((names for theme, names in layout.names_in.items() if theme == recipe.theme), layout.names)
    place, heroes = lots.choice(names), _heroes(lots_for(recipe, "heroes"))
    if recipe.versus:
        title = lots.choice(_VERSUS_TITLES).replace("{place}", place)
        aim = f"Hold the {MIDDLE} for {HOLD_ROUNDS} rounds"
        return Encounter(recipe, title, "Rivals", aim, 5, _VERSUS_BRIEFING, heroes)
    band = known.bands[recipe.band]
    leader, objective = lots.choice(band.leaders or ("",)), lots.choice(band.aims)
    muster, threat = _mustered(recipe, band, layout, objective, known)
    aim = {
        "rout": "Defeat them all",
        "slay": f"Slay {leader}",
        "hold": f"Hold the {layout.goal_name} for {HOLD_ROUNDS} rounds",
        "carry": f"Carry the ore sack to the {WAY_OUT}",
    }[objective]

    def worded(text: str, place: str) -> str:
        return " ".join(text.replace("{place}", place).replace("{leader}", leader).split())

    return Encounter(
        recipe,
        worded(lots.choice(band.titles), place)[:_MAX_TITLE],
        band.name,
        aim,
        difficulty.danger(threat, recipe.depth),
        worded(f"{band.briefing} {layout.advice}", place.lower()),
        heroes,
        objective,
        leader,
        muster,
    )


def lots_for(recipe: Recipe, *purpose: int | str) -> Lots:
    """Strength has no part in it, so a harder battle is the same one with more foes."""
    return Lots(recipe.seed, recipe.depth, recipe.theme, recipe.rank, *purpose)


def _filled_in(recipe: Recipe, known: Library) -> Recipe:
    if not 0 <= recipe.depth <= MAX_DEPTH:
        raise SchemaError(f"the depth must be from 1 to {MAX_DEPTH}, not {recipe.depth}")
    usual = theme_at(recipe.depth) if recipe.depth else Lots(recipe.seed, "theme").choice(THEMES)
    theme = recipe.theme or usual
    if theme not in THEMES:
        raise SchemaError(unknown("theme", theme, THEMES))
    recipe = replace(recipe, theme=theme)
    band, layout = "" if recipe.versus else recipe.band, recipe.layout
    named = known.layouts.get(layout)
    if band not in known.bands and not recipe.versus:
        suitable = known.bands_for(theme, recipe.depth, recipe.rank)
        fitting = [id for id in suitable if not named or known.has_room(named, id, versus=False)]
        band = lots_for(recipe, "band").favourite(fitting or suitable)
    if not named or not known.has_room(named, band, recipe.versus):
        layout = lots_for(recipe, "layout").favourite(known.layouts_for(theme, band, recipe.versus))
    return replace(recipe, band=band, layout=layout)


def _heroes(lots: Lots) -> tuple[str, ...]:
    three = [lots.choice(calling) for calling in _CALLINGS]
    return (*three, lots.choice([kind for calling in _CALLINGS for kind in calling if kind not in three]))


def _mustered(recipe: Recipe, band: Band, layout: Layout, aim: Aim, known: Library) -> tuple[Muster, int]:
    """With what it threatens: its points, weighed by how well it uses them here."""
    lots = lots_for(recipe, "muster")
    most = difficulty.SWINGS[recipe.rank]
    swing = 100 - most + lots.below(2 * most + 1)
    wanted = difficulty.BUDGETS[recipe.depth] * difficulty.RANKS[recipe.rank] * recipe.strength * swing
    weight = band.factor * layout.factor * difficulty.AIMS[aim]
    muster = difficulty.muster(band, wanted // weight, known.catalogue, lots)
    return muster, muster.worth * weight // 100**3
