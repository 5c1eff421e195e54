"""Plans that aid a friend's attack. It lasts a turn, so it goes only to one who is all but sure to strike."""

from game.ai import objective_tasks
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.plans import Planner, ScoredAction
from game.ai.veteran.support import offer
from game.engine.commands import Aid, Attack
from game.engine.creature import Creature
from game.engine.queries import next_turn
from game.engine.rules import actions, care, movement, orders, powers, rolls, space, spells, strike
from game.engine.rules.care import AID_STEPS

_FAIR_CHANCE = 0.15
"""With less of a chance to hit, even when aided, a friend will find something else to do."""


def aid(planner: Planner) -> None:
    state, me = planner.state, planner.me
    # One who has been aided passing it on is how a queue comes to do nothing else.
    if not planner.handy or "attack" in me.creature.aided:
        return
    for ally in planner.survey.allies:
        near = space.steps_between(me.creature, ally.creature) <= me.creature.speed
        if not (near and _is_free_to_strike(ally.acting)):
            continue
        places = space.places_around(state.grid, me.span, ally.at, ally.span, range(AID_STEPS + 1))
        if not places.isdisjoint(planner.reachable) and (gain := _gain(planner, ally)):
            chance = care.aid_check(me.creature, "attack").chance(care.AID_DC)
            why = f"helping {ally.name} is worth more than any blow of its own"
            action = ScoredAction(
                Aid(ally.id, "attack"), chance * gain, f"aids {ally.name}'s next attack", why=why
            )
            offer(planner, action, places)


def _is_free_to_strike(ally: Creature) -> bool:
    """It is armed and unaided, and has nothing to mend and nothing else to spend its action on."""
    if "attack" in ally.aid_coming or ally.wounded or 3 * ally.hp <= ally.max_hp:
        return False
    if not (ally.can_act and ally.weapons) or next_turn.mobility(ally).busy:
        return False
    if spells.castable(ally) or any(it.scroll for it in ally.hands + ally.pack):
        return False
    return not any(
        trait.power and trait.power.cost not in ("free", "move") and powers.turns_to_recharge(ally, id) <= 1
        for id, trait in powers.granted(ally).items()
    )


def _gain(planner: Planner, ally: Combatant) -> float:
    """What aid adds to the best attack that the friend has without a move."""
    state, friend, option = planner.state, ally.acting, ally.favourite
    if not (option and option.rolled):
        return 0.0
    farthest = option.reach[-1] + option.melee
    foes = [it for it in planner.survey.foes if space.steps_between(friend, it.creature) <= farthest]
    if not foes or (
        (job := objective_tasks.task(state, friend)) and (job.fetch or friend.at not in job.places)
    ):
        return 0.0
    steps = movement.open_steps(state, friend) if option.melee and not orders.stays(state, friend) else []
    ways, gains = [friend, *map(friend.placed, steps)], [0.0]
    for foe in foes:
        there = next((it for it in ways if actions.is_possible(state, it, Attack(foe.id))), None)
        if there:
            situation = strike.read_board(state, there, foe.creature, option.means)[0]
            aided = foe.harm(option, situation, rolls.AID_BONUS)
            if aided.hit >= _FAIR_CHANCE:
                gains.append(foe.loss(aided) - foe.suffers(option, situation))
    return max(gains)
