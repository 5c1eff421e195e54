"""What a spell is, as data."""

from dataclasses import dataclass
from typing import Literal

from game.engine.dice import NOTHING, Formula

Save = Literal["fortitude", "reflex", "will"]
Shape = Literal["self", "touch", "ray", "seen", "cone", "burst"]
Lasting = Literal["blinded", "invisible", "see-invisible", "enchanted", "warded"]
Look = Literal["fire", "frost", "force", "light", "shadow", "storm", "acid", "earth", "mind"]


@dataclass(frozen=True)
class Amount:
    """A spell's damage or healing, and how it grows."""

    dice: Formula
    per_levels: int = 0
    """If set, the dice are rolled once for every so many caster levels, rounded up."""
    at_most: int = 10
    """The most times that `per_levels` repeats them."""
    plus_level: int = 0
    """Adds the caster level, up to this much."""
    upcast: Formula | None = None
    """Added for each upcast point."""

    def at(self, caster_level: int, upcast: int = 0) -> Formula:
        times = min(self.at_most, -(-caster_level // self.per_levels)) if self.per_levels else 1
        extra = Formula(bonus=min(caster_level, self.plus_level))
        return self.dice * times + (self.upcast or NOTHING) * upcast + extra


@dataclass(frozen=True)
class Spell:
    id: str
    name: str
    level: int
    shape: Shape
    range: int = 0
    """In squares; for a cone, its length."""
    radius: int = 0
    damage: Amount | None = None
    healing: Amount | None = None
    save: Save | None = None
    half: bool = False
    """A successful save halves the damage instead of negating it."""
    effect: Lasting | None = None
    rounds: int = 0
    power: Formula = NOTHING
    """What an `enchanted` weapon adds to its damage, or (its bonus) what `warded` adds to AC."""
    knocks_prone: bool = False
    wounds: bool = False
    mends: bool = False
    needs_hand: bool = True
    look: Look = "force"
    text: str = ""

    @property
    def is_area(self) -> bool:
        return self.shape in ("cone", "burst")

    @property
    def is_friendly(self) -> bool:
        return self.shape in ("self", "touch")

    @property
    def can_upcast(self) -> bool:
        return any(amount and amount.upcast for amount in (self.damage, self.healing))


@dataclass(frozen=True)
class Effect:
    """What a spell left on a creature or a weapon."""

    kind: Lasting
    source: str = ""
    """The spell's name."""
    caster: str | None = None
    """None for one that never ends."""
    until: int = 0
    """It ends when the caster has started this many turns."""
    power: Formula = NOTHING
