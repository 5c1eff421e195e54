"""A creature in a battle."""

from collections.abc import Set
from dataclasses import dataclass
from typing import Literal

from game.engine.checks import NamedDice
from game.engine.commands import AidKind, Prepare
from game.engine.dice import Formula
from game.engine.gear import Item, Shield
from game.engine.grid import Path, Square, body
from game.engine.orders import NO_ORDERS, Orders
from game.engine.sheet import SIZE_BULK, SIZE_SPEED, Part, Sheet, Size
from game.engine.spell import Spell
from game.engine.traits import Ban, DamageKind, Effect, Fact, Stat, Subject, Trait, Verb, Waiver

Team = Literal["blue", "red", "green", "gold"]
TEAMS: tuple[Team, ...] = ("blue", "red", "green", "gold")
Sighting = tuple[str, Square | None]
"""A creature of whom a prepared action's condition holds, with the watched square that it is on, if any."""


@dataclass(frozen=True)
class Preparation:
    plan: Prepare | None
    """None where it is a secret from whoever is looking."""
    armed: bool = False
    facts: tuple[Sighting, ...] = ()
    """What already held at the last checkpoint, since only a change fires it."""
    or_facts: tuple[tuple[Sighting, ...], ...] = ()
    """The same for each of the plan's other conditions."""

    @property
    def all_facts(self) -> tuple[tuple[Sighting, ...], ...]:
        return (self.facts, *self.or_facts)


@dataclass(frozen=True)
class WindUp:
    """A power that will land on these squares as its owner's next turn starts."""

    trait: Trait
    squares: tuple[Square, ...]


@dataclass(eq=False)
class Creature:
    """Every field holds an immutable value, so a shallow copy is a whole one."""

    id: str
    name: str
    team: Team
    sheet: Sheet
    at: Square
    hp: int
    hands: tuple[Item, ...] = ()
    pack: tuple[Item, ...] = ()
    slots: tuple[int, ...] = ()
    weavestrain: int = 0
    prone: bool = False
    stable: bool = False
    conceded: bool = False
    """It has left the battle, with its team or by a game master's ruling."""
    wounded: tuple[Part, ...] = ()
    disabled: tuple[Part, ...] = ()
    effects: tuple[Effect, ...] = ()
    initiative: int = 0
    turns: int = 0
    """How many of its turns have started, which is how spells are timed."""
    falls: int = 0
    rolls: int = 0
    """This and `falls` let an act notice that it was cut short, even if all looks as it did."""
    reaction: bool = True
    opportunities: int = 1
    diagonals: int = 0
    full_defence: bool = False
    defensive: bool = False
    charged: bool = False
    aid_coming: tuple[AidKind, ...] = ()
    aided: tuple[AidKind, ...] = ()
    prepared: Preparation | None = None
    recharging: tuple[tuple[str, int], ...] = ()
    """Each power that it has used, with the count of `turns` at which it is ready again."""
    stuns: int = 0
    """How often it has lost the power to act, which spoils an act even if it is soon mended."""
    cleaved: bool = False
    suffered: tuple[DamageKind, ...] = ()
    """Of the kinds of damage that stop one of its traits, those taken since its turn last started."""
    wind_up: WindUp | None = None
    arrives: int = 0
    """The round in which a latecomer is due; 0 once it is on the board."""
    band: str = ""
    """Those of a team who share this name are roused together."""
    began: Square | None = None
    """Where it started, if anyone's orders depend on that."""
    roused: bool = False
    released: bool = False
    """It has given up its post or its ward for good."""
    taken_by: str = ""
    """The person who plays it by a game master's ruling. No rule reads it."""

    def __post_init__(self) -> None:
        # A decoder may leave defaults to the class, but copies and comparisons read the instance alone.
        self.__dict__ = {name: getattr(self, name) for name in self.__dataclass_fields__}

    @classmethod
    def fresh(cls, id: str, sheet: Sheet, team: Team, at: Square, name: str = "") -> "Creature":
        """At full health, with the gear and slots of its sheet."""
        slots = sheet.caster.slots if sheet.caster else ()
        creature = cls(
            id, name or sheet.name or id, team, sheet, at, sheet.max_hp, sheet.hands, sheet.pack, slots
        )
        creature.opportunities = creature.most_opportunities
        return creature

    def __eq__(self, other: object) -> bool:
        # Every command compares everyone, and this is several times faster than a dataclass's own way.
        return isinstance(other, Creature) and self.__dict__ == other.__dict__

    def copy(self) -> "Creature":
        twin = object.__new__(Creature)
        twin.__dict__ = self.__dict__.copy()
        return twin

    def placed(self, at: Square) -> "Creature":
        """A copy standing elsewhere, for asking the rules what would hold there."""
        twin = self.copy()
        twin.at = at
        return twin

    def changed(self, **fields: object) -> "Creature":
        """As `dataclasses.replace`, but ten times as quick, for the bots' many what-ifs."""
        assert fields.keys() <= self.__dict__.keys()
        twin = object.__new__(Creature)
        twin.__dict__ = self.__dict__ | fields
        return twin

    def freed(self) -> "Creature":
        """A copy that its orders do not bind, as when a person plays it."""
        twin = self.copy()
        twin.roused = twin.released = True
        return twin

    @property
    def conscious(self) -> bool:
        """It is upright, fills its square and counts for victory, whether or not it `can_act`."""
        return self.hp >= 0 and not (self.conceded or self.arrives)

    @property
    def can_act(self) -> bool:
        # Only a trait that is held for a time can forbid actions, or a battle might never move on.
        return self.hp >= 0 and not (
            self.conceded or self.arrives or (self.effects and self.forbidden("actions"))
        )

    @property
    def alive(self) -> bool:
        """It is on the board, and not dead."""
        return self.hp > -self.sheet.stamina and not (self.conceded or self.arrives)

    @property
    def absent(self) -> bool:
        """A latecomer that has yet to appear."""
        return self.arrives > 0 and not self.conceded

    @property
    def unbeaten(self) -> bool:
        """It is conscious, or yet to arrive."""
        return self.conscious or self.absent

    @property
    def waiting(self) -> bool:
        """It has orders to wait, and has not been roused."""
        return self.sheet.orders.wait is not None and not self.roused and self.conscious

    @property
    def orders(self) -> Orders:
        return NO_ORDERS if self.released else self.sheet.orders

    @property
    def bleeding(self) -> bool:
        return self.hp < 0 and self.alive and not self.stable

    def carries(self, id: str) -> bool:
        return any(item.id == id for item in self.hands + self.pack)

    def under(self, id: str) -> bool:
        return any(effect.trait.id == id for effect in self.effects)

    def held_traits(
        self, *, attacking: bool = False, weapon: Item | None = None
    ) -> list[tuple[Trait, Effect | None]]:
        """Each of its traits once, with the strongest effect that holds it, if one does.

        When `attacking`, the only weapon that counts is `weapon`.
        """
        held: dict[str, tuple[Trait, Effect | None]] = {}
        items = [item for item in self.hands if not (attacking and item.weapon)]
        items += [weapon] if weapon else []
        effects = [*self.effects, *(item.enchantment for item in items if item.enchantment)]
        if len(effects) > 1:
            effects.sort(key=lambda effect: -effect.power.mean)
        for effect in effects:
            held.setdefault(effect.trait.id, (effect.trait, effect))
        for trait in (*self.sheet.all_traits, *(trait for item in items for trait in item.traits)):
            held.setdefault(trait.id, (trait, None))
        return list(held.values())

    @property
    def has_only_sheet_traits(self) -> bool:
        """The usual case, which lets the rules skip the search."""
        for item in self.hands:
            if item.traits or item.enchantment:
                return False
        return not self.effects

    @property
    def has_traits(self) -> bool:
        return bool(self.sheet.all_traits) or not self.has_only_sheet_traits

    def _has_clause_about(self, subject: Subject) -> bool:
        """Seldom true, and much quicker to ask than `held_traits`."""
        if subject in self.sheet.subjects:
            return True
        for effect in self.effects:
            if subject in effect.trait.subjects:
                return True
        for item in self.hands:
            if item.enchantment and subject in item.enchantment.trait.subjects:
                return True
            for trait in item.traits:
                if subject in trait.subjects:
                    return True
        return False

    def forbidden(self, ban: Ban) -> Trait | None:
        """A trait that forbids it, if any does."""
        for effect in self.effects:
            if ban in effect.trait.forbids:
                return effect.trait
        for item in self.hands:
            if item.traits or item.enchantment:
                return next((trait for trait, _ in self.held_traits() if ban in trait.forbids), None)
        return self.sheet.bans.get(ban)

    def waives(self, waiver: Waiver, means: Item | Spell | None = None) -> bool:
        """With `means`, for an attack with that."""
        plain_means = not (isinstance(means, Item) and (means.traits or means.enchantment))
        if plain_means and not self._has_clause_about(waiver):
            return False
        held = self.held_traits(
            attacking=means is not None, weapon=means if isinstance(means, Item) else None
        )
        return any(waiver in trait.waives for trait, _ in held)

    def traits_about(self, subject: Subject) -> list[Trait]:
        if not self._has_clause_about(subject):
            return []
        return [trait for trait, _ in self.held_traits() if subject in trait.subjects]

    def allowed(self, verb: Verb) -> Trait | None:
        """A trait that allows it, if any does."""
        traits = self.traits_about(verb)
        return traits[0] if traits else None

    @property
    def flies(self) -> bool:
        return self.allowed("fly") is not None

    def additions(
        self, stat: Stat, facts: Set[Fact] = frozenset(), weapon: Item | None = None
    ) -> list[NamedDice]:
        """What its traits add to a number. `facts` are those of the attack in question, if any."""
        plain_weapon = weapon is None or not (weapon.traits or weapon.enchantment)
        if plain_weapon and not self._has_clause_about(stat):
            return []
        found: dict[object, NamedDice] = {}
        for trait, effect in self.held_traits(attacking=stat in ("attack", "damage"), weapon=weapon):
            for addition in trait.adds:
                if stat not in addition.to or not addition.holds(self.sheet.facts | facts):
                    continue
                value, label = addition.value, trait.name
                if addition.ability:
                    value += Formula(bonus=max(0, self.sheet.modifier(addition.ability)))
                if addition.from_power and effect:
                    value, label = value + effect.power, effect.source or label
                group = (addition.group, value.mean < 0) if addition.group else len(found)
                if group not in found or abs(value.mean) > abs(found[group].formula.mean):
                    found[group] = NamedDice(value, label, trait.id)
        return list(found.values())

    def _plus(self, stat: Stat, number: int) -> int:
        for addition in self.additions(stat):
            number += addition.formula.bonus
        return max(0, number)

    @property
    def blinded(self) -> bool:
        return "head" in self.disabled or self.forbidden("sight") is not None

    @property
    def invisible(self) -> bool:
        return self.forbidden("being-seen") is not None

    @property
    def conditions(self) -> tuple[str, ...]:
        if not self.alive:
            return ("conceded",) if self.conceded else ("absent",) if self.absent else ("dead",)
        bodily = [name for name in ("prone", "bleeding", "stable") if getattr(self, name)]
        bodily += ["blinded"] if "head" in self.disabled else []
        held = sorted(effect.trait.id for effect in self.effects if effect.trait.is_condition)
        return tuple(dict.fromkeys(bodily + held))

    @property
    def max_hp(self) -> int:
        return self.sheet.max_hp

    @property
    def size(self) -> Size:
        return self.sheet.size

    @property
    def traits(self) -> tuple[str, ...]:
        """The ids of all that it holds now, for bots. The rules read `held_traits`."""
        return tuple(trait.id for trait, _ in self.held_traits())

    @property
    def span(self) -> int:
        return self.sheet.span

    @property
    def reach(self) -> int:
        """In steps, with an ordinary weapon."""
        return self.sheet.reach or self.sheet.span

    @property
    def bulk(self) -> int:
        return SIZE_BULK[self.sheet.size]

    @property
    def squares(self) -> Path:
        return (self.at,) if self.sheet.span == 1 else body(self.at, self.sheet.span)

    @property
    def burdened(self) -> bool:
        armour = self.sheet.armour
        return bool(armour and armour.weight != "light") or any(i.heavy for i in self.hands + self.pack)

    @property
    def speed(self) -> int:
        speed = SIZE_SPEED[self.sheet.size] if self.sheet.speed is None else self.sheet.speed
        speed = self._plus("speed", speed)
        if self.burdened:
            speed = -(-speed * 2 // 3)
        if "legs" in self.disabled:
            speed = -(-speed // 2)
        return -(-speed // 2) if self.forbidden("full-speed") else speed

    @property
    def most_opportunities(self) -> int:
        return self._plus("opportunities", 1)

    @property
    def free_hands(self) -> int:
        arms = [arm for arm in ("weapon-arm", "off-arm") if arm not in self.disabled]
        return len(arms) - sum(item.hands for item in self.hands)

    @property
    def held_weapon(self) -> Item | None:
        """The one readied weapon, which a natural weapon never is."""
        for item in self.hands:
            if item.weapon and item.hands:
                return item
        return None

    @property
    def weapons(self) -> list[Item]:
        """What it can attack with, in order of choice: the held weapon first, and throwing it last."""
        held = self.held_weapon
        natural = [item for item in self.hands if not item.hands]
        if held and held.weapon and held.weapon.thrown and not held.is_ranged:
            return [held, *natural, held.in_flight]
        return [held, *natural] if held else natural

    @property
    def shoots(self) -> bool:
        """The weapon that it would attack with first is a ranged one."""
        return any(it.is_ranged for it in self.weapons[:1])

    @property
    def shields(self) -> list[Shield]:
        return [item.shield for item in self.hands if item.shield]

    @property
    def spells(self) -> tuple[Spell, ...]:
        return self.sheet.caster.spells if self.sheet.caster else ()

    @property
    def casting_limit(self) -> int:
        return ((self.sheet.caster.level + 1) // 2 if self.sheet.caster else 0) - self.weavestrain
