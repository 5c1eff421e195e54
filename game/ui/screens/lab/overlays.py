"""What the lab can lay over the board, mostly for the selected creature."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from game.content.descriptions import signed
from game.engine.checks import Refusal
from game.engine.commands import Attack
from game.engine.creature import Creature
from game.engine.grid import Grid, Square
from game.engine.queries import why
from game.engine.rules import attacks, cover, movement, paths, space, strike, threat
from game.engine.state import State
from game.lab.design import Design, by_owner
from game.ui.art import theme
from game.ui.board.overlay.markings import DEPLOYS, Marking
from game.ui.board.overlay.marks import Overlay, Sight, Space, SquareLabel, Tag

_PALE_RED = theme.mix(theme.ENEMY, theme.WHITE, 0.55)


def marked(state: State) -> dict[str, str]:
    """What stands for each creature, on the board and in Why: a drill's letter, or else a lasting number."""
    return {it.id: it.id if is_lettered(it) else str(n) for n, it in enumerate(state.creatures.values(), 1)}


def is_lettered(creature: Creature) -> bool:
    return creature.name == creature.id and len(creature.id) <= 2


def threats(state: State, creature: Creature, only: str = "") -> Overlay:
    marks, by_square = marked(state), defaultdict[Square, list[str]](list)
    enemies = [enemy for enemy in state.enemies(creature) if only in ("", enemy.id)]
    for enemy in enemies:
        for square in state.grid.walkable.intersection(threat.threatened_squares(state, enemy)):
            by_square[square].append(marks[enemy.id])
    words = {square: "·".join(sorted(who)) for square, who in by_square.items()}
    labels = [
        SquareLabel(at, text if len(text) < 8 else f"×{len(by_square[at])}", _PALE_RED)
        for at, text in words.items()
    ]
    return Overlay(threatened=frozenset(by_square), labels=tuple(labels) if len(enemies) > 1 else ())


def flanks(state: State, creature: Creature) -> Overlay:
    found = set()
    for enemy in state.enemies(creature):
        for at in state.grid.around(enemy.at, 3 * creature.span, enemy.span):
            there = creature.placed(at)
            with suppress(Refusal):
                if attacks.declared_strike(state, there, Attack(enemy.id)).flanker and space.can_stop(
                    state, creature, at
                ):
                    found.add(at)
    bonus = signed(strike.FLANKING.value)
    return Overlay(
        pickable=frozenset(found), labels=tuple(SquareLabel(at, bonus, theme.GOLD) for at in found)
    )


def costs(state: State, creature: Creature) -> Overlay:
    reach = paths.flood(state, creature, max(movement.MOST_SPEEDS.values()) * creature.speed)
    cost = {at: reach.cost(at) for at in reach.came_from}
    one, two = (
        frozenset(at for at in cost if cost[at] <= moves * creature.speed)
        for moves in (1, movement.MOST_SPEEDS["move"])
    )
    return Overlay(one, two, labels=tuple(SquareLabel(at, str(spent)) for at, spent in cost.items()))


def lines(state: State, creature: Creature) -> Overlay:
    sights, tags = [], []
    for enemy in state.enemies(creature):
        verdict = why.cover(state, creature, enemy)
        blocked = not space.line_between(state, creature, enemy)
        colour = theme.ENEMY if blocked else theme.PROVOCATION if verdict.holds else theme.SUCCESS
        start, end, _ = cover.best_line(state, creature, enemy) or (creature.at, enemy.at, None)
        sights.append(Sight(start, end, colour))
        tags.append(Tag(Space.of(enemy), verdict.word, colour))
    return Overlay(sights=tuple(sights), tags=tuple(tags))


def painted_terrain(grid: Grid) -> Overlay:
    """For art that does not show it."""
    tints: dict[Marking, frozenset[Square]] = {
        "wall": grid.walls,
        "pit": grid.pits,
        "obstacle": grid.obstacles,
        "difficult": grid.difficult,
    }
    return Overlay(tints=tuple(tints.items()))


def encounter(state: State, design: Design) -> Overlay:
    """Its deploy zones and goals, and who lies in ambush."""
    ground = state.grid.opened.walkable
    zones = tuple((DEPLOYS[team], squares & ground) for team, squares in by_owner(design.deploy).items())
    goals = {name: on for name, squares in by_owner(design.goals).items() if (on := squares & ground)}
    names = tuple(Tag(min(on), name.replace("-", " ")[:30] or "goal") for name, on in goals.items())
    waits = tuple(Tag(Space.of(it), "waits", theme.TEXT) for it in state.creatures.values() if it.waiting)
    return Overlay(tints=zones, goal=frozenset().union(*goals.values()), tags=names + waits)


class OverlayLayer(NamedTuple):
    icon: str
    tip: str
    draw: Callable[[State, Creature], Overlay]


THREATS = "Threats"
LAYERS = {
    THREATS: OverlayLayer(
        "conditions/threatened",
        "The squares its enemies threaten, each with the badge of whoever does.",
        threats,
    ),
    "Flanks": OverlayLayer("conditions/flanking", "Where it would flank an enemy.", flanks),
    "Costs": OverlayLayer("commands/move", "What it costs to walk to each square.", costs),
    "Cover": OverlayLayer("conditions/cover", "Its line to each enemy, and whether that gives cover.", lines),
}
