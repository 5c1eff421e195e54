"""A drill, once read."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from game.drills.steps import Step
from game.engine.grid import Square
from game.engine.scripted_dice import Rolled
from game.engine.sheet import Part
from game.engine.state import State
from game.formats.schema import Doorway, Id

DoorState = Literal["open", "closed"]
Result = Literal["miss", "hit", "critical", "blocked", "dodged", "parried"]


@dataclass(frozen=True)
class AttackSeen:
    """Here and below, a field left as None is not checked."""

    by: str | None = None
    target: str | None = None
    bonus: int | None = None
    ac: int | None = None
    result: Result | None = None


@dataclass(frozen=True)
class OddsSeen:
    hit: float | None = None
    critical: float | None = None
    damage: float | None = None
    drops: float | None = None


@dataclass(frozen=True)
class CreatureSeen:
    at: Square | None = None
    hp: int | None = None
    speed: int | None = None
    weavestrain: int | None = None
    slots: tuple[int, ...] | None = None
    ac: int | None = None
    conditions: tuple[Id, ...] | None = None
    hands: tuple[Id, ...] | None = None
    pack: tuple[Id, ...] | None = None
    wounded: tuple[Part, ...] | None = None
    disabled: tuple[Part, ...] | None = None
    loaded: bool | None = None
    prepared: bool | None = None
    reaction: bool | None = None
    opportunities: int | None = None
    threatens: int | None = None


@dataclass(frozen=True)
class BattleSeen:
    turn: str | None = None
    round: int | None = None
    order: tuple[str, ...] | None = None
    winner: Id | None = None
    ground: dict[Square, tuple[Id, ...]] | None = None
    zones: dict[Square, Id] | None = None
    doors: dict[Doorway, DoorState] | None = None


@dataclass(frozen=True)
class Expected:
    """What one step must lead to."""

    asked: tuple[str, ...] | None = None
    attacks: tuple[AttackSeen, ...] | None = None
    odds: OddsSeen | None = None
    refused: tuple[str, ...] = ()
    battle: BattleSeen = field(default_factory=BattleSeen)
    creatures: dict[str, CreatureSeen] = field(default_factory=dict)


@dataclass(frozen=True)
class Drill:
    path: Path
    title: str
    rule: str
    setup: State
    """In round 0, unless it begins in mid-battle. Its order is empty if `initiative` is to be rolled."""
    initiative: tuple[Rolled, ...]
    steps: tuple[Step, ...]
    expected: tuple[Expected, ...]
    """One for each step."""
