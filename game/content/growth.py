"""An advance, and what taking one does to a hero."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any, Literal, TypeVar

from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.gear import Armour, Item
from game.engine.rules.hands import readied
from game.engine.sheet import SIZE_SPEED, Sheet, Skill
from game.engine.spell import Spell
from game.engine.traits import Ability, Save, Trait

K = TypeVar("K")
Number = Literal["max_hp", "base_attack", "natural_armour", "speed", "initiative", Ability]
HP_GAINED = 1
"""With every advance but a pact."""
_LEAST = {"base_attack": -100, "natural_armour": -100, "initiative": -100}
"""Every other number stays at 1 or more."""


@dataclass(frozen=True)
class Advance:
    id: str
    name: str
    text: str = ""
    icon: str = ""
    path: str = ""
    """The name of the build that it belongs to, if any."""
    pact: bool = False
    """A gift with a price, which is offered apart from the rest."""
    heroes: tuple[str, ...] = ()
    """The kinds that may take it, with those that are `like` them. Anyone, if none is listed."""
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    traits: tuple[Trait, ...] = ()
    spells: tuple[Spell, ...] = ()
    slots: tuple[int, ...] = ()
    """More of each level, from 1."""
    caster_level: int = 0
    hands: tuple[Item, ...] = ()
    pack: tuple[Item, ...] = ()
    armour: Armour | None = None
    skills: dict[Skill, int] = field(default_factory=dict)
    saves: dict[Save, int] = field(default_factory=dict)
    numbers: dict[Number, int] = field(default_factory=dict)
    """What it adds to each, besides `HP_GAINED`."""

    def __hash__(self) -> int:
        return hash(self.id)

    @property
    def hp(self) -> int:
        """The whole change to a hero's maximum."""
        return self.numbers.get("max_hp", 0) + (0 if self.pact else HP_GAINED)

    @property
    def is_magic(self) -> bool:
        return bool(self.spells or any(self.slots) or self.caster_level)


def advanced(hero: Creature, advance: Advance) -> Creature:
    """A copy that has taken it, and is as hurt as before. Its pack may be left over the usual limit."""
    after = _equipped(hero, advance).changed(sheet=grown(hero.sheet, advance))
    gained = after.max_hp - hero.max_hp
    # Growing neither fells a hero nor wakes one.
    after.hp = max(hero.hp + gained, min(hero.hp, 1)) if hero.hp >= 0 else min(-1, hero.hp + max(0, gained))
    if after.sheet.caster:
        after.slots = _summed(hero.slots, advance.slots)
    after.opportunities = after.most_opportunities
    return after


def grown(sheet: Sheet, advance: Advance) -> Sheet:
    now = vars(sheet) | {"speed": SIZE_SPEED[sheet.size] if sheet.speed is None else sheet.speed}
    numbers: dict[str, Any] = {
        name: max(_LEAST.get(name, 1), now[name] + more)
        for name, more in (advance.numbers | {"max_hp": advance.hp}).items()
    }
    caster = sheet.caster and replace(
        sheet.caster,
        level=sheet.caster.level + advance.caster_level,
        spells=tuple({it.id: it for it in sheet.caster.spells + advance.spells}.values()),
        slots=_summed(sheet.caster.slots, advance.slots),
    )
    issued = _equipped(Creature.fresh("", sheet, "blue", (0, 0)), advance)
    training = [
        it.id if it.weapon else "shields" for it in advance.hands + advance.pack if it.weapon or it.shield
    ]
    return replace(
        sheet,
        advances=(*sheet.advances, advance.id),
        traits=tuple({it.id: it for it in sheet.traits + advance.traits}.values()),
        caster=caster,
        hands=issued.hands,
        pack=issued.pack,
        trained=tuple(dict.fromkeys((*sheet.trained, *training))),
        armour=advance.armour or sheet.armour,
        skills=_added(sheet.skills, advance.skills),
        saves=_added(sheet.saves, advance.saves),
        **numbers,
    )


def _equipped(hero: Creature, advance: Advance) -> Creature:
    hero = hero.changed(pack=hero.pack + advance.pack + advance.hands)
    for item in advance.hands:
        # With a disabled arm it waits in the pack.
        with suppress(Refusal):
            hero = readied(hero, item)
    return hero


def _summed(slots: tuple[int, ...], more: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(map(sum, zip_longest(slots, more, fillvalue=0)))


def _added(ranks: dict[K, int], more: dict[K, int]) -> dict[K, int]:
    total = Counter(ranks)
    total.update(more)
    return dict(total)
