"""A creature's head in a chamfered frame."""

from dataclasses import KW_ONLY, dataclass
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from game.engine.creature import Creature
from game.ui.art import figures, theme
from game.ui.art.figures import Doll
from game.ui.art.theme import Colour
from game.ui.widgets import Widget, plates
from game.ui.widgets.scene import Scene

_CUT = 6


@dataclass(eq=False)
class Portrait(Widget):
    """One who cannot act is grey, and a latecomer dim. An `edge` colour gives it a heavier frame."""

    creature: Creature
    _: KW_ONLY
    dim: bool = False
    edge: Colour | None = None
    width: float | None = 56
    height: float | None = 56

    def paint(self, scene: Scene, rect: FRect) -> None:
        creature, place = self.creature, scene.pixels(rect)
        if not place.colliderect(scene.clip):
            return
        # A size that held to the pixel as the portrait slid would flicker between two cached pictures.
        size = max(2, round(rect.w * scene.scale)), max(2, round(rect.h * scene.scale))
        place.size = size
        doll, late = figures.doll_of(creature), creature.absent
        scene.blit(_framed(doll, size, scene.scale, self.dim or late, not (creature.can_act or late)), place)
        quiet = theme.mix(theme.PANEL_TOP, theme.team_colour(creature.team), 0.3 if self.dim else 0.6)
        frame = plates.Plate(None, None, self.edge or quiet, _CUT, 2.4 if self.edge else 1)
        scene.blit(plates.picture(frame, size, scene.scale), place)


@lru_cache(maxsize=192)
def _framed(doll: Doll, size: tuple[int, int], scale: float, dim: bool, grey: bool) -> Surface:
    image = figures.portrait(doll, size)
    image = pygame.transform.grayscale(image) if grey else image.copy()
    shade = (125, 125, 145) if dim or grey else theme.WHITE
    mask = plates.picture(plates.flat(shade, _CUT), size, scale)
    image.blit(mask, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return image
