"""One creature as the veteran weighs it: what it deals, what it is worth, and what a change would cost it."""

from collections.abc import Collection
from functools import lru_cache

from game.ai.matchups import AttackOption, ExpectedHarm, Loadout, Matchup, loadout_of, matchup, stance_of
from game.ai.veteran import weights
from game.engine.creature import Creature
from game.engine.queries import next_turn, what_if
from game.engine.rules import attacks, powers, rolls, spells
from game.engine.rules.strike import PLAIN, Situation
from game.engine.sheet import PARTS, Part
from game.engine.traits import Effect, Payload

_SAMPLE = 4
"""Against how many of the nearest foes it is measured."""
_CROWD, _SUPPORT = 1.4, 3.0
"""How many an area is expected to catch, and the damage that a spell which deals none is as good as."""


class Combatant:
    """A conscious creature. `lapsing` are those of its effects that will run out before it next acts."""

    def __init__(self, creature: Creature, lapsing: Collection[Effect] = ()) -> None:
        self.creature, self.loadout, self._lapsing = creature, loadout_of(creature), lapsing
        self.id, self.name, self.team = creature.id, creature.name, creature.team
        self.at, self.span, self.hp = creature.at, creature.span, max(0, creature.hp)
        self.stance = stance_of(creature, self.loadout)
        self.guard = self.loadout.guard
        self.acting = creature
        """As it will be when it next acts."""
        if lapsing:
            self.acting = creature.copy()
            self.acting.effects = tuple(it for it in creature.effects if it not in lapsing)
        loadout = loadout_of(self.acting) if lapsing else self.loadout
        self._magic = [it for spell in spells.castable(creature) if (it := loadout.spells.get(spell.id))]
        self._magic += [
            it for id, it in loadout.powers.items() if powers.turns_to_recharge(creature, id) <= 1
        ]
        hostile = [it for it in self._magic if _shapes_the_field(it)]
        self.options = (*loadout.weapons, *hostile)
        """Its ways to do harm on its next turn, as far as they bear on where to stand."""
        self.foes: list[Combatant] = []
        self.active_defence = self.reacts = True
        self.favourite: AttackOption | None = None
        self.offence = self.power = 0.0
        self._aftereffects: dict[Payload, tuple[float, Part | None]] = {}

    def face(self, foes: "list[Combatant]", active_defence: bool) -> None:
        """Work out the damage that it deals in a round, against the nearest of these."""
        self.foes, self.reacts = foes, active_defence and self.creature.reaction
        self.active_defence = active_defence
        sample = [foe.loadout for foe in foes[:_SAMPLE]]
        steady = best = 0.0
        for option in self.options:
            damage = sum([_damage(option, it, active_defence) for it in sample]) / max(1, len(sample))
            damage *= _CROWD if option.area else 1
            if damage > best:
                best, self.favourite = damage, option
            if not (option.cast_spell and option.cast_spell.spell.level):
                steady = max(steady, damage)
        if any(it.cast_spell and not it.cast_spell.damage for it in self._magic):
            best = max(best, _SUPPORT)
        self.offence = steady + (best - steady) * min(1, sum(self.creature.slots) / 3)

    def harm(self, option: AttackOption, situation: Situation = PLAIN, aid: int = 0) -> ExpectedHarm:
        """An attack on this creature as it stands."""
        return matchup(option, self.loadout).harm(self.hp, situation, aid, self.stance, self.reacts)

    def loss(self, harm: ExpectedHarm, hp: int | None = None) -> float:
        """What its side loses by an attack."""
        # Wearing down one who recovers gets less far.
        reserve = (self.hp if hp is None else hp) + max(0, self.loadout.recovery) * weights.RECOVERY
        won = weights.PROGRESS * harm.damage / (1 + reserve) + (1 - weights.PROGRESS) * harm.drops
        value = self.power * won + weights.HIT_POINT * harm.damage
        for payload, chance in harm.payloads:
            value += chance * self.aftereffects(payload)[0]
        return value

    def suffers(self, option: AttackOption, situation: Situation = PLAIN, aid: int = 0) -> float:
        return self.loss(self.harm(option, situation, aid))

    def opportunity_on(self, target: "Combatant") -> ExpectedHarm:
        """Its attack of opportunity, which it must have a `guard` to make."""
        assert self.guard
        aid = rolls.aided(self.creature, "attack").value
        return target.harm(self.guard, attacks.opportunity_choices(self.creature), aid)

    def aftereffects(self, payload: Payload) -> tuple[float, Part | None]:
        """What its side loses by all that a payload does besides damage, and the best part to name.

        The engine says what it would leave, so a new kind of payload needs nothing here.
        """
        if payload not in self._aftereffects:
            parts = PARTS if payload.wounds else (None,)
            losses = {part: self._loss_by(payload, part) for part in parts}
            part = max(losses, key=losses.__getitem__)
            self._aftereffects[payload] = losses[part], part
        return self._aftereffects[payload]

    def _loss_by(self, payload: Payload, part: Part | None) -> float:
        after, value = what_if.affected(self.creature, payload, part), 0.0
        if after.prone and not self.creature.prone:
            # Being prone is over as soon as it spends a move.
            value += weights.FLOORED * (self.offence - self.gain(self.become(after)))
            after = after.copy()
            after.prone = False
        rounds = self.lifetime
        if trait := payload.effect:
            rounds = min(rounds, 1 if {"attacking", "damage"} & {*trait.ends_on} else payload.rounds)
        return value - self.gain(self.become(after)) * rounds

    @property
    def exposure(self) -> float:
        """The damage that a foe deals it in a round."""
        sample, loadout, reacts = self.foes[:_SAMPLE], self.loadout, self.active_defence
        worst = [max([_damage(it, loadout, reacts) for it in foe.options], default=0) for foe in sample]
        return sum(worst) / max(1, len(sample))

    @property
    def lifetime(self) -> float:
        """For how many rounds a lasting harm to it can be counted on."""
        return min(weights.ROUNDS_LEFT, 0.5 + self.hp / weights.FOCUS)

    def become(self, creature: Creature) -> "Combatant":
        """The same combatant with other gear or conditions."""
        combatant = Combatant(creature, self._lapsing)
        combatant.face(self.foes, self.active_defence)
        combatant.power = self.power
        return combatant

    def gain(self, after: "Combatant") -> float:
        """What its side gains in a round by such a change."""
        gain = after.offence - self.offence + weights.TARGETED * (self.exposure - after.exposure)
        gain += after.loadout.recovery - self.loadout.recovery
        if self.offence and after.creature.effects != self.creature.effects:
            before, now = (
                max(it.move, it.charge / 2) for it in map(next_turn.mobility, (self.acting, after.acting))
            )
            gain += weights.MOBILITY * self.offence * (now - before) / max(1, before, now)
        return gain


def _shapes_the_field(option: AttackOption) -> bool:
    """One with no damage and a single target does not: it is costly to weigh, and hard to avoid."""
    assert option.cast_spell
    spell = option.cast_spell.spell
    return not spell.is_friendly and bool(spell.damage or spell.is_area)


@lru_cache(maxsize=16384)
def _damage(option: AttackOption, target: Loadout, reacts: bool) -> float:
    """The mean, to one with hit points to spare."""
    harm = Matchup(option, target).unhurt(reacts)
    riders = harm.payloads if option.rolled else ()
    return harm.damage + sum([chance * _as_damage(payload) for payload, chance in riders])


def _as_damage(payload: Payload) -> float:
    """A rough worth for what rides on a hit, since the exact one depends on the offence being worked out."""
    harmful = payload.effect and payload.effect.is_harmful
    return weights.RIDER * (
        min(payload.rounds, weights.ROUNDS_LEFT) if harmful else 1 if payload.knocks_prone else 0
    )
