"""Who plays each creature of a match, how, and what they may know."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Literal

from game.engine.creature import TEAMS, Team
from game.engine.orders import NO_ORDERS
from game.engine.questions import OpportunityQuestion, Question
from game.engine.state import State

Stance = Literal["ask", "matters", "automatic", "never"]
"""`matters` asks only when the answer is a real choice, and is otherwise `automatic`."""


@dataclass(frozen=True)
class Side:
    """Who plays a team: an AI level, or else one or more people."""

    ai: str = ""
    humans: tuple[str, ...] = ()


@dataclass(frozen=True)
class Stances:
    reaction: Stance = "ask"
    opportunity: Stance = "ask"


class Players(ABC):
    """The part of a `Match` that does not depend on its history. `Match` declares the fields."""

    sides: dict[Team, Side]
    owners: dict[str, str]
    stances: dict[str, Stances]
    secrecy: bool
    game_master: bool
    real_dice: frozenset[str]

    @property
    @abstractmethod
    def state(self) -> State: ...

    @property
    def humans(self) -> list[str]:
        """Those who have a side."""
        return list(dict.fromkeys(name for side in self.sides.values() for name in side.humans))

    @property
    def human_teams(self) -> list[Team]:
        return [team for team, side in self.sides.items() if side.humans]

    def ai_of(self, id: str) -> str:
        """The AI level that plays a creature, or nothing if a person does."""
        creature = self.state.creatures[id]
        return "" if creature.taken_by else self.sides[creature.team].ai

    def human_of(self, id: str) -> str:
        """The person who plays a creature, or nothing if the AI does, or if it is the `by` of a ruling."""
        return self._human_in(self.state, id) if id else ""

    def _human_in(self, state: State, id: str) -> str:
        team, taken_by = state.creatures[id].team, state.creatures[id].taken_by
        if taken_by or not (humans := self.sides[team].humans):
            return taken_by
        if self.owners.get(id) in humans:
            return self.owners[id]
        members = [creature.id for creature in state.creatures.values() if creature.team == team]
        return humans[members.index(id) % len(humans)]

    def may_surrender(self, id: str) -> bool:
        """Whether the AI speaks for that creature's whole team."""
        team = self.state.creatures[id].team
        standing = [it for it in self.state.creatures.values() if it.team == team and it.conscious]
        return all(self.ai_of(it.id) for it in standing)

    def known_to(self) -> tuple[Team, ...]:
        """The teams whose secrets everyone at the screen may see."""
        if not self.secrecy or not self.human_teams:
            return TEAMS
        if len(self.human_teams) > 1:
            return ()
        taken = (it.team for it in self.state.creatures.values() if it.taken_by and not it.conceded)
        return tuple(dict.fromkeys((*self.human_teams, *taken)))

    @property
    def allows_calls(self) -> bool:
        """Whether somebody can judge a prepared action's condition in free text."""
        return self.game_master or (not self.secrecy and len(self.humans) > 1)

    def free_of_orders(self, state: State) -> State:
        """As bots should take it: a person's creatures go where they like, whatever the map told them."""
        bound = [
            id for id, it in state.creatures.items() if it.sheet.orders != NO_ORDERS and not self.ai_of(id)
        ]
        state = state.copy() if bound else state
        for id in bound:
            state.creatures[id] = state.creatures[id].freed()
        return state

    def stances_of(self, id: str) -> Stances:
        # With several people at one mouse, asking at every hit would pass it round too often.
        usual: Stance = "automatic" if len(self.humans) > 1 else "matters"
        return self.stances.get(id) or Stances(usual, usual)

    def stance_on(self, question: Question) -> Stance:
        stances = self.stances_of(question.who)
        return stances.opportunity if isinstance(question, OpportunityQuestion) else stances.reaction

    def rolls_own(self, state: State, id: str) -> bool:
        return bool(self.real_dice) and self._human_in(state, id) in self.real_dice
