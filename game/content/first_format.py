"""The content that drills and lessons of format 1 knew. They script every die, so it may not change."""

from typing import Any

_IDS = frozenset(
    {
        *("guardian", "rogue", "arbalist", "mage", "cleric", "pikeman", "ranger", "berserker"),
        *("kobold-miner", "kobold-hauler", "kobold-skulker", "kobold-pikeman", "kobold-slinger"),
        *("kobold-hexer", "kobold-chief", "goblin", "orc", "orc-bulwark", "gnoll", "wolf", "skeleton"),
        *("skeleton-marksman", "crypt-warden", "chandler", "ogre", "wisp"),
        *("dagger", "rapier", "longsword", "mace", "warhammer", "pick", "greataxe", "greatclub", "staff"),
        *("skull-staff", "longspear", "sling", "shortbow", "longbow", "light-crossbow", "arbalest", "bite"),
        *("sting", "buckler", "shield", "tower-shield", "torch", "ore-sack", "healing-potion", "healers-kit"),
        *("leather", "chainmail", "full-plate"),
        *("ray-of-frost", "candle-dart", "burning-hands", "magic-missile", "cure-light-wounds", "tremor"),
        *("stone-ward", "sour-breath", "elemental-weapon", "invisibility", "see-invisibility", "blindness"),
        *("wither", "thunderbolt", "fireball", "regenerate"),
        *("combat-reflexes", "combat-casting", "happy-feet", "medium-armour-master", "tough"),
        *("see-invisible", "enchanted", "warded", "blinded", "invisible"),
    }
)


def is_first(id: str) -> bool:
    return id.removeprefix("scroll-of-") in _IDS


def as_first_known(creature: dict[str, Any]) -> dict[str, Any]:
    """One of those creatures' entries, less its tricks. What it had from the start is under `feats`."""
    entry = {key: value for key, value in creature.items() if key not in ("traits", "note", "orders")}
    if caster := entry.get("caster"):
        entry["caster"] = caster | {"spells": [id for id in caster["spells"] if is_first(id)]}
    return entry
