"""Damage, wounds, falling, bleeding and healing."""

from game.engine.checks import DiceRoll, RollCall
from game.engine.creature import Creature
from game.engine.events import (
    Bled,
    Checked,
    ConditionChanged,
    Damaged,
    Gait,
    Handled,
    Healed,
    Moved,
    PartChanged,
)
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.resolve import effects
from game.engine.resolve.resolution import Fallen, Harm, Resolution
from game.engine.rules import resistance, rolls, space, traits, turns, wounds
from game.engine.rules.hands import without
from game.engine.rules.resistance import Resisted
from game.engine.sheet import PARTS, Part
from game.engine.state import Lying
from game.engine.traits import DamageKind


def damage(
    resolution: Resolution,
    victim: Creature,
    by: Creature,
    roll: DiceRoll,
    amount: int,
    *,
    part: Part | None = None,
    critical: bool = False,
    kind: DamageKind | None = None,
    resisted: Resisted | None = None,
) -> Harm:
    """`amount` is before the victim's resistance, which is to the `kind` alone unless it is given."""
    resisted = resistance.against(victim, kind) if resisted is None else resisted
    was_conscious, amount = victim.conscious, resisted.of(amount)
    if amount:
        if kind and kind not in victim.suffered and traits.is_stopped_by(victim, kind):
            victim.suffered += (kind,)
        victim.hp -= amount
        victim.stable = False
        resolution.state.last_damage = resolution.state.round
    resolution.emit(Damaged(victim.id, by.id, roll, amount, victim.hp, critical, resisted.reasons))
    if not amount:
        return Harm(victim, 0, False)
    felled = was_conscious and not victim.conscious
    effects.end_on(resolution, victim, "damage")
    if felled:
        fall(resolution, victim)
    elif not victim.alive:
        resolution.emit(ConditionChanged(victim.id, "dead", True))
    if part:
        wound(resolution, victim, part)
    _concentrate(resolution, victim, amount)
    return Harm(victim, amount, felled)


def _concentrate(resolution: Resolution, caster: Creature, amount: int) -> None:
    casting = resolution.pending_spells.get(caster.id)
    if casting and caster.conscious and not casting.attempt.spoilt:
        dc = rolls.concentration_dc(amount, casting.spell.level)
        roll = resolution.roll_aided(caster, "concentration", rolls.concentration_check(caster), dc)
        casting.attempt.spoilt = not roll.success
        resolution.emit(Checked(caster.id, "concentration", roll))


def fall(resolution: Resolution, creature: Creature) -> None:
    creature.falls += 1
    if riders := traits.riders(creature, "fall"):
        resolution.fallen.append(Fallen(creature, riders))
    creature.prone = True
    creature.full_defence = creature.defensive = creature.charged = False
    turns.cut_short(resolution.state, creature)
    resolution.emit(ConditionChanged(creature.id, "unconscious" if creature.alive else "dead", True))
    effects.end(resolution, creature, [effect for effect in creature.effects if not effect.trait.lingers])
    for item in creature.hands:
        if not item.shield and not item.is_natural:
            let_go(resolution, creature, item)
    effects.call_off(resolution, creature)
    effects.loosen_holds(resolution)


def let_go(resolution: Resolution, creature: Creature, item: Item) -> None:
    creature.hands = without(creature.hands, item)
    over_ground = resolution.state.grid.walkable.issuperset(creature.squares)
    resolution.state.ground += (Lying(creature.at if over_ground else way_back(resolution, creature), item),)
    resolution.emit(Handled(creature.id, item, "dropped"))
    effects.loosen_holds(resolution)


def way_back(resolution: Resolution, mover: Creature) -> Square:
    """Where one who is stopped in mid-move ends: the last square on its way where it could stop."""
    state = resolution.state
    trail = [at for walk in resolution.walks_of(mover) for at in walk.trail]
    room = (at for at in (mover.at, *reversed(trail)) if space.can_stop(state, mover, at))
    return next(room, None) or space.nearest_room(state, mover)


def knock_prone(resolution: Resolution, creature: Creature) -> None:
    if not creature.prone:
        creature.prone = True
        resolution.emit(ConditionChanged(creature.id, "prone", True))
        effects.call_off(resolution, creature)


def relocate(resolution: Resolution, creature: Creature, to: Square, gait: Gait) -> None:
    """Every change of square comes through here. Its zones are the caller's to set off."""
    origin, creature.at = creature.at, to
    resolution.emit(Moved(creature.id, origin, to, gait))
    effects.call_off(resolution, creature)
    effects.loosen_holds(resolution)


def displace(resolution: Resolution, creature: Creature, to: Square) -> None:
    if to != creature.at:
        resolution.displaced.append((creature, creature.at))
        relocate(resolution, creature, to, "displaced")


def wound(resolution: Resolution, creature: Creature, part: Part) -> None:
    if part in creature.disabled:
        return
    wounds.worsen(creature, part)
    resolution.emit(PartChanged(creature.id, part, "disabled" if part in creature.disabled else "wounded"))
    while item := wounds.next_to_drop(creature, part):
        let_go(resolution, creature, item)
    effects.loosen_holds(resolution)


def mend(resolution: Resolution, creature: Creature, *parts: Part) -> None:
    for part in parts:
        if part in creature.wounded or part in creature.disabled:
            creature.wounded = tuple(other for other in creature.wounded if other != part)
            creature.disabled = tuple(other for other in creature.disabled if other != part)
            resolution.emit(PartChanged(creature.id, part, "sound"))


def remove_wound(resolution: Resolution, creature: Creature, named: Part | None) -> None:
    if creature.wounded:
        mend(
            resolution,
            creature,
            named if named and named in creature.wounded else min(creature.wounded, key=PARTS.index),
        )


def stabilise(resolution: Resolution, creature: Creature) -> None:
    if creature.bleeding:
        creature.stable = True
        resolution.emit(ConditionChanged(creature.id, "stable", True))


def heal(
    resolution: Resolution, patient: Creature, by: Creature, amount: DiceRoll | int, part: Part | None = None
) -> None:
    """One instance of healing. All healing but a rest is magical, and a rest always wakes."""
    if not patient.alive:
        return
    roll, points = (amount, amount.total) if isinstance(amount, DiceRoll) else (None, amount)
    was_conscious = patient.conscious
    regained = min(points, patient.sheet.max_hp - patient.hp)
    patient.hp += regained
    if patient.conscious:
        patient.stable = False
    resolution.emit(Healed(patient.id, by.id, roll, regained, patient.hp))
    effects.end_on(resolution, patient, "healing")
    stabilise(resolution, patient)
    if patient.hp == patient.sheet.max_hp:
        mend(resolution, patient, *patient.wounded)
    else:
        remove_wound(resolution, patient, part)
    if patient.conscious and not was_conscious:
        resolution.emit(ConditionChanged(patient.id, "unconscious", False))
        # One felled in mid-move is sent back along its path instead.
        if not resolution.walks_of(patient):
            displace(resolution, patient, space.nearest_room(resolution.state, patient))


def bleed(resolution: Resolution, creature: Creature) -> None:
    stamina = creature.sheet.stamina
    resolution.announce(RollCall(creature.id, "Bleeding", (100,), at_most=stamina))
    die = resolution.die(100, "Bleeding")
    creature.stable = die <= stamina
    if not creature.stable:
        creature.hp -= 1
    resolution.emit(Bled(creature.id, die, stamina, creature.stable))
    if not creature.alive:
        resolution.emit(ConditionChanged(creature.id, "dead", True))
