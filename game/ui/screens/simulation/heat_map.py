"""The map, with each square glowing by the damage that is taken on it."""

from functools import partial

import pygame
from pygame import Rect, Surface

from game.scenario import Scenario
from game.simulation.simulation_stats import Figures
from game.ui.art import text, theme
from game.ui.art.theme import Colour
from game.ui.board.map_picture import map_picture
from game.ui.widgets import Label, PictureBox, Row, Segments, Widget

_RAMP = [theme.rgb(code) for code in ("#8a35c9", "#d8364a", "#ff8f2b", "#fff0a0")]
_LEAST_NUMBERED, _LARGEST_SQUARE = 20, 96


def _colour(heat: float) -> Colour:
    """`heat` is from 0 to 1."""
    place = heat * (len(_RAMP) - 1)
    index = min(int(place), len(_RAMP) - 2)
    return theme.mix(_RAMP[index], _RAMP[index + 1], place - index)


class HeatMap:
    def __init__(self, scenario: Scenario) -> None:
        self._scenario = scenario
        self._square_px, self._plain = 0, Surface((0, 0))
        self._damage: dict[str, float] | None = None
        self._heated = self._plain

    def widget(self, figures: Figures) -> Widget:
        return PictureBox(partial(self._picture, figures["damage_by_square"]), key="heat map", grow=1)

    def legend(self, figures: Figures) -> Widget | None:
        if not (most := max(figures["damage_by_square"].values(), default=0)):
            return None
        ramp = Segments([_colour(step / 7) for step in range(8)], 1, width=96)
        tip = "The damage taken on each square, by every team. The figures stand where they start."
        return Row([ramp, Label(f"up to {most:.1f} damage a battle", 14, theme.SECONDARY)], tip=tip)

    def _picture(self, damage: dict[str, float], size: tuple[int, int]) -> Surface:
        scenario, grid = self._scenario, self._scenario.setup.grid
        px = max(1, min(size[0] // grid.width, size[1] // grid.height, _LARGEST_SQUARE))
        if px != self._square_px:
            self._square_px, self._damage = px, None
            self._plain = map_picture(scenario.map, px, scenario.setup)
            # Muted, or torches and water would outshine the heat.
            grey = pygame.transform.grayscale(self._plain)
            grey.set_alpha(120)
            self._plain.blit(grey)
            self._plain.fill((205, 205, 220), special_flags=pygame.BLEND_RGB_MULT)
        if damage is not self._damage:
            self._damage, self._heated = damage, self._plain.copy()
            self._glow(damage, px)
        return self._heated

    def _glow(self, damage: dict[str, float], px: int) -> None:
        most, patch = max(damage.values(), default=0), Surface((px, px), pygame.SRCALPHA)
        box = Rect(0, 0, px, px).inflate(-2 * (px // 14), -2 * (px // 14))
        for square, amount in damage.items():
            x, y = map(int, square.split(","))
            heat = amount / most if most else 0
            # The root keeps a rare blow visible beside the thick of the fight.
            pygame.draw.rect(patch, (*_colour(heat), round(60 + 175 * heat**0.5)), box, border_radius=px // 8)
            self._heated.blit(patch, (x * px, y * px))
            if px >= _LEAST_NUMBERED and heat >= 0.2:
                words = f"{amount:.0f}" if most >= 10 else f"{amount:.1f}"
                number = text.render(words, px * 0.5, theme.INK if heat > 0.5 else theme.WHITE, "bold")
                self._heated.blit(number, number.get_rect(center=box.move(x * px, y * px).center))
