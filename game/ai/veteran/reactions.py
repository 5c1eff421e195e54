"""When to spend the one Reaction."""

from game.ai.answers import automatic
from game.ai.matchups import ExpectedHarm, matchup
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.survey import Survey
from game.engine.questions import Answer, DefenceOption, Question, ReactionQuestion
from game.engine.rules import space
from game.engine.rules.strike import PLAIN
from game.engine.state import State


def answer(state: State, question: Question) -> Answer:
    """It takes a light blow, or one that it can hardly stop, when a worse is likely before its next turn."""
    if not isinstance(question, ReactionQuestion) or automatic(question).choice == "take":
        return automatic(question)
    survey = Survey(state, state.creatures[question.who])
    for _ in survey.weigh():
        pass
    me = survey.me
    if question.protects:
        return automatic(question)

    def saving(option: DefenceOption) -> float:
        share = min(1.0, (me.hp + 1) / max(1.0, question.damage))
        spared = tuple((rider.payload, rider.chance * option.chance) for rider in question.riders)
        return me.loss(ExpectedHarm(1, 0, option.saves * share, question.drops - option.drops, spared))

    best = max((option for option in question.options if option.defence != "roll"), key=saving)
    coming = [foe for foe in survey.foes if survey.acts_before(foe, me) and foe.id != state.turn.who]
    left = max(0, round(me.hp - question.damage))
    later = sum(sorted([_saving_from(survey, foe, left) for foe in coming])[-2:])
    # Spent now, it is spent whether or not it works.
    return Answer(best.defence if saving(best) >= (1 - question.drops) * later * weights.THRIFT else "take")


def _saving_from(survey: Survey, foe: Combatant, hp: int) -> float:
    """What the Reaction is likely to save if kept for this foe."""
    me, option = survey.me, foe.favourite
    if not (option and option.rolled and space.sees(survey.state, me.creature, foe.creature)):
        return 0.0

    def nearness(target: Combatant) -> float:
        beyond = space.steps_between(foe.creature, target.creature) - option.reach[-1]
        return 1.0 if beyond <= 1 else 0.4 if beyond <= foe.creature.speed else 0.0

    if not nearness(me):
        return 0.0
    blows = [matchup(option, me.loadout).harm(hp, PLAIN, 0, me.stance, reacts) for reacts in (False, True)]
    return (me.loss(blows[0], hp) - me.loss(blows[1], hp)) * nearness(me) ** 2 / sum(map(nearness, foe.foes))
