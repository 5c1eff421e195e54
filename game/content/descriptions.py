"""A trait's clauses in words, so that what is shown of it can never differ from what it does."""

from game.engine.traits import Addition, Ban, Clause, Ending, Fact, Payload, Power, Stat, Trait, Waiver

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
}
FACTS: dict[Fact, str] = {
    "melee": "in melee",
    "ranged": "at range",
    "weapon": "with a weapon",
    "flanking": "from a flank",
    "charging": "on a charge",
    "opportunity": "on an attack of opportunity",
    "unseen": "if the attacker is invisible to the target",
    "target-prone": "if the target is prone",
    "target-helpless": "if the target cannot act",
    "target-blinded": "if the target is blinded",
    "light-armour": "in light or no armour",
    "medium-armour": "in medium armour",
    "heavy-armour": "in heavy armour",
}
BANS: dict[Ban, str] = {
    "actions": "Cannot act, react or threaten",
    "moving": "Cannot move, step or roll",
    "stepping": "Cannot take a 5-foot step",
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
}
ENDINGS: dict[Ending, str] = {"attacking": "attacks", "damage": "takes damage", "healing": "is healed"}


def describe(trait: Trait, power: str = "") -> list[str]:
    """A sentence for each clause. `power` is the strength at which an effect holds it, if one does."""
    lines = [BANS[ban] for ban in trait.forbids]
    lines += [_addition(addition, power) for addition in trait.adds]
    lines += [WAIVERS[waiver] for waiver in trait.waives]
    for clause in trait.sets_off:
        occasion = (
            f"On a hit{_circumstances(clause)}"
            if clause.on == "hit"
            else f"As its turn starts{_circumstances(clause)}"
        )
        lines.append(f"{occasion}: {describe_payload(clause.payload)}")
    if trait.power:
        lines.append(
            f"{describe_use(trait.power)}: {_reach(trait.power)}, {describe_payload(trait.power.payload)}"
        )
    if trait.ends_on:
        lines.append(f"Ends when it {' or '.join(ENDINGS[ending] for ending in trait.ends_on)}")
    return [f"{line[0].upper()}{line[1:]}." for line in lines]


def describe_payload(payload: Payload) -> str:
    """Such as "Fortitude DC 12, or poisoned for 3 rounds"."""
    parts = [f"{payload.damage} damage"] if payload.damage else []
    if payload.healing:
        parts.append(f"heals {payload.healing}")
    if payload.mends:
        parts.append("mends every part")
    if payload.knocks_prone:
        parts.append("knocked prone")
    if effect := payload.effect:
        name = effect.name.lower() if effect.is_condition else effect.name
        parts.append(f"{name} for {payload.rounds} round{'' if payload.rounds == 1 else 's'}")
    whole = _joined(parts)
    if not payload.save:
        return whole
    save = f"{STATS[payload.save]} DC {payload.dc}"
    return f"{whole}; {save} for half damage only" if payload.half else f"{save}, or {whole}"


def describe_use(power: Power) -> str:
    """Such as "A move action, recharge 2"."""
    return f"A {power.cost} action, {f'recharge {power.recharge}' if power.recharge else 'once a battle'}"


def _reach(power: Power) -> str:
    return {
        "self": "on itself",
        "touch": "on itself or an adjacent ally",
        "ray": f"a ray of {power.range}",
        "seen": f"on an enemy seen within {power.range}",
        "cone": f"a cone of {power.range}",
        "burst": f"a burst of {power.radius} within {power.range}",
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
    return f"{sign}{amount} to {_joined([STATS[stat] for stat in addition.to])}{_circumstances(addition)}"


def _circumstances(clause: Clause) -> str:
    every = "".join(f" {FACTS[fact]}" for fact in clause.when)
    some = _joined([FACTS[fact] for fact in clause.when_any], "or")
    return f"{every}{', ' if every else ' '}{some}" if some else every


def _joined(words: list[str], conjunction: str = "and") -> str:
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)
