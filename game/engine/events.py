"""What happened. The log, the animation and the lab's timeline are all views of these."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from game.engine.checks import DiceRoll, Modifier, Reason, Roll
from game.engine.commands import Command, Prepare
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.orders import Alarm
from game.engine.sheet import Part
from game.engine.spell import Spell
from game.engine.state import Objective, Outcome, State
from game.engine.traits import Trait, Zone

Gait = Literal["move", "run", "charge", "withdraw", "step", "roll", "displaced", "pushed", "traded"]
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
    "giving",
    "manoeuvre",
]
Barrier = Literal["wall", "door", "obstacle", "creature", "pit"]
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
    protects: str | None = None
    """The ally for whom it blocks."""


@dataclass(frozen=True)
class Checked(Event):
    who: str
    purpose: Literal[
        "save",
        "concentration",
        "cast-defensively",
        "aid",
        "first-aid",
        "treat",
        "surgery",
        "shove",
        "trip",
        "escape",
        "asked",
    ]
    roll: Roll
    target: str | None = None


@dataclass(frozen=True)
class Damaged(Event):
    who: str
    by: str
    roll: DiceRoll
    amount: int
    """After a parry, a save or a trait; it may be 0."""
    hp: int
    """What is left."""
    critical: bool = False
    changed_by: tuple[Reason, ...] = ()
    """The victim's traits that made it less or more."""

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
    """A trait of `who` sets off its payload on `target`, cleaves into it or halts it. The rest follows."""

    who: str
    trait: Trait
    target: str


@dataclass(frozen=True)
class TraitSpread(Event):
    """A trait of `who` sets off its payload on its allies, or on the `squares` around it."""

    who: str
    trait: Trait
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class Pushed(Event):
    """A push of so many squares begins. Each one that is entered has its `Moved`."""

    who: str
    by: str
    squares: int
    direction: str


@dataclass(frozen=True)
class Collided(Event):
    """A push ends at what is in the way of its entering `place`. Any damage follows."""

    who: str
    place: Square
    met: Barrier


@dataclass(frozen=True)
class WoundUp(Event):
    who: str
    trait: Trait
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class CalledOff(Event):
    """What was wound up will not land."""

    who: str
    trait: Trait


@dataclass(frozen=True)
class ZoneChanged(Event):
    zone: Zone
    squares: tuple[Square, ...]
    how: Literal["laid", "faded", "sprung"]


@dataclass(frozen=True)
class ZoneActed(Event):
    """The save and the rest follow."""

    who: str
    zone: Zone


@dataclass(frozen=True)
class DoorWorked(Event):
    who: str
    door: Square
    is_open: bool
    beyond: Square | None = None
    """For a door on an edge, the square on its other side."""


@dataclass(frozen=True)
class Announced(Event):
    """Latecomers of one team, all due in the same round, are a round away at most."""

    coming: tuple[str, ...]


@dataclass(frozen=True)
class Arrived(Event):
    """A latecomer appears."""

    who: str


@dataclass(frozen=True)
class Roused(Event):
    """It stops waiting, and so do the `others` of its band."""

    who: str
    alarm: Alarm
    others: tuple[str, ...] = ()


@dataclass(frozen=True)
class PostLeft(Event):
    """Its orders to hold or to guard are over."""

    who: str
    alarm: Alarm


@dataclass(frozen=True)
class PartChanged(Event):
    who: str
    part: Part
    now: Literal["wounded", "disabled", "sound"]


@dataclass(frozen=True)
class Handled(Event):
    who: str
    item: Item
    how: Literal["readied", "stowed", "dropped", "picked-up", "loaded", "used", "given", "thrown"]
    target: str | None = None
    """Whom it is given to or thrown at."""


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
    """Its area, if it has one."""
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
