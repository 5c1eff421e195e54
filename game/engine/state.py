"""Everything that is true of a battle between two events, as plain data."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from game.engine.checks import Refusal
from game.engine.creature import Creature, Preparation, Team
from game.engine.gear import Item
from game.engine.grid import Grid, Square
from game.engine.spell import Spell
from game.engine.traits import Trait, Zone

MAX_CREATURES = 200


@dataclass(frozen=True)
class Switches:
    diagonals: Literal["equal", "alternating"] = "equal"
    flanking: Literal["any-part", "opposite"] = "any-part"
    straight_lines: bool = False
    active_defence: bool = True
    withdraw: Literal["anywhere", "from-threat", "first-square"] = "anywhere"
    reach_corners: bool = True
    reactions: Literal["on-hit", "any-attack"] = "on-hit"
    manoeuvres: bool = True


@dataclass(frozen=True)
class Objective:
    """A second way for one team to win."""

    team: Team
    kind: Literal["slay", "carry", "hold"]
    target: str = ""
    """The creature to slay or the item to carry, by id."""
    squares: tuple[Square, ...] = ()
    rounds: int = 0
    held: int = 0
    """Rounds in a row held so far."""
    place: str = ""
    """The name of the goal that `squares` make up, if it has one."""


@dataclass(frozen=True)
class Outcome:
    winner: Team | None
    """None for a draw."""
    how: Literal["rout", "slay", "carry", "hold", "concession", "stalemate"]


class Lying(NamedTuple):
    square: Square
    item: Item


@dataclass(frozen=True)
class Patch:
    """One square of a zone."""

    square: Square
    zone: Zone
    dc: int = 0
    """The spell's, if one laid it."""
    caster: str | None = None
    until: int = 0
    """It is gone when the caster has started this many turns. With no caster it lasts."""
    team: Team | None = None
    """Who set it, and so is spared."""


class Turn(NamedTuple):
    """Whose turn it is and what it has left."""

    who: str = ""
    actions: int = 2
    """Each is a move action, or the standard action if that is still there."""
    standard: bool = True
    moved: bool = False
    stepped: bool = False
    cut_short: bool = False
    """Its owner has fallen or lost the power to act, so it ends even if that is mended."""
    struck: tuple[tuple[str, str], ...] = ()
    """Each attacker, with the creature whose movement it has struck at in this turn."""
    steps_away: tuple[tuple[str, str | Square], ...] = ()
    """Each preparer whose step waits for this turn to end, with whom it steps away from or where to."""
    zoned: tuple[tuple[str, str], ...] = ()
    """Each creature, with the id of a zone that has acted on it in this turn."""


@dataclass
class State:
    """A setup is a State in round 0. A `Battle` starts it, rolling initiative if `order` is empty."""

    grid: Grid
    creatures: dict[str, Creature]
    """By id, in the order listed."""
    switches: Switches = Switches()
    ground: tuple[Lying, ...] = ()
    objectives: tuple[Objective, ...] = ()
    on_map: bool = False
    """Objectives, conceding and the ten-round draw apply, as they do not in drills or the lab."""
    order: tuple[str, ...] = ()
    round: int = 0
    turn: Turn = field(default_factory=Turn)
    last_damage: int = 0
    """The latest round in which anyone was damaged."""
    outcome: Outcome | None = None
    last_advance: int = 0
    """The latest round in which an objective advanced or two sides came nearer."""
    least_gaps: tuple[tuple[str, int], ...] = ()
    """The least that each of `stalemate.gaps` has been since the count towards the draw began."""
    zones: tuple[Patch, ...] = ()

    @property
    def active(self) -> Creature:
        return self.creatures[self.turn.who]

    @property
    def teams(self) -> list[Team]:
        return list(dict.fromkeys(creature.team for creature in self.creatures.values()))

    def creature(self, id: str | None, rule: str) -> Creature:
        """The creature that a command names, or a refusal under `rule`."""
        if id is None or id not in self.creatures:
            raise Refusal(rule, "That needs a target." if id is None else f"There is nobody called {id}.")
        return self.creatures[id]

    def in_order(self) -> list[Creature]:
        return [self.creatures[id] for id in self.order]

    def traits(self) -> list[Trait]:
        """Every trait that is in the battle or could come into it."""
        creatures = self.creatures.values()
        items = [item for it in creatures for item in it.hands + it.pack] + [it.item for it in self.ground]
        spells = [spell for it in creatures for spell in it.spells] + [it.scroll for it in items if it.scroll]
        waiting = [trait for it in creatures for trait, _ in it.held_traits()]
        waiting += [trait for item in items for trait in item.traits] + [
            it.effect for it in spells if it.effect
        ]
        waiting += [zone.payload.effect for zone in self._zones(spells) if zone.payload.effect]
        found: dict[str, Trait] = {}
        for trait in waiting:
            if trait.id not in found:
                found[trait.id] = trait
                waiting += trait.gives
        return list(found.values())

    def _zones(self, spells: list[Spell]) -> list[Zone]:
        return [patch.zone for patch in self.zones] + [spell.zone for spell in spells if spell.zone]

    def coming_order(self) -> tuple[str, ...]:
        """Everyone, in the order of their next turns."""
        first = self.order.index(self.turn.who) + 1
        return self.order[first:] + self.order[:first]

    def enemies(self, of: Creature) -> list[Creature]:
        """Its conscious enemies."""
        return [c for c in self.creatures.values() if c.team != of.team and c.conscious]

    def allies(self, of: Creature) -> list[Creature]:
        """Its conscious allies, itself left out."""
        return [c for c in self.creatures.values() if c.team == of.team and c.id != of.id and c.conscious]

    def copy(self, like: "State | None" = None) -> "State":
        """A whole copy. With `like`, an older snapshot, it shares the creatures that have not changed."""
        twin = object.__new__(State)
        twin.__dict__ = self.__dict__.copy()
        if like is None:
            twin.creatures = {id: creature.copy() for id, creature in self.creatures.items()}
            return twin
        old = like.creatures
        twin.creatures = {
            id: old[id] if id in old and old[id].__dict__ == creature.__dict__ else creature.copy()
            for id, creature in self.creatures.items()
        }
        return twin

    def with_creatures(self, *standins: Creature) -> "State":
        """For asking the rules, with these in place of those of the same ids. The rest is shared."""
        return replace(self, creatures=self.creatures | {it.id: it for it in standins})

    def with_doors_open(self) -> "State":
        """For finding ways. The creatures are shared."""
        return replace(self, grid=self.grid.opened)

    def seen_by(self, teams: Collection[str]) -> "State":
        """A copy that shows that other teams have prepared, but not what."""
        twin = self.copy()
        for creature in twin.creatures.values():
            if creature.prepared and creature.team not in teams:
                creature.prepared = Preparation(None, creature.prepared.armed)
        return twin
