"""The keys that let a drill begin in mid-battle: `round`, `turn`, and a creature's `now`."""

from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from msgspec import Meta

from game.content import Catalogue
from game.content.entries import Count, Name
from game.drills.notation import read_command
from game.engine.checks import Refusal
from game.engine.commands import AidKind, Prepare
from game.engine.creature import Creature, Preparation, Team, WindUp
from game.engine.dice import NOTHING, Formula
from game.engine.grid import Square, parse_square
from game.engine.rules import hands, powers, prepared
from game.engine.rules.orders import note_places
from game.engine.state import Lying, Patch, State, Turn
from game.engine.traits import DamageKind, Effect
from game.formats.schema import Id, SchemaError, at_key, fields_of, parse_as, table, unknown


@dataclass(frozen=True)
class TurnEntry:
    who: str = ""
    actions: Annotated[int, Meta(ge=0, le=2)] = 2
    standard: bool = True
    moved: bool = False
    stepped: bool = False
    struck: tuple[str, ...] = ()
    """Here and below, each is two creatures, as in "o A"."""
    steps_away: tuple[str, ...] = ()
    """The second may be the square to step to."""
    zoned: tuple[str, ...] = ()
    """A creature and a zone that has acted on it, as in "A fire"."""


@dataclass(frozen=True)
class PatchEntry:
    """A square of a zone that a spell laid, or that spares a team."""

    kind: Id
    dc: Count = 0
    caster: str | None = None
    rounds: Count = 0
    team: Team | None = None


@dataclass(frozen=True)
class WindUpEntry:
    power: Id
    squares: tuple[Square, ...]


@dataclass(frozen=True)
class EffectEntry:
    kind: Id
    """A trait or a condition."""
    source: Name = ""
    caster: str | None = None
    rounds: Count = 0
    power: Formula = NOTHING
    item: Id = ""
    """What is enchanted, if not the readied weapon. It lies on the square `at`, or else is carried."""
    at: Square | None = None
    dc: Count = 0
    holder: str | None = None
    zone: Id | None = None


@dataclass(frozen=True)
class Now:
    """What the battle so far has done to a creature. The first group are fields of `Creature`."""

    opportunities: Count = 1
    reaction: bool = True
    slots: tuple[Count, ...] = ()
    diagonals: Count = 0
    full_defence: bool = False
    defensive: bool = False
    charged: bool = False
    aid_coming: tuple[AidKind, ...] = ()
    aided: tuple[AidKind, ...] = ()
    cleaved: bool = False
    suffered: tuple[DamageKind, ...] = ()
    began: Square | None = None
    roused: bool = False
    released: bool = False

    loaded: bool = True
    shield: bool = False
    """One who starts fallen still has it."""
    effects: tuple[EffectEntry, ...] = ()
    prepared: dict[str, Any] = field(default_factory=dict)
    recharging: dict[Id, Annotated[int, Meta(ge=1, le=powers.ONCE)]] = field(default_factory=dict)
    """How many more of its turns each power needs."""
    wind_up: WindUpEntry | None = None


def read_patch(state: State, square: Square, data: object, catalogue: Catalogue) -> Patch:
    entry = parse_as({"kind": data} if isinstance(data, str) else data, PatchEntry)
    caster = entry.caster and _known(state, entry.caster)
    return Patch(square, catalogue.zone(entry.kind), entry.dc, caster, entry.rounds, entry.team)


def join_battle(
    state: State, round: int, turn: TurnEntry, now: dict[str, object], catalogue: Catalogue
) -> None:
    """Turn a setup into a battle under way."""
    if not state.order:
        raise SchemaError("cannot be rolled in a battle under way; give `order` instead", ("initiative",))
    with at_key("turn"):
        struck = tuple((who, _known(state, other)) for who, other in _pairs(state, turn.struck))
        steps_away = tuple(
            (who, other if other in state.creatures else parse_square(other))
            for who, other in _pairs(state, turn.steps_away)
        )
        zoned = tuple((who, catalogue.zone(zone).id) for who, zone in _pairs(state, turn.zoned))
        who = _known(state, turn.who or state.order[0])
    state.round = round
    state.turn = Turn(
        who, turn.actions, turn.standard, turn.moved, turn.stepped, False, struck, steps_away, zoned
    )
    for id, data in now.items():
        with at_key("creatures"), at_key(id), at_key("now"):
            _bring_up_to_date(state, state.creatures[id], fields_of(data, Now), catalogue)
    note_places(state)
    for creature in state.creatures.values():
        if creature.id != who:
            prepared.arm(state, creature)


def _known(state: State, id: str) -> str:
    if id not in state.creatures:
        raise SchemaError(unknown("creature", id, state.creatures))
    return id


def _pairs(state: State, written: tuple[str, ...]) -> list[tuple[str, str]]:
    """The first of each is a creature."""
    parts = [words.strip().partition(" ") for words in written]
    return [(_known(state, first), second.strip()) for first, _, second in parts]


def _enchant(state: State, creature: Creature, entry: EffectEntry, effect: Effect) -> None:
    lying = [it.item for it in state.ground if it.square == entry.at]
    within = lying if entry.at else creature.hands + creature.pack if entry.item else creature.weapons
    if not (weapon := next((it for it in within if it.weapon and entry.item in ("", it.id)), None)):
        raise SchemaError(f"has no {entry.item or 'weapon'} there to enchant", ("effects",))
    enchanted = replace(weapon, enchantment=effect)
    if entry.at:
        state.ground = hands.swapped(state.ground, Lying(entry.at, weapon), Lying(entry.at, enchanted))
    elif weapon in creature.hands:
        hands.change(creature, weapon, enchanted)
    else:
        creature.pack = hands.swapped(creature.pack, weapon, enchanted)


def _bring_up_to_date(state: State, creature: Creature, now: dict[str, Any], catalogue: Catalogue) -> None:
    if not now.pop("loaded", True) and (weapon := creature.held_weapon):
        hands.change(creature, weapon, replace(weapon, loaded=False))
    if now.pop("shield", False) and not creature.conscious:
        creature.hands = tuple(item for item in creature.sheet.hands if item.shield or item.is_natural)
    for entry in now.pop("effects", ()):
        with at_key("effects"):
            caster = entry.caster and _known(state, entry.caster)
            holder, zone = (
                entry.holder and _known(state, entry.holder),
                entry.zone and catalogue.zone(entry.zone).id,
            )
            trait = catalogue.trait(entry.kind)
            effect = Effect(trait, entry.source, caster, entry.rounds, entry.power, entry.dc, holder, zone)
        if not effect.trait.on_weapon:
            creature.effects += (effect,)
        else:
            _enchant(state, creature, entry, effect)
    if keys := now.pop("prepared", None):
        with at_key("prepared"):
            plan = read_command(table(keys) | {"do": "prepare"})
            assert isinstance(plan, Prepare)
            try:
                prepared.check_prepare(state, creature, plan)
            except Refusal as refusal:
                raise SchemaError(str(refusal)) from None
        creature.prepared = Preparation(plan)
    if wound_up := now.pop("wind_up", None):
        with at_key("wind_up"):
            if wound_up.power not in (granted := powers.granted(creature)):
                raise SchemaError(unknown("power", wound_up.power, granted))
        creature.wind_up = WindUp(granted[wound_up.power], wound_up.squares)
    creature.recharging = tuple(now.pop("recharging", {}).items())
    vars(creature).update(now)
