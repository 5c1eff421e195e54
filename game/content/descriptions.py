"""A trait's clauses in words, so that what is shown of it can never differ from what it does."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from game.engine.gear import Item
from game.engine.rules.spells import CastSpell
from game.engine.rules.strike import SECOND_ATTACK
from game.engine.rules.zones import with_dc
from game.engine.spell import Spell
from game.engine.traits import (
    Addition,
    AttackFact,
    Ban,
    Clause,
    Ending,
    Fact,
    Payload,
    Power,
    Resistance,
    SetOff,
    Stat,
    Trait,
    Verb,
    Waiver,
    Zone,
)

STATS: dict[Stat, str] = {
    "attack": "attack rolls",
    "damage": "damage",
    "ac": "AC",
    "fortitude": "Fortitude",
    "reflex": "Reflex",
    "will": "Will",
    "block": "Block",
    "dodge": "Dodge",
    "parry": "Parry",
    "concentration": "Concentration",
    "cast-defensively": "casting defensively",
    "heal": "Heal",
    "initiative": "initiative",
    "speed": "Speed",
    "opportunities": "attacks of opportunity a round",
    "manoeuvre": "shoving and tripping",
}
FACTS: dict[Fact, str] = {
    "melee": "in melee",
    "ranged": "at range",
    "weapon": "with a weapon or unarmed",
    "armed": "with a weapon",
    "flanking": "from a flank",
    "charging": "on a charge",
    "opportunity": "on an attack of opportunity",
    "leaving": "on an attack of opportunity for leaving a square",
    "prepared": "on a prepared attack",
    "unseen": "if the attacker is invisible to the target",
    "target-prone": "if the target is prone",
    "target-helpless": "if the target cannot act",
    "target-blinded": "if the target is blinded",
    "target-lighter": "if the target has less bulk",
    "light-armour": "in light or no armour",
    "medium-armour": "in medium armour",
    "heavy-armour": "in heavy armour",
}
BANS: dict[Ban, str] = {
    "actions": "Cannot act, react or threaten",
    "moving": "Cannot move, step or roll",
    "stepping": "Cannot take a 5-foot step",
    "full-speed": "Has half its Speed",
    "handling": "Cannot pick up, ready, use, give, aid, tend or work a door",
    "reactions": "Cannot react",
    "spells": "Cannot cast spells or read scrolls",
    "sight": "Sees nothing, and attacks with Disadvantage",
    "being-seen": "Cannot be seen, so attacks on it have Disadvantage",
    "fortitude": "Fails Fortitude saves",
    "reflex": "Fails Reflex saves",
    "will": "Fails Will saves",
}
WAIVERS: dict[Waiver, str] = {
    "into-melee": "No penalty for shooting into melee",
    "cover": "Its targets gain nothing from cover",
    "invisibility": "Sees the invisible",
    "aimed-wounds": "An aimed strike wounds it only with a critical hit",
    "shooting-provokes": "Shooting does not provoke",
    "unarmed-provokes": "Striking unarmed does not provoke",
    "casting-provokes": "Casting does not provoke",
    "standing-provokes": "Standing up does not provoke",
    "manoeuvres-provoke": "Shoving and tripping do not provoke",
    "half-damage": "A Reflex save for half damage leaves it none",
}
VERBS: dict[Verb, str] = {
    "cleave": "Once a round, on felling a foe in melee, it attacks the weakest other that it threatens",
    "full-attack": f"Can attack twice as a full-round action, the second time at −{-SECOND_ATTACK.value}",
    "guard": "Can spend its Reaction to Block for an adjacent ally",
    "fly": "Flies over difficult ground, obstacles and pits, and cannot be tripped",
    "halt-movers": "A creature on the move is stopped by any damage from its attack of opportunity",
    "step-and-move": "Can take a 5-foot step and move in the same turn",
}
ENDINGS: dict[Ending, str] = {
    "attacking": "attacks",
    "damage": "takes damage",
    "healing": "is healed",
    "escape": "escapes",
    "push": "is pushed",
}


def describe(trait: Trait, power: str = "") -> list[str]:
    """A sentence for each clause. `power` is the strength at which an effect holds it, if one does."""
    lines = [BANS[ban] for ban in trait.forbids]
    lines += [_addition(addition, power) for addition in trait.adds]
    lines += [WAIVERS[waiver] for waiver in trait.waives]
    lines += [VERBS[verb] for verb in trait.allows]
    lines += [_resistance(it) for it in trait.resists]
    if trait.immune_to:
        lines.append(f"Is never {in_words([id.replace('-', ' ') for id in trait.immune_to], 'or')}")
    if aura := trait.aura:
        lines.append(f"{signed(aura.attack)} to the attack rolls of other allies within {aura.steps} steps")
    lines += [f"{_occasion(clause)}: {describe_payload(clause.payload)}" for clause in trait.sets_off]
    if trait.power:
        lines.append(f"{describe_use(trait.power)}: {describe_power(trait.power)}")
    if trait.ends_on:
        lines.append(f"Ends when it {' or '.join(ENDINGS[ending] for ending in trait.ends_on)}")
    return [f"{line[0].upper()}{line[1:]}." for line in lines]


def describe_item(item: Item) -> str:
    """Such as "1d8 piercing, two hands, reach". Its traits are left to `describe`."""
    parts: list[object] = []
    if weapon := item.weapon:
        parts += [f"{weapon.damage} {weapon.deals or 'damage'}", item.hands == 2 and "two hands"]
        parts += [weapon.reach and "reach", weapon.thrown and f"thrown {weapon.thrown}"]
        parts.append(weapon.increment and not weapon.thrown and f"range {weapon.increment}")
        parts.append(weapon.threat < 20 and f"threat {weapon.threat}+")
        parts += [weapon.loads and "must be loaded", weapon.breaks and "once"]
    if shield := item.shield:
        parts += [f"{signed(shield.ac)} to AC", f"{signed(shield.blocking)} to Block"]
    parts += [item.potion and f"heals {item.potion}", item.uses and f"treats {item.uses} wounds"]
    parts += [item.scroll and "cast once", item.heavy and "heavy"]
    return ", ".join(str(part) for part in parts if part) or "held in the hand"


def describe_zone(zone: Zone) -> list[str]:
    lines = ["Difficult ground"] if zone.difficult else []
    if what := describe_payload(zone.payload, "while it is underfoot"):
        lines.append(f"On entering{' or starting a turn in' if zone.at_turn_start else ''} it: {what}")
    if zone.trap:
        lines.append("It ends a movement, and is then gone")
    if zone.spares_fliers:
        lines.append("It ignores fliers")
    return [f"{line}." for line in lines]


def describe_power(power: Power) -> str:
    """Such as "a cone of 4, 3d6 fire damage"."""
    if power.swaps:
        return "it trades places with an adjacent ally, which provokes nothing"
    what = _aimed(power, power.payload)
    return (
        f"{what}. The squares are marked, and it lands as its owner's next turn starts"
        if power.winds_up
        else what
    )


def describe_casting(cast_spell: CastSpell) -> list[str]:
    """A sentence with its numbers, and then what it leaves behind."""
    spell, payload = cast_spell.spell, cast_spell.payload
    words = _aimed(spell, payload) + (", and a wound" if spell.wounds else "")
    if zone := payload.zone:
        payload = replace(payload, zone=replace(zone, payload=with_dc(zone.payload, payload.dc)))
    return [f"{words[:1].upper()}{words[1:]}.", *describe_leavings(payload)]


def describe_leavings(payload: Payload) -> list[str]:
    """A condition or a zone means nothing by its name alone."""
    lines = [f"{payload.zone.name}: {' '.join(describe_zone(payload.zone))}"] if payload.zone else []
    if effect := payload.effect:
        lines.append(f"{effect.name}: {' '.join(describe(effect, str(payload.power))) or effect.text}")
    return lines


def describe_payload(payload: Payload, untimed: str = "while the attacker threatens it") -> str:
    """Such as "Fortitude DC 12, or poisoned for 3 rounds"."""
    kind = "" if payload.look == "force" else f" {payload.look}"
    parts = [f"{payload.damage}{kind} damage"] if payload.damage else []
    rounds = f"for {payload.rounds} round{'' if payload.rounds == 1 else 's'}" if payload.rounds else untimed
    if payload.healing:
        parts.append(f"heals {payload.healing}")
    if payload.mends:
        parts.append("mends every part")
    if payload.knocks_prone:
        parts.append("knocked prone")
    if effect := payload.effect:
        name = effect.name.lower() if effect.is_condition else effect.name
        parts.append(f"{name} {rounds}")
    if payload.pushes:
        parts.append(f"pushed {payload.pushes} square{'' if payload.pushes == 1 else 's'}")
    if payload.zone:
        parts.append(f"lays {payload.zone.name.lower()} {rounds}")
    whole = in_words(parts)
    if not payload.save:
        return whole
    save = f"{STATS[payload.save]} {f'DC {payload.dc}' if payload.dc else 'save'}"
    return f"{whole}; {save} for half damage only" if payload.half else f"{save}, or {whole}"


def describe_use(power: Power) -> str:
    """Such as "A move action, recharge 2"."""
    limit = (
        "at will" if power.at_will else f"recharge {power.recharge}" if power.recharge else "once a battle"
    )
    return f"A {power.cost} action{' before the standard one' if power.needs_standard else ''}, {limit}"


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


def _occasion(clause: SetOff) -> str:
    when = {"hit": "On a hit", "turn-start": "As its turn starts", "fall": "When it falls"}[clause.on]
    within = f" within {clause.range} step{'' if clause.range == 1 else 's'}" if clause.range else ""
    whom = {
        "self": "",
        "allies": f", to its conscious allies{within}",
        "around": f", to everyone else{within}",
    }
    stopped = in_words(list(clause.stopped_by), "or")
    unless = f", unless it has taken {stopped} damage since its last" if stopped else ""
    return f"{when}{_circumstances(clause)}{unless}{whom[clause.shape]}"


def _resistance(it: Resistance) -> str:
    share = {"none": ["no"], "half": ["half"], "all": [], "double": ["double"]}[it.takes]
    amount = in_words(share + ([f"{it.less} less"] if it.less else []))
    kinds = f" {in_words(list(it.to), 'or')}" if it.to else ""
    source = " from attacks" if set(it.when + it.when_any) & set(get_args(AttackFact)) else ""
    return f"Takes {amount}{kinds} damage{source}{_circumstances(it)}"


def _aimed(source: Power | Spell, payload: Payload) -> str:
    what = describe_payload(payload)
    return what if source.shape == "self" else f"{_reach(source)}, {what}"


def _reach(power: Power | Spell) -> str:
    return {
        "touch": "on the user or an adjacent ally",
        "allies": f"on the user and conscious allies within {power.range} steps",
        "around": f"on everyone else within {power.range} step{'' if power.range == 1 else 's'}",
        "melee": "a melee touch",
        "line": f"a line of {power.range}",
        "ray": f"a ray of {power.range}",
        "seen": f"on an enemy seen within {power.range}",
        "cone": f"a cone of {power.range}",
        "burst": f"{f'a burst of {power.radius}' if power.radius else 'one square'} within {power.range}",
    }[power.shape]


def _addition(addition: Addition, power: str) -> str:
    value = addition.value
    amounts = [str(value)] if value.dice or value.bonus else []
    if addition.ability:
        amounts.append(f"its {addition.ability.title()} bonus")
    if addition.from_power:
        amounts.append(power or "the spell's power")
    amount = " plus ".join(amounts).replace("-", "−")
    sign = "" if amount.startswith("−") else "+" if amount[0].isdigit() else "Adds "
    when = _circumstances(addition)
    if addition.to == ("ac",):
        when = when.replace(" on a", " against a")
    return f"{sign}{amount} to {in_words([STATS[stat] for stat in addition.to])}{when}"


def _circumstances(clause: Clause) -> str:
    every = "".join(f" {FACTS[fact]}" for fact in clause.when)
    some = ("either " if len(clause.when_any) > 1 else "") + ", or ".join(FACTS[it] for it in clause.when_any)
    return f"{every}{', ' if every else ' '}{some}" if some else every


def in_words(words: Sequence[str], conjunction: str = "and") -> str:
    """Such as `run, charge or step`."""
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)
