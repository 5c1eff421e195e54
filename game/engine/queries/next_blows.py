"""The blows that would follow a first: a full attack's second, and a cleave."""

from game.engine.commands import FullAttack
from game.engine.rules import attacks, odds, outcomes
from game.engine.rules.effects import ended_by
from game.engine.rules.outcomes import Standing
from game.engine.rules.strike import Strike, strike_in
from game.engine.state import State
from game.engine.traits import Trait


def either_drops(first: Strike, second: Strike) -> float:
    """The chance that two blows fell their target, if it makes no defence and stays in reach."""
    target, chances = first.target, odds.odds(first)
    standings = [(Standing.of(target), 1 - chances.hit)]
    for critical, _, lands in odds.landings(first, {}):
        standings += [(it, lands * share) for it, share in outcomes.after_hit(first, critical)[0].items()]
    return chances.drops + sum(
        chance
        * odds.odds(strike_in(second.situation, second.attacker, it.put_on(target), second.means)).drops
        for it, chance in standings
        if it.hp >= 0
    )


def cleave_after(state: State, blow: Strike) -> tuple[Trait, Strike] | None:
    """The blow that would follow if this one felled its target, with the trait that allows it."""
    if not (blow.target.conscious and (trait := blow.attacker.allowed("cleave"))):
        return None
    after = _after_felling(state, blow)
    onward = attacks.cleave_strike(after, after.creatures[blow.attacker.id], blow)
    return (trait, onward) if onward else None


def second_if_felled(state: State, first: Strike, command: FullAttack) -> Strike | None:
    """A full attack's second blow, if the first fells its target."""
    after = _after_felling(state, first)
    return attacks.second_strike(after, after.creatures[first.attacker.id], command)


def _after_felling(state: State, blow: Strike) -> State:
    attacker, fallen = blow.attacker.copy(), blow.target.copy()
    attacker.aided, fallen.hp = (), -1
    attacker.effects = tuple(
        it for it in attacker.effects if it not in ended_by(attacker.effects, "attacking")
    )
    return state.with_creatures(attacker, fallen)
