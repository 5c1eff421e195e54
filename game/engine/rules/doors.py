"""Opening and closing doors."""

from game.engine.checks import Refusal
from game.engine.commands import Close, Open
from game.engine.creature import Creature
from game.engine.grid import Door, Grid, Square, body, door_name, gap
from game.engine.state import State


def working(door: Door) -> Open | Close:
    """The command that would change it."""
    return (Close if door.is_open else Open)(door.at, door.beyond)


def within_reach(door: Door, at: Square, span: int) -> bool:
    """A door that fills a square is worked at 1 step, and one on an edge from a square beside it."""
    return any(max(gap(at, span, square, 1)) <= (0 if door.edge else 1) for square in door.squares)


def in_the_way(grid: Grid, at: Square, span: int, to: Square) -> list[Door]:
    """The closed doors that bar a step."""
    (x, y), (to_x, to_y) = at, to
    swept = [square for place in (to, (x, to_y), (to_x, y)) for square in body(place, span)]
    found = [grid.door_at(square) for square in swept if square in grid.closed_doors]
    found += [grid.door_at(*edge) for edge in grid.edges_met(at, span, to)]
    return [door for door in dict.fromkeys(found) if door]


def check_door(state: State, creature: Creature, command: Open | Close) -> None:
    check_change(state, command.door, command.beyond, is_open=isinstance(command, Open), by=creature)


def check_change(
    state: State, at: Square, beyond: Square | None, *, is_open: bool, by: Creature | None = None
) -> None:
    """A game master works a door from anywhere, and so it is `by` nobody."""
    door, name = state.grid.door_at(at, beyond), door_name(at, beyond)
    if door is None:
        raise Refusal("door", f"There is no {name}.")
    if door.is_open == is_open:
        raise Refusal("door", f"The {name} is already {'open' if door.is_open else 'closed'}.")
    if by and not within_reach(door, by.at, by.span):
        how = "is worked from one of those squares" if door.edge else "is not adjacent"
        raise Refusal("door", f"The {name} {how}.")
    for other in state.creatures.values() if door.is_open else ():
        if set(door.squares) <= set(other.squares) and not (other.absent or other.conceded):
            raise Refusal("door", f"{other.name} is in the doorway.")
