"""The keys of a content file, with their limits."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from msgspec import Meta

from game.engine.dice import NOTHING, Formula
from game.engine.sheet import Part, Size, Skill
from game.engine.traits import (
    Ability,
    Ban,
    DamageKind,
    Ending,
    Fact,
    Look,
    Occasion,
    PowerCost,
    Save,
    Shape,
    Stat,
    Verb,
    Waiver,
)
from game.formats.schema import Id, Signed

SPELL_LEVELS = 9
IN_A_TRAIT = "belongs to a trait; write it under [traits.its-name], and list that in `traits`"
"""For a key that is written in the wrong kind of entry."""

Name = Annotated[str, Meta(max_length=60)]
Words = Annotated[str, Meta(max_length=500)]
Score = Annotated[int, Meta(ge=1, le=100)]
Bonus = Annotated[int, Meta(ge=-100, le=100)]
Count = Annotated[int, Meta(ge=0, le=100)]
Squares = Annotated[int, Meta(ge=0, le=40)]
Push = Annotated[int, Meta(ge=0, le=10)]
Level = Annotated[int, Meta(ge=1, le=40)]


def name_of(id: str) -> str:
    """For an entry that gives none."""
    return id.replace("-", " ").capitalize()


@dataclass(frozen=True, kw_only=True)
class ClauseEntry:
    when: tuple[Fact, ...] = ()
    when_any: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class AdditionEntry(ClauseEntry):
    to: tuple[Stat, ...]
    value: Signed = NOTHING
    ability: Ability | None = None
    from_power: bool = False
    group: Id = ""


@dataclass(frozen=True)
class ResistanceEntry(ClauseEntry):
    to: tuple[DamageKind, ...] = ()
    takes: Literal["none", "half", "all", "double"] = "all"
    less: Count = 0


@dataclass(frozen=True)
class AuraEntry:
    steps: Annotated[int, Meta(ge=1, le=40)]
    attack: Bonus


@dataclass(frozen=True, kw_only=True)
class PayloadEntry:
    damage: Formula | None = None
    healing: Formula | None = None
    save: Save | None = None
    dc: Count = 0
    half: bool = False
    effect: Id = ""
    rounds: Count = 0
    power: Formula = NOTHING
    knocks_prone: bool = False
    mends: bool = False
    look: Look = "force"


@dataclass(frozen=True)
class SetOffEntry(PayloadEntry, ClauseEntry):
    on: Occasion
    pushes: Push = 0
    while_threatened: bool = False
    shape: Literal["self", "allies", "around"] = "self"
    range: Squares = 0
    stopped_by: tuple[DamageKind, ...] = ()


@dataclass(frozen=True)
class PowerEntry(PayloadEntry):
    shape: Shape
    cost: PowerCost = "standard"
    recharge: Count = 0
    range: Squares = 0
    radius: Annotated[int, Meta(ge=0, le=10)] = 0
    pushes: Push = 0
    zone: Id = ""
    winds_up: bool = False
    swaps: bool = False
    needs_standard: bool = False
    at_will: bool = False


@dataclass(frozen=True)
class ZoneEntry(PayloadEntry):
    name: Name = ""
    text: Words = ""
    picture: Words = ""
    difficult: bool = False
    at_turn_start: bool = False
    trap: bool = False
    spares_fliers: bool = False


@dataclass(frozen=True)
class TraitEntry:
    name: Name = ""
    icon: Words = ""
    text: Words = ""
    adds: tuple[AdditionEntry, ...] = ()
    forbids: tuple[Ban, ...] = ()
    waives: tuple[Waiver, ...] = ()
    sets_off: tuple[SetOffEntry, ...] = ()
    power: PowerEntry | None = None
    gained: Name = ""
    lost: Name = ""
    ends_on: tuple[Ending, ...] = ()
    lingers: bool | None = None
    on_weapon: bool = False
    allows: tuple[Verb, ...] = ()
    resists: tuple[ResistanceEntry, ...] = ()
    immune_to: tuple[Id, ...] = ()
    aura: AuraEntry | None = None


@dataclass(frozen=True)
class AmountEntry:
    dice: Formula
    per_levels: Annotated[int, Meta(ge=0, le=40)] = 0
    at_most: Annotated[int, Meta(ge=1, le=20)] = 10
    plus_level: Count = 0
    upcast: Formula | None = None


@dataclass(frozen=True)
class SpellEntry:
    level: Annotated[int, Meta(ge=0, le=SPELL_LEVELS)]
    shape: Shape
    name: Name = ""
    range: Squares = 0
    radius: Annotated[int, Meta(ge=0, le=10)] = 0
    damage: AmountEntry | None = None
    healing: AmountEntry | None = None
    save: Save | None = None
    half: bool = False
    effect: Id = ""
    rounds: Count = 0
    power: Formula = NOTHING
    knocks_prone: bool = False
    wounds: bool = False
    mends: bool = False
    needs_hand: bool = True
    look: Look = "force"
    text: Words = ""
    pushes: Push = 0
    zone: Id = ""


@dataclass(frozen=True)
class ItemEntry:
    """`damage` makes it a weapon, `ac` or `blocking` a shield, `heals` a potion and `uses` a kit."""

    name: Name = ""
    hands: Annotated[int, Meta(ge=0, le=2)] = 1
    damage: Formula | None = None
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    finesse: bool = False
    reach: bool = False
    increment: Squares = 0
    loads: bool = False
    deals: DamageKind | None = None
    thrown: Squares = 0
    breaks: bool = False
    ac: Count = 0
    blocking: Count = 0
    heals: Formula | None = None
    uses: Count = 0
    heavy: bool = False
    picture: Words = ""
    traits: tuple[Id, ...] = ()
    like: Id = ""
    """Another item, from which it takes every key that it leaves out."""
    bonus: Annotated[int, Meta(ge=0, le=10)] = 0
    """A magic weapon's, on its attack rolls and damage."""


@dataclass(frozen=True)
class ArmourEntry:
    ac: Count
    name: Name = ""
    agility_cap: Count = 100
    weight: Literal["light", "medium", "heavy"] = "light"
    traits: tuple[Id, ...] = ()


@dataclass(frozen=True)
class AdvanceEntry:
    """Its numbers are added to the hero's."""

    name: Name = ""
    text: Words = ""
    icon: Words = ""
    path: Name = ""
    pact: bool = False
    heroes: tuple[Id, ...] = ()
    needs: tuple[Id, ...] = ()
    excludes: tuple[Id, ...] = ()
    traits: tuple[Id, ...] = ()
    spells: tuple[Id, ...] = ()
    slots: tuple[Count, ...] = ()
    caster_level: Annotated[int, Meta(ge=0, le=10)] = 0
    hands: tuple[Id, ...] = ()
    pack: tuple[Id, ...] = ()
    armour: Id = ""
    skills: dict[Skill, Bonus] = field(default_factory=dict)
    saves: dict[Save, Bonus] = field(default_factory=dict)
    max_hp: Bonus = 0
    base_attack: Bonus = 0
    natural_armour: Bonus = 0
    speed: Annotated[int, Meta(ge=-4, le=4)] = 0
    """At most 4, so that 5 or 10 feet is never taken for squares."""
    initiative: Bonus = 0
    strength: Bonus = 0
    agility: Bonus = 0
    stamina: Bonus = 0
    intellect: Bonus = 0
    spirit: Bonus = 0


@dataclass(frozen=True)
class CasterEntry:
    level: Level
    spells: tuple[Id, ...] = ()
    slots: tuple[Count, ...] = ()
    ability: Ability = "intellect"


@dataclass(frozen=True)
class StatBlock:
    name: Name = ""
    role: Name = ""
    figure: Words = ""
    size: Size = "medium"
    speed: Squares | None = None
    strength: Score = 10
    agility: Score = 10
    stamina: Score = 10
    intellect: Score = 10
    spirit: Score = 10
    max_hp: Annotated[int, Meta(ge=1, le=9999)] = 20
    base_attack: Bonus = 0
    natural_armour: Bonus = 0
    armour: Id = ""
    hands: tuple[Id, ...] = ("longsword",)
    pack: tuple[Id, ...] = ()
    skills: dict[Skill, Bonus] = field(default_factory=dict)
    saves: dict[Save, Bonus] = field(default_factory=dict)
    trained: tuple[Id, ...] | None = None
    feats: tuple[Id, ...] = ()
    traits: tuple[Id, ...] = ()
    """A feat is a trait, so the two lists are joined."""
    caster: CasterEntry | None = None
    reach: Annotated[int, Meta(ge=1, le=4)] | None = None
    """At most 4, so that 5 or 10 feet is never taken for squares."""
    initiative: Bonus = 0
    note: Words = ""
    orders: Words = ""
    advances: tuple[Id, ...] = ()
    """Taken on top of every other key."""


@dataclass(frozen=True)
class CreatureEntry(StatBlock):
    like: Id = ""
    """Another creature, from which it takes every key that it leaves out."""
    hero: bool = False
    band: Name = ""
    """Whom it fights beside, such as "Kobolds"."""
    points: Annotated[int, Meta(ge=0, le=9999)] = 0


@dataclass(frozen=True)
class Placed(StatBlock):
    """A creature in a drill or on a map, which need not start the battle fresh."""

    hp: Annotated[int, Meta(ge=-9999, le=9999)] | None = None
    conditions: tuple[Id, ...] = ()
    wounded: tuple[Part, ...] = ()
    disabled: tuple[Part, ...] = ()
    weavestrain: Count = 0
    arrives: Annotated[int, Meta(ge=0, le=200)] = 0
    band: Name = ""
    """Who is roused with it. It has nothing to do with the band of its kind."""
