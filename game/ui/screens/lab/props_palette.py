"""The tileset, the light, and the props that can be set about."""

from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any

import pygame
from pygame import Surface

from game.formats.files import MAPS
from game.lab import marking
from game.tiled import autotile
from game.tiled.writer import TILE
from game.ui.art import theme
from game.ui.controls.creature_forms import field
from game.ui.screens.lab.brushes import Brush
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.forms import brush_button
from game.ui.screens.lab.ground_palette import erase_button, stroke_switch
from game.ui.widgets import (
    Clickable,
    Column,
    Dropdown,
    GridLayout,
    Option,
    PictureBox,
    Scroll,
    Widget,
    caption,
    choices,
)

_LIGHTS = {"": "As it is", "#f0ece0": "Daylight", "#b8b0c4": "Dusk", "#8484ac": "Gloom", "#585880": "Dark"}


def props_panel(lab: LabController) -> Widget:
    look = lab.session.design.look

    def change(**changes: Any) -> None:
        lab.redesign(look=replace(look, **changes))

    tilesets = [Option(it, it.title()) for it in autotile.TILESETS]
    lights = [Option(colour, name) for colour, name in _LIGHTS.items()]
    road = Brush("Road", partial(marking.pave, lab.session))
    paves = not lab.original or lab.original.is_ours
    rows = [
        caption("Tileset", colour=theme.GOLD),
        choices(tilesets, look.tileset, lambda it: change(tileset=it)),
        field(
            "Light",
            Dropdown(lights, look.ambient, lambda it: change(ambient=it), px=14, width=150, key="light"),
        ),
        stroke_switch(lab),
    ]
    groups: dict[str, list[Widget]] = {}
    for prop in autotile.PROPS:
        kind = (
            "Lights" if prop in autotile.LIGHTS else "Obstacles" if autotile.is_obstacle(prop) else "For show"
        )
        groups.setdefault(kind, []).append(_tile(lab, prop))
    for kind, tiles in groups.items():
        rows += [caption(kind, colour=theme.GOLD), GridLayout(tiles, columns=5, gap=4)]
    last = [brush_button(lab, road, "A path, a track or a carpet. No rule reads it.")] if paves else []
    rows.append(GridLayout([*last, erase_button(lab)], columns=2, gap=5))
    return Scroll(Column(rows), key="props")


def _tile(lab: LabController, prop: str) -> Widget:
    name = prop.replace("-", ", ").capitalize()
    brush = Brush(name, partial(marking.furnish, lab.session, prop=prop))
    rule = " It cannot be entered, and gives cover." if autotile.is_obstacle(prop) else ""
    picture = PictureBox(partial(_picture, lab.session.design.look.tileset, prop), width=44, height=44)
    take = partial(setattr, lab, "brush", brush)
    return Clickable(
        picture, take, selected=lab.holds(name), padding=3, tip=f"{name}.{rule}", key=f"prop {prop}"
    )


@lru_cache(maxsize=128)
def _picture(tileset: str, prop: str, size: tuple[int, int]) -> Surface:
    sheet = _sheet(tileset)
    row, column = divmod(autotile.tile_of(prop), sheet.width // TILE)
    return pygame.transform.smoothscale(
        sheet.subsurface(column * TILE, row * TILE, TILE, TILE), (min(size),) * 2
    )


@cache
def _sheet(tileset: str) -> Surface:
    image = pygame.image.load(MAPS / "tilesets" / f"{tileset}.png")
    # Scaling needs full colour.
    sheet = Surface(image.size, pygame.SRCALPHA)
    sheet.blit(image)
    return sheet
