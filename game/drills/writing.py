"""A position and a command in a drill's own keys, with whatever is at its default left out."""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from typing import Any

from game.content.entries import StatBlock
from game.content.orders import orders_text
from game.drills.mid_battle import EffectEntry, Now, PatchEntry, TurnEntry, WindUpEntry
from game.drills.notation import KEYWORDS
from game.drills.observing import doors_seen
from game.engine.commands import Command, Prepare, PreparedMove
from game.engine.creature import Creature
from game.engine.dice import Formula
from game.engine.grid import Square, edge_name, square_name
from game.engine.rules import powers
from game.engine.state import Patch, State, Turn
from game.engine.traits import Effect

Keys = dict[str, Any]
_SQUARE_KEYS = ("at", "to", "aim", "square", "door", "beyond", "step")


def written(value: Any, name: str = "") -> Any:
    """A value as TOML holds it. A pair of numbers is a square only under a name that says so."""
    if isinstance(value, Formula):
        return str(value)
    if is_dataclass(value):
        return {
            it.name: written(held, it.name)
            for it in fields(value)
            if (held := getattr(value, it.name)) != it.default or it.default is MISSING
        }
    if isinstance(value, dict):
        key_name: Callable[[Any], str] = edge_name if name == "doors" else square_name
        return {key_name(key): written(held) for key, held in value.items()}
    if not isinstance(value, tuple):
        return value
    if name in _SQUARE_KEYS:
        return square_name(value)
    return [written(held, "at" if name in ("path", "squares") else "") for held in value]


def command_keys(command: Command) -> Keys:
    if isinstance(command, Prepare):
        step = {"step": written(command.step, "step")} if command.step else {}
        when = written(command.conditions if command.or_when else command.when)
        return {"do": command.do, "when": when, "then": command_keys(command.then) | step}
    renamed = KEYWORDS.get(command.do, {})
    keys = {renamed.get(name, name): value for name, value in written(command).items()}
    return {"do": "move" if isinstance(command, PreparedMove) else command.do} | keys


def position_keys(state: State) -> Keys:
    drawn = {c.at: id for id, c in state.creatures.items() if len(id) == 1 and id.isascii() and id.isalpha()}
    drawn = {at: id for at, id in drawn.items() if state.grid[at] == "."}
    rows = (
        "".join(drawn.get((x, y), sign) for x, sign in enumerate(row))
        for y, row in enumerate(state.grid.rows)
    )
    ground: dict[str, list[str]] = {}
    for square, item in state.ground:
        ground.setdefault(square_name(square), []).append(item.id)
    creatures = {
        id: _creature_keys(state, c, id in drawn.values()) for id, c in sorted(state.creatures.items())
    }
    keys = {
        "map": "".join(f"{row}\n" for row in rows),
        "rules": written(state.switches),
        "order": list(state.order) if list(state.order) != sorted(state.order) else None,
        "round": state.round if state.round > 1 else None,
        "turn": _turn_keys(state),
        "ground": ground,
        "zones": {square_name(patch.square): _patch_keys(state, patch) for patch in state.zones},
        "doors": written(doors_seen(state), "doors"),
        "thin_walls": [edge_name(edge) for edge in state.grid.thin_walls],
        "creatures": {id: keys for id, keys in creatures.items() if keys},
    }
    return {name: value for name, value in keys.items() if value}


def _patch_keys(state: State, patch: Patch) -> Keys | str:
    caster = state.creatures.get(patch.caster or "")
    rounds = patch.until - caster.turns if caster else 0
    entry = PatchEntry(patch.zone.id, patch.dc, caster.id if caster else None, rounds, patch.team)
    return patch.zone.id if entry == PatchEntry(patch.zone.id) else written(entry)


def _turn_keys(state: State) -> Keys | None:
    turn = state.turn
    if not state.order or turn == Turn(state.order[0]):
        return None
    struck, steps_away, zoned = (
        tuple(f"{who} {written(other, 'at')}" for who, other in pairs)
        for pairs in (turn.struck, turn.steps_away, turn.zoned)
    )
    entry = TurnEntry(
        turn.who, turn.actions, turn.standard, turn.moved, turn.stepped, struck, steps_away, zoned
    )
    return dict(written(entry))


def _creature_keys(state: State, creature: Creature, drawn: bool) -> Keys:
    """Every number is spelt out, so that the drill outlives a change to the catalogue's creatures."""
    sheet, usual = creature.sheet, StatBlock()
    carried = dict.fromkeys(item.id for item in creature.hands + creature.pack if item.weapon)
    caster = sheet.caster and {
        "level": sheet.caster.level,
        "ability": sheet.caster.ability,
        "slots": sheet.caster.slots,
        "spells": [spell.id for spell in sheet.caster.spells],
    }
    block = {it.name: getattr(sheet, it.name) for it in fields(StatBlock) if it.name != "feats"} | {
        "traits": tuple(trait.id for trait in sheet.traits),
        "name": creature.name if creature.name != creature.id else "",
        "role": "",
        "advances": (),
        "figure": sheet.figure or sheet.kind,
        "armour": sheet.armour.id if sheet.armour else "",
        "hands": tuple(item.id for item in creature.hands),
        "pack": tuple(item.id for item in creature.pack),
        "trained": None if {*carried, "shields"} == set(sheet.trained) else sheet.trained,
        "caster": caster,
        "orders": orders_text(sheet.orders),
    }
    lasting = [effect.trait.id for effect in creature.effects if _is_a_condition(effect)]
    others = {
        "team": creature.team != ("blue" if creature.id[0].isupper() else "red") and creature.team,
        "at": not drawn and square_name(creature.at),
        "conditions": [name for name in ("prone", "stable") if getattr(creature, name)] + lasting,
        "wounded": creature.wounded,
        "disabled": creature.disabled,
        "weavestrain": creature.weavestrain,
        "arrives": creature.arrives,
        "band": creature.band,
        "now": _now_keys(state, creature),
    }
    return (
        {name: value for name, value in block.items() if value != getattr(usual, name)}
        | ({"hp": creature.hp} if creature.hp != sheet.max_hp else {})
        | {name: value for name, value in others.items() if value}
    )


def _is_a_condition(effect: Effect) -> bool:
    return effect == Effect(effect.trait) and effect.trait.is_condition


def _effect_entries(state: State, creature: Creature) -> tuple[EffectEntry, ...]:
    """An enchantment is listed under whoever carries the weapon, or under its caster if nobody does."""

    def entry(effect: Effect, item: str = "", at: Square | None = None) -> EffectEntry:
        caster = state.creatures.get(effect.caster or "")
        rounds = effect.until - caster.turns if caster else 0
        return EffectEntry(
            effect.trait.id,
            effect.source,
            caster.id if caster else None,
            rounds,
            effect.power,
            item,
            at,
            effect.dc,
            effect.holder,
            effect.zone,
        )

    return (
        *(entry(effect) for effect in creature.effects if not _is_a_condition(effect)),
        *(entry(it.enchantment, it.id) for it in creature.hands + creature.pack if it.enchantment),
        *(
            entry(it.enchantment, it.id, square)
            for square, it in state.ground
            if it.enchantment and it.enchantment.caster == creature.id
        ),
    )


def _now_keys(state: State, creature: Creature) -> Keys:
    fresh = Creature.fresh(creature.id, creature.sheet, creature.team, creature.at)
    names = [
        it.name
        for it in fields(Now)
        if it.name not in ("loaded", "shield", "effects", "prepared", "recharging", "wind_up", "began")
    ]
    keys: Keys = {name: held for name in names if (held := getattr(creature, name)) != getattr(fresh, name)}
    if creature.began not in (None, creature.at):
        keys["began"] = written(creature.began, "at")
    if creature.held_weapon and not creature.held_weapon.loaded:
        keys["loaded"] = False
    if creature.shields and not creature.conscious:
        keys["shield"] = True
    if effects := _effect_entries(state, creature):
        keys["effects"] = written(effects)
    waits = {id: powers.turns_to_recharge(creature, id) for id, _ in creature.recharging}
    if any(waits.values()):
        keys["recharging"] = {id: turns for id, turns in waits.items() if turns}
    if creature.wind_up:
        keys["wind_up"] = written(WindUpEntry(creature.wind_up.trait.id, creature.wind_up.squares))
    if creature.prepared and creature.prepared.plan:
        keys["prepared"] = {k: v for k, v in command_keys(creature.prepared.plan).items() if k != "do"}
    return keys
