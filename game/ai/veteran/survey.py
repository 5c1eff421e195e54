"""Who is in the fight, and what each is worth."""

from collections.abc import Iterator
from dataclasses import replace

from game.ai import objective_tasks
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.engine.creature import Creature
from game.engine.rules import effects, space
from game.engine.state import State

_MOST_A_SIDE = 7
"""Only the nearest are thought about, which caps the work in a big battle."""


class Survey:
    """The battle as it matters to one creature. Run `weigh` before reading any worth."""

    def __init__(self, state: State, creature: Creature) -> None:
        self.state, self.key_targets = state, objective_tasks.key_targets(state, creature)

        def nearest(some: list[Creature]) -> list[Combatant]:
            some.sort(
                key=lambda other: (other.id not in self.key_targets, space.steps_between(creature, other))
            )
            return [Combatant(it, effects.lapsing_first(state, it)) for it in some[:_MOST_A_SIDE]]

        self.me = Combatant(creature)
        self.foes, self.allies = nearest(state.enemies(creature)), nearest(state.allies(creature))
        place = {id: index for index, id in enumerate(state.coming_order())}
        self.combatants = sorted([self.me, *self.foes, *self.allies], key=lambda it: place[it.id])
        """In the order in which they next act."""
        quiet = state.round - state.last_damage
        self.patience = min(1.0, max(0.0, (5 - quiet) / 3))
        """It runs out when nobody has been hurt for some rounds, so that no standoff lasts."""

    def weigh(self) -> Iterator[None]:
        state, everyone = self.state, [self.me, *self.foes, *self.allies]
        decisive = {o.target for o in state.objectives if o.kind == "slay" and state.on_map}
        for it in everyone:
            it.face([other for other in everyone if other.team != it.team], state.switches.active_defence)
            offence, creature = it.offence, it.creature
            kept = tuple(
                effect for effect in creature.effects if not (effect.caster and effect.trait.is_harmful)
            )
            if creature.prone or (creature.sheet.hands and not creature.weapons) or kept != creature.effects:
                # It will soon be up, armed and itself again.
                mended = it.become(replace(creature, prone=False, hands=creature.sheet.hands, effects=kept))
                offence = max(offence, 0.7 * mended.offence)
            it.power = weights.ROUNDS_LEFT * (0.2 + offence)
            if it.id in decisive and (it.team == self.me.team or it.id in self.key_targets):
                it.power += weights.DECISIVE
            elif it.id in self.key_targets:
                it.power += weights.DECISIVE / 2
            yield

    def combatant(self, id: str) -> Combatant | None:
        """None for one who has fallen, or is too far off to think about."""
        return next((it for it in self.combatants if it.id == id), None)

    def acts_before(self, first: Combatant, second: Combatant) -> bool:
        return self.combatants.index(first) < self.combatants.index(second)
