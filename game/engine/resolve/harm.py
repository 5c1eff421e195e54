"""Damage, wounds, falling, bleeding and healing."""

from game.engine.checks import DiceRoll
from game.engine.creature import Creature
from game.engine.events import Bled, Checked, ConditionChanged, Damaged, Handled, Healed, Moved, PartChanged
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.resolve.resolution import Harm, Resolution
from game.engine.rules import rolls, space
from game.engine.rules.hands import without
from game.engine.sheet import PARTS, Part
from game.engine.state import Lying


def damage(
    resolution: Resolution,
    victim: Creature,
    by: Creature,
    roll: DiceRoll,
    amount: int,
    *,
    part: Part | None = None,
    critical: bool = False,
) -> Harm:
    was_conscious = victim.conscious
    if amount:
        victim.hp -= amount
        victim.stable = False
        resolution.state.last_damage = resolution.state.round
    resolution.emit(Damaged(victim.id, by.id, roll, amount, victim.hp, critical))
    if not amount:
        return Harm(victim, 0, False)
    felled = was_conscious and not victim.conscious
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
    state = resolution.state
    creature.falls += 1
    creature.prone = True
    creature.prepared = None
    creature.full_defence = creature.defensive = creature.charged = False
    turn = state.turn
    state.turn = turn._replace(
        felled=turn.felled or turn.who == creature.id,
        steps_away=tuple(pair for pair in turn.steps_away if pair[0] != creature.id),
    )
    resolution.emit(ConditionChanged(creature.id, "unconscious" if creature.alive else "dead", True))
    for item in creature.hands:
        if not item.shield and not item.is_natural:
            let_go(resolution, creature, item)


def let_go(resolution: Resolution, creature: Creature, item: Item) -> None:
    creature.hands = without(creature.hands, item)
    resolution.state.ground += (Lying(creature.at, item),)
    resolution.emit(Handled(creature.id, item, "dropped"))


def knock_prone(resolution: Resolution, creature: Creature) -> None:
    if not creature.prone:
        creature.prone = True
        resolution.emit(ConditionChanged(creature.id, "prone", True))


def displace(resolution: Resolution, creature: Creature, to: Square) -> None:
    if to != creature.at:
        origin, creature.at = creature.at, to
        resolution.emit(Moved(creature.id, origin, to, "displaced"))


def wound(resolution: Resolution, creature: Creature, part: Part) -> None:
    if part in creature.disabled:
        return
    if part not in creature.wounded:
        creature.wounded += (part,)
        resolution.emit(PartChanged(creature.id, part, "wounded"))
        return
    creature.wounded = without(creature.wounded, part)
    creature.disabled += (part,)
    resolution.emit(PartChanged(creature.id, part, "disabled"))
    for item in creature.hands:
        lost = (
            item.weapon
            if part == "weapon-arm"
            else part == "off-arm" and not (item.weapon and item.hands == 1)
        )
        if lost and not item.is_natural:
            let_go(resolution, creature, item)
    while creature.free_hands < 0:
        let_go(resolution, creature, [item for item in creature.hands if not item.is_natural][-1])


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
    patient.stable &= not patient.conscious
    resolution.emit(Healed(patient.id, by.id, roll, regained, patient.hp))
    stabilise(resolution, patient)
    if patient.hp == patient.sheet.max_hp:
        mend(resolution, patient, *patient.wounded)
    else:
        remove_wound(resolution, patient, part)
    if patient.conscious and not was_conscious:
        resolution.emit(ConditionChanged(patient.id, "unconscious", False))
        # One felled in mid-move is sent back along its path instead.
        if patient.id not in resolution.walking:
            displace(resolution, patient, space.nearest_room(resolution.state, patient))


def bleed(resolution: Resolution, creature: Creature) -> None:
    stamina = creature.sheet.stamina
    die = resolution.die(100, "Bleeding")
    creature.stable = die <= stamina
    creature.hp -= not creature.stable
    resolution.emit(Bled(creature.id, die, stamina, creature.stable))
    if not creature.alive:
        resolution.emit(ConditionChanged(creature.id, "dead", True))
