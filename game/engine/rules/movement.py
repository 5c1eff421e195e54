"""Which paths are allowed and what they cost."""

from collections import deque
from functools import lru_cache

from game.engine.checks import Refusal
from game.engine.commands import Charge, Move, Run, Stand, Step, Withdraw
from game.engine.creature import Creature
from game.engine.grid import (
    DIRECTIONS,
    Grid,
    Path,
    Square,
    body,
    crossed,
    door_name,
    edge_between,
    places_covering,
    square_name,
    steps,
)
from game.engine.rules import attacks, space, threat, traits, zones
from game.engine.state import State

MOST_SPEEDS = {"move": 2, "run": 4, "charge": 2, "withdraw": 1}
"""How many times its Speed each kind of movement may cost."""

_STRAIGHT_FIRST = sorted(DIRECTIONS.values(), key=all)
_LINKS = [[(halves, False), (2 * halves, True)] for halves in (2, 3)]
"""By whether a step is an alternating diagonal, and then by whether it is difficult."""


class Links(dict[Square, dict[Square, tuple[int, bool]]]):
    """For each square, the steps that terrain allows: their cost in half squares, and if they are difficult.

    Counting halves makes alternating diagonals a plain sum: each costs 3, and the total is rounded down.
    """

    def __init__(
        self,
        grid: Grid,
        span: int,
        alternating: bool,
        flying: bool = False,
        zoned: frozenset[Square] = frozenset(),
    ) -> None:
        """`zoned` are the squares that zones make difficult."""
        self.grid, self.span, self.alternating = grid, span, alternating
        self.open = grid.flyable if flying else grid.walkable
        self.difficult = frozenset() if flying else grid.difficult | zoned
        self.enclosures: deque[frozenset[Square]] = deque(maxlen=8)
        """Regions that a search has found no way out of, so that none is flooded twice."""

    def __missing__(self, at: Square) -> dict[Square, tuple[int, bool]]:
        if self.span == 1 and not self.grid.barred_edges:
            return self._of_one_square(at)
        grid, here = self.grid, body(at, self.span)
        links = self[at] = {}
        for dx, dy in _STRAIGHT_FIRST:
            to = at[0] + dx, at[1] + dy
            there = body(to, self.span)
            diagonal = bool(dx and dy)
            if not self.open.issuperset(there):
                continue
            if diagonal and any((x + dx, y) in grid.walls or (x, y + dy) in grid.walls for x, y in here):
                continue
            if grid.edges_met(at, self.span, to):
                continue
            difficult = any(square in self.difficult and square not in here for square in there)
            links[to] = _LINKS[diagonal and self.alternating][difficult]
        return links

    def _of_one_square(self, at: Square) -> dict[Square, tuple[int, bool]]:
        """The usual case is spelt out, as a swift creature's first turn asks this of thousands of squares."""
        (x, y), walls, links = at, self.grid.walls, {}
        for dx, dy in _STRAIGHT_FIRST:
            to, diagonal = (x + dx, y + dy), dx * dy != 0
            if to in self.open and not (diagonal and ((x + dx, y) in walls or (x, y + dy) in walls)):
                links[to] = _LINKS[diagonal and self.alternating][to in self.difficult]
        self[at] = links
        return links


_links = lru_cache(maxsize=16)(Links)


def links_for(state: State, mover: Creature) -> Links:
    flies = mover.flies
    if flies or state.zones:
        zoned = frozenset() if flies else zones.difficult(state)
        return _links(state.grid, mover.span, state.switches.diagonals == "alternating", flies, zoned)
    return links_for_span(state, mover.span)


def links_for_span(state: State, span: int) -> Links:
    """For a walker over the bare terrain."""
    return _links(state.grid, span, state.switches.diagonals == "alternating")


def path_cost(state: State, mover: Creature, path: Path) -> int:
    links = links_for(state, mover)
    halves = sum([links[a][b][0] for a, b in zip((mover.at, *path), path, strict=False)])
    return (halves + mover.diagonals % 2) // 2


def most_speeds(state: State, gait: str) -> int:
    return 2 if gait == "withdraw" and state.switches.withdraw == "first-square" else MOST_SPEEDS[gait]


def safe_squares(state: State, gait: str) -> int | None:
    """How many squares at the start of a movement can be left without provoking. None for all of them."""
    if gait == "withdraw":
        return 1 if state.switches.withdraw == "first-square" else None
    return None if gait == "step" else 0


def budget(state: State, mover: Creature, gait: str) -> int:
    """The most that this kind of movement may cost, with what the turn has left."""
    return mover.speed * (state.turn.actions if gait == "move" else most_speeds(state, gait))


def check_square(state: State, mover: Creature, at: Square, to: Square, *, last: bool) -> bool:
    """Refuse one step of a path unless it is open. Returns whether it is difficult."""
    link = links_for(state, mover)[at].get(to)
    if link is None:
        if steps(at, to) != 1:
            raise Refusal("movement", f"{square_name(to)} is not next to {square_name(at)}.")
        check_ground(state, mover, to)
        for edge in state.grid.edges_met(at, mover.span, to):
            if state.grid.door_at(*edge):
                raise Refusal("door", f"The {door_name(*edge_between(*edge))} is closed.")
            raise Refusal("thin-wall", f"A wall stands between {' and '.join(map(square_name, edge))}.")
        raise Refusal("movement", "A diagonal step cannot cut the corner of a wall.")
    if last:
        check_ground(state, mover, to)
    check_room(state, mover, to, last=last)
    return link[1]


def check_ground(state: State, mover: Creature, to: Square) -> None:
    if to in state.grid.closed_doors:
        raise Refusal("door", f"The door at {square_name(to)} is closed.")
    if to not in state.grid.walkable:
        raise Refusal("terrain", f"{square_name(to)} is {state.grid[to].noun}.")
    if not state.grid.walkable.issuperset(body(to, mover.span)):
        raise Refusal("size", f"{mover.name} is too big to fit at {square_name(to)}.")


def check_room(state: State, mover: Creature, to: Square, *, last: bool) -> None:
    for other in space.standing_at(state, mover, to):
        if other.team != mover.team:
            raise Refusal("movement", f"{other.name} bars the way.")
        if last:
            raise Refusal("movement", f"A movement cannot end on {other.name}.")


class MustStand(Refusal):
    """The prone cannot move."""


def hindrance(mover: Creature, gait: str) -> Refusal | None:
    """Why its own state rules out this kind of movement, if it does."""
    if mover.prone:
        return MustStand("prone", f"{mover.name} must stand up first.")
    if gait in ("run", "charge", "step") and "legs" in mover.disabled:
        return Refusal("wounds", f"{mover.name} cannot {gait} on Disabled legs.")
    refused = traits.ban_refusal(mover, "moving", gait)
    return refused or (traits.ban_refusal(mover, "stepping", gait) if gait == "step" else None)


def check_able(mover: Creature, gait: str) -> None:
    if refused := hindrance(mover, gait):
        raise refused


def check_withdrawal(state: State, mover: Creature) -> None:
    if state.switches.withdraw == "from-threat" and not any(
        threat.threatens(state, enemy, mover) for enemy in state.enemies(mover)
    ):
        raise Refusal("withdraw", f"No enemy threatens {mover.name}, so there is nothing to withdraw from.")


def is_straight(start: Square, path: Path) -> bool:
    return len(path) == steps(start, path[-1]) and set(path) <= set(crossed(start, path[-1]))


def check_path(state: State, mover: Creature, command: Move | Run | Withdraw | Charge) -> int:
    """Refuse a path that this kind of movement may not take. Returns its cost."""
    gait, path = command.do, command.path
    rule = "movement" if gait == "move" else gait
    check_able(mover, gait)
    if not path:
        raise Refusal(rule, "A path needs at least one square.")
    if gait == "withdraw":
        check_withdrawal(state, mover)
    headlong = gait in ("run", "charge")
    for index, (at, to) in enumerate(zip((mover.at, *path), path, strict=False), 1):
        if check_square(state, mover, at, to, last=index == len(path)) and headlong:
            raise Refusal(rule, f"A {gait} cannot enter difficult ground.")
    cost, most = path_cost(state, mover, path), most_speeds(state, gait) * mover.speed
    if cost > most:
        raise Refusal(rule, f"That path costs {cost}, and {mover.name} can {gait} {most} at most.")
    if headlong and state.switches.straight_lines and not is_straight(mover.at, path):
        raise Refusal(rule, f"A {gait} must keep to a straight line.")
    return cost


def check_step(state: State, mover: Creature, command: Step) -> None:
    check_able(mover, "step")
    if steps(mover.at, command.to) != 1:
        raise Refusal("step", "A 5-foot step goes to a neighbouring square.")
    if check_square(state, mover, mover.at, command.to, last=True):
        raise Refusal("step", "A 5-foot step cannot enter difficult ground.")


def check_charge(state: State, mover: Creature, command: Charge) -> None:
    cost = check_path(state, mover, command)
    target = state.creature(command.target, "charge")
    if cost < 2:
        raise Refusal("charge", "A charge must cover at least 2 squares.")
    if state.switches.straight_lines and any(space.standing_at(state, mover, at) for at in command.path):
        raise Refusal("charge", "A straight charge cannot pass through anyone.")
    space.require_sight(state, mover, target)
    arrived = mover.placed(command.path[-1])
    if space.steps_between(arrived, target) >= space.steps_between(mover, target):
        raise Refusal("charge", f"A charge must end nearer to {target.name} than it began.")
    try:
        attacks.check_attack(state, arrived, command)
    except attacks.OutOfReach as refusal:
        raise Refusal("charge", refusal.reason) from None


def open_steps(state: State, mover: Creature) -> list[Square]:
    """Where its body could take a 5-foot step, whatever its turn allows."""
    if hindrance(mover, "step"):
        return []
    _, taken = obstructions(state, mover)
    links = links_for(state, mover)[mover.at]
    return [to for to, (_, difficult) in links.items() if not difficult and to not in taken]


def obstructions(state: State, mover: Creature) -> tuple[set[Square], set[Square]]:
    """The positions that creatures bar to `mover`, and those in which it cannot stop."""
    barred: set[Square] = set()
    taken = set(_over_no_ground(state.grid, mover.span)) if mover.flies else set()
    for other in space.blockers(state, mover):
        covered = other.squares if mover.span == 1 else places_covering(other.squares, mover.span)
        taken.update(covered)
        if other.team != mover.team:
            barred.update(covered)
    return barred, taken


@lru_cache(maxsize=8)
def _over_no_ground(grid: Grid, span: int) -> frozenset[Square]:
    return places_covering(grid.obstacles | grid.pits, span)


def roll_paths(state: State, mover: Creature) -> tuple[Path, ...]:
    """Every path of one or two steps to a free square."""
    links = links_for(state, mover)
    barred, taken = obstructions(state, mover)
    firsts = [to for to in links[mover.at] if to not in barred]
    paths: list[Path] = [(to,) for to in firsts]
    paths += [(first, to) for first in firsts for to in links[first] if to != mover.at]
    return tuple([path for path in paths if path[-1] not in taken])


def check_stand(state: State, creature: Creature, command: Stand) -> None:
    if not creature.prone:
        raise Refusal("prone", f"{creature.name} is already standing.")
