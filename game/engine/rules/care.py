"""Looking after oneself and others: full defence, aid, first aid, treating, rests and cures."""

from game.engine.checks import Check, Refusal, named
from game.engine.commands import Aid, AidKind, FirstAid, Rest, Rite, Surgery, Treat
from game.engine.creature import Creature
from game.engine.gear import UNARMED, Item
from game.engine.rules import rolls, space, strike
from game.engine.rules.objectives import standing_teams
from game.engine.state import State

AID_DC = TREAT_DC = 10

AID_STEPS = 2

SURGERY_DC, SURGERY_RANKS = 20, 4


def aid_check(helper: Creature, kind: AidKind) -> Check:
    if kind == "attack":
        weapon = (helper.weapons or [UNARMED])[0]
        return strike.attack_check(helper, weapon, named(*strike.bare_attack_bonus(helper, weapon)))
    if kind == "heal":
        return rolls.heal_check(helper)
    if kind == "concentration":
        return rolls.concentration_check(helper)
    ability = (
        rolls.ability(helper, "agility")
        if kind == "acrobatics"
        else rolls.ability(helper, "strength", "agility")
    )
    return Check(kind.title(), named(ability, rolls.ranks(helper, kind)))


def check_aid(state: State, helper: Creature, command: Aid) -> None:
    ally = state.creature(command.target, "aid")
    if ally.id == helper.id or ally.team != helper.team or not ally.conscious:
        raise Refusal("aid", "Aid goes to another conscious ally.")
    if space.steps_between(helper, ally) > AID_STEPS:
        raise Refusal("aid", f"{ally.name} is more than {AID_STEPS} steps away.")


def first_aid_dc(patient: Creature) -> int:
    return 10 - patient.hp


def check_first_aid(state: State, healer: Creature, command: FirstAid) -> Creature:
    patient = state.creature(command.target, "first-aid")
    if not patient.bleeding:
        raise Refusal("first-aid", f"{patient.name} is not bleeding.")
    space.require_touch(state, healer, patient, "first-aid")
    return patient


def healers_kit(creature: Creature) -> Item | None:
    return next((item for item in creature.pack + creature.hands if item.uses), None)


def check_treat(state: State, healer: Creature, command: Treat) -> Creature:
    patient = state.creature(command.target, "treat")
    if not patient.alive or not patient.wounded:
        raise Refusal("treat", f"{patient.name} has no wound to treat.")
    if command.kit and not healers_kit(healer):
        raise Refusal("treat", f"{healer.name} has no healer's kit with uses left.")
    space.require_touch(state, healer, patient, "treat")
    return patient


def check_rest(state: State, creature: Creature, command: Rest | Surgery | Rite) -> None:
    if standing_teams(state) - {creature.team}:
        raise Refusal("rest", "Rests and cures wait until no enemy is conscious, or yet to arrive.")
    patient = creature if isinstance(command, Rest) else state.creature(command.target, "rest")
    if not patient.alive:
        raise Refusal("rest", f"{patient.name} is beyond help.")
    if not isinstance(command, Rest) and not creature.can_act:
        raise Refusal(
            "rest", f"{creature.name} {'cannot act' if creature.conscious else 'is not conscious'}."
        )
    if isinstance(command, Surgery):
        if patient.id == creature.id or creature.sheet.skills.get("heal", 0) < SURGERY_RANKS:
            raise Refusal("rest", f"Surgery takes another creature with {SURGERY_RANKS} ranks in Heal.")
        if command.part not in patient.wounded + patient.disabled:
            raise Refusal(
                "rest", f"There is nothing wrong with {patient.name}'s {command.part.replace('-', ' ')}."
            )
