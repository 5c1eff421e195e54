"""Distance, lines, sight and who has room to stand where."""

from collections.abc import Iterable
from functools import lru_cache

from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.grid import Grid, Square, body, gap, reading_order
from game.engine.state import State

TOUCH = range(2)
"""The steps at which one body can touch another."""


def steps_between(a: Creature, b: Creature) -> int:
    if a.sheet.span > 1 or b.sheet.span > 1:
        return max(gap(a.at, a.span, b.at, b.span))
    # The rules ask this more than anything else, so the usual case is spelt out.
    across, down = abs(a.at[0] - b.at[0]), abs(a.at[1] - b.at[1])
    return across if across > down else down


def steps_to(creature: Creature, square: Square) -> int:
    return max(gap(creature.at, creature.span, square, 1))


def measure(state: State, differences: Square) -> int:
    """The distance that column and row differences come to."""
    across, down = differences
    more, less = (across, down) if across > down else (down, across)
    return more + less // 2 if state.switches.diagonals == "alternating" else more


def distance(state: State, a: Creature, b: Creature) -> int:
    return measure(state, gap(a.at, a.span, b.at, b.span))


def line_to(state: State, creature: Creature, square: Square) -> bool:
    return any(state.grid.has_line(own, square) for own in creature.squares)


def line_between(state: State, a: Creature, b: Creature) -> bool:
    if a.sheet.span == b.sheet.span == 1:
        return state.grid.has_line(a.at, b.at)
    return any(line_to(state, a, square) for square in b.squares)


def hidden_from(viewer: Creature, other: Creature) -> bool:
    return other.id != viewer.id and other.invisible and not viewer.waives("invisibility")


def makes_out(viewer: Creature, other: Creature) -> bool:
    """Whether it would see the other, were there no wall between."""
    return not viewer.blinded and not hidden_from(viewer, other)


def sees(state: State, viewer: Creature, other: Creature) -> bool:
    return makes_out(viewer, other) and line_between(state, viewer, other)


def require_line(state: State, a: Creature, b: Creature) -> None:
    if not line_between(state, a, b):
        raise Refusal("line", f"A wall stands between {a.name} and {b.name}.")


def require_sight(state: State, viewer: Creature, other: Creature) -> None:
    require_line(state, viewer, other)
    if viewer.blinded:
        raise Refusal("blinded", f"{viewer.name} is blinded.")
    if hidden_from(viewer, other):
        raise Refusal("invisible", f"{viewer.name} cannot see {other.name}.")


def require_touch(state: State, a: Creature, b: Creature, rule: str) -> None:
    if steps_between(a, b) > 1:
        raise Refusal(rule, f"{b.name} is not adjacent.")
    require_line(state, a, b)


@lru_cache(maxsize=1024)
def places_around(grid: Grid, span: int, at: Square, its_span: int, steps: range) -> frozenset[Square]:
    """Where a body fits, so many steps from another and with a line to it."""
    return frozenset(
        place
        for place in grid.around(at, steps.stop + span - 2, its_span)
        if max(gap(place, span, at, its_span)) in steps
        and grid.fits(place, span)
        and any(grid.has_line(a, b) for a in body(place, span) for b in body(at, its_span))
    )


def within_steps(places: Iterable[Square], span: int, other: Creature, steps: int) -> list[Square]:
    """Those of the places at which a body `span` wide would be no more than `steps` from the other."""
    (left, right), (top, bottom) = ((n - steps - span, n + steps + other.span) for n in other.at)
    return [at for at in places if left < at[0] < right and top < at[1] < bottom]


def engages(creature: Creature, other: Creature) -> bool:
    return creature.id != other.id and steps_between(creature, other) <= 1


def engaged_with(state: State, viewer: Creature, other: Creature) -> list[Creature]:
    """The conscious allies of `viewer` who are adjacent to `other`."""
    return [ally for ally in state.allies(viewer) if engages(ally, other)]


def fills(creature: Creature) -> bool:
    """Whether others must keep out of its square."""
    return creature.conscious and creature.sheet.size != "fine"


def _blocks(other: Creature, mover: Creature) -> bool:
    return other.id != mover.id and mover.sheet.size != "fine" and fills(other)


def blockers(state: State, mover: Creature) -> list[Creature]:
    """Those on whom `mover` may not stop. The enemies among them also bar its way."""
    return [other for other in state.creatures.values() if _blocks(other, mover)]


def standing_at(state: State, mover: Creature, at: Square) -> list[Creature]:
    """The blockers that `mover` would overlap at `at`."""
    (x, y), span = at, mover.span
    return [
        c
        for c in state.creatures.values()
        if -span < x - c.at[0] < c.sheet.span and -span < y - c.at[1] < c.sheet.span and _blocks(c, mover)
    ]


def can_stop(state: State, mover: Creature, at: Square) -> bool:
    return state.grid.fits(at, mover.span) and not standing_at(state, mover, at)


def nearest_room(state: State, creature: Creature) -> Square:
    """The nearest square it could stop in: fewest steps, then reading order."""
    for radius in range(max(state.grid.width, state.grid.height)):
        free = [at for at in state.grid.around(creature.at, radius) if can_stop(state, creature, at)]
        if free:
            return min(free, key=reading_order)
    return creature.at
