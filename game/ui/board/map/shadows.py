"""Where a light does not reach, for the walls, thin walls and closed doors round it."""

from collections.abc import Iterator
from math import floor

import pygame
from pygame import Rect, Surface, Vector2

from game.engine.grid import DIRECTIONS, Grid, Square, Terrain

_SIDES = [DIRECTIONS[side] for side in "sewn"]


def reach_of_light(grid: Grid, light: Vector2, squares: Rect, detail: int) -> Surface:
    """White where it falls on these squares, with `detail` pixels to each."""
    x, y = own = floor(light.x), floor(light.y)
    open_sides = [Vector2(side) for side in _SIDES if grid[x + side[0], y + side[1]] != Terrain.WALL]
    # A light on a wall shines from the wall's open side, but one on a pillar shines all round.
    on_wall = grid[own] == Terrain.WALL and 0 < len(open_sides) < 3
    eye = open_sides[0] * 0.8 + Vector2(own) + Vector2(0.5) if on_wall else light
    screens = list(_screens(grid, eye, squares))
    mask = Surface((squares.width * detail, squares.height * detail), depth=32)
    mask.fill("white")
    eye, far = (eye - squares.topleft) * detail, 2 * mask.width
    for ends in screens:
        a, b = ((end - squares.topleft) * detail for end in ends)
        ray_a, ray_b = (a - eye).normalize(), (b - eye).normalize()
        rays = ray_b, (ray_a + ray_b).normalize(), ray_a
        pygame.draw.polygon(mask, "black", [a, b, *(eye + ray * far for ray in rays)])
    # Shrinking and enlarging softens the edges, several times faster than a blur does.
    return pygame.transform.smoothscale(pygame.transform.smoothscale_by(mask, 0.5), mask.size)


def _is_solid(grid: Grid, square: Square) -> bool:
    return square in grid.walls or square not in grid


def _screens(grid: Grid, eye: Vector2, squares: Rect) -> Iterator[tuple[Vector2, Vector2]]:
    """The lines that light stops at. That is the far side of a wall, so that its own face is lit."""
    edges = grid.barred_edges
    everywhere = [
        (x, y) for x in range(squares.left, squares.right) for y in range(squares.top, squares.bottom)
    ]
    solid = {square for square in everywhere if _is_solid(grid, square)} - {(floor(eye.x), floor(eye.y))}
    for here in everywhere if edges else solid:
        x, y = here
        for dx, dy in _SIDES:
            there = x + dx, y + dy
            if (here, there) in edges or (here in solid and not _is_solid(grid, there)):
                middle = Vector2(x + 0.5 + dx / 2, y + 0.5 + dy / 2)
                if (middle - eye).dot((dx, dy)) > 0.01:
                    yield middle - (dy / 2, dx / 2), middle + Vector2(dy / 2, dx / 2)
