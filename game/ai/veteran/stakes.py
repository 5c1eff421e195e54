"""What hangs on a creature besides its own blows: its wind-up, its hold, its aura and its fall."""

from dataclasses import replace

from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.engine.checks import Modifier
from game.engine.creature import Creature
from game.engine.queries import next_turn
from game.engine.rules import areas, space, traits
from game.engine.rules.strike import Situation
from game.engine.rules.traits import Rider
from game.engine.state import State
from game.engine.traits import Aura


def weigh(state: State, it: Combatant, everyone: list[Combatant], thinker: Combatant) -> None:
    """`everyone` is in the order in which they next act. A burst on the thinker is left to its plans."""
    creature = it.creature
    if (wind_up := creature.wind_up) and (power := wind_up.trait.power):
        for other in everyone:
            if other is not it and not set(wind_up.squares).isdisjoint(other.creature.squares):
                first = other is thinker or everyone.index(other) < everyone.index(it)
                loss = other.struck_by(power.payload) * (stays(other, weights.LINGERS) if first else 1)
                it.winding += -loss if other.team == it.team else loss
    it.holding = sum([hold_on(other, it) for other in everyone if other.creature.effects])
    it.fall = it.winding + it.holding
    if not creature.has_traits:
        return
    for trait in creature.traits_about("aura"):
        for other in everyone:
            if trait.aura and other is not it and other.team == it.team:
                near = space.steps_between(creature, other.creature) <= trait.aura.steps
                it.power += weights.ROUNDS_LEFT * aura_gain(other, trait.aura) * (1 if near else 0.5)
    for rider in traits.riders(creature, "fall"):
        for other in everyone:
            own_burst = other is thinker and rider.clause.shape == "around"
            if other is not it and not own_burst and falls_on(state, creature, rider, other.creature):
                loss = other.struck_by(rider.payload) * (1 if other.team == it.team else -1)
                # What helps the one who fells it is worth working towards, as its power is.
                it.power += max(0.0, loss)
                it.fall += min(0.0, loss)


def stays(victim: Combatant, if_free: float) -> float:
    """The share of a wind-up that counts against one who has a turn in which to leave it."""
    mobility = next_turn.mobility(victim.acting)
    if not victim.acting.can_act or not (mobility.step or mobility.move):
        return 1.0
    return if_free if mobility.step and mobility.move else (1 + if_free) / 2


def hold_on(held: Combatant, holder: Combatant) -> float:
    """What the one would gain if the other let go."""
    rest = tuple(it for it in held.creature.effects if it.holder != holder.id)
    if rest == held.creature.effects:
        return 0.0
    return weights.FREEDOM + weights.REFIT * held.gain(held.become(held.creature.changed(effects=rest)))


def aura_gain(ally: Combatant, aura: Aura) -> float:
    """In a round."""
    option = ally.favourite
    if not (option and option.rolled and ally.foes):
        return 0.0
    led = Situation(auras=(Modifier(aura.attack, "", ""),))
    return ally.foes[0].harm(option, led).damage - ally.foes[0].harm(option).damage


def falls_on(state: State, bearer: Creature, rider: Rider, other: Creature) -> bool:
    """Whether what its fall sets off would reach the other. Either may be a copy that stands elsewhere."""
    pair = replace(state, creatures={bearer.id: bearer, other.id: other}, order=(other.id,))
    return bool(areas.reached_from(pair, bearer, rider.clause.shape, rider.clause.range))


def burst_on(state: State, bearer: Creature, victim: Combatant, there: Creature) -> float:
    """What the bearer's fall would cost one who stood `there`."""
    bursts = [it for it in traits.riders(bearer, "fall") if it.clause.shape == "around"]
    return sum([victim.struck_by(it.payload) for it in bursts if falls_on(state, bearer, it, there)])
