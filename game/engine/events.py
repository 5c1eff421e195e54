"""What happened. The log, the animation and the lab's timeline are all views of these."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from game.engine.checks import DiceRoll, Modifier, Roll
from game.engine.commands import Command, Prepare
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.sheet import Part
from game.engine.spell import Spell
from game.engine.state import Objective, Outcome, State
from game.engine.traits import Trait

Gait = Literal["move", "run", "charge", "withdraw", "step", "roll", "displaced"]
Provocation = Literal[
    "moving",
    "standing",
    "stowing",
    "picking-up",
    "loading",
    "unarmed",
    "shooting",
    "casting",
    "using",
    "first-aid",
    "treating",
]
Defence = Literal["block", "dodge", "roll", "parry"]


class Event:
    """`who` and `target` are always creature ids."""


@dataclass(frozen=True)
class InitiativeRolled(Event):
    who: str
    roll: Roll


@dataclass(frozen=True)
class RoundStarted(Event):
    round: int


@dataclass(frozen=True)
class TurnStarted(Event):
    """For the conscious only."""

    who: str


@dataclass(frozen=True)
class Declared(Event):
    """A command is paid for and begins; interrupts come next. Preparing has `Prepared` instead."""

    who: str
    command: Command


@dataclass(frozen=True)
class Foiled(Event):
    """An interruption ended an act or a movement early."""

    who: str


@dataclass(frozen=True)
class Moved(Event):
    """One square, unless `displaced` from an occupied one."""

    who: str
    origin: Square
    to: Square
    gait: Gait


@dataclass(frozen=True)
class Provoked(Event):
    """`who` was offered an attack of opportunity on `target`."""

    who: str
    target: str
    provocation: Provocation
    taken: bool


@dataclass(frozen=True)
class AttackRolled(Event):
    who: str
    target: str
    means: Item | Spell
    roll: Roll
    """Against the target's AC."""
    armour: tuple[Modifier, ...]
    threat: bool
    part: Part | None


@dataclass(frozen=True)
class Confirmed(Event):
    """The second roll after a threat: a critical hit if it succeeds."""

    who: str
    target: str
    roll: Roll


@dataclass(frozen=True)
class Defended(Event):
    who: str
    attacker: str
    defence: Defence
    roll: Roll
    power: int
    """What a successful parry takes off the damage."""


@dataclass(frozen=True)
class Checked(Event):
    who: str
    purpose: Literal["save", "concentration", "cast-defensively", "aid", "first-aid", "treat", "surgery"]
    roll: Roll
    target: str | None = None


@dataclass(frozen=True)
class Damaged(Event):
    who: str
    by: str
    roll: DiceRoll
    amount: int
    """After a parry or a save; it may be 0."""
    hp: int
    """What is left."""
    critical: bool = False

    @property
    def felled(self) -> bool:
        return self.hp < 0 <= self.hp + self.amount


@dataclass(frozen=True)
class Healed(Event):
    who: str
    by: str
    roll: DiceRoll | None
    amount: int
    hp: int


@dataclass(frozen=True)
class Bled(Event):
    """The d100 of a bleeding creature: stable at `stamina` or below, else 1 HP lost."""

    who: str
    die: int
    stamina: int
    stable: bool


@dataclass(frozen=True)
class ConditionChanged(Event):
    who: str
    condition: str
    """`unconscious`, `dead`, `stable`, `prone`, or the id of `trait`."""
    holds: bool
    trait: Trait | None = None


@dataclass(frozen=True)
class TraitActed(Event):
    """A trait of `who` sets off its payload on `target`. The save and the rest follow."""

    who: str
    trait: Trait
    target: str


@dataclass(frozen=True)
class PartChanged(Event):
    who: str
    part: Part
    now: Literal["wounded", "disabled", "sound"]


@dataclass(frozen=True)
class Handled(Event):
    who: str
    item: Item
    how: Literal["readied", "stowed", "dropped", "picked-up", "loaded", "used"]


@dataclass(frozen=True)
class SpellBegun(Event):
    who: str
    spell: Spell
    upcast: int
    overcast: int


@dataclass(frozen=True)
class SpellReleased(Event):
    """A spell or a power takes effect. A ray's `AttackRolled` follows."""

    who: str
    spell: Spell
    target: str | None
    squares: tuple[Square, ...]
    """The area of a cone or burst."""
    centre: Square | None


@dataclass(frozen=True)
class SpellLost(Event):
    who: str
    spell: Spell


@dataclass(frozen=True)
class StrainChanged(Event):
    who: str
    change: int
    stacks: int


@dataclass(frozen=True)
class Prepared(Event):
    who: str
    plan: Prepare | None
    """None where it is a secret from whoever is looking."""


@dataclass(frozen=True)
class Triggered(Event):
    """A prepared action fires, and its owner has already changed place in the order."""

    who: str
    plan: Prepare
    subject: str | None


@dataclass(frozen=True)
class Lapsed(Event):
    """A prepared action never fired."""

    who: str


@dataclass(frozen=True)
class Held(Event):
    """A round ended and changed the count of a `hold` objective."""

    objective: Objective


@dataclass(frozen=True)
class Settled(Event):
    """Carries a change of state that no other event did. Nothing to tell or animate."""


@dataclass(frozen=True)
class BattleEnded(Event):
    outcome: Outcome


@dataclass(frozen=True)
class Entry:
    """A line of a battle's log."""

    event: Event
    depth: int
    """0 for a turn's own acts, and one more for each interrupt or reaction it lies within."""
    state: State
    """The battle just after the event. Entries share parts of it, so copy it before changing it."""

    def seen_by(self, teams: Collection[str]) -> "Entry":
        event = self.event
        if isinstance(event, Prepared) and self.state.creatures[event.who].team not in teams:
            event = Prepared(event.who, None)
        return Entry(event, self.depth, self.state.seen_by(teams))
