"""Where to stand and where to aim a spell or a power that falls on several."""

from collections.abc import Container, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from game.ai.veteran import pushing, spell_values, stakes, weights
from game.ai.veteran.casting import Casting, Search
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.plans import ScoredAction
from game.content.descriptions import in_words
from game.engine.checks import objection
from game.engine.commands import Aim
from game.engine.creature import Creature
from game.engine.grid import DIRECTIONS, Square, gap, steps
from game.engine.rules import areas, pushes, space, zones

_BURSTS = 3
"""How many of the best centres are tried."""
_BETRAYAL = 10.0
"""How much worse it is to take all of a friend's hit points than their worth alone."""


class _Victim(NamedTuple):
    creature: Creature
    worth: float
    """Of catching it, which for a friend is negative."""
    combatant: Combatant | None
    fate: str = ""


def searches(casting: Casting) -> Iterator[Search]:
    if casting.spell.shape == "allies":
        return _on_allies(casting)
    me, most = casting.me.creature, casting.planner.range + casting.option.reach[-1]
    if all(space.steps_between(me, it.creature) > most for it in casting.planner.survey.foes):
        return iter(())
    return _in_bursts(casting) if casting.spell.shape == "burst" else _from_itself(casting)


def _victims(casting: Casting) -> list[_Victim]:
    """Everyone else that it could catch."""
    me, found = casting.me, []
    most = casting.planner.range + casting.option.reach[-1]
    for other in casting.state.creatures.values():
        if other.alive and other.id != me.id and space.steps_between(me.creature, other) <= most:
            combatant, friendly = casting.planner.survey.combatant(other.id), other.team == me.team
            loss = (
                _loss(casting, combatant) if combatant else 3.0 if friendly and casting.spell.damage else 0.0
            )
            if friendly:
                share = combatant.harm(casting.option).damage / (1 + combatant.hp) if combatant else 0.5
                loss *= -(weights.FRIENDLY_FIRE + _BETRAYAL * share)
            found.append(_Victim(other, loss, combatant))
    return found


def _loss(casting: Casting, victim: Combatant) -> float:
    loss, zone = victim.suffers(casting.option), casting.spell.zone
    if casting.winds_up:
        return loss * stakes.stays(victim, weights.SCATTERS)
    if not zone or zones.spares(zone, victim.creature):
        return loss
    if any(it.zone == zone for it in zones.under(casting.state, victim.creature.squares)):
        return 0.0
    slowed = zone.difficult and not victim.creature.flies and victim.must_close
    return loss * (2 if zone.at_turn_start else 1) + (weights.MOBILITY * victim.offence if slowed else 0)


def _pushed(casting: Casting, there: Creature, victim: _Victim) -> _Victim:
    if not (casting.spell.pushes and (combatant := victim.combatant)):
        return victim
    loss, fate = pushing.push(casting.planner.survey, there, combatant, casting.spell.pushes)
    loss *= sum([chance for _, chance in combatant.harm(casting.option).payloads])
    sign = -weights.FRIENDLY_FIRE if combatant.team == there.team else 1
    return victim._replace(worth=victim.worth + sign * loss, fate=f" ({fate})" if fate else "")


def _worth(caught: Iterable[_Victim]) -> float:
    return sum([it.worth for it in caught])


def _catching(casting: Casting, at: Square, aim: Aim | None, caught: list[_Victim]) -> Iterator[ScoredAction]:
    harms = tuple((it.combatant, it.combatant.harm(casting.option)) for it in caught if it.combatant)
    words = "to catch " + in_words([it.creature.name + it.fate for it in caught if it.combatant])
    command = casting.aimed(aim=aim, part="weapon-arm" if casting.spell.wounds else None)
    return casting.actions(at, command, _worth(caught), words, () if casting.winds_up else harms)


class _InRange(Container[Square]):
    """The places from which it could catch a foe. A long cone has too many to list."""

    def __init__(self, casting: Casting, foes: list[Combatant]) -> None:
        planner, self._span, self._range = casting.planner, casting.me.span, casting.option.reach[-1]
        self._has_line, self._foes = planner.has_line, foes

    def __contains__(self, at: Any) -> bool:
        for foe in self._foes:
            if max(gap(at, self._span, foe.at, foe.span)) <= self._range and self._has_line(at, foe):
                return True
        return False


def _from_itself(casting: Casting) -> Iterator[Search]:
    """A cone, a line, or all around."""
    spell, me, victims = casting.spell, casting.me, _victims(casting)
    foes = [it for it in victims if it.combatant and it.creature.team != me.team]
    places = _InRange(casting, [it.combatant for it in foes if it.combatant])
    best = 0.0

    def actions_at(at: Square) -> Iterator[ScoredAction]:
        nonlocal best
        there = me.creature.placed(at)
        near = [it for it in victims if space.steps_between(there, it.creature) <= spell.range]
        catches = _catches(casting, there, [_pushed(casting, there, it) for it in near])
        aim = max(catches, key=lambda aim: _worth(catches[aim]), default=None)
        # The best places come first, so a later one has to catch more.
        if catches and _worth(catches[aim]) > (0 if at in casting.planner.move_options.strikers else best):
            best = best if at in casting.planner.move_options.strikers else _worth(catches[aim])
            yield from _catching(casting, at, aim, catches[aim])

    pushed = pushes.FALL.mean if spell.pushes else 0
    yield Search(
        actions_at, sum(sorted([max(0.0, it.worth) + pushed for it in foes])[-3:]) - casting.price, places
    )


def _catches(casting: Casting, there: Creature, near: list[_Victim]) -> dict[Aim | None, list[_Victim]]:
    state, spell = casting.state, casting.spell
    if spell.is_centred:
        reached = {it.id for it in areas.reached_from(state, there, spell.shape, spell.range)}
        return {None: [it for it in near if it.creature.id in reached]}
    if spell.shape == "line":
        near = [it for it in near if _in_a_row(there, it.creature)]
    covers = partial(areas.covers, state, there, spell)
    return {
        aim: [it for it in near if any(covers(aim, square) for square in it.creature.squares)]
        for aim in (DIRECTIONS if near else ())
    }


def _in_a_row(a: Creature, b: Creature) -> bool:
    """A quick way to rule most out."""
    offsets = [(abs(x - u), abs(y - v)) for x, y in a.squares for u, v in b.squares]
    return any(not across or not down or across == down for across, down in offsets)


def _in_bursts(casting: Casting) -> Iterator[Search]:
    state, me, spell = casting.state, casting.me.creature, casting.spell
    catches: dict[Square, list[_Victim]] = {}
    for victim in _victims(casting):
        for centre in areas.burst_centres(state, spell.radius, victim.creature.squares):
            catches.setdefault(centre, []).append(victim)
    worth = {centre: _worth(caught) for centre, caught in catches.items()}

    worth_trying = min(sorted(worth.values())[-_BURSTS:], default=0) - 1e-6

    def covers_itself(centre: Square, there: Creature) -> bool:
        return any(areas.covers(state, there, spell, centre, it) for it in there.squares)

    def actions_at(centre: Square, at: Square) -> Iterator[ScoredAction]:
        there = me.placed(at)
        if not objection(areas.check_aim, state, there, spell, centre) and not covers_itself(centre, there):
            caught = [_pushed(casting, there, it) for it in catches[centre]]
            yield from _catching(casting, at, centre, caught)

    def rank(centre: Square) -> tuple[float, bool, int]:
        """Of equals, a zone goes where it lies most in the foes' way."""
        awkward = (
            worth[centre] < worth_trying or not space.line_to(state, me, centre) or covers_itself(centre, me)
        )
        return -round(worth[centre], 6), awkward, steps(me.at, centre) if spell.zone else 0

    pushed = pushes.FALL.mean if spell.pushes else 0
    for centre in sorted(worth, key=rank)[:_BURSTS]:
        yield Search(partial(actions_at, centre), worth[centre] + pushed - casting.price)


def _on_allies(casting: Casting) -> Iterator[Search]:
    state, survey, me, spell = casting.state, casting.planner.survey, casting.me.creature, casting.spell
    worth = {
        it.id: spell_values.help_value(survey, it.creature, casting.cast_spell.payload)
        for it in (casting.me, *survey.allies)
    }
    best = casting.price

    def actions_at(at: Square) -> Iterator[ScoredAction]:
        nonlocal best
        reached = areas.reached_from(state, me.placed(at), spell.shape, spell.range)
        if (value := sum([worth.get(it.id, 0) for it in reached])) > best:
            best = best if at in casting.planner.move_options.strikers else value
            names = in_words(["itself" if it.id == me.id else it.name for it in reached])
            yield from casting.actions(at, casting.aimed(), value, f"on {names}")

    yield Search(actions_at, sum([max(0.0, it) for it in worth.values()]) - casting.price)
