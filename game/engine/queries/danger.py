"""Where a creature's enemies could attack it on their next turns, if everyone else stayed put."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from itertools import product
from typing import Literal, NamedTuple

from game.engine.commands import Charge
from game.engine.creature import Creature
from game.engine.grid import Square, steps
from game.engine.queries.bitboard import Window, bitboard, union
from game.engine.queries.means import Means, melee_means, other_means
from game.engine.queries.openings import openings
from game.engine.queries.what_if import turn_handed_to
from game.engine.queries.workings import Work
from game.engine.rules import actions, attacks, effects, movement, paths, space, threat, turns
from game.engine.state import State

Kind = Literal["strike", "charge", "shot"]
KINDS: tuple[Kind, ...] = "strike", "charge", "shot"
MOST_COUNTED = 3


class Danger(NamedTuple):
    """Places for the viewer's top left square. Each is in the first of these three sets that fits it."""

    strike: frozenset[Square] = frozenset()
    """A melee attack, with no need to charge."""
    charge: frozenset[Square] = frozenset()
    shot: frozenset[Square] = frozenset()
    """A ranged attack, a spell or a power."""
    several: tuple[frozenset[Square], ...] = ()
    """Where at least two could strike or charge, then at least three."""


def foes_next_turn(state: State, viewer: Creature) -> list[Creature]:
    """Its enemies, with the latecomers who are about to join them."""
    late = [it for it in state.creatures.values() if it.absent and it.team != viewer.team]
    return [*state.enemies(viewer), *(it for it in late if turns.arrives_on_its_next_turn(state, it))]


class DangerSurvey:
    """For one position, which must not change. It keeps what it has worked out about each enemy."""

    def __init__(self, state: State, viewer: Creature) -> None:
        self.state, self.viewer = state, viewer
        self._found: dict[tuple[str, Kind], int] = {}
        self._begun: dict[tuple[str, Kind], Work[int]] = {}
        self._turn_of = cache(partial(_NextTurn, state, viewer))

    def work(self, enemies: Iterable[str], kinds: Iterable[Kind] = KINDS) -> Iterator[None]:
        """Yields after each short slice, and may be dropped at any of them. Shots, the slowest, come last."""
        for id, kind in sorted(product(enemies, kinds), key=lambda it: it[1] == "shot"):
            if (id, kind) in self._found:
                continue
            job = self._begun.get((id, kind)) or self._begun.setdefault((id, kind), self._find(id, kind))
            try:
                while True:
                    yield next(job)
            except StopIteration as done:
                self._found[id, kind] = done.value
            yield

    def _find(self, id: str, kind: Kind) -> Work[int]:
        turn = self._turn_of(id)
        wanted = turn.places & ~union(self._found.get((id, it), 0) for it in KINDS)
        if not turn.enemy.can_act:
            return 0
        return (yield from turn.charges(wanted) if kind == "charge" else turn.attacks(kind, wanted))

    def progress(self, enemies: Iterable[str]) -> float:
        """The share of their answers that `work` has found, from 0 to 1."""
        found = [(id, kind) in self._found for id in enemies for kind in KINDS]
        return sum(found) / len(found) if found else 1

    def danger(self, enemies: Iterable[str], window: Window | None = None) -> Danger:
        """As much as `work` has found so far."""
        board = bitboard(self.state.grid)
        shown = board.within(window) if window else board.open

        def squares(bits: int) -> frozenset[Square]:
            return frozenset(board.squares(bits & shown))

        strike = shot = 0
        at_least = [0] * MOST_COUNTED
        for id in enemies:
            strikes, charges, shots = (self._found.get((id, kind), 0) for kind in KINDS)
            strike, shot, carried = strike | strikes, shot | shots, strikes | charges
            for count, reached in enumerate(at_least):
                at_least[count], carried = reached | carried, reached & carried
        melee, *several = at_least
        strikes_at, charges_at, shots_at = map(squares, (strike, melee & ~strike, shot & ~melee))
        return Danger(strikes_at, charges_at, shots_at, tuple(map(squares, several)))


class _Layer(NamedTuple):
    """The way to any of these places passes only those of earlier layers."""

    passed: int
    stops: int


_Route = Callable[[int], Work[list[_Layer]]]
"""Where an enemy can go, given some more places that are barred to it."""


class _NextTurn:
    """One enemy's, with the viewer lifted off the board."""

    def __init__(self, state: State, viewer: Creature, id: str) -> None:
        if state.creatures[id].absent:
            state = state.copy()
            turns.arrive(state, state.creatures[id])
        lapsing = effects.lapsing_first(state, state.creatures[id])
        self.state, self.viewer = turn_handed_to(state, id), viewer
        self.enemy = enemy = self.state.creatures[id]
        enemy.effects = tuple(it for it in enemy.effects if it not in lapsing)
        self._blocks = any(it.id == viewer.id for it in space.blockers(self.state, enemy))
        del self.state.creatures[viewer.id]
        self.board = board = bitboard(state.grid)
        self._walks = board.walks(movement.links_for(self.state, enemy))
        self._barred, self._taken = map(board.of, movement.obstructions(self.state, enemy))
        foes = [it for it in space.blockers(state, viewer) if it.team != viewer.team]
        theirs = board.covering(board.of(at for it in foes for at in it.squares), viewer.span)
        self.places = board.fitting(viewer.span) & ~theirs
        """Where the viewer could be. Its friends' squares count, since it matters who could strike them."""

    def attacks(self, kind: Kind, wanted: int) -> Work[int]:
        found, means_of = 0, melee_means if kind == "strike" else other_means
        for means in means_of(self.state, self.enemy, self.viewer):
            found |= yield from self._hit(means, partial(self._moves, means.moves_left), wanted & ~found)
        for opening in openings(self.state, self.enemy):
            for means in means_of(opening.state, opening.creature, self.viewer):
                if means.moves_left and opening.serves(means.what):
                    found |= yield from self._hit(
                        means, partial(self._stays, opening.places), wanted & ~found
                    )
            yield
        return found

    def _stays(self, places: list[Square], barred: int) -> Work[list[_Layer]]:
        yield
        stops = self.board.of(places) & ~barred
        start = stops & self.board.of([self.enemy.at])
        return [_Layer(start, start), _Layer(stops, stops)]

    def _moves(self, spare: int, barred: int) -> Work[list[_Layer]]:
        """A step or a move, or both in either order for one who may."""
        board, enemy = self.board, self.enemy
        start = board.of([enemy.at])
        near = board.of(movement.open_steps(self.state, enemy)) & ~barred
        layers = [_Layer(start, start), _Layer(near, near)]
        if not spare or movement.hindrance(enemy, "move"):
            return layers
        moves = yield from self._flood(enemy, "move", spare, barred)
        layers += moves
        if enemy.allowed("step-and-move") and not movement.hindrance(enemy, "step"):
            stops = union(it.stops for it in moves)
            onward = yield from self._walks.flood({0: stops}, 1, self._barred | barred, headlong=True)
            layers += [_Layer(it, it & ~self._taken) for it in onward]
            for stepped in self._stepped():
                if near & board.of([stepped.at]):
                    layers += yield from self._flood(stepped, "move", spare, barred)
        return layers

    def _stepped(self) -> Iterator[Creature]:
        (x, y), enemy = self.enemy.at, self.enemy
        alternating = self.state.switches.diagonals == "alternating"
        for to in movement.open_steps(self.state, enemy):
            yield enemy.changed(at=to, diagonals=int(alternating and to[0] != x and to[1] != y))

    def _flood(self, mover: Creature, gait: str, speeds: int, barred: int) -> Work[list[_Layer]]:
        start = {mover.diagonals: self.board.of([mover.at]) & ~barred}
        budget, headlong = speeds * mover.speed, gait == "charge"
        layers = yield from self._walks.flood(start, budget, self._barred | barred, headlong=headlong)
        return [_Layer(it, it & ~self._taken) for it in layers]

    def charges(self, wanted: int) -> Work[int]:
        enemy, found = self.enemy, 0
        if movement.hindrance(enemy, "charge") or not space.makes_out(enemy, self.viewer):
            return 0
        for mover in enemy, *(self._stepped() if enemy.allowed("step-and-move") else ()):
            route = partial(self._flood, mover, "charge", movement.most_speeds(self.state, "charge"))
            for means in melee_means(self.state, mover, self.viewer):
                reached = yield from self._hit(means, route, wanted & ~found)
                for count, at in enumerate(self.board.squares(reached)):
                    target = self.viewer.placed(at)
                    if not space.line_between(self.state, mover, target):
                        continue
                    # From further off, any end that has it in reach is nearer than the start.
                    plain = space.steps_between(mover, target) > threat.longest_reach(mover)
                    doubtful = self.state.switches.straight_lines or not plain
                    if not doubtful or self._can_charge(mover, target):
                        found |= self.board.moved(1, *at)
                    if doubtful or not count % 20:
                        yield
                yield
        return found

    def _can_charge(self, mover: Creature, target: Creature) -> bool:
        state = self.state.with_creatures(mover, target)
        if state.switches.straight_lines:
            way = partial(paths.straight, state, mover, gait="charge")
        else:
            way = partial(
                paths.flood(state, mover, movement.budget(state, mover, "charge"), headlong=True).path
            )
        weapons = attacks.weapons_in_turn(mover, second=False)
        ends = (at for it in weapons for at in threat.places_in_reach(state, mover, it, mover.span, target))
        return any(actions.is_possible(state, mover, Charge(way(at), target.id)) for at in ends)

    def _hit(self, means: Means, route: _Route, wanted: int) -> Work[int]:
        """Where the viewer could be hit, allowing that it would itself be in the way there."""
        if not wanted:
            return 0
        board, own, its = self.board, self.enemy.span, self.viewer.span
        layers = yield from route(0)
        found = wanted & (yield from means.hits(union(it.stops for it in layers)))
        # It bars no way that ends short of it, so few of its places need a flood of their own.
        stops, unpassed, doubtful = 0, found, 0
        for layer in layers if self._blocks else ():
            if in_the_way := unpassed & board.covering(board.filled(layer.passed, own), its):
                unpassed &= ~in_the_way
                for within in 1, threat.longest_reach(self.enemy):
                    in_the_way &= ~(yield from means.hits(stops, within)) if in_the_way else 0
                doubtful |= in_the_way
                yield
            stops |= layer.stops
        if not doubtful:
            return found
        xs, ys = zip(*board.squares(stops), strict=True)
        corners = (min(xs), min(ys)), (max(xs), max(ys))
        for at in board.squares(doubtful):
            place = board.moved(1, *at)
            layers = yield from route(board.covering(board.filled(place, its), own))
            stops = union(it.stops for it in layers)
            farthest = max(1, *(steps(at, it) for it in corners))
            if not place & (yield from means.hits(stops, farthest)):
                found &= ~place
            yield
        return found
