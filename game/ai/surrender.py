"""Whether a band is beaten past hope. It goes by what is saved, so a reload changes nothing."""

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from game.ai.matchups import NO_HARM, AttackOption, ExpectedHarm, harm_of, loadout_of, matchup, option_for
from game.engine.creature import Creature
from game.engine.events import ConditionChanged, Entry
from game.engine.rules import objectives, paths, space, spells, traits
from game.engine.rules.strike import PLAIN
from game.engine.state import State

_EARLIEST_ROUND = 5
_BROKEN = 0.4
"""The most of its hit points that a band may have left."""
_OUTMATCHED = 0.5
"""The most that it may have left, or hope to take before the end, as a share of the victors' hit points."""
_FELLINGS = 1.0
"""The most fellings that it may hope for, if every blow went to the frailest. A fall is far from a death."""


class LastStand(NamedTuple):
    """What fighting on would come to, judged in the band's favour."""

    rounds: float
    damage: float
    fellings: float


def surrenders(state: State, log: Sequence[Entry] = ()) -> bool:
    """For the side whose turn is just beginning."""
    team = state.active.team
    if not state.on_map or state.turn.actions < 2 or state.turn.moved or _has_a_cause(state):
        return False
    if state.round < _EARLIEST_ROUND or _has_just_felled(state, log):
        return False
    members = [it for it in state.creatures.values() if it.team == team]
    band, victors = [it for it in members if it.conscious], state.enemies(state.active)
    broken = len(band) < len(members) and _health(band) <= _BROKEN * sum(it.max_hp for it in members)
    if not (broken and _health(band) <= _OUTMATCHED * _health(victors)):
        return False
    if not (stand := _last_stand(state, band, victors)):
        return False
    # Neither a bleeding foe's death nor a goal held must come within the time that it can last.
    dying = [it for it in state.creatures.values() if it.team != team and it.bleeding]
    return (
        stand.damage <= _OUTMATCHED * _health(victors)
        and stand.fellings <= _FELLINGS
        and all(it.hp + it.sheet.stamina > 2 * (stand.rounds + 1) for it in dying)
        and all(it.rounds - it.held > stand.rounds + 1 for it in state.objectives if it.team == team)
    )


def _has_a_cause(state: State) -> bool:
    """Whether anything but the odds keeps it fighting."""
    team = state.active.team
    members = [it for it in state.creatures.values() if it.team == team]
    band = [it for it in members if it.conscious]
    return (
        # While two others fight each other, it may yet be the last one standing.
        len(objectives.standing_teams(state)) != 2
        # The victors' own objective is theirs to achieve.
        or any(it.team != team or it.kind != "hold" for it in state.objectives)
        or any(it.absent or it.waiting or it.wind_up for it in members)
        or any(_leads(it, members) for it in band)
        or sum(2 * it.hp > it.max_hp for it in band) > 1
    )


def _leads(member: Creature, members: list[Creature]) -> bool:
    """It spurs the others on, or is the mightiest of them."""
    mightiest = all(member.max_hp > it.max_hp for it in members if it is not member)
    return mightiest or "aura" in member.sheet.subjects


def _has_just_felled(state: State, log: Sequence[Entry]) -> bool:
    """Whether a foe has fallen in this round or the last."""
    lately = takewhile(lambda entry: entry.state.round >= state.round - 1, reversed(log))
    return any(
        isinstance(event := entry.event, ConditionChanged)
        and event.holds
        and event.condition in ("unconscious", "dead")
        and state.creatures[event.who].team != state.active.team
        for entry in lately
    )


def _health(creatures: Iterable[Creature]) -> int:
    return sum(it.hp + 1 for it in creatures)


def _last_stand(state: State, band: list[Creature], victors: list[Creature]) -> LastStand | None:
    """None if the victors might never finish it."""
    rounds = approach = 0.0
    for member in band:
        rate = (
            sum(_best_blow(it, member, spends=False).damage for it in victors) - loadout_of(member).recovery
        )
        if rate <= 0 or (walk := _rounds_to_reach(state, victors, member)) is None:
            return None
        rounds, approach = rounds + (member.hp + 1) / rate, max(approach, walk)
    rounds += approach
    damage = fellings = 0.0
    for member in band:
        if any(it.healing for it in spells.castable(member)):
            return None
        blows = [(_best_blow(member, it, spends=True), it) for it in victors]
        tries = (rounds + 1) * (2 if loadout_of(member).second else 1)
        damage += tries * max(blow.damage for blow, _ in blows)
        fellings += max(_fellings(blow, it, tries) for blow, it in blows)
        for burst in (it for it in traits.riders(member, "fall") if it.clause.shape == "around"):
            harms = [harm_of(burst.payload, it) for it in victors]
            damage, fellings = (
                damage + max(it.damage for it in harms),
                fellings + max(it.drops for it in harms),
            )
    return LastStand(rounds, damage, fellings)


def _fellings(blow: ExpectedHarm, victim: Creature, tries: float) -> float:
    """By one blow, or by several that add up."""
    return max(tries * blow.drops, (tries * blow.damage / (victim.hp + 1)) ** 2 / 2)


def _best_blow(attacker: Creature, target: Creature, *, spends: bool) -> ExpectedHarm:
    """With `spends`, it may use slots, powers and what is in its pack."""
    loadout = loadout_of(attacker.changed(prone=False, effects=()) if spends else attacker)
    options: list[AttackOption] = list(loadout.weapons)
    castable = [it.id for it in spells.castable(attacker) if spends or not it.level]
    options += [loadout.spells[id] for id in castable if id in loadout.spells]
    if spends:
        options += loadout.powers.values()
        options += [option_for(loadout, it) for it in attacker.pack if it.weapon]
    hostile = [it for it in options if not (it.cast_spell and it.cast_spell.spell.is_friendly)]
    harms = [matchup(it, loadout_of(target)).harm(target.hp, PLAIN, 0, 0, True) for it in hostile]
    return max(harms, key=lambda it: it.damage, default=NO_HARM)


def _rounds_to_reach(state: State, victors: list[Creature], member: Creature) -> float | None:
    """For the first of them to walk up to it. One who cannot be reached can hold out for a draw."""
    field = state.with_doors_open()
    for it in sorted(victors, key=lambda it: space.steps_between(it, member)):
        beside = space.places_around(field.grid, it.span, member.at, member.span, space.TOUCH)
        if it.speed and (halves := paths.least_cost(field, it.span, frozenset([it.at]), beside)) is not None:
            return max(0.0, halves / 2 - it.speed) / (2 * it.speed)
    return None
