"""Who is in the fight, and what each is worth."""

from collections.abc import Iterator

from game.ai import objective_tasks, orders
from game.ai.veteran import stakes, weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.effort import VETERAN, Effort
from game.engine.checks import Check
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.rules import defence, effects, space, stalemate, traits
from game.engine.state import State

_MOST_A_SIDE = 7
"""Only the nearest are thought about, which caps the work in a big battle."""


def _patience(state: State, me: Creature) -> float:
    if me.orders.do in ("rush", "hold"):
        return float(me.orders.do == "hold")
    return min(1.0, max(0.0, (stalemate.QUIET_ROUNDS - 3 - stalemate.quiet_rounds(state)) / 3))


class Survey:
    """The battle as it matters to one creature. Run `weigh` before reading any worth."""

    def __init__(self, state: State, creature: Creature, effort: Effort = VETERAN) -> None:
        self.effort = effort
        self.state, self.key_targets = state, objective_tasks.key_targets(state, creature)

        pressing, enemies = orders.pressing(state, creature), state.enemies(creature)
        self.quarry = {it.id for it in pressing or enemies}
        self.joined = bool(pressing)
        """Whether any foe is in the fight yet."""
        self.sleepers = [it for it in enemies if it.waiting and pressing]
        """Waiting foes, who are left out of its thoughts but for not rousing them."""

        def nearest(some: list[Creature]) -> list[Combatant]:
            some.sort(
                key=lambda it: (
                    it.id not in self.quarry,
                    it.id not in self.key_targets,
                    space.steps_between(creature, it),
                )
            )
            return [Combatant(it, effects.lapsing_first(state, it)) for it in some[:_MOST_A_SIDE]]

        self.me = Combatant(creature)
        self.foes = nearest([it for it in enemies if not (it.waiting and pressing)])
        self.allies = nearest([it for it in state.allies(creature) if not it.waiting])
        place = {id: index for index, id in enumerate(state.coming_order())}
        self.combatants = sorted([self.me, *self.foes, *self.allies], key=lambda it: place[it.id])
        """In the order in which they next act."""
        self.guards: list[Creature] = []
        self.bursting: list[Combatant] = []
        """Those who can block for a friend, and the foes whose fall sets something off."""
        self._protectors: dict[tuple[str, Square], list[tuple[Creature, Check]]] = {}
        self._first_blows: dict[Combatant, float] = {}
        self.patience = _patience(state, creature)
        """It runs out as the draw comes near."""

    def weigh(self) -> Iterator[None]:
        state, everyone = self.state, [self.me, *self.foes, *self.allies]
        decisive = {o.target for o in state.objectives if o.kind == "slay" and state.on_map}
        for it in everyone:
            it.face([other for other in everyone if other.team != it.team], state.switches.active_defence)
            offence, creature = it.offence, it.creature
            kept = tuple(
                effect
                for effect in creature.effects
                if not ((effect.caster or effect.trait.ends_on) and effect.trait.is_harmful)
            )
            if creature.prone or (creature.sheet.hands and not creature.weapons) or kept != creature.effects:
                # It will soon be up, armed and itself again.
                mended = it.become(creature.changed(prone=False, hands=creature.sheet.hands, effects=kept))
                offence = max(offence, 0.7 * mended.offence)
            it.power = weights.ROUNDS_LEFT * (0.2 + offence)
            if it.id in decisive and (it.team == self.me.team or it.id in self.key_targets):
                it.power += weights.DECISIVE
            elif it.id in self.key_targets:
                it.power += weights.DECISIVE / 2
            yield
        if any(it.creature.has_traits for it in everyone):
            self._weigh_traits()

    def _weigh_traits(self) -> None:
        state = self.state
        self.guards = [it for it in state.in_order() if it.allowed("guard")]
        led = any(it.traits_about("aura") for it in state.creatures.values())
        for it in self.combatants:
            creature = it.creature
            it.auras = traits.auras(state, creature) if led else ()
            it.protectors = self.protectors_of(creature)
            it.guards = tuple([check for _, check in it.protectors])
            # The last of a side to be up may as well be woken now as later.
            if (ended := effects.ended_by(it.acting.effects, "damage")) and any(
                ally.can_act for ally in state.allies(creature)
            ):
                awake = creature.changed(effects=tuple(e for e in creature.effects if e not in ended))
                it.waking = self.patience * weights.REFIT * it.gain(it.become(awake))
        for it in self.combatants:
            stakes.weigh(state, it, self.combatants, self.me)
        self.bursting = [it for it in self.foes if it.creature.traits_about("fall")]

    def protectors_of(self, creature: Creature) -> list[tuple[Creature, Check]]:
        if (key := (creature.id, creature.at)) not in self._protectors:
            checks = [(it, defence.ward_check(self.state, it, creature)) for it in self.guards]
            self._protectors[key] = [(it, check) for it, check in checks if check]
        return self._protectors[key]

    def first_blow(self, foe: Combatant) -> float:
        """What a foe who fights at close quarters would gain by attacking an ordinary one of its fighters."""
        if not (foe.fights and foe.favourite):
            return 0.0
        if foe not in self._first_blows:
            ours = [self.me, *self.allies[:3]]
            losses = [it.suffers(foe.favourite) for it in [it for it in ours if it.fights] or ours]
            self._first_blows[foe] = sum(losses) / len(losses)
        return self._first_blows[foe]

    def combatant(self, id: str) -> Combatant | None:
        """None for one who has fallen, or is too far off to think about."""
        return next((it for it in self.combatants if it.id == id), None)

    def acts_before(self, first: Combatant, second: Combatant) -> bool:
        return self.combatants.index(first) < self.combatants.index(second)
