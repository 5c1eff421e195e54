"""Cones, lines and bursts, and what spreads from a creature."""

from collections.abc import Collection
from functools import lru_cache
from itertools import takewhile

from game.engine.checks import Refusal
from game.engine.commands import Aim
from game.engine.creature import Creature
from game.engine.grid import DIRECTIONS, Grid, Path, Square, gap, reading_order, square_name
from game.engine.rules import space
from game.engine.spell import Spell
from game.engine.state import State, Switches
from game.engine.traits import Shape


def check_aim(state: State, caster: Creature, spell: Spell, aim: Aim | None) -> None:
    if spell.is_directed:
        if aim not in DIRECTIONS:
            raise Refusal("casting", f"{spell.name} is aimed in one of eight directions.")
    elif aim is None or isinstance(aim, str):
        raise Refusal("casting", f"{spell.name} is aimed at a square.")
    elif aim not in state.grid or aim in state.grid.walls:
        raise Refusal("casting", f"{square_name(aim)} is a wall.")
    elif space.measure(state, gap(caster.at, caster.span, aim, 1)) > spell.range:
        raise Refusal("casting", f"{square_name(aim)} is beyond {spell.name}'s range of {spell.range}.")
    elif not space.line_to(state, caster, aim):
        raise Refusal("line", f"A wall stands between {caster.name} and {square_name(aim)}.")


def _in_burst(state: State, centre: Square, radius: int, square: Square) -> bool:
    return space.measure(state, gap(centre, 1, square, 1)) <= radius and state.grid.has_line(centre, square)


def covers(state: State, caster: Creature, spell: Spell, aim: Aim, square: Square) -> bool:
    if not isinstance(aim, str):
        return _in_burst(state, aim, spell.radius, square)
    if spell.shape == "line":
        return square in _line(state, caster, aim, spell.range)
    if not 0 < space.steps_to(caster, square) <= spell.range:
        return False
    ax, ay = DIRECTIONS[aim]
    for origin in caster.squares:
        dx, dy = square[0] - origin[0], square[1] - origin[1]
        # Less than 45° off: further along the direction than across it.
        inside = ax * dx + ay * dy > abs(ax * dy - ay * dx)
        if inside and state.grid.has_line(origin, square):
            return True
    return False


def _line(state: State, caster: Creature, direction: str, length: int) -> list[Square]:
    dx, dy = DIRECTIONS[direction]
    x, y = origin = max(caster.squares, key=lambda it: it[0] * dx + it[1] * dy)
    squares = ((x + dx * count, y + dy * count) for count in range(1, length + 1))
    return list(takewhile(lambda it: it in state.grid and state.grid.has_line(origin, it), squares))


def squares_around(state: State, creature: Creature, steps: int) -> tuple[Square, ...]:
    squares = state.grid.around(creature.at, steps, creature.span)
    return tuple(square for square in squares if space.line_to(state, creature, square))


def reached_from(state: State, creature: Creature, shape: Shape, steps: int) -> list[Creature]:
    """Whom a payload of the shape `allies` or `around` falls on, in initiative order."""
    everyone = [creature if it.id == creature.id else it for it in state.in_order()]
    within = [it for it in everyone if not steps or space.steps_between(creature, it) <= steps]
    if shape == "allies":
        return [it for it in within if it.team == creature.team and it.conscious]
    return [
        it for it in within if it is not creature and it.alive and space.line_between(state, creature, it)
    ]


def standing_in(state: State, squares: Collection[Square]) -> list[Creature]:
    """Everyone alive on any of these, in initiative order."""
    return [it for it in state.in_order() if it.alive and any(square in squares for square in it.squares)]


def burst_centres(state: State, radius: int, squares: Path) -> Path:
    """Where a burst could be centred so as to cover any of some squares."""
    return _burst_centres(state.grid, state.switches, radius, squares)


@lru_cache(maxsize=128)
def _burst_centres(grid: Grid, switches: Switches, radius: int, squares: Path) -> Path:
    state = State(grid, {}, switches)
    pairs = [(centre, square) for square in squares for centre in grid.around(square, radius)]
    return tuple(
        dict.fromkeys(centre for centre, square in pairs if _in_burst(state, centre, radius, square))
    )


def area(state: State, caster: Creature, spell: Spell, aim: Aim) -> tuple[Square, ...]:
    if isinstance(aim, str):
        near = state.grid.around(caster.at, spell.range, caster.span)
    else:
        near = state.grid.around(aim, spell.radius)
    return tuple(square for square in near if covers(state, caster, spell, aim, square))


def caught(state: State, caster: Creature, spell: Spell, aim: Aim) -> list[Creature]:
    """Everyone alive in the area, in initiative order."""
    everyone = [caster if other.id == caster.id else other for other in state.in_order()]
    return [c for c in everyone if c.alive and any(covers(state, caster, spell, aim, s) for s in c.squares)]


def promising_aims(state: State, caster: Creature, spell: Spell) -> list[Aim]:
    """Every allowed aim that might catch a conscious enemy, in the order that breaks ties."""
    if spell.is_directed:
        return list(DIRECTIONS)
    near = {
        s for enemy in state.enemies(caster) for s in state.grid.around(enemy.at, spell.radius, enemy.span)
    }
    return [
        square
        for square in sorted(near, key=reading_order)
        if space.measure(state, gap(caster.at, caster.span, square, 1)) <= spell.range
        and space.line_to(state, caster, square)
    ]


def clear_catch(state: State, caster: Creature, spell: Spell, aim: Aim) -> int:
    """How many conscious enemies the aim catches, or 0 if it catches a living ally or the caster."""
    victims = caught(state, caster, spell, aim)
    return 0 if any(c.team == caster.team for c in victims) else len([c for c in victims if c.conscious])


def best_aim(state: State, caster: Creature, spell: Spell) -> Aim | None:
    best, most = None, 0
    for aim in promising_aims(state, caster, spell):
        if (count := clear_catch(state, caster, spell, aim)) > most:
            best, most = aim, count
    return best
