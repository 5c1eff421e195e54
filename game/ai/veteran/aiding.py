"""Plans that aid a friend's attack."""

from game.ai.veteran.plans import Planner, ScoredAction
from game.ai.veteran.support import offer
from game.ai.veteran.threats import MOVE
from game.engine.commands import Aid
from game.engine.rules import care, rolls, space
from game.engine.rules.care import AID_STEPS


def aid(planner: Planner) -> None:
    state, me = planner.state, planner.me
    if not planner.handy:
        return
    chance = care.aid_check(me.creature, "attack").chance(care.AID_DC)
    for ally in planner.survey.allies:
        option, next_turn = ally.favourite, planner.squares.threats[ally]
        if (
            not (option and option.rolled)
            or space.steps_between(me.creature, ally.creature) > me.creature.speed
        ):
            continue
        gains = [0.0]
        for foe in planner.survey.foes:
            melee, view, _ = next_turn.on(foe)[1]
            if melee >= MOVE if option.melee else view:
                gains.append(foe.suffers(option, aid=rolls.AID_BONUS) - foe.suffers(option))
        places = space.places_around(state.grid, me.span, ally.at, ally.span, range(AID_STEPS + 1))
        why = f"helping {ally.name} is worth more than any blow of its own"
        action = ScoredAction(
            Aid(ally.id, "attack"), chance * max(gains), f"aids {ally.name}'s next attack", why=why
        )
        offer(planner, action, places)
