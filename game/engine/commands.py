"""What a player can ask for. `do` is each command's name in drills and records."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from game.engine.grid import Path, Square
from game.engine.sheet import Part

AidKind = Literal["attack", "heal", "concentration", "acrobatics", "blocking", "parrying"]
Heading = Literal["away", "toward"]
Aim = str | Square
"""A cone's or a line's direction, or a burst's centre."""
TriggerEvent = Literal[
    "moves",
    "approaches",
    "attacks",
    "casts",
    "damaged",
    "falls",
    "in-range",
    "unengaged",
    "enters",
    "clear-area",
    "called",
    "does",
]
WatchedAction = Literal[
    "stand",
    "use",
    "pick-up",
    "load",
    "ready",
    "stow",
    "aid",
    "first-aid",
    "treat",
    "full-defence",
    "give",
    "open",
    "close",
    "escape",
    "power",
    "shove",
    "trip",
]
MOST_CONDITIONS = 3

IT = "it"
"""In a prepared action, the target that stands for the trigger's subject."""


class Command:
    do: str


def _called(name: str) -> Any:
    return field(default=name, init=False, repr=False)


@dataclass(frozen=True)
class Move(Command):
    path: Path
    do: str = _called("move")


@dataclass(frozen=True)
class Run(Command):
    path: Path
    do: str = _called("run")


@dataclass(frozen=True)
class Withdraw(Command):
    path: Path
    do: str = _called("withdraw")


@dataclass(frozen=True)
class Step(Command):
    to: Square
    do: str = _called("step")


@dataclass(frozen=True)
class Attack(Command):
    target: str
    defensive: bool = False
    unarmed: bool = False
    part: Part | None = None
    do: str = _called("attack")


@dataclass(frozen=True)
class Charge(Command):
    path: Path
    target: str
    defensive: bool = False
    unarmed: bool = False
    part: Part | None = None
    do: str = _called("charge")


@dataclass(frozen=True)
class FullAttack(Command):
    target: str
    defensive: bool = False
    do: str = _called("full-attack")


@dataclass(frozen=True)
class Shove(Command):
    target: str
    do: str = _called("shove")


@dataclass(frozen=True)
class Trip(Command):
    target: str
    do: str = _called("trip")


@dataclass(frozen=True)
class Escape(Command):
    do: str = _called("escape")


@dataclass(frozen=True)
class Cast(Command):
    spell: str
    target: str | None = None
    aim: Aim | None = None
    defensive: bool = False
    depth: bool = False
    part: Part | None = None
    do: str = _called("cast")


@dataclass(frozen=True)
class Use(Command):
    item: str
    target: str | None = None
    aim: Aim | None = None
    defensive: bool = False
    part: Part | None = None
    do: str = _called("use")


@dataclass(frozen=True)
class UsePower(Command):
    power: str
    target: str | None = None
    aim: Aim | None = None
    do: str = _called("power")


@dataclass(frozen=True)
class Ready(Command):
    item: str
    do: str = _called("ready")


@dataclass(frozen=True)
class Stow(Command):
    item: str
    do: str = _called("stow")


@dataclass(frozen=True)
class Drop(Command):
    item: str
    do: str = _called("drop")


@dataclass(frozen=True)
class PickUp(Command):
    item: str
    square: Square
    do: str = _called("pick-up")


@dataclass(frozen=True)
class Give(Command):
    item: str
    target: str
    do: str = _called("give")


@dataclass(frozen=True)
class Open(Command):
    door: Square
    beyond: Square | None = None
    """For a door on an edge, the square on its other side."""
    do: str = _called("open")


@dataclass(frozen=True)
class Close(Command):
    door: Square
    beyond: Square | None = None
    do: str = _called("close")


@dataclass(frozen=True)
class Aid(Command):
    target: str
    kind: AidKind
    do: str = _called("aid")


@dataclass(frozen=True)
class FirstAid(Command):
    target: str
    do: str = _called("first-aid")


@dataclass(frozen=True)
class Treat(Command):
    target: str
    part: Part | None = None
    kit: bool = False
    do: str = _called("treat")


@dataclass(frozen=True)
class Load(Command):
    do: str = _called("load")


@dataclass(frozen=True)
class Stand(Command):
    do: str = _called("stand")


@dataclass(frozen=True)
class FullDefence(Command):
    do: str = _called("full-defence")


@dataclass(frozen=True)
class End(Command):
    do: str = _called("end")


@dataclass(frozen=True)
class Trigger:
    """The condition of a prepared action."""

    event: TriggerEvent
    who: str | None = None
    """`enemy`, `ally`, `anyone` or a creature's id."""
    within: int | None = None
    over: int = 0
    squares: tuple[Square, ...] = ()
    count: int = 1
    text: str = ""
    action: WatchedAction | None = None
    """What `does` waits for."""


@dataclass(frozen=True)
class PreparedMove(Command):
    """A move whose path is chosen when it fires. It exists only inside `Prepare`."""

    direction: Heading | None = None
    to: Square | None = None
    do: str = _called("prepared-move")


@dataclass(frozen=True)
class Prepare(Command):
    when: Trigger
    then: Command
    step: Heading | Square | None = None
    or_when: tuple[Trigger, ...] = ()
    """More conditions, any of which fires it too."""
    do: str = _called("prepare")

    @property
    def conditions(self) -> tuple[Trigger, ...]:
        return (self.when, *self.or_when)

    @property
    def alternatives(self) -> "list[Prepare]":
        """The same action with each of its conditions alone."""
        return [replace(self, when=it, or_when=()) for it in self.conditions] if self.or_when else [self]


@dataclass(frozen=True)
class Call(Command):
    target: str | None = None
    do: str = _called("call")


@dataclass(frozen=True)
class Rest(Command):
    length: Literal["short", "long"]
    do: str = _called("rest")


@dataclass(frozen=True)
class Surgery(Command):
    target: str
    part: Part
    do: str = _called("surgery")


@dataclass(frozen=True)
class Rite(Command):
    target: str
    do: str = _called("rite")


@dataclass(frozen=True)
class Concede(Command):
    do: str = _called("concede")


COMMANDS: dict[str, type[Command]] = {kind.do: kind for kind in Command.__subclasses__()}
