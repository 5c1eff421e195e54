"""Feats, racial traits, item properties and conditions, as data that can be read without being run.

A trait `adds` to a number, `forbids`, `waives`, `allows`, `resists`, `sets_off` a payload, or grants a
`power`. What a clause may name is a closed list below, so odds stay exact and the AI can value a trait
that it has never seen. A word joins a list together with the one place in the rules that reads it.
"""

from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from game.engine.dice import NOTHING, Formula

Ability = Literal["strength", "agility", "stamina", "intellect", "spirit"]
Save = Literal["fortitude", "reflex", "will"]
Shape = Literal["self", "touch", "allies", "ray", "melee", "seen", "cone", "line", "burst", "around"]
Look = Literal["fire", "frost", "force", "light", "shadow", "storm", "acid", "earth", "mind", "poison"]
DamageKind = Literal[Look, "slashing", "piercing", "bludgeoning"]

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
    "manoeuvre",
]
AttackFact = Literal[
    "melee",
    "ranged",
    "weapon",
    "armed",
    "flanking",
    "charging",
    "opportunity",
    "leaving",
    "prepared",
    "unseen",
    "target-prone",
    "target-helpless",
    "target-blinded",
    "target-lighter",
]
BearerFact = Literal["light-armour", "medium-armour", "heavy-armour"]
Fact = Literal[AttackFact, BearerFact]
Ban = Literal[
    "actions",
    "moving",
    "stepping",
    "full-speed",
    "handling",
    "reactions",
    "spells",
    "sight",
    "being-seen",
    Save,
]
Waiver = Literal[
    "into-melee",
    "cover",
    "invisibility",
    "aimed-wounds",
    "shooting-provokes",
    "unarmed-provokes",
    "casting-provokes",
    "standing-provokes",
    "manoeuvres-provoke",
    "half-damage",
]
Verb = Literal["cleave", "full-attack", "guard", "fly", "halt-movers", "step-and-move"]
Occasion = Literal["hit", "turn-start", "fall"]
Ending = Literal["attacking", "damage", "healing", "escape", "push"]
Subject = Literal[Stat, Waiver, Verb, Occasion, "resists", "aura"]
PowerCost = Literal["free", "move", "standard", "full-round"]

MOST_RIDERS = 4
"""The payloads with a save or dice that one hit can set off. Each multiplies the work of its exact odds."""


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
class Resistance(Clause):
    to: tuple[DamageKind, ...] = ()
    """Any damage, if none is listed."""
    takes: Literal["none", "half", "all", "double"] = "all"
    less: int = 0


@dataclass(frozen=True)
class Aura:
    """What a conscious bearer adds to the attack rolls of other allies."""

    steps: int
    attack: int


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
    """Also its kind of damage."""
    pushes: int = 0
    zone: "Zone | None" = None
    """What an area leaves on its squares for `rounds`."""
    while_threatened: bool = False
    """Its effect lasts while the giver threatens the target, and not for `rounds`."""

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def leaves_something(self) -> bool:
        """Besides a change of hit points."""
        return bool(self.effect or self.knocks_prone or self.wounds or self.mends or self.pushes)

    @property
    def rolls_dice(self) -> bool:
        return bool(self.save or self.damage)

    @property
    def precedence(self) -> tuple[bool, ...]:
        """Of several that act together: damage, healing, other conditions, a stun, a hold, a fall, a push."""
        forbids = self.effect.forbids if self.effect else ()
        return (
            bool(self.pushes),
            self.knocks_prone,
            "moving" in forbids,
            "actions" in forbids,
            bool(self.effect),
            bool(self.healing),
        )


@dataclass(frozen=True)
class Zone:
    """Something that lies on squares, and acts on those who enter them."""

    id: str
    name: str
    payload: Payload
    """An effect of no `rounds` lasts while the zone is under its bearer."""
    text: str = ""
    picture: str = ""
    difficult: bool = False
    at_turn_start: bool = False
    """It also acts on one whose turn starts there."""
    trap: bool = False
    """It ends a creature's own movement, and is then gone."""
    spares_fliers: bool = False

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def precedence(self) -> tuple[bool, ...]:
        """Of several that are entered together: a fall, an effect, damage, a trap."""
        return self.trap, bool(self.payload.damage), bool(self.payload.effect)


@dataclass(frozen=True)
class SetOff(Clause):
    """On a `hit` the payload falls on the target. Otherwise its `shape` says on whom."""

    on: Occasion
    payload: Payload
    shape: Literal["self", "allies", "around"] = "self"
    range: int = 0
    """In steps. Allies may be any distance away if it is 0."""
    stopped_by: tuple[DamageKind, ...] = ()
    """It does not act at `turn-start` if its bearer has taken such damage since its last turn started."""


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
    winds_up: bool = False
    """It marks its area, and lands as its owner's next turn starts."""
    swaps: bool = False
    """Its owner and the ally that it touches trade places."""
    needs_standard: bool = False
    """It is only for a turn that could still take a standard action."""
    at_will: bool = False
    """It never needs to recharge."""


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
    allows: tuple[Verb, ...] = ()
    resists: tuple[Resistance, ...] = ()
    immune_to: tuple[str, ...] = ()
    """The ids of conditions that never take hold on its bearer."""
    aura: Aura | None = None

    def __hash__(self) -> int:
        return hash(self.id)

    @cached_property
    def subjects(self) -> frozenset[Subject]:
        clauses: dict[Subject, object] = {"resists": self.resists, "aura": self.aura}
        return frozenset(
            [
                *(stat for it in self.adds for stat in it.to),
                *self.waives,
                *self.allows,
                *(it.on for it in self.sets_off),
                *(name for name, clause in clauses.items() if clause),
            ]
        )

    @property
    def payloads(self) -> list[Payload]:
        return [clause.payload for clause in (*self.sets_off, self.power) if clause]

    @property
    def gives(self) -> "list[Trait]":
        """The traits that its payloads leave on their targets."""
        payloads = self.payloads + [it.zone.payload for it in self.payloads if it.zone]
        return [payload.effect for payload in payloads if payload.effect]

    @property
    def needs_power(self) -> bool:
        return any(addition.from_power for addition in self.adds)

    @property
    def is_harmful(self) -> bool:
        return (
            any(ban != "being-seen" for ban in self.forbids)
            or any(it.on == "turn-start" and it.shape == "self" and it.payload.damage for it in self.sets_off)
            or sum(addition.value.mean for addition in self.adds) < 0
        )


@dataclass(frozen=True)
class Effect:
    """A trait that a creature or a weapon has for a time."""

    trait: Trait
    source: str = ""
    """The name of the spell or trait that gave it."""
    caster: str | None = None
    """None for one that is not timed."""
    until: int = 0
    """It ends when the caster has started this many turns."""
    power: Formula = NOTHING
    dc: int = 0
    """Of the save that gave it, for one that can be escaped."""
    holder: str | None = None
    """It ends when this creature no longer threatens its bearer."""
    zone: str | None = None
    """It ends when no zone with this id is under its bearer."""

    def __hash__(self) -> int:
        return hash(self.trait.id)
