"""Plans that attack with a weapon."""

from collections.abc import Iterator
from functools import partial

from game.ai import reaching
from game.ai.veteran import weights
from game.ai.veteran.duels import Blow, Means, duel, scratch_resolution
from game.ai.veteran.plans import Deed, Planner
from game.ai.veteran.survey import Piece
from game.ai.veteran.terrain import lookout
from game.engine.checks import Refusal
from game.engine.commands import Attack, Charge
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.resolve import harm
from game.engine.rules import paths, rolls, space, strike
from game.engine.rules.strike import Strike
from game.engine.sheet import Part

_DEFENSIVE, _CHARGED = strike.DEFENDING.value, strike.CHARGED.value


def attacks(planner: Planner) -> Iterator[None]:
    me, state = planner.me, planner.state
    for means in me.build.weapons:
        assert isinstance(means.thing, Item)
        if not means.melee and not all(weapon.loaded for weapon in me.creature.weapons):
            continue
        for foe in planner.survey.foes:
            options = _Options(planner, means, foe)
            if means.melee:
                places = reaching.striking_places(state, me.creature, foe.creature, means.thing)
                planner.search(options.deeds, options.ceiling, places)
                if planner.may_move and not means.provokes:
                    _charges(planner, options, places)
            else:
                planner.search(options.deeds, options.ceiling)
            yield


def shifts(means: Means, foe: Piece, real: Strike) -> tuple[int, int]:
    """What the real situation adds to the attack roll and to the AC, beyond open ground."""
    plain = duel(means, foe.build).strike
    assert plain
    return real.check.bonus - plain.check.bonus, real.ac - plain.ac - foe.braced


def wound_worth(foe: Piece, part: Part) -> float:
    wounded = foe.creature.copy()
    harm.wound(scratch_resolution(), wounded, part)
    return -foe.gain(foe.become(wounded))


def told(blow: Blow) -> str:
    drops = min(blow.drops, blow.hit)  # Rounding can put it a hair above.
    return f"{blow.hit:.0%} to land" + (f", {drops:.0%} to fell" if drops >= 0.1 else "")


class _Options:
    """The ways to use one weapon on one foe."""

    def __init__(self, planner: Planner, means: Means, foe: Piece) -> None:
        self.planner, self.means, self.foe = planner, means, foe
        self._parts: dict[Part, float] | None = None
        self._variants: dict[tuple[int, int], list[tuple[Attack, float, Blow]]] = {}
        best = strike.FLANKING.value * means.melee + rolls.aided(planner.me.creature, "attack").value
        self.ceiling = foe.suffers(means, best) + 1 + weights.LOADED * planner.me.offence

    @property
    def parts(self) -> dict[Part, float]:
        """What a wound to the part that the foe most relies on would be worth."""
        if self._parts is None:
            foe, self._parts = self.foe, {}
            left = foe.hp - self.foe.blow(self.means).damage / max(0.05, self.foe.blow(self.means).hit)
            if self.planner.state.switches.active_defence and foe.favourite and left > 0:
                part: Part = "head" if foe.favourite.cast_spell else "weapon-arm"
                self._parts[part] = wound_worth(foe, part) * min(foe.lifetime, 0.5 + left / weights.FOCUS)
        return self._parts

    def deeds(self, at: Square, charging: bool = False) -> Iterator[Deed]:
        planner, means, foe, me = self.planner, self.means, self.foe, self.planner.me
        if not means.melee and me.span == foe.span == 1 and not lookout(planner.state.grid, foe.at)[at]:
            return
        try:
            real = strike.declared_strike(planner.state, me.creature.placed(at), Attack(foe.id))
        except Refusal:
            return
        if real.means.id != means.thing.id:
            return
        plus, armour = shifts(means, foe, real)
        price = planner.ways.provoking(at) * means.provokes
        loads = isinstance(real.means, Item) and real.means.weapon and real.means.weapon.loads
        reload = weights.LOADED * me.offence if loads else 0.0
        verb = "charges" if charging else "attacks" if means.melee else "shoots"
        for command, value, blow in self.variants(plus + strike.CHARGING.value * charging, armour):
            how = " defensively" * command.defensive + " from the flank" * bool(real.flanker)
            how += f", aiming at the {command.part.replace('-', ' ')}" if command.part else ""
            words = f"{verb} {foe.name}{how} ({told(blow)})"
            guard = _DEFENSIVE * command.defensive + _CHARGED * charging
            spare = max(0.0, reload - planner.ways.provoking(at))
            why = f"its best blow{', from the flank' * bool(real.flanker)}: {told(blow)}"
            yield Deed(command, value - price - reload, words, guard, ((foe, blow),), spare, why)

    def variants(self, plus: int, armour: int) -> list[tuple[Attack, float, Blow]]:
        """The best attack, and in melee the best defensive one."""
        if (plus, armour) not in self._variants:
            foe, means = self.foe, self.means
            blow = foe.blow(means, plus, armour)
            found = [(Attack(foe.id), foe.loss(blow), blow)]
            for part, worth in self.parts.items():
                blow = foe.blow(means, plus + strike.aiming(part).value, armour)
                wounds = (blow.hit if strike.any_hit_wounds(foe.creature) else blow.critical) - blow.drops
                if (value := foe.loss(blow) + max(0.0, wounds) * worth) > found[0][1]:
                    found[0] = Attack(foe.id, part=part), value, blow
            if means.melee:
                blow = foe.blow(means, plus + strike.DEFENSIVELY.value, armour)
                found.append((Attack(foe.id, defensive=True), foe.loss(blow), blow))
            self._variants[plus, armour] = found
        return self._variants[plus, armour]


def _charges(planner: Planner, options: _Options, places: frozenset[Square]) -> None:
    state, me, foe = planner.state, planner.me.creature, options.foe.creature
    apart = space.steps_between(me, foe)
    if not 2 < apart <= 2 * me.speed + options.means.reach[-1] or "legs" in me.disabled:
        return
    if not space.sees(state, me, foe):
        return
    reach = planner.ways.moves(planner.me, "charge", 2)
    ways = [reach[at] for at in sorted(places) if at in reach]
    if state.switches.straight_lines:
        lines = map(partial(paths.straight, state, me, gait="charge"), [way.at for way in ways])
        ways = [reach[p[-1]]._replace(toll=planner.ways.toll(p), flood=None, route=p) for p in lines if p]
    for way in ways:
        path = way.path
        if len(path) >= 2 and planner.could_win(way, options.ceiling + 1):
            for deed in options.deeds(way.at, charging=True):
                assert isinstance(deed.command, Attack)
                charge = Charge(path, foe.id, deed.command.defensive, part=deed.command.part)
                planner.add(way, deed._replace(command=charge))
