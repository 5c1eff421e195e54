"""The actions that traits grant. A power is aimed and resolved as a spell is, but is not one."""

from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.rules import space, traits
from game.engine.spell import Amount, Spell
from game.engine.state import State
from game.engine.traits import Power, Trait

ONCE = 10**6
"""The recharge of a power that is for once a battle: more turns than any battle has."""


def granted(creature: Creature) -> dict[str, Trait]:
    """The traits that give it a power, by the id that both go by."""
    return {trait.id: trait for trait, _ in creature.held_traits() if trait.power}


def power_of(creature: Creature, id: str) -> tuple[Trait, Power]:
    trait = granted(creature).get(id)
    if not (trait and trait.power):
        raise Refusal("power", f"{creature.name} has no power called {id}.")
    return trait, trait.power


def turns_to_recharge(creature: Creature, id: str) -> int:
    """0 if it is ready."""
    return max(0, dict(creature.recharging).get(id, 0) - creature.turns)


def check_ready(creature: Creature, id: str) -> None:
    trait, power = power_of(creature, id)
    if turns := turns_to_recharge(creature, id):
        wait = f"needs {turns} more turn{'s' if turns > 1 else ''} to recharge"
        raise Refusal("power", f"{trait.name} {wait if power.recharge else 'is for once a battle'}.")


def check_footing(creature: Creature, id: str) -> None:
    if creature.prone and power_of(creature, id)[1].swaps:
        raise Refusal("power", f"{creature.name} must stand up first.")


def is_wasted(creature: Creature, id: str) -> bool:
    """The prone may wind a power up, but it is called off at once."""
    return creature.prone and power_of(creature, id)[1].winds_up


def check_swap(state: State, creature: Creature, ally: Creature) -> None:
    if ally.id == creature.id or not ally.conscious:
        raise Refusal("power", "It takes another conscious ally to trade places with.")
    for it, to in ((creature, ally.at), (ally, creature.at)):
        if it.span > 1:
            raise Refusal("power", f"{it.name} fills more than one square.")
        if refused := traits.ban_refusal(it, "moving", "trade places"):
            raise refused
        others = [
            other for other in space.standing_at(state, it, to) if other.id not in (creature.id, ally.id)
        ]
        if others or to not in state.grid.walkable:
            raise Refusal("power", f"{it.name} could not stop at {square_name(to)}.")


def spend(creature: Creature, id: str) -> None:
    power = power_of(creature, id)[1]
    if not power.at_will:
        ready_at = creature.turns + (power.recharge or ONCE)
        creature.recharging = tuple((dict(creature.recharging) | {id: ready_at}).items())


def as_spell(trait: Trait, power: Power) -> Spell:
    payload = power.payload
    return Spell(
        trait.id,
        trait.name,
        0,
        power.shape,
        power.range,
        power.radius,
        damage=Amount(payload.damage) if payload.damage else None,
        healing=Amount(payload.healing) if payload.healing else None,
        save=payload.save,
        half=payload.half,
        effect=payload.effect,
        rounds=payload.rounds,
        power=payload.power,
        knocks_prone=payload.knocks_prone,
        mends=payload.mends,
        needs_hand=False,
        look=payload.look,
        text=trait.text,
        pushes=payload.pushes,
        zone=payload.zone,
    )
