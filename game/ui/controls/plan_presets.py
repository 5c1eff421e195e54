"""What a creature might prepare: every action, and a few whole plans to start from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from game.engine.commands import (
    IT,
    Aid,
    AidKind,
    Attack,
    Cast,
    Command,
    FirstAid,
    FullDefence,
    Load,
    PickUp,
    Prepare,
    PreparedMove,
    Ready,
    Stand,
    Stow,
    Treat,
    Trigger,
    Use,
)
from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.rules import care, space
from game.engine.sheet import PARTS
from game.engine.spell import Spell
from game.engine.state import State


@dataclass(frozen=True)
class Preset:
    key: str
    label: str
    plan: Prepare | None
    needs: str = ""
    """Why there is no plan, if there is none."""


def presets(actor: Creature) -> list[Preset]:
    shoots = any(weapon.is_ranged for weapon in actor.weapons)
    areas = [spell for spell in actor.spells if spell.is_area and spell.damage]
    area = min(areas, key=lambda spell: spell.shape != "cone", default=None)
    cure = next((spell for spell in actor.spells if spell.healing and spell.shape == "touch"), None)
    shot = Prepare(Trigger("unengaged", "enemy"), Attack(IT))
    blast = Prepare(Trigger("clear-area"), Cast(area.id)) if area else None
    hurt = Trigger("damaged", "ally", within=1, over=5)
    heal = Prepare(hurt, Cast(cure.id, IT, defensive=True)) if cure else None
    return [
        Preset("guard", "Guard this ground", Prepare(Trigger("in-range", "enemy"), Attack(IT))),
        Preset(
            "clear-shot", "Wait for a clear shot", shot if shoots else None, "Ready a ranged weapon first."
        ),
        Preset("distance", "Keep my distance", Prepare(Trigger("approaches", "enemy"), PreparedMove("away"))),
        Preset(
            "blast", "Blast when friends are clear", blast, "That needs an area spell, such as Burning Hands."
        ),
        Preset("heal", "Heal a friend who is hurt", heal, "That needs a healing spell."),
    ]


def _casting(command: type[Cast | Use], id: str, spell: Spell) -> Command:
    target = None if spell.is_area or spell.shape == "self" else IT
    return command(id, target, part=PARTS[1] if spell.wounds else None)


def preparable_actions(state: State, actor: Creature) -> Iterator[tuple[str, Command]]:
    """Each action that could be prepared, with the words that follow "I will"."""
    weapon = actor.held_weapon
    yield "shoot" if weapon and weapon.is_ranged else "attack", Attack(IT)
    yield "strike unarmed", Attack(IT, unarmed=True)
    yield "move away from it", PreparedMove("away")
    yield "move towards it", PreparedMove("toward")
    for spell in actor.spells:
        yield f"cast {spell.name}", _casting(Cast, spell.id, spell)
    for item in dict.fromkeys(actor.hands):
        if item.scroll:
            yield f"read the {item.name}", _casting(Use, item.id, item.scroll)
        elif item.potion:
            yield f"drink the {item.name.lower()}", Use(item.id)
    yield "take full defence", FullDefence()
    for kind in get_args(AidKind):
        yield f"aid the {kind.title()} roll of", Aid(IT, kind)
    yield "give first aid to", FirstAid(IT)
    yield "treat", Treat(IT)
    if care.healers_kit(actor):
        yield "use the healer's kit on", Treat(IT, kit=True)
    for item in dict.fromkeys(actor.pack):
        yield f"ready the {item.name.lower()}", Ready(item.id)
    for item in dict.fromkeys(actor.hands):
        if not item.is_natural:
            yield f"stow the {item.name.lower()}", Stow(item.id)
    for square, item in dict.fromkeys(state.ground):
        if space.steps_to(actor, square) <= 2:
            yield f"pick up the {item.name.lower()} at {square_name(square)}", PickUp(item.id, square)
    if weapon and weapon.weapon and weapon.weapon.loads:
        yield "load", Load()
    yield "stand up", Stand()
