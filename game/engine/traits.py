"""Feats, racial traits, item properties and conditions, as data that can be read without being run.

A trait has five kinds of clause: it `adds` to a number, `forbids`, `waives`, `sets_off` a payload, or
grants a `power`. What a clause may name is a closed list below, so odds stay exact and the AI can value a
trait that it has never seen. A word joins a list together with the one place in the rules that reads it.
"""

from collections.abc import Set
from dataclasses import dataclass
from typing import Literal

from game.engine.dice import NOTHING, Formula

Ability = Literal["strength", "agility", "stamina", "intellect", "spirit"]
Save = Literal["fortitude", "reflex", "will"]
Shape = Literal["self", "touch", "ray", "seen", "cone", "burst"]
Look = Literal["fire", "frost", "force", "light", "shadow", "storm", "acid", "earth", "mind"]

Stat = Literal[
    "attack",
    "damage",
    "ac",
    "fortitude",
    "reflex",
    "will",
    "block",
    "dodge",
    "parry",
    "concentration",
    "cast-defensively",
    "heal",
    "initiative",
    "speed",
    "opportunities",
]
AttackFact = Literal[
    "melee",
    "ranged",
    "weapon",
    "flanking",
    "charging",
    "opportunity",
    "unseen",
    "target-prone",
    "target-helpless",
    "target-blinded",
]
BearerFact = Literal["light-armour", "medium-armour", "heavy-armour"]
Fact = Literal[AttackFact, BearerFact]
Ban = Literal["actions", "moving", "stepping", "reactions", "spells", "sight", "being-seen", Save]
Waiver = Literal[
    "into-melee",
    "cover",
    "invisibility",
    "aimed-wounds",
    "shooting-provokes",
    "unarmed-provokes",
    "casting-provokes",
    "standing-provokes",
]
Occasion = Literal["hit", "turn-start"]
Ending = Literal["attacking", "damage", "healing"]
PowerCost = Literal["free", "move", "standard", "full-round"]

MOST_RIDERS = 4
"""The payloads that one hit can set off. Each multiplies the work of its exact odds."""


@dataclass(frozen=True, kw_only=True)
class Clause:
    when: tuple[Fact, ...] = ()
    """All of these must hold."""
    when_any: tuple[Fact, ...] = ()
    """And one of these, if any is listed."""

    def holds(self, facts: Set[Fact]) -> bool:
        return all(fact in facts for fact in self.when) and not (
            self.when_any and facts.isdisjoint(self.when_any)
        )


@dataclass(frozen=True)
class Addition(Clause):
    to: tuple[Stat, ...]
    value: Formula = NOTHING
    """Only damage takes dice."""
    ability: Ability | None = None
    """Adds this ability's bonus too, if it has one."""
    from_power: bool = False
    """Adds the `power` of the spell or payload that gave the trait too."""
    group: str = ""
    """Of the additions in one group, only the best bonus and the worst penalty count."""


@dataclass(frozen=True)
class Payload:
    """What a spell, a power or a trait does to one creature, with every number fixed."""

    name: str
    damage: Formula | None = None
    healing: Formula | None = None
    save: Save | None = None
    dc: int = 0
    half: bool = False
    """A successful save halves the damage instead of negating it."""
    effect: "Trait | None" = None
    rounds: int = 0
    power: Formula = NOTHING
    knocks_prone: bool = False
    wounds: bool = False
    mends: bool = False
    look: Look = "force"

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def leaves_something(self) -> bool:
        """Besides a change of hit points."""
        return bool(self.effect or self.knocks_prone or self.wounds or self.mends)

    def after_save(self, damage: int) -> int:
        return damage // 2 if self.half else 0


@dataclass(frozen=True)
class SetOff(Clause):
    """On a `hit` the payload falls on the target, and at `turn-start` on the bearer."""

    on: Occasion
    payload: Payload


@dataclass(frozen=True)
class Power:
    """An action of its own, aimed as a spell of that shape is."""

    payload: Payload
    cost: PowerCost = "standard"
    recharge: int = 0
    """It is ready again when so many of its owner's turns have started. 0 is once a battle."""
    shape: Shape = "self"
    range: int = 0
    radius: int = 0


@dataclass(frozen=True)
class Trait:
    """Held by value, like all that it names, so a save needs no content file and no chain can loop."""

    id: str
    """Also its page in the rulebook."""
    name: str
    icon: str = ""
    text: str = ""
    adds: tuple[Addition, ...] = ()
    forbids: tuple[Ban, ...] = ()
    waives: tuple[Waiver, ...] = ()
    sets_off: tuple[SetOff, ...] = ()
    power: Power | None = None
    is_condition: bool = False
    # The rest matter only while an `Effect` holds it.
    gained: str = ""
    lost: str = ""
    """These two follow a creature's name in the log."""
    ends_on: tuple[Ending, ...] = ()
    lingers: bool = True
    """It stays on the fallen, and a second is kept beside the first. If not, a second replaces it."""
    on_weapon: bool = False

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def subjects(self) -> list[Stat | Waiver | Occasion]:
        return [*(stat for it in self.adds for stat in it.to), *self.waives, *(it.on for it in self.sets_off)]

    @property
    def gives(self) -> "list[Trait]":
        """The traits that its payloads leave on their targets."""
        payloads = [clause.payload for clause in (*self.sets_off, self.power) if clause]
        return [payload.effect for payload in payloads if payload.effect]

    @property
    def needs_power(self) -> bool:
        return any(addition.from_power for addition in self.adds)

    @property
    def is_harmful(self) -> bool:
        return (
            any(ban != "being-seen" for ban in self.forbids)
            or any(clause.on == "turn-start" and clause.payload.damage for clause in self.sets_off)
            or sum(addition.value.mean for addition in self.adds) < 0
        )


@dataclass(frozen=True)
class Effect:
    """A trait that a creature or a weapon has for a time."""

    trait: Trait
    source: str = ""
    """The name of the spell or trait that gave it."""
    caster: str | None = None
    """None for one that never runs out."""
    until: int = 0
    """It ends when the caster has started this many turns."""
    power: Formula = NOTHING

    def __hash__(self) -> int:
        return hash(self.trait.id)
