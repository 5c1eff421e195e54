"""One creature as the veteran weighs it: what it deals, what it is worth, and what a change would cost it."""

import math
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from game.ai.matchups import (
    AttackOption,
    ExpectedHarm,
    harm_to,
    has_spare_weapon,
    loadout_of,
    matchup,
    stance_of,
)
from game.ai.veteran import weights
from game.ai.veteran.offence import Arms, Sample, exposure_of, offence_of
from game.engine.checks import Check, Modifier
from game.engine.creature import Creature
from game.engine.queries import next_turn, what_if
from game.engine.rules import attacks, effects, manoeuvres, powers, rolls, space, spells
from game.engine.rules.strike import PLAIN, Situation
from game.engine.sheet import PARTS, Part
from game.engine.state import State
from game.engine.traits import Effect, Payload

_SAMPLE = 4
"""Against how many of the nearest foes it is measured."""
_UNTIL_HURT = 1.5
"""For how many rounds an effect is counted that ends on damage."""
_AT_REST = {
    **dict.fromkeys(("hp", "initiative", "turns", "falls", "rolls", "opportunities", "diagonals"), 0),
    **dict.fromkeys(("reaction", "full_defence", "defensive", "charged"), False),
    **{"at": (0, 0), "prepared": None, "aid_coming": (), "aided": ()},
}
_WOUNDING = Payload("", wounds=True)
FLOORING = Payload("", knocks_prone=True)


class Combatant:
    """A conscious creature. `lapsing` are those of its effects that will run out before it next acts."""

    def __init__(self, creature: Creature, lapsing: Collection[Effect] = ()) -> None:
        self.creature, self.loadout, self._lapsing = creature, loadout_of(creature), tuple(lapsing)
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
        hostile = [it for it in self._magic if it.shapes_the_field]
        self.options = (*loadout.weapons, *hostile)
        """Its ways to do harm on its next turn, as far as they bear on where to stand."""
        self.foes: list[Combatant] = []
        self.active_defence = self.reacts = True
        self._sample: Sample = ()
        self.favourite: AttackOption | None = None
        self.offence = self.power = 0.0
        self.winding = self.holding = self.fall = self.waking = 0.0
        """To its side: the worth of its wind-up and its hold, what else its fall costs, and its waking."""
        self.protectors: list[tuple[Creature, Check]] = []
        self.guards: tuple[Check, ...] = ()
        """The friends who would block for it, and their checks."""
        self.auras: tuple[Modifier, ...] = ()
        self._struck: dict[Payload, float] = {}
        self._aftereffects: dict[Payload, tuple[float, Part | None]] = {}

    def face(self, foes: "list[Combatant]", active_defence: bool) -> None:
        """Work out the damage that it deals in a round, against the nearest of these."""
        self.foes = foes
        # In one order whoever is thinking, so that what is remembered is found again.
        nearest = sorted(foes[:_SAMPLE], key=lambda it: it.id)
        self._measure(tuple([(foe.loadout, foe.options) for foe in nearest]), active_defence)

    def _measure(self, sample: Sample, active_defence: bool) -> None:
        creature = self.creature
        self._sample, self.active_defence = sample, active_defence
        self.reacts = active_defence and creature.reaction
        supports = any(it.cast_spell and not it.cast_spell.damage for it in self._magic)
        arms = Arms(
            self.loadout, self.options, supports, has_spare_weapon(creature), min(3, sum(creature.slots))
        )
        self.offence, self.favourite = offence_of(arms, sample, active_defence)

    def harm(
        self,
        option: AttackOption,
        situation: Situation = PLAIN,
        aid: int = 0,
        guards: tuple[Check, ...] | None = None,
    ) -> ExpectedHarm:
        """An attack on this creature as it stands."""
        guards = self.guards if guards is None else guards
        return matchup(option, self.loadout).harm(self.hp, situation, aid, self.stance, self.reacts, guards)

    def guards_against(self, state: State, attacker: Creature) -> tuple[Check, ...]:
        return tuple([check for guard, check in self.protectors if space.sees(state, guard, attacker)])

    def loss(self, harm: ExpectedHarm, hp: int | None = None) -> float:
        """What its side loses by an attack."""
        damage, value = harm.damage, harm.drops * self.fall
        if damage and (self.waking or self.loadout.recoveries):
            hurts = max(0.0, harm.hit - harm.drops)
            value -= hurts * self.waking
            if harm.kind not in self.creature.suffered:
                damage += hurts * sum(
                    [amount for amount, kinds in self.loadout.recoveries if harm.kind in kinds]
                )
        # Wearing down one who recovers gets less far.
        reserve = (self.hp if hp is None else hp) + max(0, self.loadout.recovery) * weights.RECOVERY
        won = weights.PROGRESS * damage / (1 + reserve) + (1 - weights.PROGRESS) * harm.drops
        value += self.power * won + weights.HIT_POINT * damage
        for payload, chance in harm.payloads:
            value += chance * self.aftereffects(payload)[0]
        return value

    def suffers(self, option: AttackOption, situation: Situation = PLAIN) -> float:
        return self.loss(self.harm(option, situation))

    def struck_by(self, payload: Payload) -> float:
        """What its side loses by one that nobody has to aim."""
        if payload not in self._struck:
            self._struck[payload] = self.loss(harm_to(self.loadout, self.hp, payload))
        return self._struck[payload]

    def opportunity_on(self, target: "Combatant", *, moving: bool = False) -> ExpectedHarm:
        """Its attack of opportunity, which it must have a `guard` to make."""
        assert self.guard
        choices = attacks.opportunity_choices(self.creature, moving=moving and target.creature.has_traits)
        choices = choices._replace(auras=self.auras) if self.auras else choices
        return target.harm(self.guard, choices, rolls.aided(self.creature, "attack").value)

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
        left = self._left_by(payload, part)
        value = (self.winding if left.spoils else 0.0) + (self.holding if left.stuns else 0.0)
        return value + (self._floored if left.floors else 0.0) + left.loss * min(self.lifetime, left.rounds)

    def wound_loss(self, part: Part) -> float:
        """What its side would lose in each round by a wound there."""
        return self._left_by(_WOUNDING, part).loss

    def _left_by(self, payload: Payload, part: Part | None) -> "_Left":
        foes = self._sample, self.active_defence, self.must_close
        return _left_by(payload, part, self._at_rest, self._lapsing, *foes)

    @cached_property
    def _at_rest(self) -> tuple[Any, ...]:
        """Its fields, less those that change every turn and have no bearing on what a payload leaves."""
        creature = self.creature
        recharging = tuple(
            [(id, due - creature.turns) for id, due in creature.recharging if due > creature.turns]
        )
        return tuple(vars(creature.changed(**_AT_REST, recharging=recharging)).values())

    @cached_property
    def _floored(self) -> float:
        """It is over as soon as it spends a move, but those at hand strike it as it lies and as it rises."""
        down, lying, rising = self.become(self.creature.changed(prone=True)), 0.0, 0.0
        for foe in self.foes:
            if foe.guard and space.steps_between(foe.creature, self.creature) in foe.guard.reach:
                up, low, risen = (
                    self.loss(harm._replace(payloads=()))
                    for harm in (self.harm(foe.guard), down.harm(foe.guard), foe.opportunity_on(down))
                )
                lying, rising = lying + (low - up) / 2, rising + (risen if foe.creature.opportunities else 0)
        lost = (2 if self.must_close or self.loadout.second else 1) * weights.FLOORED * self.offence
        return lost + lying + min(rising, weights.REFIT * max(0.0, -self.gain(down)))

    @property
    def fights(self) -> bool:
        """Whether it does most harm at close quarters."""
        return bool(self.favourite and self.favourite.melee)

    @cached_property
    def must_close(self) -> bool:
        """Whether it needs more than a step to come to blows."""
        if not (self.favourite and self.favourite.melee):
            return False
        return all(
            space.steps_between(self.creature, it.creature) > self.favourite.reach[-1] + 1 for it in self.foes
        )

    @property
    def exposure(self) -> float:
        """The damage that a foe deals it in a round."""
        return exposure_of(self.loadout, self._sample, self.active_defence)

    @property
    def lifetime(self) -> float:
        """For how many rounds a lasting harm to it can be counted on."""
        return min(weights.ROUNDS_LEFT, 0.5 + self.hp / weights.FOCUS)

    def become(self, creature: Creature) -> "Combatant":
        """The same combatant with other gear or conditions."""
        combatant = Combatant(creature, self._lapsing)
        combatant._measure(self._sample, self.active_defence)
        combatant.foes, combatant.power = self.foes, self.power
        return combatant

    def gain(self, after: "Combatant") -> float:
        """What its side gains in a round by such a change."""
        gain = after.offence - self.offence + weights.TARGETED * (self.exposure - after.exposure)
        gain += after.loadout.recovery - self.loadout.recovery
        if self.offence and after.creature.effects != self.creature.effects:
            before, now = (
                max(it.move, it.charge / 2) for it in map(next_turn.mobility, (self.acting, after.acting))
            )
            gain += (
                (1 if self.must_close else weights.MOBILITY)
                * self.offence
                * (now - before)
                / max(1, before, now)
            )
        return gain


class _Left(NamedTuple):
    """What a payload leaves behind."""

    spoils: bool
    stuns: bool
    floors: bool
    loss: float
    """In each of its `rounds`."""
    rounds: float


@lru_cache(maxsize=8192)
def _left_by(
    payload: Payload,
    part: Part | None,
    fields: tuple[Any, ...],
    lapsing: tuple[Effect, ...],
    sample: Sample,
    active_defence: bool,
    must_close: bool,
) -> _Left:
    before = Creature(*fields)
    after, rounds, loss = what_if.affected(before, payload, part), math.inf, 0.0
    if trait := payload.effect:
        rounds = 1 if "attacking" in trait.ends_on else payload.rounds or rounds
        if "damage" in trait.ends_on:
            rounds = min(rounds, _UNTIL_HURT)
        if effects.ended_by(after.effects, "escape"):
            rounds = min(rounds, 1 / max(0.05, manoeuvres.escape_contest(after).chance))
    if (risen := after.changed(prone=before.prone)) != before:
        victim = Combatant(before, lapsing)
        victim._measure(sample, active_defence)
        victim.must_close = must_close
        loss = -victim.gain(victim.become(risen))
    spoils = bool(before.wind_up and not after.wind_up)
    return _Left(spoils, not after.can_act, after.prone and not before.prone, loss, rounds)
