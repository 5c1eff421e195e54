"""The entries of `zones`, checked and made into the engine's zones."""

from pathlib import Path

from game.content.catalogue import Catalogue
from game.content.entries import ZoneEntry, name_of
from game.content.payloads import built_payload, check_payload, does_something, refuse_idle
from game.content.pictures import feature_named
from game.engine.traits import Zone
from game.formats.schema import SchemaError, at_key


def add_zone(catalogue: Catalogue, id: str, entry: ZoneEntry, folder: Path) -> None:
    """Its effect must be in the catalogue already."""
    name = entry.name or name_of(id)
    payload = built_payload(catalogue, name, entry)
    check_payload(payload, timed=False)
    if not (does_something(payload) or entry.difficult or entry.trap):
        raise SchemaError("does nothing; give it damage, healing, an effect, knocks_prone or difficult")
    refuse_idle({"save": entry.save and not does_something(payload)}, "has nothing to save against")
    if payload.effect and payload.effect.on_weapon:
        raise SchemaError("only a self or touch spell or power can enchant a weapon", ("effect",))
    refuse_idle(
        {"effect": entry.trap and payload.effect and not entry.rounds},
        "needs rounds, since a trap is gone once it acts",
    )
    with at_key("picture"):
        picture = feature_named(entry.picture, id, folder)
    catalogue.zones[id] = Zone(
        id,
        name,
        payload,
        entry.text,
        picture,
        entry.difficult,
        entry.at_turn_start,
        entry.trap,
        entry.spares_fliers,
    )
