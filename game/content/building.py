"""The entries of spells, armours, items and creatures, checked and made into the engine's values."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from game.content.catalogue import Catalogue, UnknownName
from game.content.entries import ArmourEntry, CreatureEntry, ItemEntry, SpellEntry, name_of
from game.content.payloads import check_payload, check_shape
from game.content.pictures import picture_named
from game.engine.dice import MAX_TOTAL
from game.engine.gear import Armour, Item, Shield, Weapon
from game.engine.spell import Amount, Spell
from game.formats.schema import (
    SchemaError,
    at_key,
    fields_of,
    parse_as,
    table,
)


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


def add_item(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    it = parse_as(data, ItemEntry)
    if not it.damage and (it.hands == 0 or it.reach or it.finesse or it.increment or it.deals or it.thrown):
        raise SchemaError('a weapon needs damage, such as "1d8"')
    if it.loads and not (it.increment and it.hands):
        raise SchemaError("only a ranged weapon held in the hands can load; give it an increment")
    if it.thrown and (it.increment or it.loads or not it.hands):
        raise SchemaError("is the range increment of a weapon in the hand that has no other", ("thrown",))
    if it.breaks and not it.thrown:
        raise SchemaError("is for a weapon that is thrown", ("breaks",))
    with at_key("traits"):
        traits = catalogue.permanent(it.traits)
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
        picture=picture_named("picture", it.picture, folder, "items"),
        traits=traits,
    )


def add_creature(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    given = fields_of(data, CreatureEntry)
    base = CreatureEntry(hands=())
    if given.get("like"):
        with at_key("like"):
            if given["like"] not in catalogue.entries:
                cure = " (one of your own must be written above this entry)"
                raise UnknownName("creature", given["like"], catalogue.entries, cure)
        model = catalogue.entries[given["like"]]
        base = replace(model, figure=model.figure or given["like"], points=0)
    if "figure" in given:
        given["figure"] = picture_named("figure", given["figure"], folder, "bodies")
    given["name"] = given.get("name") or name_of(id)
    catalogue.entries[id] = entry = replace(base, **given)
    catalogue.build(id, entry)
