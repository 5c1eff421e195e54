"""The recruit's use of whatever plainly makes an attack better."""

from collections.abc import Iterator

from game.ai.decision import Decision
from game.engine.commands import Attack, FullAttack, UsePower
from game.engine.creature import Creature
from game.engine.queries import what_if
from game.engine.rules import actions, attacks, odds, powers
from game.engine.state import State


def with_tricks(state: State, me: Creature, attack: Attack, reason: str) -> Iterator[Decision]:
    """A power that would add to the attack, then a full attack, then the attack itself."""
    foe = state.creatures[attack.target]
    if me.has_traits and actions.is_possible(state, me, attack):
        for id, trait in powers.granted(me).items():
            power = trait.power
            if not (power and power.payload.effect and power.cost in ("free", "move")):
                continue
            if power.cost == "move" and state.turn.actions < 2:
                continue
            bearer = me if power.shape in ("self", "touch", "allies") else foe
            after = state.copy()
            after.creatures[bearer.id] = what_if.affected(bearer, power.payload)
            rides = bearer is me and "hit" in power.payload.effect.subjects
            if not bearer.under(power.payload.effect.id) and (
                rides or _damage(after, attack) > _damage(state, attack)
            ):
                yield Decision(UsePower(id, bearer.id), f"Makes more of its attack on {foe.name}.")
        if me.allowed("full-attack"):
            yield Decision(FullAttack(foe.id), reason)
    yield Decision(attack, reason)


def _damage(state: State, attack: Attack) -> float:
    able = actions.is_possible(state, state.active, attack)
    return odds.odds(attacks.declared_strike(state, state.active, attack)).damage if able else 0.0
