"""Plans that cast a spell or read a scroll."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from game.ai import reaching
from game.ai.veteran import spellcraft, weights
from game.ai.veteran.duels import Blow, casting
from game.ai.veteran.plans import Deed, Planner
from game.ai.veteran.strikes import shifts, told
from game.ai.veteran.survey import Piece
from game.ai.veteran.terrain import lookout
from game.engine.checks import Refusal
from game.engine.commands import Aim, Cast, Use
from game.engine.creature import Creature
from game.engine.grid import DIRECTIONS, Square, gap
from game.engine.rules import areas, rolls, space, spells, strike

_BURSTS = 3
"""How many of the best centres are tried."""


def castings(planner: Planner, item: str = "") -> Iterator[None]:
    """With `item`, only from that scroll."""
    me = planner.me.creature
    commands: list[Cast | Use] = [Use(it.id) for it in me.hands if it.scroll and item in ("", it.id)]
    for spell in () if item else me.spells:
        commands += [Cast(spell.id, depth=depth) for depth in (False, True)[: 1 + spell.can_upcast]]
    for command in commands:
        try:
            spell = spells.check_means(me, command)
        except Refusal:
            continue
        casts = _Casting(planner, command)
        if spell.is_friendly:
            casts.on_friends()
        elif spell.shape == "cone":
            casts.in_cones()
        elif spell.shape == "burst":
            casts.in_bursts()
        else:
            casts.on_foes()
        yield


class _Casting:
    def __init__(self, planner: Planner, command: Cast | Use) -> None:
        self.planner, self.command, self.state, self.me = planner, command, planner.state, planner.me
        self.cast_spell = spells.cast_spell_of(self.me.creature, command)
        self.spell, self.means = self.cast_spell.spell, casting(self.me.build, self.cast_spell)
        self.price = weights.SLOT * self.spell.level + spellcraft.strain_price(self.me, self.cast_spell)
        self.verb = f"{'Depthcasts' if self.cast_spell.upcast else 'casts'} {self.spell.name}"

    def _deed(
        self,
        at: Square,
        command: Cast | Use,
        value: float,
        words: str,
        harms: tuple[tuple[Piece, Blow], ...] = (),
    ) -> Iterator[Deed]:
        """Cast the likelier way from this square: defensively, or risking the blows."""
        me, ways = self.me, self.planner.ways
        if at in ways.strikers:
            holds, level = rolls.concentration_check(me.creature), self.spell.level
            openly = value
            for blow in [me.blow(foe.guard) for foe in ways.strikers[at] if foe.guard]:
                dc = rolls.concentration_dc(round(blow.damage / max(0.01, blow.hit)), level)
                openly *= 1 - blow.hit + (blow.hit - blow.drops) * holds.chance(dc)
            openly -= ways.provoking(at)
            guarded = value * rolls.concentration_check(me.creature, defensive=True).chance(
                self.cast_spell.defensive_dc
            )
            if guarded >= openly:
                command, words = replace(command, defensive=True), f"{words}, defensively"
            value = max(guarded, openly)
        why = f"its best spell: {told(harms[0][1])}" if len(harms) == 1 else ""
        yield Deed(command, value - self.price, f"{self.verb} {words}", harms=harms, why=why)

    def on_friends(self) -> None:
        state, me = self.state, self.me.creature
        for friend in [me] if self.spell.shape == "self" else state.creatures.values():
            if friend.team != me.team or not friend.alive or space.steps_between(me, friend) > me.speed + 1:
                continue
            own = friend.id == me.id
            value = spellcraft.boon(self.planner.survey, me if own else friend, self.cast_spell)
            if value > self.price:
                words = "on itself" if own else f"on {friend.name}"
                deeds = partial(
                    self._deed, command=replace(self.command, target=friend.id), value=value, words=words
                )
                self.planner.search(
                    deeds, value, None if own else reaching.touching_places(state, me, friend)
                )

    def on_foes(self) -> None:
        for foe in self.planner.survey.foes:
            value, part = spellcraft.bane(foe, self.means)
            if value > self.price:
                command = replace(self.command, target=foe.id, part=part)
                self.planner.search(partial(self._at_foe, command, foe, value), value - self.price + 0.5)

    def _at_foe(self, command: Cast | Use, foe: Piece, value: float, at: Square) -> Iterator[Deed]:
        state, me = self.state, self.me
        if space.measure(state, gap(at, me.span, foe.at, foe.span)) > self.spell.range:
            return
        if me.span == foe.span == 1 and not lookout(state.grid, foe.at)[at]:
            return
        there, blow = me.creature.placed(at), foe.blow(self.means)
        if not space.line_between(state, there, foe.creature):
            return
        if self.means.rolled:
            real = strike.strike(state, there, foe.creature, self.spell, ray_damage=self.cast_spell.damage)
            blow = foe.blow(self.means, *shifts(self.means, foe, real))
            value = foe.loss(blow)
        yield from self._deed(at, command, value, f"at {foe.name} ({told(blow)})", ((foe, blow),))

    def _victims(self) -> list[tuple[Creature, float, Piece | None]]:
        """Everyone else that an area could catch, with what catching each is worth."""
        me, pieces = self.me, {piece.id: piece for piece in self.planner.survey.pieces}
        most, found = me.creature.speed + self.means.reach[-1], []
        for other in self.state.creatures.values():
            if other.alive and other.id != me.id and space.steps_between(me.creature, other) <= most:
                piece = pieces.get(other.id)
                value = spellcraft.bane(piece, self.means)[0] if piece else 3.0 * (other.team == me.team)
                found.append((other, -1.2 * value if other.team == me.team else value, piece))
        return found

    def _area(
        self, at: Square, aim: Aim, caught: list[tuple[Creature, float, Piece | None]]
    ) -> Iterator[Deed]:
        harms = tuple((piece, piece.blow(self.means)) for _, _, piece in caught if piece)
        words = "to catch " + " and ".join(other.name for other, _, piece in caught if piece)
        command = replace(self.command, aim=aim, part="weapon-arm" if self.spell.wounds else None)
        return self._deed(at, command, sum(value for _, value, _ in caught), words, harms)

    def in_cones(self) -> None:
        state, spell, victims = self.state, self.spell, self._victims()
        places = {
            at
            for other, value, _ in victims
            if value > 0
            for at in reaching.places_around(state.grid, self.me.span, other.at, other.span, self.means.reach)
        }

        def deeds(at: Square) -> Iterator[Deed]:
            there = self.me.creature.placed(at)
            near = [it for it in victims if space.steps_between(there, it[0]) <= spell.range]
            covers = partial(areas.covers, state, there, spell)
            cones = {
                aim: [it for it in near if any(covers(aim, s) for s in it[0].squares)] for aim in DIRECTIONS
            }
            aim = max(cones, key=lambda aim: sum([value for _, value, _ in cones[aim]]))
            return self._area(at, aim, cones[aim])

        best_three = sorted([max(0.0, value) for _, value, _ in victims])[-3:]
        self.planner.search(deeds, sum(best_three) - self.price, places)

    def in_bursts(self) -> None:
        state, me, spell = self.state, self.me.creature, self.spell
        catches: dict[Square, list[tuple[Creature, float, Piece | None]]] = {}
        for victim in self._victims():
            for centre in spellcraft.centres(state, spell.radius, victim[0]):
                catches.setdefault(centre, []).append(victim)
        worth = {centre: sum([value for _, value, _ in caught]) for centre, caught in catches.items()}

        def deeds(centre: Square, at: Square) -> Iterator[Deed]:
            if space.measure(state, gap(at, me.span, centre, 1)) <= spell.range:
                there = me.placed(at)
                if space.line_to(state, there, centre) and not any(
                    areas.covers(state, there, spell, centre, square) for square in there.squares
                ):
                    yield from self._area(at, centre, catches[centre])

        ranked = sorted(worth, key=lambda c: (-round(worth[c], 6), not space.line_to(state, me, c)))
        for centre in ranked[:_BURSTS]:
            self.planner.search(partial(deeds, centre), worth[centre] - self.price)
