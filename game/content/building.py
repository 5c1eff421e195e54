"""The entries of spells, armours, items and creatures, checked and made into the engine's values."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from game.content.catalogue import Catalogue, Origin, UnknownName
from game.content.entries import IN_A_TRAIT, ArmourEntry, CreatureEntry, ItemEntry, SpellEntry, name_of
from game.content.payloads import check_payload, check_shape
from game.content.pictures import picture_named
from game.content.prices import Priced
from game.engine.dice import MAX_TOTAL, Formula
from game.engine.gear import Armour, Item, Shield, Weapon
from game.engine.spell import Amount, Spell
from game.engine.traits import Addition, Trait
from game.formats.schema import (
    SchemaError,
    at_key,
    fields_of,
    parse_as,
    table,
)

T = TypeVar("T")
OTHER_NAMES = {
    "constitution": "stamina",
    "intelligence": "intellect",
    "wisdom": "spirit",
    "hp": "max_hp",
    "notes": "note",
}
"""What other d20 games call a creature's keys."""
_MISPLACED = {
    "ac": "is worked out from agility, size, armour and shield; raise natural_armour to add to it",
    "charisma": "is not used; remove it, or keep it in the `note`",
    **dict.fromkeys(
        ("attacks", "damage"), "belongs to a weapon; write it under [items.its-name], for `hands`"
    ),
    **dict.fromkeys(("resists", "immune_to", "sets_off", "power"), IN_A_TRAIT),
}


def add_spell(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    data = table(data)
    for key in ("damage", "healing"):
        if isinstance(data.get(key), str):
            data[key] = {"dice": data[key]}
    entry = parse_as(data, SpellEntry)
    values: dict[str, Any] = dict(vars(entry), name=entry.name or name_of(id))
    values.update({key: Amount(**vars(values[key])) for key in ("damage", "healing") if values[key]})
    with at_key("effect"):
        values["effect"] = catalogue.trait(entry.effect) if entry.effect else None
    with at_key("zone"):
        values["zone"] = catalogue.zone(entry.zone) if entry.zone else None
    spell = Spell(id, **values)
    payload = spell.payload(1, 0, 10)
    check_shape(spell.shape, spell.range, payload)
    check_payload(payload)
    # At the highest caster level, Depthcast as far as that allows.
    if values["damage"] and sum(values["damage"].at(40, 20 - entry.level).dice) > MAX_TOTAL:
        raise SchemaError(
            f"can grow past the limit of {MAX_TOTAL}; lower at_most, dice or upcast", ("damage",)
        )
    catalogue.add_spell(spell)


def add_armour(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    entry = parse_as(data, ArmourEntry)
    with at_key("traits"):
        traits = catalogue.permanent(entry.traits)
    name = entry.name or name_of(id)
    catalogue.armours[id] = Armour(id, name, entry.ac, entry.agility_cap, entry.weight, traits)


def _model(what: str, id: str, entries: Mapping[str, T]) -> T:
    with at_key("like"):
        if id not in entries:
            raise UnknownName(what, id, entries, " (one of your own must be written above this entry)")
    return entries[id]


def _item_entry(catalogue: Catalogue, data: Any, folder: Path) -> ItemEntry:
    if table(data).get("thrown") is True:
        raise SchemaError("is its range increment in squares, such as 4", ("thrown",))
    given, base = fields_of(data, ItemEntry), ItemEntry()
    if like := given.get("like"):
        model = _model("item", like, catalogue.item_entries)
        base = replace(model, name="", picture=model.picture or like)
    if "picture" in given:
        given["picture"] = picture_named("picture", given["picture"], folder, "items")
    return replace(base, **given)


def _plus(bonus: int) -> Trait:
    adds = (Addition(("attack", "damage"), Formula((), bonus)),)
    return Trait(f"magic-weapon-{bonus}", "Magic weapon", "spells/elemental-weapon", adds=adds)


def add_item(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    it = catalogue.item_entries[id] = _item_entry(catalogue, data, folder)
    as_weapon = it.hands == 0, it.reach, it.finesse, it.increment, it.deals, it.thrown, it.bonus
    if not it.damage and any(as_weapon):
        raise SchemaError('a weapon needs damage, such as "1d8"')
    if it.loads and not (it.increment and it.hands):
        raise SchemaError("only a ranged weapon held in the hands can load; give it an increment")
    if it.thrown and (it.increment or it.loads or not it.hands):
        raise SchemaError("is the range increment of a weapon in the hand that has no other", ("thrown",))
    if it.breaks and not it.thrown:
        raise SchemaError("is for a weapon that is thrown", ("breaks",))
    with at_key("traits"):
        traits = catalogue.permanent(it.traits)
    if it.bonus:
        plus = _plus(it.bonus)
        traits += (catalogue.traits.setdefault(plus.id, plus),)
    # What breaks cannot be fought with, so it is a ranged weapon and nothing else.
    increment = it.thrown if it.breaks else it.increment
    handling = it.threat, it.finesse, it.reach, increment, it.loads, it.deals, it.thrown, it.breaks
    catalogue.items[id] = Item(
        id,
        it.name or name_of(id),
        it.hands,
        Weapon(it.damage, *handling) if it.damage else None,
        Shield(it.ac, it.blocking) if it.ac or it.blocking else None,
        it.heavy,
        potion=it.heals,
        uses=it.uses,
        picture=it.picture,
        traits=traits,
    )


def creature_keys(data: Any) -> dict[str, Any]:
    keys = table(data)
    for other, ours in OTHER_NAMES.items():
        if other in keys and ours in keys:
            raise SchemaError(f"is another name for {ours}; remove one", (other,))
    for key in keys:
        if key in _MISPLACED:
            raise SchemaError(_MISPLACED[key], (key,))
    if str(keys.get("reach")) in ("5", "10", "15", "20"):
        raise SchemaError("is in squares of 5 feet; write 2 for 10 feet", ("reach",))
    keys = {OTHER_NAMES.get(key, key): value for key, value in keys.items()}
    if keys.get("caster") is False:
        return fields_of({key: it for key, it in keys.items() if key != "caster"}, CreatureEntry) | {
            "caster": None
        }
    return fields_of(keys, CreatureEntry)


def inherited(catalogue: Catalogue, given: Mapping[str, Any]) -> CreatureEntry:
    """What a creature with these keys has for the others."""
    if not given.get("like"):
        return CreatureEntry(hands=())
    model = _model("creature", given["like"], catalogue.entries)
    # The model's note tells of the traits that these replace.
    note = "" if "traits" in given else model.note
    return replace(model, figure=model.figure or given["like"], points=0, note=note)


def add_creature(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    given = creature_keys(data)
    base, like = inherited(catalogue, given), given.get("like", "")
    if "figure" in given:
        given["figure"] = picture_named("figure", given["figure"], folder, "bodies")
    given["name"] = given.get("name") or name_of(id)
    model, origin = catalogue.entries.get(like), catalogue.origins.get(like)
    catalogue.entries[id] = entry = replace(base, **given)
    sheet, basis = catalogue.build(id, entry), origin.priced if origin else None
    catalogue.origins[id] = Origin(model, basis, Priced(sheet, entry.points) if entry.points else basis)
