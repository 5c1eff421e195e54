"""Weapons, armour and other things, as frozen values."""

from dataclasses import dataclass, replace
from typing import Literal

from game.engine.dice import Formula
from game.engine.spell import Spell
from game.engine.traits import DamageKind, Effect, Trait


@dataclass(frozen=True)
class Weapon:
    damage: Formula
    threat: int = 20
    finesse: bool = False
    reach: bool = False
    increment: int = 0
    """The range increment; 0 for a melee weapon."""
    loads: bool = False
    deals: DamageKind | None = None
    thrown: int = 0
    """The range increment of one that leaves the hand to strike beyond its reach."""
    breaks: bool = False
    """Nothing is left of it once it is thrown."""


@dataclass(frozen=True)
class Shield:
    ac: int
    blocking: int


@dataclass(frozen=True)
class Armour:
    id: str
    name: str
    ac: int
    agility_cap: int
    weight: Literal["light", "medium", "heavy"]
    traits: tuple[Trait, ...] = ()


@dataclass(frozen=True)
class Item:
    id: str
    name: str
    hands: int = 1
    """0 for a natural weapon."""
    weapon: Weapon | None = None
    shield: Shield | None = None
    heavy: bool = False
    potion: Formula | None = None
    """What drinking it heals."""
    scroll: Spell | None = None
    uses: int = 0
    """Wounds that it can still treat, as a healer's kit."""
    picture: str = ""
    loaded: bool = True
    enchantment: Effect | None = None
    traits: tuple[Trait, ...] = ()
    """They hold while it is in hand, and a weapon's only for its own attacks."""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def kind(self) -> str:
        """What it is for, in a word for bots."""
        uses = {
            "weapon": self.weapon,
            "shield": self.shield,
            "potion": self.potion,
            "scroll": self.scroll,
            "kit": self.uses,
        }
        return next((word for word, use in uses.items() if use), "other")

    @property
    def is_natural(self) -> bool:
        return self.hands == 0

    @property
    def is_ranged(self) -> bool:
        return self.weapon is not None and self.weapon.increment > 0

    @property
    def is_thrown(self) -> bool:
        """An attack with it leaves the hand. For a melee weapon, that is true of `in_flight`."""
        return self.weapon is not None and self.weapon.increment > 0 and self.weapon.thrown > 0

    @property
    def in_flight(self) -> "Item":
        """A melee weapon that can be thrown, as the ranged weapon that it then is."""
        assert self.weapon
        return replace(self, weapon=replace(self.weapon, increment=self.weapon.thrown))


UNARMED = Item("unarmed", "Unarmed strike", hands=0, weapon=Weapon(Formula((3,))))
