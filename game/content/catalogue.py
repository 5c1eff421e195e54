"""Every creature, item, spell and trait that can be named."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from game.content.entries import (
    SPELL_LEVELS,
    AdvanceEntry,
    CasterEntry,
    CreatureEntry,
    ItemEntry,
    Placed,
    StatBlock,
)
from game.content.growth import Advance, grown
from game.content.orders import read_orders
from game.content.prices import Priced, guessed_price
from game.engine.creature import Creature, Team
from game.engine.gear import Armour, Item
from game.engine.grid import Square
from game.engine.sheet import Caster, Sheet
from game.engine.spell import Spell
from game.engine.traits import MOST_RIDERS, Effect, Trait, Zone
from game.formats.schema import SchemaError, at_key, fields_of, slug, unknown

T = TypeVar("T")
MAX_PACK = 40
MAX_TRAITS = 40
MAX_LEVEL = 40
MAX_ADDED, MAX_RIDING = 120, 36
"""The most that the dice added to a hit, and those of its payloads, can show."""
_SCROLL = "scroll-of-"
_STATS = [field.name for field in fields(StatBlock)]


class UnknownName(SchemaError):
    """Nothing in this catalogue has that name, though something in another might."""

    def __init__(self, what: str, name: str, known: Collection[str], note: str = "") -> None:
        super().__init__(unknown(what, name, known) + note)
        self.name = slug(name).removeprefix(_SCROLL)
        """Of the entry that would have defined it."""


def check_together(traits: Sequence[Trait]) -> None:
    """Refuse more than a creature may have together with any one of its items."""
    if len(traits) > MAX_TRAITS:
        raise SchemaError(f"has more than the limit of {MAX_TRAITS} traits")
    riders = [
        it.payload for trait in traits for it in trait.sets_off if it.on == "hit" and it.payload.rolls_dice
    ]
    if len(riders) > MOST_RIDERS:
        raise SchemaError(
            f"sets off more than the limit of {MOST_RIDERS} payloads with a save or dice on a hit"
        )
    if sum(sum(it.damage.dice) for it in riders if it.damage) > MAX_RIDING:
        raise SchemaError(f"sets off dice on a hit that can show more than the limit of {MAX_RIDING}")
    if sum(sum(it.value.dice) for trait in traits for it in trait.adds) > MAX_ADDED:
        raise SchemaError(f"adds dice that can show more than the limit of {MAX_ADDED}")


def check_hands(hands: Sequence[Item]) -> None:
    if sum(item.hands for item in hands) > 2 or len(hands) > 4:
        raise SchemaError("that is more than two hands can hold; move something to the pack")
    if sum(bool(item.weapon and item.hands) for item in hands) > 1:
        raise SchemaError("only one weapon can be readied; move the other to the pack")


def check_sheet(sheet: Sheet, items: Iterable[Item]) -> None:
    """Refuse one that has grown past a limit."""
    for more in {(), *(item.traits for item in items)}:
        check_together(list(dict.fromkeys(sheet.traits + more)))
    if sheet.caster and sheet.caster.level > MAX_LEVEL:
        raise SchemaError(f"has a caster level above the limit of {MAX_LEVEL}")


def _find(what: str, name: str, known: Mapping[str, T]) -> T:
    if slug(name) not in known:
        raise UnknownName(what, name, known)
    return known[slug(name)]


def _why_not_permanent(trait: Trait) -> str:
    if trait.is_condition:
        return "is a condition"
    if trait.ends_on:
        return "has ends_on"
    if "actions" in trait.forbids:
        return "forbids actions"
    return "takes its power from a spell" if trait.needs_power else ""


class Origin(NamedTuple):
    """Where a creature's entry came from."""

    model: CreatureEntry | None
    """What it is `like`, as that was when the entry was read."""
    basis: Priced | None
    """The nearest of its models that has a price."""
    priced: Priced | None
    """The same, unless it has a price itself."""
    path: Path | None = None


@dataclass
class Catalogue:
    """Every lookup forgives spelling, and raises a `SchemaError` that names the nearest match."""

    traits: dict[str, Trait] = field(default_factory=dict)
    """Conditions too."""
    spells: dict[str, Spell] = field(default_factory=dict)
    armours: dict[str, Armour] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    """Scrolls too."""
    entries: dict[str, CreatureEntry] = field(default_factory=dict)
    creatures: dict[str, Sheet] = field(default_factory=dict)
    zones: dict[str, Zone] = field(default_factory=dict)
    item_entries: dict[str, ItemEntry] = field(default_factory=dict)
    advances: dict[str, Advance] = field(default_factory=dict)
    """Pacts too."""
    advance_entries: dict[str, AdvanceEntry] = field(default_factory=dict)
    origins: dict[str, Origin] = field(default_factory=dict, compare=False)

    @property
    def heroes(self) -> list[str]:
        return [kind for kind, entry in self.entries.items() if entry.hero]

    @property
    def bands(self) -> dict[str, list[str]]:
        """The kinds in each band, the heroes' first."""
        bands: dict[str, list[str]] = {}
        for kind, entry in sorted(self.entries.items(), key=lambda pair: not pair[1].hero):
            bands.setdefault(entry.band or ("Heroes" if entry.hero else "Other creatures"), []).append(kind)
        return bands

    @property
    def points(self) -> dict[str, int]:
        """What each creature costs in an army."""
        return {kind: self.price(kind) for kind in self.entries}

    def price(self, kind: str) -> int:
        return self.entries[kind].points or self.guess(kind)

    def guess(self, kind: str) -> int:
        """What it costs if it has no `points`."""
        return guessed_price(self.creatures[kind], self.origins[kind].basis)

    def lineage(self, kind: str) -> list[str]:
        """It, what it is `like`, what that is like, and so on."""
        line: list[str] = []
        while kind and kind not in line:
            line.append(kind)
            kind = self.entries[kind].like if kind in self.entries else ""
        return line

    def usual_team(self, kind: str) -> Team:
        return "blue" if kind in self.heroes else "red"

    def add_spell(self, spell: Spell) -> None:
        self.spells[spell.id] = spell
        id = _SCROLL + spell.id
        self.items[id] = Item(id, f"Scroll of {spell.name}", scroll=spell, picture="scroll")

    def item(self, name: str) -> Item:
        return _find("item", name, self.items)

    def spell(self, name: str) -> Spell:
        return _find("spell", name, self.spells)

    def armour(self, name: str) -> Armour | None:
        return None if name in ("", "none") else _find("armour", name, self.armours)

    def advance(self, name: str) -> Advance:
        return _find("advance", name, self.advances)

    def zone(self, name: str) -> Zone:
        return _find("zone", name, self.zones)

    def trait(self, name: str) -> Trait:
        return _find("trait", name, self.traits)

    @property
    def conditions(self) -> dict[str, Trait]:
        return {id: trait for id, trait in self.traits.items() if trait.is_condition}

    @property
    def permanent_traits(self) -> dict[str, Trait]:
        """Those that a creature or an item can have for good."""
        return {id: trait for id, trait in self.traits.items() if not _why_not_permanent(trait)}

    def is_timed(self, id: str) -> bool:
        return id in self.traits and bool(_why_not_permanent(self.traits[id]))

    def permanent(self, names: Iterable[str]) -> tuple[Trait, ...]:
        traits = tuple(dict.fromkeys(map(self.trait, names)))
        for trait in traits:
            if cause := _why_not_permanent(trait):
                raise SchemaError(f"{trait.id!r} {cause}, so it can only be given for a time")
        check_together(traits)
        return traits

    def gear(self, held: Iterable[str], packed: Sequence[str]) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
        """An entry's `hands` and `pack`."""
        with at_key("hands"):
            hands = tuple(map(self.item, held))
            check_hands(hands)
        with at_key("pack"):
            if len(packed) > MAX_PACK:
                raise SchemaError(f"holds more than the limit of {MAX_PACK} items")
            pack = tuple(map(self.item, packed))
            if any(item.is_natural for item in pack):
                raise SchemaError("a natural weapon belongs in hands")
        return hands, pack

    def spellbook(self, names: Iterable[str], slots: Sequence[int]) -> tuple[Spell, ...]:
        """An entry's `spells`, with its `slots` checked."""
        with at_key("spells"):
            spells = tuple(map(self.spell, dict.fromkeys(names)))
        if len(slots) > SPELL_LEVELS:
            raise SchemaError(f"there are only {SPELL_LEVELS} spell levels", ("slots",))
        return spells

    def entry(self, kind: str) -> CreatureEntry:
        return _find("creature", kind, self.entries)

    def sheet(self, kind: str, overrides: Mapping[str, Any] | None = None) -> Sheet:
        """A kind's stat block with some keys changed. The kind "" is a drill's plain creature."""
        block = self.entry(kind) if kind else StatBlock()
        return self.build(slug(kind), replace(block, **fields_of(dict(overrides or {}), StatBlock)))

    def creature(
        self, id: str, kind: str, team: Team, at: Square, overrides: Mapping[str, Any] | None = None
    ) -> Creature:
        """As `sheet`, with `hp`, `conditions`, `wounded`, `disabled`, `weavestrain`, `arrives`, `band`."""
        base = self.entry(kind) if kind else StatBlock()
        stats = {key: getattr(base, key) for key in _STATS}
        placed = Placed(**stats | fields_of(dict(overrides or {}), Placed))
        creature = Creature.fresh(id, self.build(slug(kind), placed), team, at)
        if placed.hp is not None:
            if placed.hp > creature.max_hp:
                raise SchemaError(f"is above its max_hp of {creature.max_hp}; raise that too", ("hp",))
            creature.hp = placed.hp
        creature.prone = "prone" in placed.conditions or not creature.conscious
        creature.stable = "stable" in placed.conditions and not creature.conscious
        with at_key("conditions"):
            known = self.conditions | dict.fromkeys(("prone", "stable"))
            held = [_find("condition", name, known) for name in dict.fromkeys(placed.conditions)]
        creature.effects = tuple(Effect(it) for it in held if it and (it.lingers or creature.conscious))
        creature.opportunities = creature.most_opportunities
        creature.disabled = tuple(dict.fromkeys(placed.disabled))
        creature.wounded = tuple(p for p in dict.fromkeys(placed.wounded) if p not in placed.disabled)
        creature.weavestrain = placed.weavestrain
        if not creature.conscious:
            creature.hands = tuple(item for item in creature.hands if item.is_natural)
        if placed.arrives and not creature.conscious:
            raise SchemaError("cannot arrive fallen; give it 0 HP or more", ("arrives",))
        creature.arrives = placed.arrives
        creature.band = slug(placed.band)
        return creature

    def build(self, kind: str, block: StatBlock) -> Sheet:
        hands, pack = self.gear(block.hands, block.pack)
        with at_key("armour"):
            armour = self.armour(block.armour)
        with at_key("trained"):
            trained = block.trained
            if trained is None:
                trained = (*dict.fromkeys(item.id for item in hands + pack if item.weapon), "shields")
            for name in trained:
                if name != "shields":
                    self.item(name)
        with at_key("caster"):
            caster = self._caster(block.caster) if block.caster else None
        with at_key("feats"):
            self.permanent(block.feats)
        with at_key("traits"):
            traits = self.permanent(block.feats + block.traits)
            for item in hands + pack:
                check_together(list(dict.fromkeys(traits + item.traits)))
        with at_key("orders"):
            orders = read_orders(block.orders, read_orders(self.entries.get(kind, block).orders))
        stats = {key: getattr(block, key) for key in _STATS if key not in ("feats", "advances")}
        stats["orders"] = orders
        stats.update(traits=traits, hands=hands, pack=pack, armour=armour, trained=trained, caster=caster)
        with at_key("advances"):
            return self._grown(Sheet(kind, **stats), block.advances)

    def _grown(self, sheet: Sheet, names: Sequence[str]) -> Sheet:
        """Whoever writes a stat block may give any advance to anyone, whatever it needs or excludes."""
        for advance in map(self.advance, names):
            if advance.id in sheet.advances:
                raise SchemaError(f"{advance.id!r} can be taken only once")
            if advance.is_magic and not sheet.caster:
                raise SchemaError(f"{advance.id!r} is for a caster, and this creature has no `caster`")
            sheet = grown(sheet, advance)
            check_sheet(sheet, sheet.hands + sheet.pack)
        return sheet

    def _caster(self, entry: CasterEntry) -> Caster:
        return Caster(entry.level, self.spellbook(entry.spells, entry.slots), entry.slots, entry.ability)
