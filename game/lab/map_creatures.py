"""A creature as a map's object, and what of a battle under way a map cannot hold."""

from collections.abc import Iterable
from dataclasses import replace

from game.content import Catalogue
from game.content.orders import orders_text
from game.engine.creature import Creature
from game.engine.grid import Grid, Square, steps
from game.engine.orders import NO_ORDERS, Orders
from game.engine.sheet import Sheet
from game.engine.state import State
from game.engine.traits import Effect
from game.lab.painting import resting_places
from game.scenario.placements import PLAIN
from game.tiled.writer import Marker

_Keys = dict[str, str | int | bool]
_AS_THEY_ARE = (
    *("role", "size", "speed", "strength", "agility", "stamina", "intellect", "spirit"),
    *("max_hp", "base_attack", "natural_armour", "reach", "initiative", "note"),
)


def marker(creature: Creature, catalogue: Catalogue, grid: Grid, round: int = 1) -> Marker:
    """With only what differs from its kind, so that it follows later changes to that."""
    own, kind = _stat_keys(creature), creature.sheet.kind
    usual = (
        _stat_keys(Creature.fresh("", catalogue.sheet(kind), "red", (0, 0)))
        if kind in catalogue.entries
        else {}
    )
    # A map cannot take a key away, and a kind's advances would be added to whatever it gives.
    if not usual or usual.keys() - own.keys() or (catalogue.entries[kind].advances and _differ(own, usual)):
        figure = creature.sheet.figure if creature.sheet.figure in catalogue.entries else kind
        plain = catalogue.sheet(PLAIN if PLAIN in catalogue.entries else "")
        kind, usual = PLAIN, _stat_keys(Creature.fresh("", plain, "red", (0, 0)))
        own |= {"figure": figure} if figure in catalogue.entries else {}
    elif creature.sheet.figure not in ("", catalogue.sheet(kind).figure):
        lenders = (id for id, it in catalogue.entries.items() if (it.figure or id) == creature.sheet.figure)
        own |= {"figure": lender} if (lender := next(lenders, "")) else {}
    keys = {key: value for key, value in own.items() if value != usual.get(key)}
    # Left unsaid, its training would follow from its new gear.
    keys |= {"trained": own["trained"]} if keys.keys() & {"hands", "pack"} else {}
    if "orders" in keys and str(usual["orders"]).endswith("none"):
        keys["orders"] = str(keys["orders"]).removesuffix(", then none")
    keys |= {"feats": ","} if "traits" in keys and kind != PLAIN and catalogue.entries[kind].feats else {}
    properties = {"kind": kind, "team": creature.team, **keys, **_start_keys(creature, round)}
    return Marker("creature", _place(creature, grid), properties, creature.name, (creature.span,) * 2)


def _differ(own: _Keys, usual: _Keys) -> bool:
    return any(own[key] != usual.get(key) for key in own if key != "orders")


def _listed(words: Iterable[object]) -> str:
    """An empty property counts as not given."""
    return ", ".join(map(str, words)) or ","


def _stat_keys(creature: Creature) -> _Keys:
    sheet: Sheet = creature.sheet
    orders = _orders(creature)
    keys: _Keys = {key: value for key in _AS_THEY_ARE if (value := getattr(sheet, key)) not in (None, "")}
    keys |= {f"skills.{name}": bonus for name, bonus in sheet.skills.items()}
    keys |= {f"saves.{name}": bonus for name, bonus in sheet.saves.items()}
    keys |= {
        "armour": sheet.armour.id if sheet.armour else "none",
        "hands": _listed(item.id for item in creature.hands),
        "pack": _listed(item.id for item in creature.pack),
        "trained": _listed(sheet.trained),
        "traits": _listed(trait.id for trait in sheet.traits),
        "orders": orders_text(orders)
        + ("" if orders.do else "none" if orders.wait is None else ", then none"),
    }
    if caster := sheet.caster:
        keys |= {
            "caster.level": caster.level,
            "caster.ability": caster.ability,
            "caster.spells": _listed(spell.id for spell in caster.spells),
            "caster.slots": _listed(creature.slots),
        }
    return keys


def _orders(creature: Creature) -> Orders:
    """Those that it still has."""
    orders = creature.sheet.orders
    return replace(NO_ORDERS if creature.released else orders, wait=None if creature.roused else orders.wait)


def _start_keys(creature: Creature, round: int) -> _Keys:
    bodily = [name for name in ("prone", "stable") if getattr(creature, name)]
    keys: _Keys = {
        "conditions": ", ".join(bodily + [it.trait.id for it in creature.effects if _lasts(it)]),
        "wounded": ", ".join(creature.wounded),
        "disabled": ", ".join(creature.disabled),
        "weavestrain": creature.weavestrain,
        "arrives": creature.arrives and max(1, creature.arrives - max(1, round) + 1),
        "band": creature.band,
    }
    hurt: _Keys = {"hp": creature.hp} if creature.hp != creature.max_hp else {}
    return {key: value for key, value in keys.items() if value} | hurt


def _lasts(effect: Effect) -> bool:
    return effect == Effect(effect.trait) and effect.trait.is_condition


def _place(creature: Creature, grid: Grid) -> Square:
    """In the lab a latecomer may wait anywhere, but on a map it needs ground."""
    if grid.fits(creature.at, creature.span):
        return creature.at
    places = (at for at in sorted(grid.walkable) if grid.fits(at, creature.span))
    return min(places, key=lambda at: steps(at, creature.at), default=creature.at)


def losses(state: State, *, under_way: bool) -> list[str]:
    """What a map of this position leaves out, each as a few words."""
    everyone, grid = state.creatures.values(), state.grid
    places = resting_places(grid)

    def whose(what: str, creatures: Iterable[Creature]) -> str:
        names = [it.name for it in creatures]
        return f"{what} ({', '.join(names[:4])}{' and others' if names[4:] else ''})" if names else ""

    spent = (it for it in everyone if it.recharging or not all(item.loaded for item in it.hands))
    stances = (it for it in everyone if it.full_defence or it.defensive or it.charged or it.aided)
    enchanted = (it for it in everyone if any(item.enchantment for item in it.hands + it.pack))
    found = [
        "the round, the order of turns, and the actions and reactions spent" * under_way,
        whose("prepared actions and wind-ups", (it for it in everyone if it.prepared or it.wind_up)),
        whose("timed effects and holds", (it for it in everyone if not all(map(_lasts, it.effects)))),
        whose("spells on weapons", enchanted),
        whose("spent powers and unloaded weapons", spent),
        whose("charges, defences and aid", stances),
        whose("latecomers' places that are not ground", (it for it in everyone if it.at != _place(it, grid))),
        "zones that a spell or a power laid" * any(patch.caster for patch in state.zones),
        "zones under closed doors" * any(patch.square not in grid.walkable for patch in state.zones),
        "items inside walls, pits or closed doors" * any(at not in places for at, _ in state.ground),
    ]
    return list(filter(None, found))
