"""What a creature might prepare: every action, and a few whole plans to start from."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from game.engine import commands as do
from game.engine.checks import objection
from game.engine.commands import IT, Command, Prepare, Trigger
from game.engine.creature import Creature
from game.engine.grid import door_name, square_name
from game.engine.rules import actions, care, powers, prepared, space
from game.engine.rules.doors import within_reach
from game.engine.sheet import PARTS
from game.engine.spell import Spell
from game.engine.state import State

TO_A_SQUARE = do.PreparedMove()
"""The move whose square is yet to be picked."""
_WITH_A_STEP = 2
"""How many steps away a thing can be handled."""


class Preset(NamedTuple):
    key: str
    label: str
    plan: Prepare


def presets(state: State, actor: Creature) -> Iterator[Preset]:
    """Those that it has the means for."""
    attack = do.Attack(IT)
    yield Preset("guard", "Guard this ground", Prepare(Trigger("in-range", "enemy"), attack))
    if any(weapon.is_ranged for weapon in actor.weapons):
        yield Preset("clear-shot", "Wait for a clear shot", Prepare(Trigger("unengaged", "enemy"), attack))
    yield Preset("stands", "Hit it as it stands", Prepare(Trigger("does", "enemy", action="stand"), attack))
    if state.switches.manoeuvres:
        yield Preset("repel", "Shove whoever attacks", Prepare(Trigger("attacks", "enemy"), do.Shove(IT)))
    away = Prepare(Trigger("approaches", "enemy"), do.PreparedMove("away"))
    yield Preset("distance", "Keep my distance", away)
    areas = [spell for spell in actor.spells if spell.is_area and spell.damage]
    if area := min(areas, key=lambda spell: spell.shape != "cone", default=None):
        yield Preset(
            "blast", "Blast when friends are clear", Prepare(Trigger("clear-area"), do.Cast(area.id))
        )
    if cure := next((spell for spell in actor.spells if spell.healing and spell.shape == "touch"), None):
        hurt = Trigger("damaged", "ally", within=1, over=5)
        yield Preset("heal", "Heal a friend who is hurt", Prepare(hurt, do.Cast(cure.id, IT, defensive=True)))
    if potion := next((item for item in actor.hands if item.potion), None):
        revive = Prepare(Trigger("falls", "ally"), do.Use(potion.id, IT), "toward")
        yield Preset("revive", "Revive a friend who falls", revive)


def preparable_actions(state: State, actor: Creature) -> dict[str, Command]:
    """Each action that could be prepared, by the words that follow "I will"."""
    return {
        words: it
        for words, it in (
            *_fighting(state, actor),
            *_magic(actor),
            *_helping(actor),
            *_handling(state, actor),
        )
        if isinstance(it, do.PreparedMove)
        or not (
            objection(prepared.check_preparable, actor, it) or objection(actions.check_handy, actor, it.do)
        )
    }


def same_action(action: Command, then: Command) -> bool:
    """Whether `then` is that action, whatever its details."""
    if isinstance(action, do.PreparedMove) and isinstance(then, do.PreparedMove):
        return action.direction == then.direction
    details = ("target", "defensive", "depth", "part", "aim")
    return bool(getattr(action, "target", None)) == bool(getattr(then, "target", None)) and all(
        getattr(then, name, None) == value
        for name, value in (vars(action) | {"do": action.do}).items()
        if name not in details
    )


def _fighting(state: State, actor: Creature) -> Iterator[tuple[str, Command]]:
    weapon = actor.held_weapon
    yield "shoot" if weapon and weapon.is_ranged else "attack", do.Attack(IT)
    yield "strike unarmed", do.Attack(IT, unarmed=True)
    if state.switches.manoeuvres:
        yield "shove", do.Shove(IT)
        yield "trip", do.Trip(IT)
    yield "move away from it", do.PreparedMove("away")
    yield "move towards it", do.PreparedMove("toward")
    yield "move to a square", TO_A_SQUARE


def _target(spell: Spell) -> str | None:
    return None if spell.is_area or spell.is_centred or spell.shape == "self" else IT


def _casting(command: type[do.Cast | do.Use], id: str, spell: Spell) -> Command:
    return command(id, _target(spell), part=PARTS[1] if spell.wounds else None)


def _magic(actor: Creature) -> Iterator[tuple[str, Command]]:
    for id in powers.granted(actor):
        spell = powers.as_spell(*powers.power_of(actor, id))
        yield f"use {spell.name}", do.UsePower(id, _target(spell))
    for spell in actor.spells:
        yield f"cast {spell.name}", _casting(do.Cast, spell.id, spell)
    for item in actor.hands:
        if item.scroll:
            yield f"read the {item.name}", _casting(do.Use, item.id, item.scroll)
        elif item.potion:
            yield f"drink the {item.name.lower()}", do.Use(item.id)
            yield f"pour the {item.name.lower()} into", do.Use(item.id, IT)


def _helping(actor: Creature) -> Iterator[tuple[str, Command]]:
    yield "take full defence", do.FullDefence()
    yield "stand up", do.Stand()
    yield "break free", do.Escape()
    for kind in get_args(do.AidKind):
        yield f"aid the {kind.title()} roll of", do.Aid(IT, kind)
    yield "give first aid to", do.FirstAid(IT)
    yield "treat", do.Treat(IT)
    if care.healers_kit(actor):
        yield "use the healer's kit on", do.Treat(IT, kit=True)


def _handling(state: State, actor: Creature) -> Iterator[tuple[str, Command]]:
    weapon, held = actor.held_weapon, [item for item in actor.hands if not item.is_natural]
    if weapon and weapon.weapon and weapon.weapon.loads:
        yield "load", do.Load()
    # Either may be wanted, since the door may have been worked by then.
    for door in state.grid.doors:
        if any(within_reach(door, at, actor.span) for at in state.grid.around(actor.at, 1)):
            for command in do.Open(door.at, door.beyond), do.Close(door.at, door.beyond):
                yield f"{command.do} the {door_name(door.at, door.beyond)}", command
    for item in actor.pack:
        yield f"ready the {item.name.lower()}", do.Ready(item.id)
    for item in held:
        yield f"stow the {item.name.lower()}", do.Stow(item.id)
    for item in (*held, *actor.pack):
        yield f"hand the {item.name.lower()} to", do.Give(item.id, IT)
    for square, item in state.ground:
        if space.steps_to(actor, square) <= _WITH_A_STEP:
            yield f"pick up the {item.name.lower()} at {square_name(square)}", do.PickUp(item.id, square)
