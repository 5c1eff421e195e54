"""Free powers that make its own blows better, used just before an attack and only when they pay."""

from game.ai.veteran import attacks, spell_values
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.plans import Plan, Planner, ScoredAction
from game.engine.battle import refusal
from game.engine.commands import Attack, Charge, FullAttack, UsePower
from game.engine.queries import what_if
from game.engine.rules import powers
from game.engine.traits import Power


def is_boost(me: Combatant, power: Power) -> bool:
    effect = power.payload.effect
    sharpens = effect is not None and not {"attack", "damage", "hit"}.isdisjoint(effect.subjects)
    fights = not (me.favourite and me.favourite.cast_spell)
    return power.cost == "free" and power.shape == "self" and sharpens and fights


def boost(planner: Planner, plan: Plan) -> ScoredAction | None:
    """The best to use first, if the plan's next command is its attack."""
    me, action, squares, found = planner.me, plan.action, planner.squares, []
    if plan.first is not action.command or not isinstance(action.command, Attack | Charge | FullAttack):
        return None
    for id, trait in powers.granted(me.creature).items() if me.loadout.powers else ():
        power, foe = trait.power, action.harms[0][0]
        if not (power and is_boost(me, power)) or refusal(planner.state, UsePower(id, me.id)):
            continue
        after = me.become(what_if.affected(me.creature, power.payload))
        plain, boosted = (attacks.blows_of(planner, it, plan) for it in (me, after))
        value = sum(map(foe.loss, boosted)) - sum(map(foe.loss, plain))
        exposed = action.armour + after.loadout.ac - me.loadout.ac
        value -= squares.value(plan.end, action.armour) - squares.value(plan.end, exposed)
        value += me.gain(after) * max(0.0, min(power.payload.rounds, me.lifetime) - 1)
        value -= spell_values.power_price(power)
        if value > 0.01:
            was, now = (sum([it.damage for it in blows]) for blows in (plain, boosted))
            words = (
                f"uses {trait.name} to hit {foe.name} harder ({now:.1f} damage on average, from {was:.1f})"
            )
            words = words if now > was + 0.05 else f"uses {trait.name} for its attack on {foe.name}"
            found.append(ScoredAction(UsePower(id, me.id), value, words))
    return max(found, key=lambda it: it.value, default=None)
