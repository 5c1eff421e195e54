"""The end screen's chart of each team's hit points."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from game.engine.creature import Team
from game.ui.art import text, theme


@lru_cache(maxsize=1)
def hp_chart(
    lines: tuple[tuple[Team, tuple[int, ...]], ...], rounds: tuple[int, ...], size: tuple[int, int]
) -> Surface:
    """A line for each team, named at its end so that colour is not needed, and a rule at each round."""
    px = size[1] / 6
    large = Surface((size[0] * 2, size[1] * 2), pygame.SRCALPHA)
    plot = large.get_rect().inflate(-19 * px, -3 * px).move_to(x=5 * px)
    most, step = max(1, *(max(hp) for _, hp in lines)), plot.w / max(1, len(rounds) - 1)
    # A rule on an odd pixel would fade as the picture is halved.
    for index in (i for i in range(len(rounds)) if not i or rounds[i] != rounds[i - 1]):
        large.fill(theme.LINE, ((plot.x + index * step) // 2 * 2, 0, 2, large.height))
    for value, level in ((most, plot.top), (0, plot.bottom)):
        large.fill(theme.LINE, (plot.x, level // 2 * 2, plot.w, 2))
        figure = text.render(str(value), 1.7 * px, theme.SECONDARY)
        large.blit(figure, figure.get_rect(midright=(plot.x - px, level)))
    labels: list[Rect] = []
    traces = {
        team: [(plot.x + i * step, plot.bottom - plot.h * value / most) for i, value in enumerate(hp)]
        for team, hp in lines
    }
    for team, points in traces.items():
        pygame.draw.lines(large, theme.team_colour(team), False, points[:1] + points, round(px / 2.6))
    for team, hp in lines:
        label = text.outlined(team.title(), 2 * px, theme.team_colour(team))
        x, y = traces[team][hp.index(0) if hp[-1] == 0 else -1]
        place = label.get_rect(midleft=(x + px, y - 1.5 * px if hp[-1] == 0 else y))
        while place.collidelist(labels) >= 0:
            place.x += round(px)
        labels.append(place)
        large.blit(label, place)
    return pygame.transform.smoothscale(large, size)
