"""A creature's stat block: what does not change in a battle."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from game.engine.gear import Armour, Item
from game.engine.orders import NO_ORDERS, Orders
from game.engine.spell import Spell
from game.engine.traits import Ability, Ban, BearerFact, Fact, Save, Subject, Trait

Skill = Literal["concentration", "heal", "acrobatics", "blocking", "parrying"]
Size = Literal["fine", "small", "medium", "large", "huge"]
Part = Literal["head", "weapon-arm", "off-arm", "legs"]

PARTS: tuple[Part, ...] = get_args(Part)
SIZE_MODIFIER: dict[Size, int] = {"fine": 8, "small": 1, "medium": 0, "large": -1, "huge": -2}
SIZE_SPEED: dict[Size, int] = {"fine": 4, "small": 4, "medium": 6, "large": 6, "huge": 6}
SIZE_SPAN: dict[Size, int] = {"fine": 1, "small": 1, "medium": 1, "large": 2, "huge": 3}
SIZE_BULK: dict[Size, int] = {"fine": -8, "small": -2, "medium": 0, "large": 4, "huge": 8}
_ARMOUR_FACTS: dict[str, BearerFact] = {
    "light": "light-armour",
    "medium": "medium-armour",
    "heavy": "heavy-armour",
}


@dataclass(frozen=True)
class Caster:
    level: int
    spells: tuple[Spell, ...]
    slots: tuple[int, ...] = ()
    """From spell level 1."""
    ability: Ability = "intellect"

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4


@dataclass(frozen=True)
class Sheet:
    kind: str = ""
    name: str = ""
    role: str = ""
    """A few words for its card, such as "Human guardian"."""
    figure: str = ""
    size: Size = "medium"
    speed: int | None = None
    strength: int = 10
    agility: int = 10
    stamina: int = 10
    intellect: int = 10
    spirit: int = 10
    max_hp: int = 20
    base_attack: int = 0
    natural_armour: int = 0
    armour: Armour | None = None
    skills: dict[Skill, int] = field(default_factory=dict)
    saves: dict[Save, int] = field(default_factory=dict)
    trained: tuple[str, ...] = ()
    """Weapon ids, and "shields"."""
    traits: tuple[Trait, ...] = ()
    caster: Caster | None = None
    hands: tuple[Item, ...] = ()
    """What it starts with; `Creature.hands` is what it holds now."""
    pack: tuple[Item, ...] = ()
    reach: int | None = None
    """In steps, with an ordinary weapon, if its size does not decide that."""
    initiative: int = 0
    note: str = ""
    """Its one idea, or whatever a game master wants to remember."""
    orders: Orders = NO_ORDERS
    advances: tuple[str, ...] = ()
    """The ids of those that it has taken, in order. What they gave is in the fields above."""

    # Worked out from the rest, since the rules ask for them at every turn.
    all_traits: tuple[Trait, ...] = field(init=False, repr=False, compare=False)
    """Its own and its armour's."""
    facts: frozenset[Fact] = field(init=False, repr=False, compare=False)
    """What a clause may ask about its bearer. No armour counts as light."""
    subjects: frozenset[Subject] = field(init=False, repr=False, compare=False)
    """Whatever those traits have a clause about."""
    bans: dict[Ban, Trait] = field(init=False, repr=False, compare=False)
    span: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        traits = self.traits + (self.armour.traits if self.armour else ())
        derived = {
            "all_traits": traits,
            "facts": frozenset([_ARMOUR_FACTS[self.armour.weight if self.armour else "light"]]),
            "subjects": frozenset(subject for trait in traits for subject in trait.subjects),
            "bans": {ban: trait for trait in traits for ban in trait.forbids},
            "span": SIZE_SPAN[self.size],
        }
        for name, value in derived.items():
            object.__setattr__(self, name, value)

    def __hash__(self) -> int:
        return hash((self.kind, self.max_hp, self.base_attack))

    def modifier(self, ability: Ability) -> int:
        score: int = getattr(self, ability)
        return (score - 10) // 2
