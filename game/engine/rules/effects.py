"""How long a trait that is held for a time lasts, and what it does to those already there."""

from dataclasses import replace

from game.engine.creature import Creature
from game.engine.rules import resistance, threat, zones
from game.engine.state import Patch, State
from game.engine.traits import Effect, Ending, Payload


def effect_of(payload: Payload, source: Creature) -> Effect:
    trait = payload.effect
    assert trait
    effect = Effect(
        trait, payload.name, power=payload.power, dc=payload.dc if "escape" in trait.ends_on else 0
    )
    if payload.while_threatened:
        return replace(effect, holder=source.id)
    return (
        replace(effect, caster=source.id, until=source.turns + payload.rounds) if payload.rounds else effect
    )


def takes_hold(payload: Payload, target: Creature) -> bool:
    """Whether it has an effect, and the target is not immune to that."""
    return payload.effect is not None and not resistance.is_immune(target, payload.effect.id)


def slipped(state: State, creature: Creature) -> list[Effect]:
    """Those of its effects whose holder no longer threatens it, or whose zone is no longer under it."""
    return [
        it
        for it in creature.effects
        if (
            it.holder in state.creatures and not threat.threatens(state, state.creatures[it.holder], creature)
        )
        or (it.zone and all(patch.zone.id != it.zone for patch in zones.under(state, creature.squares)))
    ]


def with_effect(effects: tuple[Effect, ...], new: Effect) -> tuple[Effect, ...]:
    return (*(old for old in effects if new.trait.lingers or old.trait.id != new.trait.id), new)


def ended_by(effects: tuple[Effect, ...], cause: Ending) -> list[Effect]:
    """Attacking ends only what was given in the battle, so a creature that starts invisible stays so."""
    ending = [it for it in effects if cause in it.trait.ends_on]
    return [it for it in ending if it.caster or it.holder or it.zone] if cause == "attacking" else ending


def is_due(effect: Effect | Patch, caster: Creature, turns_ahead: int = 0) -> bool:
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
        or payload.pushes
        or (takes_hold(payload, target) and _renews(payload, source, target))
    )


def _renews(payload: Payload, source: Creature, target: Creature) -> bool:
    """What is not timed cannot be made to last longer."""
    new = effect_of(payload, source)
    return new not in target.effects if new.caster else not target.under(new.trait.id)
