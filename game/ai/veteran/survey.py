"""Who is in the fight, and what each is worth."""

from collections.abc import Iterator
from dataclasses import replace

from game.ai import errands, upkeep
from game.ai.veteran import weights
from game.ai.veteran.duels import Blow, Build, Means, build_of, duel
from game.engine.checks import total
from game.engine.creature import Creature
from game.engine.rules import space, strike
from game.engine.state import State

_MOST_A_SIDE, _SAMPLE = 7, 4
"""Only the nearest are thought about, which caps the work in a big battle."""
_CROWD, _SUPPORT = 1.4, 3.0
"""How many an area is expected to catch, and the damage that a spell which deals none is as good as."""


class Piece:
    """A conscious creature, as the veteran weighs it."""

    def __init__(self, creature: Creature) -> None:
        self.creature, self.build = creature, build_of(creature)
        self.id, self.name, self.team = creature.id, creature.name, creature.team
        self.at, self.span, self.hp = creature.at, creature.span, max(0, creature.hp)
        braced = creature.full_defence or creature.defensive or creature.charged
        self.braced = total(strike.armour_class(creature)) - self.build.ac if braced else 0
        self.spells = [it for s in upkeep.castable(creature) if (it := self.build.spells.get(s.id))]
        self.means = self.build.weapons + [
            it for it in self.spells if it.cast_spell and it.cast_spell.spell.damage
        ]
        self.guard = next((it for it in self.build.weapons if not it.provokes), None)
        """What it threatens with."""
        self.foes: list[Piece] = []
        self.active_defence = self.reacts = True
        self.favourite: Means | None = None
        self.offence = self.power = 0.0

    def face(self, foes: "list[Piece]", active_defence: bool) -> None:
        """Work out the damage that it deals in a round, against the nearest of these."""
        self.foes, self.reacts = foes, active_defence and self.creature.reaction
        self.active_defence = active_defence
        sample = [foe.build for foe in foes[:_SAMPLE]]
        steady = best = 0.0
        for means in self.means:
            damage = _mean_damage(means, sample, active_defence) * (_CROWD if means.area else 1)
            if damage > best:
                best, self.favourite = damage, means
            if not (means.cast_spell and means.cast_spell.spell.level):
                steady = max(steady, damage)
        if any(it not in self.means for it in self.spells):
            best = max(best, _SUPPORT)
        self.offence = steady + (best - steady) * min(1, sum(self.creature.slots) / 3)

    def blow(self, means: Means, plus: int = 0, armour: int = 0) -> Blow:
        """An attack on this creature as it stands."""
        return duel(means, self.build).blow(self.hp, plus, armour + self.braced, self.reacts)

    def loss(self, blow: Blow, hp: int | None = None) -> float:
        """What its side loses by a blow."""
        share = blow.damage / (1 + (self.hp if hp is None else hp))
        progress = weights.PROGRESS
        return self.power * (progress * share + (1 - progress) * blow.drops) + weights.HIT_POINT * blow.damage

    def suffers(self, means: Means, plus: int = 0) -> float:
        return self.loss(self.blow(means, plus))

    @property
    def exposure(self) -> float:
        """The damage that a foe deals it in a round."""
        sample = self.foes[:_SAMPLE]
        worst = [
            max([duel(it, self.build).damage(self.active_defence) for it in foe.means], default=0)
            for foe in sample
        ]
        return sum(worst) / max(1, len(sample))

    @property
    def lifetime(self) -> float:
        """For how many rounds a lasting harm to it can be counted on."""
        return min(weights.ROUNDS_LEFT, 0.5 + self.hp / weights.FOCUS)

    def become(self, creature: Creature) -> "Piece":
        """The same piece with other gear or conditions."""
        piece = Piece(creature)
        piece.face(self.foes, self.active_defence)
        piece.power = self.power
        return piece

    def gain(self, after: "Piece") -> float:
        """What its side gains in a round by such a change."""
        return after.offence - self.offence + weights.TARGETED * (self.exposure - after.exposure)


def _mean_damage(means: Means, targets: list[Build], reaction: bool) -> float:
    return sum([duel(means, target).damage(reaction) for target in targets]) / max(1, len(targets))


class Survey:
    """The battle as it matters to one creature. Run `weigh` before reading any worth."""

    def __init__(self, state: State, creature: Creature) -> None:
        self.state, self.quarry = state, errands.quarry(state, creature)

        def nearest(some: list[Creature]) -> list[Piece]:
            some.sort(key=lambda other: (other.id not in self.quarry, space.steps_between(creature, other)))
            return [Piece(other) for other in some[:_MOST_A_SIDE]]

        self.me = Piece(creature)
        self.foes, self.allies = nearest(state.enemies(creature)), nearest(state.allies(creature))
        first = state.order.index(state.turn.who) + 1
        place = {id: index for index, id in enumerate(state.order[first:] + state.order[:first])}
        self.pieces = sorted([self.me, *self.foes, *self.allies], key=lambda piece: place[piece.id])
        """In the order in which they next act."""
        quiet = state.round - state.last_damage
        self.patience = min(1.0, max(0.0, (5 - quiet) / 3))
        """It runs out when nobody has been hurt for some rounds, so that no standoff lasts."""

    def weigh(self) -> Iterator[None]:
        state, everyone = self.state, [self.me, *self.foes, *self.allies]
        decisive = {o.target for o in state.objectives if o.kind == "slay" and state.on_map}
        for piece in everyone:
            piece.face(
                [other for other in everyone if other.team != piece.team], state.switches.active_defence
            )
            offence, creature = piece.offence, piece.creature
            if creature.prone or (creature.sheet.hands and not creature.weapons):
                # It will soon be up and armed again.
                mended = piece.become(replace(creature, prone=False, hands=creature.sheet.hands))
                offence = max(offence, 0.7 * mended.offence)
            piece.power = weights.ROUNDS_LEFT * (0.2 + offence)
            if piece.id in decisive and (piece.team == self.me.team or piece.id in self.quarry):
                piece.power += weights.DECISIVE
            elif piece.id in self.quarry:
                piece.power += weights.DECISIVE / 2
            yield

    def acts_before(self, first: Piece, second: Piece) -> bool:
        return self.pieces.index(first) < self.pieces.index(second)
