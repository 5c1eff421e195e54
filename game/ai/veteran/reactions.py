"""When to spend the one Reaction, and when to let an opening go by."""

from game.ai.answers import automatic
from game.ai.matchups import ExpectedHarm, matchup
from game.ai.veteran import rolling, stakes, weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.survey import Survey
from game.engine.gear import Item
from game.engine.questions import Answer, DefenceOption, OpportunityQuestion, Question, ReactionQuestion
from game.engine.rules import defence, space, strike
from game.engine.rules.strike import PLAIN, Situation
from game.engine.state import State

_OWN_DEFENCE = 0.35
"""The share of a blow that a friend who still has its Reaction would stop for itself."""


def answer(state: State, question: Question) -> Answer:
    if isinstance(question, OpportunityQuestion):
        bursts = state.creatures[question.target].traits_about("fall")
        return Answer("pass" if bursts and _backfires(_survey(state, question), question) else "attack")
    if not (question.paths or automatic(question).choice != "take"):
        return Answer("take")
    return _defend(_survey(state, question), question)


def _survey(state: State, question: Question) -> Survey:
    survey = Survey(state, state.creatures[question.who])
    for _ in survey.weigh():
        pass
    return survey


def _backfires(survey: Survey, question: OpportunityQuestion) -> bool:
    me, foe = survey.me, survey.combatant(question.target)
    if not (foe and me.guard):
        return False
    harm = me.opportunity_on(foe)
    # A foe who is let go may well burst beside it later.
    return 2 * foe.loss(harm) < harm.drops * stakes.burst_on(survey.state, foe.creature, me, me.creature)


def _defend(survey: Survey, question: ReactionQuestion) -> Answer:
    """It takes a light blow, or one that it can hardly stop, when a worse is likely before its next turn."""
    me = survey.me
    struck = survey.combatant(question.protects or me.id) or me
    mine = struck is me

    def saving(option: DefenceOption) -> float:
        share = min(1.0, (struck.hp + 1) / max(1.0, question.damage))
        spared = tuple((rider.payload, rider.chance * option.chance) for rider in question.riders)
        loss = struck.loss(ExpectedHarm(0, 0, option.saves * share, question.drops - option.drops, spared))
        return loss * (1 - _OWN_DEFENCE if not mine and defence.can_react(struck.creature) else 1)

    choices = []
    for option in question.options:
        if option.defence != "roll":
            choices += [(saving(option), Answer(option.defence))] if option.chance else []
        elif (roll := rolling.best_roll(survey, question, option.chance))[0] > 0:
            choices.append((saving(option) + (1 - option.drops) * roll[0], Answer("roll", roll[1])))
    worth, best = max(choices, key=lambda it: it[0], default=(0.0, Answer("take")))
    left = max(0, round(me.hp - question.damage)) if mine else me.hp
    coming = [foe for foe in survey.foes if survey.acts_before(foe, me) and foe.id != survey.state.turn.who]
    savings = [_saving_from(survey, foe, left) for foe in coming]
    if mine and question.more_to_come and (attacker := survey.combatant(question.attacker)):
        savings.append(_saving_from(survey, attacker, left, Situation(second=True)))
    later = sum(sorted(savings)[-2:]) * (1 - question.drops if mine else 1)
    # Spent now, it is spent whether or not it works.
    return best if worth > 0 and worth >= later * weights.THRIFT else Answer("take")


def _saving_from(survey: Survey, foe: Combatant, hp: int, situation: Situation = PLAIN) -> float:
    """What the Reaction is likely to save if kept for this foe."""
    me, option = survey.me, foe.favourite
    if not (option and option.rolled and space.sees(survey.state, me.creature, foe.creature)):
        return 0.0

    def nearness(target: Combatant) -> float:
        shot = isinstance(option.means, Item) and not option.melee and strike.longest_shot(option.means)
        beyond = space.steps_between(foe.creature, target.creature) - (shot or option.reach[-1])
        return 1.0 if beyond <= 1 else 0.4 if beyond <= foe.creature.speed else 0.0

    if not nearness(me):
        return 0.0
    blows = [
        matchup(option, me.loadout).harm(hp, situation, 0, me.stance, reacts) for reacts in (False, True)
    ]
    chosen = 1 if situation.second else nearness(me) ** 2 / sum(map(nearness, foe.foes))
    return (me.loss(blows[0], hp) - me.loss(blows[1], hp)) * chosen
