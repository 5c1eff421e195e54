"""The worth of each sign that the master reads at its second look.

A master that picks among its best plans partly by lot plays many battles. Since the lot alone decided, what
followed a pick is caused by it, and least squares finds which signs the better picks showed.
"""

import math
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from game import ai
from game.ai.veteran import choosing, effort, second_look, weights
from game.engine.battle import Battle
from game.simulation.runner import cores
from game.simulation.workers import map_in_workers
from tests.benchmarks.fields import PLAIN_KINDS
from tests.benchmarks.fields import field as battlefield
from tests.benchmarks.fit import OPPONENTS, SMALL_ARMIES
from tests.benchmarks.least_squares import least_squares
from tests.benchmarks.points import left_standing
from tests.benchmarks.sparring import SPARRING

EFFORT = effort.MASTER._replace(squares=32, margin=4.0)
TEMPERATURE = 3.0
"""A plan that scores this much less is picked e times less often."""
MEMORY = 0.65
"""How much of what happens a round later is still put down to a pick."""
REROLLS = 8
"""How often each command is tried with other dice, to take its luck out."""
DOUBT = 0.35
"""By how much a sign's worth might differ from nothing, before any evidence."""


class Pick(NamedTuple):
    moment: int
    team: str
    surplus: dict
    """By how much its signs and its score passed the mean of the plans on offer."""
    usual: dict
    at_stake: float
    """The worth of everyone in the fight, in the veteran's unit."""


@dataclass
class Moment:
    """Just before a command."""

    rounds: float
    standing: tuple
    """The share of blue that is left, and of red, and the winner's sign if the battle is over."""
    rerolled: list = field(default_factory=list)


def standing(state):
    blue, red = ([it for it in state.creatures.values() if it.team == team] for team in ("blue", "red"))
    won = state.outcome and {"blue": 1, "red": -1, None: 0}[state.outcome.winner]
    return left_standing(blue), left_standing(red), won


class Explorer:
    def __init__(self, random):
        self.random, self.moments, self.picks, self._turn = random, [], [], None

    def choose(self, state):
        if not state.enemies(state.active):
            return ai.decide("recruit", state)
        return ai.Decision((yield from choosing.best_choice(EFFORT, state, self._pick)).command)

    def _pick(self, planner, shortlist):
        """By lot as a turn begins and once it has acted. In between, it sees its plan through."""
        state, turn = planner.state, (planner.state.turn.who, planner.state.round)
        begun, self._turn = self._turn == turn, turn
        if len({plan.first for plan in shortlist}) < 2 or (begun and state.turn.standard):
            return (yield from choosing.best_at_second_look(planner, shortlist))
        looks = [(plan, second_look.signs(planner, plan)) for plan in shortlist]
        scored = sorted(
            [(plan.score + second_look.worth_of(it), plan, it) for plan, it in looks], key=lambda it: it[0]
        )
        offers = list(
            {plan.first: (score, plan, it | {"score": plan.score}) for score, plan, it in scored}.values()
        )
        odds = [math.exp((score - scored[-1][0]) / TEMPERATURE) for score, _, _ in offers]
        _, plan, shown = self.random.choices(offers, odds)[0]
        usual = {name: fmean([it[name] for _, _, it in offers], odds) for name in shown}
        surplus = {name: shown[name] - usual[name] for name in shown}
        at_stake = sum(it.power + weights.HIT_POINT * it.hp for it in planner.survey.combatants)
        self.picks.append(Pick(len(self.moments) - 1, state.active.team, surplus, usual, at_stake))
        return plan


def explored(seed, number):
    """A battle's moments and picks, and which side is the stronger player, if one is."""
    random, opponent = Random(f"{seed} {number}"), OPPONENTS[number % len(OPPONENTS)]
    explorer, (first, second) = Explorer(random), random.sample(["blue", "red"], 2)
    own = ai.Bot(explorer.choose, ai.LEVELS["master"].answer)
    bots = {first: own, second: SPARRING.get(opponent, own)}
    setup = battlefield(PLAIN_KINDS[number % len(PLAIN_KINDS)], f"{seed} {number}", size=SMALL_ARMIES)
    battle = Battle(replace(setup, on_map=True), random.getrandbits(32), snapshots=False)

    def play(battle, command, answer):
        battle.send(command)
        while battle.question:
            battle.answer(answer(battle.state, battle.question))
        return standing(battle.state)

    def own_answer(state, question):
        return bots[state.creatures[question.who].team].answer(state, question)

    while who := battle.waiting_for:
        before, rolled = battle.state.copy(), battle.dice_rolled
        moment = Moment(before.round + before.order.index(who) / len(before.order), standing(before))
        explorer.moments.append(moment)
        command = ai.decide(bots[before.active.team], before).command
        moment.rerolled = [play(battle, command, own_answer)]
        for _ in range(REROLLS if battle.dice_rolled > rolled else 0):
            again = Battle(before, random.getrandbits(32), snapshots=False)
            moment.rerolled.append(play(again, command, lambda _, question: ai.automatic(question)))
    return explorer.moments, explorer.picks, 0 if opponent == "itself" else 1 if first == "blue" else -1


def _columns(rows):
    return {
        name: [row.get(name, 0.0) for row in rows] for name in sorted({name for row in rows for name in row})
    }


def _dot(factors, row):
    return sum(factors[name] * value for name, value in row.items())


def _measures(standing, stronger):
    blue, red, _ = standing
    ratio = (blue - red) / (blue + red + 0.1)
    return {
        "lead": blue - red,
        "ratio": ratio,
        "edge": math.tanh(3 * ratio),
        "skill": stronger * min(blue, red),
    }


def gains(battles):
    """Each pick, with what its side gained in the rounds after it, for each unit at stake."""

    def margin(standing):
        return (standing[2] + standing[0] - standing[1]) / 2

    seen = [
        (_measures(it.standing, stronger), margin(moments[-1].rerolled[0]))
        for moments, _, stronger in battles
        for it in moments[::4]
    ]
    factors = least_squares(_columns([row for row, _ in seen]), [end for _, end in seen])

    def outlook(standing, stronger):
        return _dot(factors, _measures(standing, stronger)) if standing[2] is None else margin(standing)

    for moments, picks, stronger in battles:
        after, gain, later = {}, 0.0, moments[-1].rounds
        for index, moment in reversed(list(enumerate(moments))):
            now = outlook(moment.standing, stronger)
            gain *= MEMORY ** max(0.0, later - moment.rounds)
            gain += fmean([outlook(it, stronger) for it in moment.rerolled]) - now
            # Once a battle is all but decided, little changes its outlook.
            after[index], later = gain / max(0.25, 1 - now**2), moment.rounds
        for pick in picks:
            if all(abs(it) < 15 for it in pick.surplus.values()):
                yield pick, after[pick.moment] * (pick.at_stake + 20) * (1 if pick.team == "blue" else -1)


def signs_from(battles):
    picks, gained = zip(*gains(battles), strict=True)
    usual = [{name: max(-20, min(20, it)) for name, it in pick.usual.items()} | {"": 1} for pick in picks]
    expected = least_squares(_columns(usual), gained, 30)
    gained = [gain - _dot(expected, row) for gain, row in zip(gained, usual, strict=True)]
    most = 2 * pstdev(gained)
    gained = [max(-most, min(most, it)) for it in gained]
    columns = _columns([pick.surplus for pick in picks])
    scores = columns.pop("score")
    unit = least_squares({"score": scores}, gained)["score"]
    missed = [gain / unit - score for gain, score in zip(gained, scores, strict=True)]
    return least_squares(columns, missed, (pstdev(missed) / DOUBT) ** 2)


def fitted(battles, seed):
    yield signs_from(list(map_in_workers(partial(explored, seed), range(battles), cores())))
