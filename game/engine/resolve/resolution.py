"""What a rule needs in order to happen: the state, the dice, the log and a way to ask."""

from collections.abc import Awaitable, Callable, Generator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import coroutine
from typing import NamedTuple

from game.engine.checks import Check, DiceRoll, Modifier, NamedDice, Refusal, Roll, RollCall
from game.engine.commands import AidKind, Command
from game.engine.creature import Creature
from game.engine.dice import Dice, Formula
from game.engine.events import Entry, Event
from game.engine.grid import Square
from game.engine.questions import Answer, Question
from game.engine.rules.traits import Rider
from game.engine.spell import Spell
from game.engine.state import State


class Attempt:
    """Something begun that interrupts may spoil. Once spoilt it stays so.

    `check` raises a `Refusal` when the act is no longer possible. One who is pushed is not `willing`,
    and need not be able to act.
    """

    def __init__(
        self, actor: Creature, check: Callable[[], object] | None = None, *, willing: bool = True
    ) -> None:
        self.actor = actor
        self.willing = willing
        self.spoilt = False
        self._falls, self._stuns = actor.falls, actor.stuns
        self._check = check

    def goes_on(self) -> bool:
        actor = self.actor
        if actor.falls != self._falls or (self.willing and (actor.stuns != self._stuns or not actor.can_act)):
            self.spoilt = True
        elif self._check and not self.spoilt:
            try:
                self._check()
            except Refusal:
                self.spoilt = True
        return not self.spoilt


@dataclass
class PendingSpell:
    attempt: Attempt
    spell: Spell


@dataclass
class Walk:
    """A creature's own movement, while it is under way."""

    who: str
    trail: list[Square]
    halted: bool = False
    """It goes no farther, but a charge that has arrived still strikes."""
    diverted: bool = False
    """Something else has moved the creature."""


class Fallen(NamedTuple):
    """One whose fall has yet to set its traits off."""

    who: Creature
    riders: tuple[Rider, ...]


class Harm(NamedTuple):
    """What one attack or spell did to one creature."""

    victim: Creature
    amount: int
    felled: bool


Perform = Callable[["Resolution", Creature, Command], Awaitable[None]]
BeforeRoll = Callable[[State, RollCall], None]
"""Hears of each roll before it is made, and may raise `RollWanted`."""


class RollWanted(Exception):
    """Stops a command for good. It can be run again from the state before it, once the faces are known."""

    def __init__(self, call: RollCall) -> None:
        super().__init__(call)
        self.call = call


class Resolution:
    def __init__(self, state: State, dice: Dice, snapshots: bool, perform: Perform) -> None:
        self.perform = perform
        """Handed in, so that a prepared action can be any command without importing every rule."""
        self.state = state
        self.dice = dice
        self.before_roll: BeforeRoll | None = None
        self.snapshots = snapshots
        """Without them, which is faster, every entry of the log holds the live state."""
        self.log: list[Entry] = []
        self.dice_rolled = 0
        self.depth = 0
        self.pending_spells: dict[str, PendingSpell] = {}
        """Spells begun and not yet released, by caster."""
        self.walks: list[Walk] = []
        """Outermost first."""
        self.firing: list[str] = []
        """Whose prepared actions are under way."""
        self.first_blows: list[str] = []
        """Whose full attacks have their second blow still to come."""
        self.fallen: list[Fallen] = []
        self.displaced: list[tuple[Creature, Square]] = []
        """Who was moved on waking or going back, and from where. This and `fallen` wait for `aftermath`."""

    def walks_of(self, creature: Creature) -> list[Walk]:
        return [walk for walk in self.walks if walk.who == creature.id]

    def halt(self, creature: Creature) -> None:
        for walk in self.walks_of(creature):
            walk.halted = True

    def divert(self, creature: Creature) -> None:
        for walk in self.walks_of(creature):
            walk.diverted = True

    def emit(self, event: Event) -> None:
        state = self.state.copy(self.log[-1].state if self.log else None) if self.snapshots else self.state
        self.log.append(Entry(event, self.depth, state))

    @contextmanager
    def nested(self) -> Iterator[None]:
        self.depth += 1
        try:
            yield
        finally:
            self.depth -= 1

    @coroutine
    def ask(self, question: Question) -> Generator[Question, Answer, Answer]:
        return (yield question)

    def announce(self, call: RollCall) -> None:
        if self.before_roll and call.sides:
            self.before_roll(self.state, call)

    def die(self, sides: int, purpose: str, need: int | None = None) -> int:
        self.dice_rolled += 1
        return self.dice.roll(sides, purpose, need)

    def roll(self, roller: Creature, check: Check, against: int) -> Roll:
        if check.fails:
            return Roll(check, (), 0, against, False)
        need, edge = check.need(against), check.edge
        if self.before_roll:
            self.announce(
                RollCall(roller.id, check.name, (20, 20) if edge else (20,), check.bonus, check, against)
            )
        dice = tuple([self.die(20, check.name, need) for _ in range(2 if edge else 1)])
        natural = max(dice) if edge > 0 else min(dice)
        return Roll(check, dice, natural, against, natural >= need)

    def roll_aided(self, creature: Creature, kind: AidKind, check: Check, against: int) -> Roll:
        """Make a roll that uses up any aid of its kind."""
        if creature.aided:
            creature.aided = tuple(other for other in creature.aided if other != kind)
        return self.roll(creature, check, against)

    def roll_dice(
        self,
        roller: Creature,
        formula: Formula,
        purpose: str,
        modifiers: tuple[Modifier, ...] = (),
        times: int = 1,
        added: tuple[NamedDice, ...] = (),
    ) -> DiceRoll:
        """`modifiers` name the formula's bonus, and `added` its last dice. Each roll is at least 1."""
        dice: list[tuple[int, int]] = []
        total = 0
        # Where a roll may be lifted to 1, a total would not say enough, so each is called by itself.
        together = 1 if len(formula.dice) + formula.bonus < 1 else times
        called, bonus = formula.dice * together, formula.bonus * together
        for _ in range(times // together):
            if self.before_roll:
                self.announce(RollCall(roller.id, str(purpose), called, bonus))
            rolled = [(sides, self.die(sides, purpose)) for sides in called]
            total += max(1, sum([face for _, face in rolled]) + bonus)
            dice += rolled
        shown = modifiers * times
        if lift := total - sum([face for _, face in dice]) - formula.bonus * times:
            shown += (Modifier(lift, "at least 1", "attack"),)
        labels = [it.label for it in added for _ in it.formula.dice]
        sources = [""] * (len(formula.dice) - len(labels)) + labels if labels else []
        return DiceRoll(tuple(dice), shown, total, tuple(sources * times))
