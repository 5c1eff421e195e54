"""Lets a bot play the first turn of a drawn position."""

from game import ai
from game.ai.veteran.candidates import survey_the_board
from game.ai.veteran.effort import MASTER
from game.content import shipped_catalogue
from game.engine.battle import Battle
from game.engine.creature import WindUp
from game.engine.grid import parse_square
from game.match.match import Match, Side
from tests.engine.positions import position

ARCHER = 'hands = ["shortbow"], agility = 18, base_attack = 4'
FIGHTER = "strength = 16, base_attack = 3"
BRUTE = 'strength = 18, base_attack = 6, hands = ["greataxe"]'


def traits(*ids):
    return f"traits = {list(ids)}"


def caster(*spells, level=3, slots=(3, 2, 1)):
    known = f"level = {level}, slots = {list(slots)}, spells = {list(spells)}"
    return f"hands = [], intellect = 16, caster = {{ {known} }}"


def scene(picture, top="", **creatures):
    """Capitals are blue, and A goes first. Each keyword is the inside of a creature's table in a drill."""
    tables = [f"creatures.{id} = {{ {keys} }}" for id, keys in creatures.items()]
    return position(picture, "\n".join([top, *tables]))


def wound_up(state, who, *squares):
    state.creatures[who].wind_up = WindUp(
        shipped_catalogue().trait("smash"), tuple(map(parse_square, squares))
    )
    return state


def turn(picture, top="", **creatures):
    return Turn("veteran", scene(picture, top, **creatures))


def planner_for(state):
    thinking = survey_the_board(state, MASTER)
    try:
        while True:
            next(thinking)
    except StopIteration as done:
        return done.value


class Rolls:
    def __init__(self, face):
        self.face = face

    def roll(self, sides, purpose, need):
        return min(sides, self.face)


class Turn:
    def __init__(self, level, state):
        # Every attack misses, so the turn goes as it was planned.
        battle = Battle(state, Rolls(1))
        self.commands, self.reasons, self.provoked = [], [], []
        while not self.commands or self.commands[-1].do != "end":
            command, reason = ai.decide(level, battle.state)
            self.commands.append(command)
            self.reasons.append(reason)
            self.state = battle.state.copy()
            battle.send(command)
            while question := battle.question:
                self.provoked += [question.who] * (command.do != "end")
                battle.answer(ai.automatic(question))
        self.said = " ".join(self.reasons)
        self.me = self.state.active
        self.did = [command.do for command in self.commands[:-1]]

    def __getitem__(self, do):
        assert do in self.did, self.reasons
        return self.commands[self.did.index(do)]

    @property
    def blow(self):
        return self["charge" if "charge" in self.did else "attack"]


def fought(level, state, seed=1):
    """The whole battle, as on a map, with no command refused."""
    setup = state.copy()
    setup.on_map, setup.round = True, 0
    match = Match(setup, seed, dict.fromkeys(state.teams, Side(level)))
    while match.battle.waiting_for:
        if match.question:
            assert match.answer_for_bot(match.question)
        else:
            assert match.send_for_bot(ai.decide(level, match.state)), match.notes[-1]
    return match
