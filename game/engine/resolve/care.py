"""Carrying out full defence, aid, first aid, treating, rests and cures."""

from dataclasses import replace
from functools import partial

from game.engine.commands import Aid, FirstAid, FullDefence, Rest, Rite, Surgery, Treat
from game.engine.creature import Creature
from game.engine.dice import Formula, Purpose
from game.engine.events import Checked, Handled
from game.engine.resolve import effects, harm, opportunity
from game.engine.resolve.resolution import Attempt, Resolution
from game.engine.rules import rolls
from game.engine.rules.care import (
    AID_DC,
    SURGERY_DC,
    TREAT_DC,
    aid_check,
    check_first_aid,
    check_treat,
    first_aid_dc,
    healers_kit,
)
from game.engine.rules.hands import without
from game.engine.rules.resistance import UNRESISTED
from game.engine.sheet import PARTS


async def full_defence(resolution: Resolution, creature: Creature, command: FullDefence) -> None:
    creature.full_defence = True


async def aid(resolution: Resolution, helper: Creature, command: Aid) -> None:
    kind, check = command.kind, aid_check(helper, command.kind)
    # A bare roll takes no bonus from being aided, so it uses none up.
    roll = (
        resolution.roll_aided(helper, kind, check, AID_DC)
        if kind in ("heal", "concentration")
        else resolution.roll(helper, check, AID_DC)
    )
    if roll.success:
        resolution.state.creatures[command.target].aid_coming += (kind,)
    resolution.emit(Checked(helper.id, "aid", roll, command.target))


async def first_aid(resolution: Resolution, healer: Creature, command: FirstAid) -> None:
    check = partial(check_first_aid, resolution.state, healer, command)
    if await opportunity.survives(resolution, Attempt(healer, check), command):
        patient = check()
        roll = resolution.roll_aided(healer, "heal", rolls.heal_check(healer), first_aid_dc(patient))
        resolution.emit(Checked(healer.id, "first-aid", roll, patient.id))
        if roll.success:
            harm.stabilise(resolution, patient)


async def treat(resolution: Resolution, healer: Creature, command: Treat) -> None:
    check = partial(check_treat, resolution.state, healer, command)
    if not await opportunity.survives(resolution, Attempt(healer, check), command):
        return
    patient = check()
    if command.kit and (kit := healers_kit(healer)):
        rest = (replace(kit, uses=kit.uses - 1),) if kit.uses > 1 else ()
        if kit in healer.pack:
            healer.pack = rest + without(healer.pack, kit)
        else:
            healer.hands = without(healer.hands, kit) + rest
        resolution.emit(Handled(healer.id, kit, "used"))
    else:
        roll = resolution.roll_aided(healer, "heal", rolls.heal_check(healer), TREAT_DC)
        resolution.emit(Checked(healer.id, "treat", roll, patient.id))
        if not roll.success:
            return
    harm.remove_wound(resolution, patient, command.part)


async def rest(resolution: Resolution, creature: Creature, command: Rest) -> None:
    sheet, long = creature.sheet, command.length == "long"
    if long and sheet.caster:
        creature.slots = sheet.caster.slots
    healed = sheet.max_hp if long else -(-sheet.max_hp // 4)
    harm.heal(resolution, creature, creature, max(0, -creature.hp) + healed)
    effects.strain(resolution, creature, -(sheet.caster.proficiency if long and sheet.caster else 1))


async def surgery(resolution: Resolution, surgeon: Creature, command: Surgery) -> None:
    patient = resolution.state.creatures[command.target]
    roll = resolution.roll_aided(surgeon, "heal", rolls.heal_check(surgeon), SURGERY_DC)
    resolution.emit(Checked(surgeon.id, "surgery", roll, patient.id))
    if roll.success:
        harm.mend(resolution, patient, command.part)
    else:
        cut = resolution.roll_dice(surgeon, Formula((6,)), Purpose.DAMAGE)
        harm.damage(
            resolution, patient, surgeon, cut, min(cut.total, max(0, patient.hp)), resisted=UNRESISTED
        )


async def rite(resolution: Resolution, celebrant: Creature, command: Rite) -> None:
    harm.mend(resolution, resolution.state.creatures[command.target], *PARTS)
