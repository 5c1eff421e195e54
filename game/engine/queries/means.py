"""What a creature could attack with, and the squares that each such means would hit from many places."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from game.engine.checks import objection
from game.engine.commands import Attack, Cast, Use, UsePower
from game.engine.creature import Creature
from game.engine.gear import UNARMED, Item
from game.engine.grid import DIRECTIONS, Grid, Square, body, gap
from game.engine.queries.bitboard import Bitboard, bitboard
from game.engine.queries.workings import Work
from game.engine.rules import actions, areas, attacks, powers, space, spells, threat
from game.engine.rules.strike import longest_shot
from game.engine.spell import Spell
from game.engine.state import State

_MOVES_LEFT = {"full-round": 0, "standard": 1, "move": 1, "free": 2}
_FIELD = Grid(("." * 8,) * 8)
"""Open ground, for asking the rules what does not depend on the map."""


@dataclass(frozen=True)
class Means:
    """A weapon, spell or power, as one creature would use it on another."""

    state: State
    attacker: Creature
    target: Creature
    what: Item | Spell
    moves_left: int = 1

    @property
    def farthest(self) -> int:
        """In steps, to its target or its aim."""
        what, grid = self.what, self.state.grid
        if isinstance(what, Item):
            return longest_shot(what) if what.is_ranged else threat.reach(self.attacker, what)[-1]
        if what.shape == "melee":
            return space.TOUCH[-1]
        return max(grid.width, grid.height) if what.shape == "around" and not what.range else what.range

    def hits(self, stops: int, within: int = 0) -> Work[int]:
        """The target's places that it hits from any of `stops`. It need look only `within` so many steps."""
        state, what, own, its = self.state, self.what, self.attacker.span, self.target.span
        board, radius = bitboard(state.grid), what.radius if isinstance(what, Spell) else 0
        far = min(self.farthest, within + radius) if within else self.farthest
        spread = partial(_spread, board, stops, own, far)

        def in_range(differences: Square, most: int = far) -> bool:
            return space.measure(state, differences) <= most

        if isinstance(what, Item) and not what.is_ranged:
            return (yield from spread(its, partial(threat.reaches, state, self.attacker, what)))
        if isinstance(what, Item) or what.shape in ("ray", "seen"):
            return (yield from spread(its, partial(in_range, most=self.farthest)))
        if what.shape == "burst":
            aims = yield from spread(1, partial(in_range, most=what.range))
            caught = yield from _spread(board, aims, 1, radius, 1, partial(in_range, most=radius))
        elif what.shape == "cone":
            # The eight directions leave no gap between them.
            caught = yield from spread(1, lambda it: 0 < max(it) <= far)
        elif what.shape == "line":
            caught = yield from self._along_lines(board, stops, what)
        else:
            return (yield from spread(its, lambda it: max(it) <= far))
        return board.covering(caught, its)

    def _along_lines(self, board: Bitboard, stops: int, spell: Spell) -> Work[int]:
        caught, caster = 0, self.attacker.placed((1, 1))
        for name, (dx, dy) in DIRECTIONS.items():
            ((x, y),) = areas.area(State(_FIELD, {}), caster, replace(spell, range=1), name)
            heads = board.moved(stops, x - dx - 1, y - dy - 1)
            for _ in range(spell.range):
                heads = board.stepper(dx, dy)(heads)
                caught |= heads
        yield
        return caught


def _spread(
    board: Bitboard, starts: int, span: int, steps: int, its_span: int, fits: Callable[[Square], bool]
) -> Work[int]:
    """The places whose gap from a start `fits`, with a line between any squares of the two bodies."""

    def accepts(at: Square, dx: int, dy: int) -> bool:
        return fits(gap(at, span, (dx, dy), its_span))

    found, longest = 0, steps + span + its_span - 2
    for ax, ay in body((0, 0), span):
        for bx, by in body((0, 0), its_span):
            ends = yield from board.lines(
                board.moved(starts, ax, ay), longest, partial(accepts, (bx - ax, by - ay))
            )
            found |= board.moved(ends, -bx, -by)
    return found


def melee_means(state: State, attacker: Creature, target: Creature) -> list[Means]:
    return [Means(state, attacker, target, it) for it in _weapons(attacker) if not it.is_ranged]


def other_means(state: State, attacker: Creature, target: Creature) -> list[Means]:
    """Shots, spells and powers, the longest first."""
    shots = [it for it in _weapons(attacker) if it.is_ranged and _could_shoot(attacker, target, it)]
    found = [*(Means(state, attacker, target, it) for it in shots), *_magic(state, attacker, target)]
    return sorted(found, key=lambda it: -it.farthest)


def _weapons(attacker: Creature) -> list[Item]:
    return [] if objection(attacks.check_able, attacker) else attacker.weapons or [UNARMED]


def _could_shoot(attacker: Creature, target: Creature, weapon: Item) -> bool:
    shooter, mark = attacker.changed(at=(0, 0), hands=(weapon,)), target.placed((attacker.span, 0))
    return not objection(attacks.check_attack, State(_FIELD, {mark.id: mark}), shooter, Attack(mark.id))


def _magic(state: State, caster: Creature, target: Creature) -> Iterator[Means]:
    """What is wound up lands only a turn later, so it is left out."""
    commands: list[spells.Magic] = [Cast(it.id) for it in caster.spells]
    commands += [Use(it.id) for it in caster.hands if it.scroll]
    commands += [UsePower(id) for id in powers.granted(caster) if not powers.power_of(caster, id)[1].winds_up]
    for command in commands:
        if objection(spells.check_means, caster, command) or objection(
            actions.check_handy, caster, command.do
        ):
            continue
        spell = spells.check_means(caster, command)
        if not spell.is_friendly and (spell.shape != "seen" or space.makes_out(caster, target)):
            yield Means(state, caster, target, spell, _MOVES_LEFT[actions.cost_for(caster, command)])
