"""Shoving, tripping and escaping: who may try, and what is rolled against what."""

from typing import NamedTuple

from game.engine.checks import Check, Modifier, Refusal, named, total
from game.engine.commands import Escape, Shove, Trip
from game.engine.creature import Creature
from game.engine.rules import effects, rolls, space, threat, traits
from game.engine.rules.strike import FLANKING
from game.engine.state import State
from game.engine.traits import Effect

Manoeuvre = Shove | Trip
MARGIN = 5
"""A shove that wins by this much pushes two squares."""
ESCAPE_DC = 12


class Contest(NamedTuple):
    check: Check
    defence: tuple[Modifier, ...]

    @property
    def dc(self) -> int:
        return total(self.defence)

    @property
    def chance(self) -> float:
        return self.check.chance(self.dc)

    @property
    def wide_chance(self) -> float:
        """Of winning by the `MARGIN`."""
        return self.check.chance(self.dc + MARGIN)


def check_able(state: State, actor: Creature, do: str) -> None:
    if not state.switches.manoeuvres:
        raise Refusal("manoeuvre", "Shoving and tripping are switched off.")
    if actor.prone:
        raise Refusal("manoeuvre", f"{actor.name} cannot {do} while prone.")
    if "legs" in actor.disabled:
        raise Refusal("manoeuvre", f"{actor.name} cannot {do} on Disabled legs.")


def check_manoeuvre(state: State, actor: Creature, command: Manoeuvre) -> Creature:
    check_able(state, actor, command.do)
    target, trips = state.creature(command.target, "manoeuvre"), isinstance(command, Trip)
    if target.team == actor.team or not target.conscious:
        raise Refusal("manoeuvre", f"{target.name} is not a conscious enemy.")
    if trips and (target.prone or target.flies):
        raise Refusal("trip", f"{target.name} is {'already prone' if target.prone else 'flying'}.")
    if not (trips and threat.threatens(state, actor, target)):
        space.require_touch(state, actor, target, command.do)
    return target


def _base_attack(creature: Creature) -> Modifier:
    return Modifier(creature.sheet.base_attack, "base attack", "manoeuvre")


def _bulk(creature: Creature) -> Modifier:
    return Modifier(creature.bulk, "bulk", "manoeuvre")


def contest_in(actor: Creature, target: Creature, do: str, *, flanking: bool) -> Contest:
    """With no look at the board."""
    modifiers = named(
        _base_attack(actor),
        rolls.ability(actor, "strength"),
        _bulk(actor),
        *([FLANKING] if flanking else []),
        *traits.modifiers(actor, "manoeuvre"),
    )
    defence = named(
        Modifier(10, "base", "manoeuvre"),
        _base_attack(target),
        rolls.ability(target, "strength", "agility"),
        _bulk(target),
    )
    return Contest(rolls.relying_on(actor, ("legs",), Check(do.title(), modifiers)), defence)


def contest(state: State, actor: Creature, command: Manoeuvre) -> Contest:
    """Refuses one that is not allowed."""
    target = check_manoeuvre(state, actor, command)
    return contest_in(actor, target, command.do, flanking=threat.flanker(state, actor, target) is not None)


def check_escape(state: State, creature: Creature, command: Escape) -> list[Effect]:
    if not (holds := effects.ended_by(creature.effects, "escape")):
        raise Refusal("escape", f"{creature.name} is not held.")
    return holds


def escape_contest(creature: Creature) -> Contest:
    """For one who is held."""
    hold = max(effects.ended_by(creature.effects, "escape"), key=lambda it: it.dc or ESCAPE_DC)
    check = Check("Escape", named(_base_attack(creature), rolls.ability(creature, "strength", "agility")))
    return Contest(check, (Modifier(hold.dc or ESCAPE_DC, hold.source or hold.trait.name, "escape"),))
