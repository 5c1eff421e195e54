"""What must hold of a spell, a power and a trait's payload alike."""

from game.engine.traits import Payload, Shape
from game.formats.schema import SchemaError


def check_payload(payload: Payload) -> None:
    if payload.half and not payload.save:
        raise SchemaError("half needs a save")
    if payload.effect and not payload.rounds:
        raise SchemaError("an effect needs rounds")
    if payload.wounds and not payload.damage:
        raise SchemaError("a spell that wounds needs damage")


def check_shape(shape: Shape, range: int, payload: Payload) -> None:
    if shape == "ray" and not payload.damage:
        raise SchemaError("a ray needs damage")
    beyond_damage = (
        payload.save or payload.effect or payload.knocks_prone or payload.wounds or payload.healing
    )
    if shape == "ray" and beyond_damage:
        raise SchemaError('a ray only deals damage; use shape = "seen" for a save or an effect')
    if shape not in ("self", "touch") and not range:
        raise SchemaError(f"a {shape} spell needs a range")
    if shape not in ("self", "touch") and payload.effect and payload.effect.on_weapon:
        raise SchemaError("only a self or touch spell can enchant a weapon")
