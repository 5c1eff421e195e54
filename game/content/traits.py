"""The entries of `traits` and `conditions`, checked and made into the engine's traits."""

from collections.abc import Mapping
from pathlib import Path
from typing import get_args

from game.content.catalogue import Catalogue, check_together
from game.content.entries import (
    AdditionEntry,
    ClauseEntry,
    PayloadEntry,
    PowerEntry,
    SetOffEntry,
    TraitEntry,
    name_of,
)
from game.content.payloads import check_payload, check_shape
from game.content.pictures import icon_named
from game.engine.dice import NOTHING
from game.engine.traits import Addition, BearerFact, Payload, Power, SetOff, Stat, Trait
from game.formats.schema import SchemaError, at_key

MAX_CLAUSES = 12
MAX_CHAIN = 4
"""How many traits may lead one to the next, the first included."""
_ATTACK_STATS: set[Stat] = {"attack", "damage", "ac"}
_EXCLUSIVE = [
    ("melee", "ranged"),
    *(("ranged", it) for it in ("flanking", "charging", "opportunity")),
    ("charging", "opportunity"),
    get_args(BearerFact),
]
_TAKEN = ("prone", "bleeding", "stable", "dead", "unconscious", "conceded")
"""The engine's own conditions, which are not traits."""


def effects_named(entry: TraitEntry) -> dict[str, str]:
    """The other traits that it gives, by the key that names each."""
    payloads = {f"sets_off[{number}]": it for number, it in enumerate(entry.sets_off, 1)} | {
        "power": entry.power
    }
    return {f"{key}.effect": it.effect for key, it in payloads.items() if it and it.effect}


def add_trait(catalogue: Catalogue, id: str, entry: TraitEntry, is_condition: bool, folder: Path) -> None:
    """Those that it names must be in the catalogue already."""
    if id in _TAKEN:
        raise SchemaError("is built into the rules; choose another name")
    if len(entry.adds) + len(entry.sets_off) > MAX_CLAUSES:
        raise SchemaError(f"has more than the limit of {MAX_CLAUSES} in `adds` and `sets_off`")
    if entry.on_weapon and (is_condition or entry.ends_on or "actions" in entry.forbids):
        raise SchemaError(
            "is not for a condition, nor for what ends early or forbids actions", ("on_weapon",)
        )
    name, adds, sets_off = entry.name or name_of(id), [], []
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


def _set_off(catalogue: Catalogue, name: str, entry: SetOffEntry) -> SetOff:
    if entry.on != "hit":
        _refuse_attack_facts(entry, entry.on)
    elif entry.healing or entry.mends:
        raise SchemaError("what a hit sets off falls on its target, so it cannot heal or mend")
    _refuse_contradiction(entry)
    payload = _payload(catalogue, name, entry)
    if payload.effect and payload.effect.on_weapon:
        raise SchemaError("only a self or touch spell or power can enchant a weapon", ("effect",))
    return SetOff(entry.on, payload, when=entry.when, when_any=entry.when_any)


def _power(catalogue: Catalogue, name: str, entry: PowerEntry) -> Power:
    payload = _payload(catalogue, name, entry)
    check_shape(entry.shape, entry.range, payload)
    idle = {
        "radius": entry.radius and entry.shape != "burst",
        "range": entry.range and entry.shape in ("self", "touch"),
        "mends": entry.mends and entry.shape == "ray",
    }
    _refuse_idle(idle, f"means nothing for the shape {entry.shape!r}")
    return Power(payload, entry.cost, entry.recharge, entry.shape, entry.range, entry.radius)


def _refuse_idle(keys: Mapping[str, object], cause: str) -> None:
    """A key that would do nothing is a mistake. Spells are spared this, as older files may have one."""
    for key, idle in keys.items():
        if idle:
            raise SchemaError(cause, (key,))


def _payload(catalogue: Catalogue, name: str, entry: PayloadEntry) -> Payload:
    with at_key("effect"):
        effect = catalogue.trait(entry.effect) if entry.effect else None
    if not (entry.damage or entry.healing or effect or entry.knocks_prone or entry.mends):
        raise SchemaError("does nothing; give it damage, healing, an effect, knocks_prone or mends")
    _refuse_idle({"dc": entry.dc and not entry.save}, "needs a save")
    _refuse_idle({"half": entry.half and not entry.damage}, "needs damage")
    _refuse_idle({"rounds": entry.rounds and not effect}, "needs an effect")
    powered = {stat for it in effect.adds if it.from_power for stat in it.to} if effect else set()
    if bool(powered) != (entry.power != NOTHING):
        raise SchemaError("is for an effect that adds from_power, which needs one", ("power",))
    _refuse_idle({"power": entry.power.dice and powered != {"damage"}}, "can be dice only for damage")
    payload = Payload(
        name,
        entry.damage,
        entry.healing,
        entry.save,
        (entry.dc or 12) if entry.save else 0,
        entry.half,
        effect,
        entry.rounds,
        entry.power,
        entry.knocks_prone,
        mends=entry.mends,
        look=entry.look,
    )
    check_payload(payload)
    return payload
