"""Thin walls against plain geometry, in which they are segments of line."""

import random
from fractions import Fraction
from itertools import product

import pytest

from game.engine.grid import Grid, parse_edge
from game.engine.rules.movement import Links

SQUARES = list(product(range(5), range(5)))


def random_grid(seed):
    rng = random.Random(seed)
    edges = [(a, b) for a in SQUARES for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in SQUARES]
    return Grid((".....",) * 5, thin_walls=tuple(rng.sample(edges, 8)))


def ends(edge):
    """In half squares, so that the middle of a square is at odd numbers."""
    (x, _), (right, down) = edge
    return (2 * right, 2 * down), (2 * right + 2 * (x == right), 2 * down + 2 * (x != right))


def meetings(grid, a, b):
    """For each wall that the line between two middles meets: where, and the sides on which its ends lie."""
    (x, y), dx, dy = (2 * a[0] + 1, 2 * a[1] + 1), 2 * (b[0] - a[0]), 2 * (b[1] - a[1])
    for p, q in map(ends, grid.thin_walls):
        sides = [dx * (end[1] - y) - dy * (end[0] - x) for end in (p, q)]
        if sides[0] * sides[1] <= 0 and sides[0] != sides[1]:
            along = Fraction(p[0] - x, dx) if p[0] == q[0] else Fraction(p[1] - y, dy)
            if 0 < along < 1:
                yield along, {side > 0 for side in sides if side}


@pytest.mark.parametrize("seed", range(10))
def test_a_line_is_blocked_where_wall_lies_on_both_sides_of_it(seed):
    grid = random_grid(seed)
    for a, b in product(SQUARES, SQUARES):
        sides = {}
        for along, found in meetings(grid, a, b):
            sides.setdefault(along, set()).update(found)
        assert grid.has_line(a, b) == all(len(it) < 2 for it in sides.values()), (a, b)


@pytest.mark.parametrize("seed", range(10))
def test_a_step_is_barred_by_any_wall_that_it_touches(seed):
    links = Links(grid := random_grid(seed), 1, alternating=False)
    for a, b in product(SQUARES, SQUARES):
        if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1:
            assert (b in links[a]) == (not list(meetings(grid, a, b))), (a, b)


def test_an_edge_is_read_either_way_round():
    assert parse_edge(" C2 | b2") == parse_edge("b2|c2") == ((1, 1), (2, 1))


@pytest.mark.parametrize("name", ["b2", "b2|b2", "b2|c3", "b2|d2", "a1|b1|c1"])
def test_only_neighbours_have_an_edge(name):
    with pytest.raises(ValueError, match="is not an edge"):
        parse_edge(name)
