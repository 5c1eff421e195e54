"""Why someone does or does not strike, flank or give cover.

Every yes and no here comes from the function that the rule itself calls. This module only finds the words.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.engine.checks import Reason, objection
from game.engine.creature import Creature
from game.engine.grid import Square, gap, square_name
from game.engine.queries.why_walls import no_line, no_step
from game.engine.rules import opportunity, space, threat
from game.engine.rules.cover import covering_square
from game.engine.state import State

AT_CHECKPOINTS = ("in-range", "unengaged", "enters", "clear-area")


class Need(NamedTuple):
    """One thing that a verdict depends on, worded as it turned out."""

    met: bool
    label: str
    rule: str


@dataclass(frozen=True)
class Verdict:
    who: str
    holds: bool
    word: str
    """The verdict in a word or two."""
    reason: Reason
    needs: tuple[Need, ...] = ()
    about: str = ""
    """The name of the trait or zone that it is about, if it is not about the creature itself."""
    icon: str = ""


class Topic(NamedTuple):
    question: str
    verdicts: tuple[Verdict, ...]


def either(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} or {words[-1]}" if len(words) > 1 else "".join(words)


def need(met: object, yes: str, no: str, rule: str) -> Need:
    return Need(bool(met), yes if met else no, rule)


def attack_of_opportunity(
    state: State, enemy: Creature, target: Creature, *, moving: bool, exempt: Reason | None = None
) -> Verdict:
    """`exempt` says why the act provokes nobody, if it does not."""
    found = list(opportunity.hindrances(state, enemy, target, moving=moving))
    at, used = square_name(target.at), opportunity.SPENT in found or opportunity.STRUCK in found
    lack = "Ranged only" if enemy.held_weapon and enemy.held_weapon.is_ranged else "Unarmed"
    if enemy.conscious and not enemy.can_act:
        lack = "Cannot act"
    needs = [
        need(threat.threatens(state, enemy, target), f"Threatens {at}", f"No threat on {at}", "threat"),
        need(threat.melee_weapons(enemy), "Melee weapon", lack, "opportunity"),
        need(not used, "Has one left", "Already used", "opportunity"),
    ]
    if opportunity.UNSEEN in found:
        needs.append(Need(False, "Cannot see", "line"))
    if found:
        reason = _hindrance(state, enemy, target, found[0])
    else:
        doing = "leaves" if moving else "does this in"
        reason = exempt or Reason(f"{target.name} {doing} a square it threatens.", "opportunity")
    holds = not (found or exempt)
    return Verdict(enemy.id, holds, "Attacks" if holds else "No attack", reason, tuple(needs))


def _hindrance(state: State, enemy: Creature, target: Creature, reason: Reason) -> Reason:
    if reason == opportunity.NO_THREAT:
        return no_threat(state, enemy, target)
    if reason == opportunity.UNSEEN:
        return refusal_of(lambda: space.require_sight(state, enemy, target)) or reason
    if reason == opportunity.NO_WEAPON and enemy.held_weapon and enemy.held_weapon.is_ranged:
        return Reason(f"Its {enemy.held_weapon.name.lower()} is not a melee weapon.", reason.rule)
    return Reason(f"{reason.text}.", reason.rule)


def no_threat(state: State, creature: Creature, target: Creature) -> Reason:
    weapons, steps = threat.melee_weapons(creature), space.steps_between(creature, target)
    if not weapons:
        cause = opportunity.why_unarmed(creature)
        return Reason(f"{cause.text}.", "threat")
    apart = gap(creature.at, creature.span, target.at, target.span)
    if any(threat.reaches(state, creature, weapon, apart) for weapon in weapons):
        return no_line(state, creature, target.at) or Reason("A wall blocks the line.", "line")
    if any(steps in threat.reach(creature, weapon) for weapon in weapons):
        return Reason("By the switch, a reach weapon misses the corners of its ring.", "threat")
    weapon = max(weapons, key=lambda weapon: threat.reach(creature, weapon).stop)
    reach, name = threat.reach(creature, weapon), weapon.name.lower()
    if steps < reach.start:
        return Reason(f"Too close: its {name} strikes at {' or '.join(map(str, reach))} squares.", "threat")
    return Reason(f"{steps} squares away; its {name} reaches {reach[-1]}.", "threat")


def refusal_of(check: Callable[[], object]) -> Reason | None:
    refused = objection(check)
    return Reason(refused.reason, refused.rule) if refused else None


def flanking(state: State, attacker: Creature, target: Creature) -> list[Verdict]:
    """A verdict for each ally of the attacker."""
    verdicts = []
    for ally in state.allies(attacker):
        threatens = threat.threatens(state, ally, target)
        line = threat.flanking_line(state, attacker, ally, target)
        through = f"opposite edges of {target.name}" if state.switches.flanking == "opposite" else target.name
        reason = Reason(f"The line between them {'crosses' if line else 'misses'} {through}.", "flanking")
        needs = (
            need(threatens, "Threatens target", "No threat", "threat"),
            need(line, "Line crosses", "Line misses", "flanking"),
        )
        holds = threatens and line is not None
        reason = reason if threatens else no_threat(state, ally, target)
        verdicts.append(Verdict(ally.id, holds, "Flanks" if holds else "No flank", reason, needs))
    return verdicts


def cover(state: State, attacker: Creature, target: Creature) -> Verdict:
    if blocked := refusal_of(lambda: space.require_line(state, attacker, target)):
        return Verdict(target.id, False, "No line", no_line(state, attacker, target.at) or blocked)
    if (square := covering_square(state, attacker, target)) is None:
        return Verdict(target.id, False, "No cover", Reason("The line crosses nobody and nothing.", "cover"))
    names = (c.name for c in state.creatures.values() if c.conscious and square in c.squares)
    words = f"The line crosses {next(names, 'an obstacle')} at {square_name(square)}."
    return Verdict(target.id, True, "Has cover", Reason(words, "cover"))


def thin_walls(state: State, creature: Creature, square: Square) -> list[Verdict]:
    """What they, and the doors among them, keep it from doing at a square."""
    reasons = {"No step": no_step(state, creature, square), "No line": no_line(state, creature, square)}
    return [Verdict(creature.id, False, word, reason) for word, reason in reasons.items() if reason]
