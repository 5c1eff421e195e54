"""What goes into a skill check or a save."""

from dataclasses import replace
from functools import cache

from game.engine.checks import Check, Modifier, Reason, named
from game.engine.commands import AidKind
from game.engine.creature import Creature
from game.engine.rules import traits
from game.engine.sheet import Part, Skill
from game.engine.traits import Ability, Save

_SAVES: dict[Save, tuple[Ability, tuple[Part, ...]]] = {
    "fortitude": ("stamina", ()),
    "reflex": ("agility", ("legs",)),
    "will": ("spirit", ("head",)),
}

AID_BONUS = 2


def ability(creature: Creature, *choices: Ability) -> Modifier:
    """The best of the abilities named."""
    best = choices[0] if len(choices) == 1 else max(choices, key=creature.sheet.modifier)
    return _ability_modifier(best, creature.sheet.modifier(best))


@cache
def _ability_modifier(ability: Ability, value: int) -> Modifier:
    return Modifier(value, ability.title(), "checks")


def ranks(creature: Creature, skill: Skill) -> Modifier:
    return Modifier(creature.sheet.skills.get(skill, 0), f"{skill.title()} ranks", "checks")


def aided(creature: Creature, kind: AidKind) -> Modifier:
    return Modifier(AID_BONUS * creature.aided.count(kind), "aid", "aid")


def relying_on(creature: Creature, parts: tuple[Part, ...], check: Check) -> Check:
    """The check, hindered by any wound to the parts it relies on."""
    for part in parts:
        if part in creature.disabled:
            check = replace(check, fails=Reason(f"Disabled {part.replace('-', ' ')}", "wounds"))
        elif part in creature.wounded:
            check = hindered(check, Reason(f"Wounded {part.replace('-', ' ')}", "wounds"))
    return check


def hindered(check: Check, reason: Reason) -> Check:
    reasons = (*check.disadvantage, reason)
    return Check(check.name, check.modifiers, check.advantage, reasons, check.fails, check.is_attack)


def heal_check(creature: Creature) -> Check:
    modifiers = named(
        ability(creature, "spirit"),
        ranks(creature, "heal"),
        aided(creature, "heal"),
        *traits.modifiers(creature, "heal"),
    )
    return Check("Heal", modifiers, fails=Reason("blinded", "blinded") if creature.blinded else None)


def concentration_check(creature: Creature, *, defensive: bool = False) -> Check:
    added = traits.modifiers(creature, "concentration")
    if defensive:
        added += traits.modifiers(creature, "cast-defensively")
    modifiers = named(
        ability(creature, "stamina"),
        ranks(creature, "concentration"),
        *added,
        aided(creature, "concentration"),
    )
    return relying_on(creature, ("head",), Check("Concentration", modifiers))


def saving_throw(creature: Creature, save: Save) -> Check:
    score, parts = _SAVES[save]
    base = Modifier(creature.sheet.saves.get(save, 0), "base save", "checks")
    modifiers = named(base, ability(creature, score), *traits.modifiers(creature, save))
    fails = traits.ban_reason(creature, save) if creature.conscious else Reason("unconscious", "casting")
    return relying_on(creature, parts, Check(save.title(), modifiers, fails=fails))


def initiative_check(creature: Creature) -> Check:
    advantage = (Reason("invisible", "invisible"),) if creature.invisible else ()
    own = Modifier(creature.sheet.initiative, "initiative bonus", "initiative")
    modifiers = named(ability(creature, "agility"), own, *traits.modifiers(creature, "initiative"))
    return Check("Initiative", modifiers, advantage)


def concentration_dc(amount: int, spell_level: int) -> int:
    return 10 + amount + spell_level
