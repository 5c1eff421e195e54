"""The few of many ways that are worth weighing, so that a fast creature takes no longer than a slow one."""

from collections.abc import Mapping

from game.ai.veteran.moves import MoveOption
from game.ai.veteran.square_values import SquareValues
from game.engine.grid import DIRECTIONS, Square

_GLANCES = 5
"""How many it glances at for each that it weighs."""


def sample(squares: SquareValues, ways: Mapping[Square, MoveOption], most: int) -> list[MoveOption]:
    """A spread that is thickest where the prospects are best, and then the neighbours of the best so far."""
    listed = list(ways.values())
    if len(listed) <= most:
        return listed
    fights = squares.survey.me.fights or squares.task
    on_route = [ways[at] for at in squares.errand.route if at in ways][-1:] if fights else []
    listed = listed[:: len(listed) // (_GLANCES * most) + 1] + on_route
    listed.sort(key=lambda way: way.toll - squares.prospects.of(way.at))
    spread = most // 2
    rest = len(listed) - spread
    picked = [listed[index + rest * index**2 // (spread - 1) ** 2] for index in range(spread)]
    found = {way.at: squares.value(way.at) - way.toll for way in picked}
    unexplored = list(found)
    while unexplored and len(found) < most:
        x, y = best = max(unexplored, key=found.__getitem__)
        unexplored.remove(best)
        for dx, dy in DIRECTIONS.values():
            if (at := (x + dx, y + dy)) in ways and at not in found:
                found[at] = squares.value(at) - ways[at].toll
                unexplored.append(at)
    return [ways[at] for at in found]
