"""The ways to start an encounter afresh."""

from collections.abc import Callable

from game.generator import Recipe, generated_scenario
from game.generator.sharing import fresh_seed
from game.lab.opening import Opened, new_encounter, open_map
from game.tiled.autotile import TILESETS
from game.ui.widgets import Dropdown, Option, Widget


def new_menu(
    start: Callable[[Callable[[], Opened]], object], browse: Callable[[], object], tileset: str
) -> Widget:
    def generated(theme: str) -> Opened:
        return open_map(generated_scenario(Recipe(fresh_seed(), theme)).path)

    def chosen(what: str) -> None:
        if what == "file":
            browse()
        elif what in TILESETS:
            start(lambda: generated(what))
        else:
            start(lambda: new_encounter(rock=what == "rock", tileset=tileset))

    options = [
        Option("rock", "Solid rock", tip="To dig rooms out of."),
        Option("open", "Open ground"),
        Option("file", "Picture or map file…", tip="A battle map of your own, or a Universal VTT file."),
        *(Option(it, f"Generated {it}", tip="With its foes and its objective.") for it in TILESETS),
    ]
    tip = "Or load a map, or drop a map or a picture on the window."
    return Dropdown(options, "", chosen, placeholder="New", key="New", tip=tip, width=170)
