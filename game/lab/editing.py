"""The changes that a game master can make to a scene. Each is refused if it would leave nonsense."""

import dataclasses
import string
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import Any

from game.drills.steps import Edit
from game.engine.battle import scratch
from game.engine.checks import Refusal
from game.engine.creature import Creature, Team
from game.engine.gear import Item
from game.engine.grid import Edge, Grid, Square, Terrain, square_name
from game.engine.resolve import effects, harm
from game.engine.rules import hands, threat, zones
from game.engine.sheet import Part, Sheet
from game.engine.state import MAX_CREATURES, Lying, Patch, State
from game.engine.traits import Effect, Trait, Zone
from game.lab.tidying import tidy_edit


def empty_scene() -> State:
    return State(Grid(("." * 11,) * 6), {})


def unused_id(state: State, team: Team) -> str:
    """A letter in the case that a drill would give that team."""
    letters = string.ascii_uppercase if team == "blue" else string.ascii_lowercase
    ids = chain(letters, (f"{letters[0]}{number}" for number in count(2)))
    return next(id for id in ids if id not in state.creatures)


def place(id: str, sheet: Sheet, team: Team, at: Square) -> Edit:
    def change(state: State) -> None:
        if len(state.creatures) >= MAX_CREATURES:
            raise Refusal("initiative", f"The limit is {MAX_CREATURES} creatures.")
        name, taken = sheet.name or id, {creature.name for creature in state.creatures.values()}
        names = chain([name], (f"{name} {number}" for number in count(2)))
        state.creatures[id] = Creature.fresh(id, sheet, team, at, next(n for n in names if n not in taken))
        state.order = (*(other for other in state.order if other != id), id)

    return tidy_edit(f"Place {sheet.name or id}", change)


def remove(id: str) -> Edit:
    def change(state: State) -> None:
        state.creature(id, "initiative")
        del state.creatures[id]
        state.order = tuple(other for other in state.order if other != id)
        state.turn = state.turn._replace(
            struck=tuple(pair for pair in state.turn.struck if id not in pair),
            steps_away=tuple(pair for pair in state.turn.steps_away if id not in pair),
            zoned=tuple(pair for pair in state.turn.zoned if pair[0] != id),
        )
        # What it had timed now lasts, and what it held goes free.
        state.zones = tuple(
            replace(it, caster=None, until=0) if it.caster == id else it for it in state.zones
        )
        for other in state.creatures.values():
            effects.end(scratch(state), other, [it for it in other.effects if it.holder == id])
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


def set_hp(id: str, hp: int) -> Edit:
    def change(state: State) -> None:
        creature = state.creature(id, "initiative")
        was_conscious = creature.conscious
        creature.hp, creature.stable = hp, creature.stable and hp < 0
        if was_conscious and not creature.conscious:
            harm.fall(scratch(state), creature)

    return tidy_edit("Edit", change)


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
        effects.end(scratch(state), creature, [it for it in creature.effects if it.trait.id == condition.id])
        if holds:
            effects.bestow(scratch(state), creature, Effect(condition, holder=holder))

    return tidy_edit("Edit", change)


def injure(id: str, part: Part, now: str) -> Edit:
    def change(state: State) -> None:
        table, creature = scratch(state), state.creature(id, "initiative")
        harm.mend(table, creature, part)
        for _ in range({"wounded": 1, "disabled": 2}.get(now, 0)):
            harm.wound(table, creature, part)

    return tidy_edit("Edit", change)


def reorder(id: str, place: int) -> Edit:
    def change(state: State) -> None:
        others = [other for other in state.order if other != state.creature(id, "initiative").id]
        state.order = (*others[:place], id, *others[place:])

    return tidy_edit("Order", change)


def paint(square: Square, terrain: Terrain, door_is_open: bool | None = None) -> Edit:
    """Any door there goes, unless `door_is_open` says how one is to stand."""

    def change(state: State) -> None:
        (x, y), rows = square, list(state.grid.rows)
        if square not in state.grid:
            raise Refusal("terrain", "That is off the board. Make the board larger first.")
        rows[y] = rows[y][:x] + terrain + rows[y][x + 1 :]
        doors = tuple(door for door in state.grid.doors if door.squares != (square,))
        state.grid = replace(state.grid, rows=tuple(rows), doors=doors)
        if door_is_open is not None:
            state.grid = state.grid.with_door(square, is_open=door_is_open)

    return tidy_edit("Paint", change)


def paint_edges(edges: Sequence[Edge], *, wall: bool = False, door_is_open: bool | None = None) -> Edit:
    """Whatever stood on them goes, for a thin `wall`, a door that stands so, or nothing."""

    def change(state: State) -> None:
        grid = state.grid
        if not all(square in grid for edge in edges for square in edge):
            raise Refusal(
                "thin-wall", "The rim of the board is wall already. Choose a line between two squares."
            )
        doors = tuple(door for door in grid.doors if door.edge not in edges)
        walls = (*(it for it in grid.thin_walls if it not in edges), *(edges if wall else ()))
        state.grid = replace(grid, doors=doors, thin_walls=walls)
        for edge in edges if door_is_open is not None else ():
            state.grid = state.grid.with_door(*edge, is_open=bool(door_is_open))

    return tidy_edit("Paint", change)


def spread(square: Square, zone: Zone | None, team: Team | None = None) -> Edit:
    """Lay a square of a zone that lasts, or with none, clear it. It does not act on whoever is there."""

    def change(state: State) -> None:
        if zone and square not in state.grid.walkable:
            raise Refusal("zone", "A zone lies only on floor or difficult ground.")
        state.zones = tuple(patch for patch in state.zones if patch.square != square)
        state.zones = zones.with_patches(state, [Patch(square, zone, team=team)] if zone else [])

    return tidy_edit("Zone", change)


def lay(square: Square, item: Item | None) -> Edit:
    """Put an item on the ground, or with none, clear the square."""

    def change(state: State) -> None:
        if item and square not in state.grid.walkable:
            raise Refusal("terrain", f"Nothing can lie at {square_name(square)}.")
        kept = tuple(lying for lying in state.ground if item or lying.square != square)
        state.ground = (*kept, Lying(square, item)) if item else kept

    return tidy_edit("Items", change)


def resize(width: int, height: int) -> Edit:
    def change(state: State) -> None:
        rows = (*state.grid.rows, *[""] * height)[:height]
        state.grid = replace(state.grid, rows=tuple(row[:width].ljust(width, Terrain.FLOOR) for row in rows))

    return tidy_edit("Resize", change)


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
