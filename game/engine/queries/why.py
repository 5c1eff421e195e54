"""Why someone does or does not strike, flank, give cover or spring a prepared action.

Every yes and no here comes from the function that the rule itself calls. This module only finds the words.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from game.engine.checks import Reason, objection
from game.engine.commands import Prepare
from game.engine.creature import Creature
from game.engine.grid import Square, gap, square_name
from game.engine.queries.why_walls import no_line, no_step
from game.engine.rules import opportunity, prepared, space, threat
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


def _need(met: object, yes: str, no: str, rule: str) -> Need:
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
        _need(threat.threatens(state, enemy, target), f"Threatens {at}", f"No threat on {at}", "threat"),
        _need(threat.melee_weapons(enemy), "Melee weapon", lack, "opportunity"),
        _need(not used, "Has one left", "Already used", "opportunity"),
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
        return _refusal(lambda: space.require_sight(state, enemy, target)) or reason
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
        return Reason("By the switch, a reach weapon misses the corners of its ring.", "switches")
    weapon = max(weapons, key=lambda weapon: threat.reach(creature, weapon).stop)
    reach, name = threat.reach(creature, weapon), weapon.name.lower()
    if steps < reach.start:
        return Reason(f"Too close: its {name} strikes at {' or '.join(map(str, reach))} squares.", "threat")
    return Reason(f"{steps} squares away; its {name} reaches {reach[-1]}.", "threat")


def _refusal(check: Callable[[], object]) -> Reason | None:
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
            _need(threatens, "Threatens target", "No threat", "threat"),
            _need(line, "Line crosses", "Line misses", "flanking"),
        )
        holds = threatens and line is not None
        reason = reason if threatens else no_threat(state, ally, target)
        verdicts.append(Verdict(ally.id, holds, "Flanks" if holds else "No flank", reason, needs))
    return verdicts


def cover(state: State, attacker: Creature, target: Creature) -> Verdict:
    if blocked := _refusal(lambda: space.require_line(state, attacker, target)):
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


def fired(owner: Creature, plan: Prepare, alternative: Prepare) -> Verdict:
    which = f"{_ORDINALS[plan.conditions.index(alternative.when)]} " if plan.or_when else ""
    return Verdict(owner.id, True, "Fires", Reason(f"Its {which}condition came true.", "prepare"))


def waiting(before: State, after: State, owner: str, plan: Prepare, actor: str, doing: str) -> Verdict:
    """Why an armed action did not answer something that `actor` did. `doing` is its command or its gait."""
    each = []
    for it in plan.alternatives:
        state = after if it.when.event in AT_CHECKPOINTS else before
        each.append(_waiting_for(state, state.creatures[owner], it, state.creatures[actor], doing))
    if len({it.reason for it in each}) == 1:
        return each[0]
    words = [f"{nth.title()}: {it.reason.text}" for nth, it in zip(_ORDINALS, each, strict=False)]
    return replace(each[0], reason=Reason(" ".join(words), "prepare"), needs=())


def _waiting_for(state: State, owner: Creature, plan: Prepare, actor: Creature, doing: str) -> Verdict:
    event = plan.when.event
    subjects = [c for c in (actor, *state.in_order()) if prepared.is_subject(state, owner, plan, c)]
    subject = subjects[0] if subjects else None
    unnoticed = subject and _refusal(lambda: prepared.check_noticed(state, owner, plan, subject))
    impossible = _refusal(lambda: prepared.respond(state, owner, plan, subject))
    if event == "called":
        return Verdict(owner.id, False, "Waits", Reason("It fires only when it is called.", "prepare"))
    if event in ("moves", "approaches", "attacks", "casts", "enters", "does") and subject is not actor:
        return Verdict(owner.id, False, "Waits", Reason(f"It is not watching {actor.name}.", "prepare"))
    if event == "does" and doing != plan.when.action:
        return Verdict(owner.id, False, "Waits", Reason(_UNMET[event], "prepare"))
    if event in ("moves", "approaches") and doing == "pushed":
        return Verdict(owner.id, False, "Waits", Reason("Being pushed is not moving.", "push"))
    unmet = Reason(_UNMET.get(event, "Its condition has not come true."), "prepare")
    if event == "unengaged" and subject and (engaged := space.engaged_with(state, owner, subject)):
        unmet = Reason(f"{subject.name} is still adjacent to {engaged[0].name}.", "prepare")
    needs = (
        _need(not unnoticed, "Notices it", "Does not notice", unnoticed.rule if unnoticed else "prepare"),
        _need(
            not impossible,
            "Action possible",
            "Action impossible",
            impossible.rule if impossible else "prepare",
        ),
    )
    return Verdict(owner.id, False, "Waits", unnoticed or impossible or unmet, needs)


_ORDINALS = ("first", "second", "third")
_UNMET = {
    "moves": "This is not the first square of a movement.",
    "approaches": "This brings nobody closer to it.",
    "attacks": "This is not an attack action.",
    "casts": "No spell is being cast.",
    "damaged": "Nobody it watches has taken enough damage.",
    "falls": "Nobody it watches has been felled.",
    "in-range": "Nobody has newly come into range.",
    "unengaged": "Nobody has newly become unengaged.",
    "enters": "No marked square has been entered.",
    "does": "This is not the action that it waits for.",
}
