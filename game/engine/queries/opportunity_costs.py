"""What taking an attack of opportunity would cost, besides the attack."""

from game.engine.creature import Creature
from game.engine.queries.worst_cases import caught_by_its_fall
from game.engine.questions import OpportunityQuestion
from game.engine.rules import attacks, effects, odds, opportunity
from game.engine.state import State
from game.engine.traits import Trait


def forfeited(state: State, question: OpportunityQuestion) -> list[Trait]:
    """The boons that end when the striker attacks."""
    ended = effects.ended_by(state.creatures[question.who].effects, "attacking")
    return [it.trait for it in ended if not it.trait.is_harmful]


def set_off(state: State, question: OpportunityQuestion) -> list[Trait]:
    """The target's traits that would burst on the striker's side, if the blow can fell it."""
    blow = attacks.opportunity_strike(state, state.creatures[question.who], state.creatures[question.target])
    caught = caught_by_its_fall(state, blow) if question.odds.drops else []
    return list({trait.id: trait for trait, _ in caught}.values())


def better_target(state: State, question: OpportunityQuestion) -> Creature | None:
    """If this is the striker's last: a foe in reach, more easily felled or casting, that may well provoke
    before it has another.
    """
    who, coming = state.creatures[question.who], state.coming_order()
    if who.opportunities > 1 or question.provocation == "casting":
        return None
    for foe in (state.creatures[id] for id in coming[: coming.index(who.id)]):
        if foe.id != question.target and foe.can_act and opportunity.may_strike(state, who, foe):
            casts = any(opportunity.attack_provocation(foe, it) for it in foe.spells)
            shoots = any(opportunity.attack_provocation(foe, it) for it in foe.weapons[:1])
            stands = foe.prone and not foe.waives("standing-provokes")
            drops = odds.odds(attacks.opportunity_strike(state, who, foe)).drops
            if casts or ((shoots or stands) and drops > question.odds.drops):
                return foe
    return None
