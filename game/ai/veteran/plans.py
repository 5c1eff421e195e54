"""A whole turn: where to go, what to do there, and where to end."""

from collections.abc import Callable, Container, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from game.ai.veteran.duels import Blow
from game.ai.veteran.ground import Ground
from game.ai.veteran.survey import Piece
from game.ai.veteran.ways import Way, Ways
from game.engine.commands import Command, End, Stand
from game.engine.grid import Square

_TRIES = 10
"""From how many squares one deed is tried."""
_MARGIN = 2.0
"""How far behind the best a plan may be, and still be worth a second look."""


class Deed(NamedTuple):
    command: Command
    value: float
    words: str
    armour: int = 0
    """What it adds to AC until the next turn."""
    harms: tuple[tuple[Piece, Blow], ...] = ()
    spare: float = 0.0
    """What it gains if a move action is left over, as for loading."""
    why: str = ""
    """What to say in place of `words` as it is done, when the log already tells what it is."""


NOTHING = Deed(End(), 0.0, "")


class Chore(NamedTuple):
    """A move action that changes what a creature has to fight with. It may begin with a drop."""

    commands: tuple[Command, ...]
    value: float
    words: str
    after: Piece
    provokes: bool = False
    places: Container[Square] | None = None

    @property
    def comes_first(self) -> bool:
        """Nobody can step before standing up."""
        return isinstance(self.commands[0], Stand)


class Plan(NamedTuple):
    score: float
    before: Way
    chore: Chore | None
    deed: Deed
    after: Way

    @property
    def end(self) -> Square:
        return self.after.at

    @property
    def first(self) -> Command:
        if self.before.gait and self.before.gait != "charge" and not (self.chore and self.chore.comes_first):
            return self.before.command
        if self.chore:
            return self.chore.commands[0]
        return self.after.command if self.deed is NOTHING and self.after.gait else self.deed.command


class Planner:
    """Collects plans that share an opening chore, and spend one more action on a deed."""

    def __init__(self, ground: Ground, ways: Ways, plans: list[Plan], chore: Chore | None = None) -> None:
        self.ground, self.ways, self.plans, self.chore = ground, ways, plans, chore
        self.survey, self.state = ground.survey, ground.survey.state
        self.me = chore.after if chore else self.survey.me
        self.may_move = self.state.turn.actions == 2 and not chore
        self.stay = Way(self.me.at)
        self._retreats: dict[int, tuple[Way, Way]] = {}
        self._best = max([plan.score for plan in plans], default=-1e9)

    @cached_property
    def steps(self) -> list[Way]:
        return self.ways.steps(self.me)

    @cached_property
    def moves(self) -> list[Way]:
        return list(self.ways.moves(self.me, "move", 1).values()) if self.may_move else []

    @cached_property
    def spots(self) -> list[tuple[float, Way]]:
        """Every way to where a deed could be done, the best place first."""
        stepped = {way.at: way for way in self.steps}
        moves = [way for way in self.moves if way.at not in stepped or way.toll < 0]
        spots = [(self._plan(way, NOTHING).score, way) for way in (self.stay, *self.steps)]
        value = self.ground.value
        spots += [(value(way.at) - way.toll, way) for way in moves]
        return sorted(spots, key=lambda spot: -spot[0])

    def search(
        self,
        deeds_at: Callable[[Square], Iterable[Deed]],
        ceiling: float,
        places: Container[Square] | None = None,
    ) -> None:
        """Try a deed from the best places, until even its `ceiling` could not make a better plan."""
        best, tries = self._best - _MARGIN, _TRIES
        for merit, way in self.spots:
            if merit + ceiling <= best or not tries:
                return
            if places is None or way.at in places:
                scores = [self.add(way, deed) for deed in deeds_at(way.at)]
                best, tries = max([best, *[score - 0.3 for score in scores]]), tries - bool(scores)

    def could_beat(self, score: float) -> bool:
        return score > self._best - _MARGIN / 4

    def could_win(self, way: Way, ceiling: float) -> bool:
        return self.could_beat(self.ground.value(way.at) - way.toll + ceiling)

    def add(self, way: Way, deed: Deed, *, whole_turn: bool = False) -> float:
        plan = self._plan(way, deed, whole_turn)
        if plan.score > self._best - _MARGIN:
            self.plans.append(plan)
            self._best = max(self._best, plan.score)
        return plan.score

    def _plan(self, way: Way, deed: Deed, whole_turn: bool = False) -> Plan:
        score, chore = deed.value - way.toll, self.chore
        if chore:
            score += chore.value - chore.provokes * self.ways.provoking(
                way.at if not chore.comes_first else self.me.at
            )
            if chore.places is not None and way.at not in chore.places:
                score -= 1e6
        spare = deed.spare * (self.may_move and not whole_turn)
        if way.gait or whole_turn:
            score += spare * (way.gait == "step") + self.ground.value(way.at, deed.armour)
            return Plan(score, way, chore, deed, Way(way.at))
        stepping, moving = self._retreat(deed.armour)
        near = self.ground.value(stepping.at, deed.armour) - stepping.toll + spare
        far = self.ground.value(moving.at, deed.armour) - moving.toll
        return Plan(score + max(near, far), way, chore, deed, stepping if near >= far else moving)

    def _retreat(self, armour: int) -> tuple[Way, Way]:
        """The best step and the best move with which to follow a deed done on the spot."""
        if armour not in self._retreats:

            def merit(way: Way) -> float:
                return self.ground.value(way.at, armour) - way.toll

            self._retreats[armour] = (
                max([self.stay, *self.steps], key=merit),
                max([self.stay, *self.moves], key=merit),
            )
        return self._retreats[armour]

    def warm(self) -> Iterator[None]:
        """Value the squares a few at a time, so that no one slice of thought is long."""
        for index, way in enumerate(self.moves):
            self.ground.value(way.at)
            if index % 48 == 0:
                yield
