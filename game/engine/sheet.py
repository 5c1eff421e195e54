"""A creature's stat block: what does not change in a battle."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from game.engine.gear import Armour, Item
from game.engine.spell import Save, Spell

Ability = Literal["strength", "agility", "stamina", "intellect", "spirit"]
Skill = Literal["concentration", "heal", "acrobatics", "blocking", "parrying"]
Size = Literal["fine", "small", "medium", "large"]
Part = Literal["head", "weapon-arm", "off-arm", "legs"]
Feat = Literal["combat-reflexes", "combat-casting", "happy-feet", "medium-armour-master", "tough"]

PARTS: tuple[Part, ...] = get_args(Part)
SIZE_MODIFIER: dict[Size, int] = {"fine": 8, "small": 1, "medium": 0, "large": -1}
SIZE_SPEED: dict[Size, int] = {"fine": 4, "small": 4, "medium": 6, "large": 6}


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
    feats: tuple[Feat, ...] = ()
    caster: Caster | None = None
    hands: tuple[Item, ...] = ()
    """What it starts with; `Creature.hands` is what it holds now."""
    pack: tuple[Item, ...] = ()

    def __hash__(self) -> int:
        return hash((self.kind, self.max_hp, self.base_attack))

    def modifier(self, ability: Ability) -> int:
        score: int = getattr(self, ability)
        return (score - 10) // 2
