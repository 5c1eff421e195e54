"""Whether the orders that a map gives can be followed on it."""

from difflib import get_close_matches

from game.engine.creature import Creature
from game.engine.grid import Grid, Square, square_name
from game.engine.rules import orders
from game.engine.state import State
from game.formats.schema import SchemaError


def check_post(grid: Grid, creature: Creature) -> None:
    if (post := creature.orders.square) and (fault := _unfit(grid.opened, creature, post)):
        raise SchemaError(
            f"{square_name(post)} {fault}; name another square, or just write hold", ("orders",)
        )


def _unfit(grid: Grid, creature: Creature, post: Square) -> str:
    if post not in grid:
        return f"is off the map, which ends at {square_name((grid.width - 1, grid.height - 1))}"
    if post not in grid.walkable:
        return f"is {grid[post].noun}"
    return (
        "" if grid.fits(post, creature.span) else f"has no room for a {creature.sheet.size.title()} creature"
    )


def check_ward(setup: State, guard: Creature) -> None:
    name = guard.orders.ward
    others = [it for it in setup.creatures.values() if it.sheet is not guard.sheet]
    allies = [it for it in others if it.team == guard.team]
    if not name or orders.named(name, allies):
        return
    names = [it.name for it in allies]
    near = get_close_matches(name[:60].title(), names, 1)
    cure = f"did you mean {near[0]!r}?" if near else f"name one of {', '.join(names[:8])}"
    if not names:
        cure = "give it an ally, or write hold"
    if enemy := next(iter(orders.named(name, others)), None):
        raise SchemaError(f"{enemy.name} is on the {enemy.team} team, not its own; {cure}", ("orders",))
    raise SchemaError(f"nobody else on the {guard.team} team is called {name[:60]!r}; {cure}", ("orders",))
