"""How long a trait that is held for a time lasts, and what it does to those already there."""

from game.engine.creature import Creature
from game.engine.state import State
from game.engine.traits import Effect, Ending, Payload


def effect_of(payload: Payload, source: Creature) -> Effect:
    assert payload.effect
    return Effect(payload.effect, payload.name, source.id, source.turns + payload.rounds, payload.power)


def with_effect(effects: tuple[Effect, ...], new: Effect) -> tuple[Effect, ...]:
    return (*(old for old in effects if new.trait.lingers or old.trait.id != new.trait.id), new)


def ended_by(effects: tuple[Effect, ...], cause: Ending) -> list[Effect]:
    """Attacking ends only what was cast, so a creature that starts invisible stays so."""
    return [it for it in effects if cause in it.trait.ends_on and (it.caster or cause != "attacking")]


def is_due(effect: Effect, caster: Creature, turns_ahead: int = 0) -> bool:
    return effect.caster == caster.id and effect.until <= caster.turns + turns_ahead


def lapsing_first(state: State, creature: Creature) -> list[Effect]:
    """Those of its effects that will run out before it next acts."""
    coming = state.coming_order() if creature.effects else (creature.id,)
    earlier = [state.creatures[id] for id in coming[: coming.index(creature.id) + 1]]
    return [it for it in creature.effects if any(is_due(it, caster, 1) for caster in earlier)]


def changes_nothing(payload: Payload, source: Creature, target: Creature) -> bool:
    """A trait's payload is passed over, save and all, if it would leave its target as it is."""
    hurt = target.hp < target.sheet.max_hp or target.wounded or ended_by(target.effects, "healing")
    return not (
        payload.damage
        or (payload.healing and hurt)
        or (payload.mends and (target.wounded or target.disabled))
        or (payload.knocks_prone and not target.prone)
        or (payload.effect and effect_of(payload, source) not in target.effects)
    )
