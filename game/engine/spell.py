"""What a spell is, as data."""

from dataclasses import dataclass
from functools import lru_cache

from game.engine.dice import NOTHING, Formula
from game.engine.traits import Look, Payload, Save, Shape, Trait, Zone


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
    """In squares; for a cone or a line, its length."""
    radius: int = 0
    damage: Amount | None = None
    healing: Amount | None = None
    save: Save | None = None
    half: bool = False
    """A successful save halves the damage instead of negating it."""
    effect: Trait | None = None
    rounds: int = 0
    power: Formula = NOTHING
    """The strength of its effect, for one that takes it from the spell."""
    knocks_prone: bool = False
    wounds: bool = False
    mends: bool = False
    needs_hand: bool = True
    look: Look = "force"
    text: str = ""
    pushes: int = 0
    zone: Zone | None = None

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def is_area(self) -> bool:
        """It has an `aim`, and no target."""
        return self.shape in ("cone", "line", "burst")

    @property
    def is_directed(self) -> bool:
        """Its aim is one of the eight directions."""
        return self.shape in ("cone", "line")

    @property
    def is_attack(self) -> bool:
        return self.shape in ("ray", "melee")

    @property
    def is_centred(self) -> bool:
        """It has neither aim nor target, and falls on those near its caster."""
        return self.shape in ("allies", "around")

    @property
    def is_friendly(self) -> bool:
        return self.shape in ("self", "touch", "allies")

    @property
    def can_upcast(self) -> bool:
        return any(amount and amount.upcast for amount in (self.damage, self.healing))

    @lru_cache(maxsize=512)  # noqa: B019 (spells are few, and live as long as their catalogue)
    def payload(self, caster_level: int, upcast: int, dc: int) -> Payload:
        return Payload(
            self.name,
            self.damage.at(caster_level, upcast) if self.damage else None,
            self.healing.at(caster_level, upcast) if self.healing else None,
            self.save,
            dc,
            self.half,
            self.effect,
            self.rounds,
            self.power,
            self.knocks_prone,
            self.wounds,
            self.mends,
            self.look,
            self.pushes,
            self.zone,
        )
