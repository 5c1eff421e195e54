"""What must hold of the payload of a spell, a power, a trait and a zone alike."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from game.content.catalogue import Catalogue
from game.content.entries import PayloadEntry
from game.engine.dice import NOTHING
from game.engine.traits import Payload, Shape
from game.formats.schema import SchemaError, at_key

USUAL_DC = 12
AREAS = ("cone", "line", "burst", "around")


def check_payload(payload: Payload, *, timed: bool = True) -> None:
    if payload.half and not payload.save:
        raise SchemaError("half needs a save")
    if (payload.effect or payload.zone) and timed and not (payload.rounds or payload.while_threatened):
        raise SchemaError(f"{'an effect' if payload.effect else 'a zone'} needs rounds")
    if payload.wounds and not payload.damage:
        raise SchemaError("a spell that wounds needs damage")
    if payload.zone and (payload.damage or payload.healing or payload.save or payload.leaves_something):
        raise SchemaError("what lays a zone does nothing else; put the rest in the zone's entry", ("zone",))


def check_shape(shape: Shape, range: int, payload: Payload) -> None:
    if shape in ("ray", "melee"):
        name = "a ray" if shape == "ray" else "a melee touch"
        if not payload.damage:
            raise SchemaError(f"{name} needs damage")
        if payload.save or payload.healing or replace(payload, mends=False).leaves_something:
            raise SchemaError(f'{name} only deals damage; use shape = "seen" for a save or an effect')
    if shape not in ("self", "touch", "melee") and not range:
        raise SchemaError(f"a {shape} spell needs a range")
    if shape not in ("self", "touch") and payload.effect and payload.effect.on_weapon:
        raise SchemaError("only a self or touch spell can enchant a weapon")
    if payload.zone and shape not in AREAS:
        raise SchemaError(f"needs one of the shapes {', '.join(AREAS)}", ("zone",))
    refuse_idle({"pushes": payload.pushes and shape == "self"}, "means nothing for the shape 'self'")


def refuse_idle(keys: Mapping[str, object], cause: str) -> None:
    """A key that would do nothing is a mistake. Spells are spared most of this, for older files."""
    for key, idle in keys.items():
        if idle:
            raise SchemaError(cause, (key,))


def does_something(payload: Payload) -> bool:
    return bool(payload.damage or payload.healing or payload.zone or payload.leaves_something)


def built_payload(catalogue: Catalogue, name: str, entry: PayloadEntry, **more: Any) -> Payload:
    """`more` are the fields of `Payload` that only some kinds of entry have."""
    with at_key("effect"):
        effect = catalogue.trait(entry.effect) if entry.effect else None
    zone = more.get("zone")
    saved = entry.save or (zone and zone.payload.save)
    refuse_idle({"dc": entry.dc and not saved}, "needs a save")
    refuse_idle({"half": entry.half and not entry.damage}, "needs damage")
    refuse_idle({"rounds": entry.rounds and not (effect or zone)}, "needs an effect")
    powered = {stat for it in effect.adds if it.from_power for stat in it.to} if effect else set()
    if bool(powered) != (entry.power != NOTHING):
        raise SchemaError("is for an effect that adds from_power, which needs one", ("power",))
    refuse_idle({"power": entry.power.dice and powered != {"damage"}}, "can be dice only for damage")
    return Payload(
        name,
        entry.damage,
        entry.healing,
        entry.save,
        entry.dc or (USUAL_DC if entry.save else 0),
        entry.half,
        effect,
        entry.rounds,
        entry.power,
        entry.knocks_prone,
        mends=entry.mends,
        look=entry.look,
        **more,
    )
