"""The entries of `traits` and `conditions`, checked and made into the engine's traits."""

from pathlib import Path
from typing import get_args

from game.content.catalogue import Catalogue, check_together
from game.content.entries import (
    AdditionEntry,
    ClauseEntry,
    PowerEntry,
    ResistanceEntry,
    SetOffEntry,
    TraitEntry,
    ZoneEntry,
    name_of,
)
from game.content.payloads import (
    AREAS,
    built_payload,
    check_payload,
    check_shape,
    does_something,
    refuse_idle,
)
from game.content.pictures import icon_named
from game.engine.traits import Addition, Aura, BearerFact, Payload, Power, Resistance, SetOff, Stat, Trait
from game.formats.schema import SchemaError, at_key

MAX_CLAUSES = 12
MAX_CHAIN = 4
"""How many traits may lead one to the next, the first included."""
_ATTACK_STATS: set[Stat] = {"attack", "damage", "ac"}
_EXCLUSIVE = [
    ("melee", "ranged"),
    *(("ranged", it) for it in ("flanking", "charging", "opportunity", "leaving")),
    ("charging", "opportunity", "prepared"),
    get_args(BearerFact),
]
_TAKEN = ("prone", "bleeding", "stable", "dead", "unconscious", "conceded", "absent")
"""The engine's own conditions, which are not traits."""


def names_in(entry: TraitEntry | ZoneEntry) -> dict[str, tuple[str, str]]:
    """The traits and zones that it gives, as what each is and its id, by the key that names it."""
    if isinstance(entry, ZoneEntry):
        return {"effect": ("trait", entry.effect)} if entry.effect else {}
    payloads = {f"sets_off[{number}]": it for number, it in enumerate(entry.sets_off, 1)} | {
        "power": entry.power
    }
    named = {f"{key}.effect": ("trait", it.effect) for key, it in payloads.items() if it and it.effect}
    return named | ({"power.zone": ("zone", entry.power.zone)} if entry.power and entry.power.zone else {})


def add_trait(catalogue: Catalogue, id: str, entry: TraitEntry, is_condition: bool, folder: Path) -> None:
    """Those that it names must be in the catalogue already."""
    if id in _TAKEN:
        raise SchemaError("is built into the rules; choose another name")
    if len(entry.adds) + len(entry.sets_off) + len(entry.resists) > MAX_CLAUSES:
        raise SchemaError(f"has more than the limit of {MAX_CLAUSES} in `adds`, `resists` and `sets_off`")
    if entry.on_weapon and (is_condition or entry.ends_on or "actions" in entry.forbids):
        raise SchemaError(
            "is not for a condition, nor for what ends early or forbids actions", ("on_weapon",)
        )
    name, adds, sets_off, resists = entry.name or name_of(id), [], [], []
    for number, resistance in enumerate(entry.resists, 1):
        with at_key("resists"), at_key(f"[{number}]"):
            resists.append(_resistance(resistance))
    for number, addition in enumerate(entry.adds, 1):
        with at_key("adds"), at_key(f"[{number}]"):
            adds.append(_addition(addition))
    for number, clause in enumerate(entry.sets_off, 1):
        with at_key("sets_off"), at_key(f"[{number}]"):
            sets_off.append(_set_off(catalogue, name, clause))
    with at_key("power"):
        power = _power(catalogue, name, entry.power) if entry.power else None
    with at_key("icon"):
        icon = icon_named(entry.icon, id, folder)
    trait = Trait(
        id,
        name,
        icon,
        entry.text,
        tuple(adds),
        tuple(dict.fromkeys(entry.forbids)),
        tuple(dict.fromkeys(entry.waives)),
        tuple(sets_off),
        power,
        is_condition,
        entry.gained or (f"is {name.lower()}" if is_condition else f"gains {name}"),
        entry.lost or (f"is no longer {name.lower()}" if is_condition else f"loses {name}"),
        tuple(dict.fromkeys(entry.ends_on)),
        not is_condition if entry.lingers is None else entry.lingers,
        entry.on_weapon,
        tuple(dict.fromkeys(entry.allows)),
        tuple(resists),
        tuple(dict.fromkeys(entry.immune_to)),
        Aura(entry.aura.steps, entry.aura.attack) if entry.aura else None,
    )
    check_together([trait])
    if _chain(trait) > MAX_CHAIN:
        raise SchemaError(f"begins a chain of more than {MAX_CHAIN} traits, each giving the next")
    catalogue.traits[id] = trait


def _chain(trait: Trait) -> int:
    return 1 + max(map(_chain, set(trait.gives)), default=0)


def _addition(entry: AdditionEntry) -> Addition:
    if not entry.to:
        raise SchemaError("names nothing to add to", ("to",))
    if not (entry.value.dice or entry.value.bonus or entry.ability or entry.from_power):
        raise SchemaError("adds nothing; give it a value, an ability or from_power")
    if entry.value.dice and set(entry.to) != {"damage"}:
        raise SchemaError("only damage takes dice; give a number", ("value",))
    if abs(entry.value.bonus) > 100:
        raise SchemaError("must be from -100 to 100", ("value",))
    if others := [stat for stat in entry.to if stat not in _ATTACK_STATS]:
        _refuse_attack_facts(entry, others[0])
    _refuse_contradiction(entry)
    to = tuple(dict.fromkeys(entry.to))
    return Addition(
        to,
        entry.value,
        entry.ability,
        entry.from_power,
        entry.group,
        when=entry.when,
        when_any=entry.when_any,
    )


def _refuse_contradiction(entry: ClauseEntry) -> None:
    for exclusive in _EXCLUSIVE:
        if len(both := [fact for fact in exclusive if fact in entry.when]) > 1:
            raise SchemaError(f"{both[0]!r} and {both[1]!r} never hold together; use when_any", ("when",))


def _refuse_attack_facts(entry: ClauseEntry, subject: str) -> None:
    for key, facts in (("when", entry.when), ("when_any", entry.when_any)):
        if wrong := [fact for fact in facts if fact not in get_args(BearerFact)]:
            raise SchemaError(f"{wrong[0]!r} is known only of an attack, and never of {subject}", (key,))


def _resistance(entry: ResistanceEntry) -> Resistance:
    if entry.takes == "all" and not entry.less:
        raise SchemaError('does nothing; give it `less`, or takes = "half", "none" or "double"')
    _refuse_contradiction(entry)
    return Resistance(entry.to, entry.takes, entry.less, when=entry.when, when_any=entry.when_any)


def _checked(payload: Payload) -> Payload:
    if not does_something(payload):
        raise SchemaError("does nothing; give it damage, healing, an effect, knocks_prone, pushes or mends")
    check_payload(payload)
    return payload


def _set_off(catalogue: Catalogue, name: str, entry: SetOffEntry) -> SetOff:
    if entry.on != "hit":
        _refuse_attack_facts(entry, entry.on)
        refuse_idle(
            {"pushes": entry.pushes, "while_threatened": entry.while_threatened}, 'is only for on = "hit"'
        )
    elif entry.healing or entry.mends:
        raise SchemaError("what a hit sets off falls on its target, so it cannot heal or mend")
    if entry.on == "fall" and entry.shape == "self":
        raise SchemaError('needs shape = "allies" or "around" to say on whom it falls')
    if entry.shape == "around" and (entry.healing or not entry.range):
        raise SchemaError("needs a range, and cannot heal", ("shape",))
    refuse_idle(
        {"shape": entry.on == "hit" and entry.shape != "self"}, "is not for a hit, which has its target"
    )
    refuse_idle({"range": entry.range and entry.shape == "self"}, "needs a shape")
    refuse_idle(
        {"stopped_by": entry.stopped_by and entry.on != "turn-start"}, 'is only for on = "turn-start"'
    )
    untimed = entry.while_threatened and (entry.rounds or not entry.effect)
    refuse_idle({"while_threatened": untimed}, "needs an effect, and no rounds")
    refuse_idle(
        {"while_threatened": entry.while_threatened and "ranged" in entry.when},
        "is not for a ranged attack, which threatens nobody; give the effect rounds",
    )
    _refuse_contradiction(entry)
    payload = _checked(
        built_payload(catalogue, name, entry, pushes=entry.pushes, while_threatened=entry.while_threatened)
    )
    if payload.effect and payload.effect.on_weapon:
        raise SchemaError("only a self or touch spell or power can enchant a weapon", ("effect",))
    return SetOff(
        entry.on,
        payload,
        entry.shape,
        entry.range,
        entry.stopped_by,
        when=entry.when,
        when_any=entry.when_any,
    )


def _power(catalogue: Catalogue, name: str, entry: PowerEntry) -> Power:
    with at_key("zone"):
        zone = catalogue.zone(entry.zone) if entry.zone else None
    payload = built_payload(catalogue, name, entry, pushes=entry.pushes, zone=zone)
    if not entry.swaps:
        check_shape(entry.shape, entry.range, _checked(payload))
    elif entry.shape != "touch" or does_something(payload) or entry.save:
        raise SchemaError('needs shape = "touch", and does nothing else', ("swaps",))
    idle = {
        "radius": entry.radius and entry.shape != "burst",
        "range": entry.range and entry.shape in ("self", "touch", "melee"),
        "mends": entry.mends and entry.shape in ("ray", "melee"),
        "winds_up": entry.winds_up and entry.shape not in AREAS,
    }
    refuse_idle(idle, f"means nothing for the shape {entry.shape!r}")
    if entry.at_will and (entry.recharge or entry.cost == "free"):
        raise SchemaError("is for a power that costs an action and has no recharge", ("at_will",))
    return Power(
        payload,
        entry.cost,
        entry.recharge,
        entry.shape,
        entry.range,
        entry.radius,
        entry.winds_up,
        entry.swaps,
        entry.needs_standard,
        entry.at_will,
    )
