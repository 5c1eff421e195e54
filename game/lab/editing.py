"""The changes that a game master can make to a scene. Each is refused if it would leave nonsense."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from game.drills.steps import Edit
from game.engine.battle import scratch
from game.engine.checks import Refusal
from game.engine.creature import Creature, Team
from game.engine.gear import Item
from game.engine.grid import Grid, Square
from game.engine.orders import Orders
from game.engine.resolve import editing, effects
from game.engine.rules import hands, threat
from game.engine.sheet import Part, Sheet
from game.engine.state import State
from game.engine.traits import Effect, Trait
from game.lab.tidying import tidy_edit


def empty_scene() -> State:
    return State(Grid(("." * 11,) * 6), {})


def solid_rock() -> State:
    """To dig rooms out of."""
    return State(Grid(("#" * 22,) * 16), {})


def place(id: str, sheet: Sheet, team: Team, at: Square) -> Edit:
    return tidy_edit(f"Place {sheet.name or id}", lambda state: editing.place(state, id, sheet, team, at))


def remove(id: str) -> Edit:
    def change(state: State) -> None:
        state.creature(id, "initiative")
        del state.creatures[id]
        state.order = tuple(other for other in state.order if other != id)
        editing.release(scratch(state), id)
        # What it had timed now lasts.
        state.zones = tuple(
            replace(it, caster=None, until=0) if it.caster == id else it for it in state.zones
        )
        for other in state.creatures.values():
            other.effects = tuple(replace(e, caster=None) if e.caster == id else e for e in other.effects)

    return tidy_edit("Remove", change)


def _of_creature(id: str, change: Callable[[Creature], object], label: str = "Edit") -> Edit:
    return tidy_edit(label, lambda state: change(state.creature(id, "initiative")))


def assign(id: str, **fields: Any) -> Edit:
    """Set fields of a creature, such as `at`, `team` or `prone`."""
    return _of_creature(id, lambda c: vars(c).update(fields), "Drag" if "at" in fields else "Edit")


def restat(id: str, **fields: Any) -> Edit:
    """Set fields of its stat block. One that had all its HP or attacks of opportunity still has."""

    def change(creature: Creature) -> None:
        unhurt, ready = creature.hp == creature.sheet.max_hp, creature.most_opportunities
        creature.sheet = replace(creature.sheet, **fields)
        creature.hp = creature.sheet.max_hp if unhurt else min(creature.hp, creature.sheet.max_hp)
        most = creature.most_opportunities
        creature.opportunities = (
            most if creature.opportunities == ready else min(most, creature.opportunities)
        )

    return _of_creature(id, change)


def rename(id: str, name: str) -> Edit:
    """Those who were told to guard it still are."""

    def change(state: State) -> None:
        creature = state.creature(id, "initiative")
        for other in state.creatures.values():
            if other.sheet.orders.ward == creature.name:
                other.sheet = replace(other.sheet, orders=replace(other.sheet.orders, ward=name))
        creature.name = name

    return tidy_edit("Edit", change)


def give_orders(id: str, orders: Orders) -> Edit:
    def change(creature: Creature) -> None:
        creature.sheet, creature.roused, creature.released = (
            replace(creature.sheet, orders=orders),
            False,
            False,
        )

    return _of_creature(id, change)


def order_alike(model: Creature, ids: Sequence[str]) -> Edit:
    def change(state: State) -> None:
        for id in ids:
            give_orders(id, model.sheet.orders).change(state)
            assign(id, band=model.band, arrives=model.arrives if state.creatures[id].hp >= 0 else 0).change(
                state
            )

    return Edit("Edit", change)


def renew(old: Sheet | None, new: Sheet) -> Edit:
    """Those of its kind take what has changed between two versions of a stat block, and keep the rest."""
    names = (field.name for field in dataclasses.fields(new) if field.init)
    changes = {
        name: getattr(new, name) for name in names if not old or getattr(old, name) != getattr(new, name)
    }

    def change(state: State) -> None:
        for it in [it for it in state.creatures.values() if it.sheet.kind == new.kind]:
            if old and "name" in changes and re.fullmatch(rf"{re.escape(old.name)}( \d+)?", it.name):
                it.name = new.name + it.name.removeprefix(old.name)
            fresh = Creature.fresh(it.id, new, it.team, it.at)
            for key, field in ("hands", "hands"), ("pack", "pack"), ("caster", "slots"):
                if key in changes and it.conscious:
                    setattr(it, field, getattr(fresh, field))
            restat(it.id, **changes).change(state)

    return Edit("Edit", change)


def set_hp(id: str, hp: int) -> Edit:
    return tidy_edit(
        "Edit", lambda state: editing.set_hp(scratch(state), state.creature(id, "initiative"), hp)
    )


def hold(id: str, old: Item | None, new: Item | None) -> Edit:
    """Put `new` in the place of `old`, trained with it. What no longer fits goes to the pack."""

    def change(creature: Creature) -> None:
        rest = hands.without(creature.hands, old) if old in creature.hands else creature.hands
        creature.hands = (new,) if new else ()
        if new and new.weapon and new.id not in creature.sheet.trained:
            creature.sheet = replace(creature.sheet, trained=(*creature.sheet.trained, new.id))
        for item in rest:
            if not item.is_natural and hands.no_room(creature, item):
                creature.pack += (item,)
            else:
                creature.hands += (item,)

    return _of_creature(id, change)


def afflict(id: str, condition: Trait, holds: bool, holder: str | None = None) -> Edit:
    """It lasts until a rule ends it, or its `holder` no longer threatens the creature."""

    def change(state: State) -> None:
        creature = state.creature(id, "initiative")
        if holder and not threat.threatens(state, state.creature(holder, "initiative"), creature):
            raise Refusal("threat", f"Only one who threatens {creature.name} can hold it.")
        editing.cure(scratch(state), creature, condition)
        if holds:
            effects.bestow(scratch(state), creature, Effect(condition, holder=holder))

    return tidy_edit("Edit", change)


def injure(id: str, part: Part, now: str) -> Edit:
    return tidy_edit(
        "Edit", lambda state: editing.injure(scratch(state), state.creature(id, "initiative"), part, now)
    )


def reorder(id: str, place: int) -> Edit:
    return tidy_edit(
        "Order", lambda state: editing.reorder(state, state.creature(id, "initiative").id, place)
    )


def switch(**switches: Any) -> Edit:
    return tidy_edit("Switch", lambda state: setattr(state, "switches", replace(state.switches, **switches)))


def repeat(label: str, before: State, after: State) -> Edit:
    """Whatever turned `before` into `after`, and no more, so that it outlives a change further back."""

    def change(state: State) -> None:
        for id in before.creatures.keys() - after.creatures.keys():
            remove(id).change(state)
        for id, creature in after.creatures.items():
            if id not in before.creatures:
                state.creatures[id] = creature.copy()
            elif changes := _differences(before.creatures[id], creature):
                vars(state.creature(id, "initiative")).update(changes)
        vars(state).update(_differences(before, replace(after, creatures=before.creatures)))
        state.order = tuple(
            id for id in dict.fromkeys((*state.order, *state.creatures)) if id in state.creatures
        )

    return tidy_edit(label, change)


def _differences(before: Creature | State, after: Creature | State) -> dict[str, Any]:
    names = (field.name for field in dataclasses.fields(after))
    return {name: getattr(after, name) for name in names if getattr(after, name) != getattr(before, name)}
