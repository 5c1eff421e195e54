"""A run as it is saved: its route, where the party stands on it, and what has happened so far."""

from dataclasses import dataclass
from typing import Literal

from game.engine.gear import Item
from game.generator import Recipe

PlaceKind = Literal["fight", "elite", "boss", "camp", "cache", "shrine", "recruit"]
Fate = Literal["", "won", "lost", "abandoned"]


@dataclass(frozen=True)
class Reward:
    """What a victory pays, or one of the things to choose from at a stop."""

    supplies: int = 0
    loot: tuple[Item, ...] = ()
    advances: int = 0
    """How many heroes advance."""
    pact: str = ""
    """The advance that one hero takes."""
    restores: bool = False
    """One hero has a long rest and the Rite."""
    recruit: str = ""
    """The kind of hero who joins."""


@dataclass(frozen=True)
class Place:
    kind: PlaceKind
    lane: int
    onward: tuple[int, ...] = ()
    """The lanes of the next row that it leads to."""
    title: str = ""
    recipe: Recipe | None = None
    """Of its battle, if it has one."""
    band: str = ""
    danger: int = 0
    rewards: tuple[Reward, ...] = ()
    """A battle has one at most. A stop gives one of them."""


@dataclass(frozen=True)
class Deed:
    """One line of a run's story."""

    kind: PlaceKind
    title: str
    text: str
    points: int = 0


@dataclass(frozen=True)
class Run:
    """The whole route is laid at the start, so nothing ahead depends on when the game was loaded."""

    id: str
    """Its branches share it."""
    seed: int
    difficulty: str
    outfit: str
    score_percent: int
    began: str
    """The date, as 2001-12-31."""
    rows: tuple[tuple[Place, ...], ...]
    """Battles and stops by turns, beginning and ending with battles."""
    first_party: tuple[str, ...]
    path: tuple[int, ...] = ()
    """The lane taken in each row so far."""
    pending: bool = False
    """Whether the place reached has a battle still to fight, or a choice still to make."""
    deeds: tuple[Deed, ...] = ()
    dismissed: tuple[str, ...] = ()
    """Heroes who gave their place to a recruit."""
    fate: Fate = ""
    halted: bool = False
    """Whether it is resting and sharing out, and has yet to look at the way on."""

    @property
    def visited(self) -> list[Place]:
        return [
            next(it for it in row if it.lane == lane) for row, lane in zip(self.rows, self.path, strict=False)
        ]

    @property
    def place(self) -> Place | None:
        return self.visited[-1] if self.path else None

    @property
    def at_the_boss(self) -> bool:
        return len(self.path) == len(self.rows)

    @property
    def ahead(self) -> tuple[Place, ...]:
        """Where the party may go now."""
        if self.pending or self.fate:
            return ()
        here = self.place
        return tuple(it for it in self.rows[len(self.path)] if here is None or it.lane in here.onward)

    @property
    def battles(self) -> int:
        return (len(self.rows) + 1) // 2

    @property
    def camped(self) -> bool:
        """Whether it has reached a camp, and fought no battle since."""
        passed = self.visited[:-1] if self.pending else self.visited
        return bool(passed) and passed[-1].kind == "camp"

    @property
    def score(self) -> int:
        return max(0, sum(deed.points for deed in self.deeds)) * self.score_percent // 100
