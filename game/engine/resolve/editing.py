"""Changes made by hand, in the lab or from the game master's seat, and the tidying that follows them."""

from dataclasses import replace
from itertools import chain, count

from game.engine.checks import Refusal, objection
from game.engine.commands import Prepare
from game.engine.creature import Creature, Team
from game.engine.events import ConditionChanged, Event
from game.engine.grid import Square
from game.engine.resolve import effects, harm
from game.engine.resolve.resolution import Resolution
from game.engine.rules import powers, prepared, space
from game.engine.rules.effects import slipped
from game.engine.sheet import Part, Sheet
from game.engine.state import MAX_CREATURES, State
from game.engine.traits import Trait


def place(state: State, id: str, sheet: Sheet, team: Team, at: Square) -> Creature:
    """It has a name of its own, and goes last."""
    if len(state.creatures) >= MAX_CREATURES:
        raise Refusal("initiative", f"The limit is {MAX_CREATURES} creatures.")
    name, taken = sheet.name or id, {creature.name for creature in state.creatures.values()}
    names = chain([name], (f"{name} {number}" for number in count(2)))
    state.creatures[id] = Creature.fresh(id, sheet, team, at, next(n for n in names if n not in taken))
    reorder(state, id, len(state.order))
    return state.creatures[id]


def reorder(state: State, id: str, place: int) -> None:
    others = [other for other in state.order if other != id]
    state.order = (*others[:place], id, *others[place:])


def release(resolution: Resolution, id: str) -> None:
    """One who is leaving has no more part in this turn, and what it held goes free."""
    state = resolution.state
    state.turn = state.turn._replace(
        struck=tuple(pair for pair in state.turn.struck if id not in pair),
        steps_away=tuple(pair for pair in state.turn.steps_away if id not in pair),
        zoned=tuple(pair for pair in state.turn.zoned if pair[0] != id),
    )
    for other in state.creatures.values():
        effects.end(resolution, other, [it for it in other.effects if it.holder == id])
        if other.prepared and other.prepared.plan and _names(other.prepared.plan, id):
            effects.lapse(resolution, other)


def _names(plan: Prepare, id: str) -> bool:
    return id in (getattr(plan.then, "target", None), *(when.who for when in plan.conditions))


def set_hp(resolution: Resolution, creature: Creature, hp: int, announce: Event | None = None) -> None:
    """`announce` is logged with the new HP, ahead of what follows from it."""
    was_conscious, was_alive = creature.conscious, creature.alive
    creature.hp, creature.stable = hp, creature.stable and hp < 0
    if announce:
        resolution.emit(announce)
    if was_conscious and not creature.conscious:
        harm.fall(resolution, creature)
    elif creature.conscious and not was_conscious:
        resolution.emit(ConditionChanged(creature.id, "unconscious", False))
    elif creature.alive != was_alive:
        resolution.emit(ConditionChanged(creature.id, "unconscious" if creature.alive else "dead", True))


def cure(resolution: Resolution, creature: Creature, trait: Trait) -> None:
    effects.end(resolution, creature, [it for it in creature.effects if it.trait.id == trait.id])


def injure(resolution: Resolution, creature: Creature, part: Part, now: str) -> None:
    """It is mended first only if it is to be better than it is."""
    has, wanted = (
        2 if part in creature.disabled else int(part in creature.wounded),
        {"wounded": 1, "disabled": 2}.get(now, 0),
    )
    if wanted < has:
        harm.mend(resolution, creature, part)
    for _ in range(wanted if wanted < has else wanted - has):
        harm.wound(resolution, creature, part)


def check_place(state: State, creature: Creature, cure: str = "") -> None:
    if creature.absent and creature.hp < 0:
        raise Refusal("initiative", f"{creature.name} cannot arrive fallen.")
    if not creature.absent and state.grid.splits(creature.at, creature.span):
        raise Refusal("thin-wall", f"{creature.name} cannot lie across a thin wall or a closed door.")
    # A latecomer finds room as it arrives.
    if not (creature.at in state.grid if creature.absent else state.grid.fits(creature.at, creature.span)):
        room = f"{creature.span} by {creature.span} squares of ground" if creature.span > 1 else "ground"
        raise Refusal("terrain", f"{creature.name} needs {room} to stand on. {cure}".strip())
    if creature.conscious and (others := space.standing_at(state, creature, creature.at)):
        raise Refusal("movement", f"{creature.name} and {others[0].name} cannot share a square.")


def tidy(resolution: Resolution, creature: Creature, *, moved: bool = False) -> None:
    """End what it could not be doing or suffering as things now stand."""
    state = resolution.state
    effects.end(resolution, creature, slipped(state, creature))
    if wound_up := creature.wind_up:
        if (
            moved
            or not creature.can_act
            or creature.prone
            or wound_up.trait.id not in powers.granted(creature)
        ):
            effects.call_off(resolution, creature)
        else:
            creature.wind_up = replace(
                wound_up, squares=tuple(at for at in wound_up.squares if at in state.grid)
            )
    plan = creature.prepared and creature.prepared.plan
    if plan and (creature.absent or objection(prepared.check_prepare, state, creature, plan)):
        effects.lapse(resolution, creature)


def set_nothing_off(resolution: Resolution) -> None:
    """No prepared action, zone or trait of the fallen answers to the change itself."""
    resolution.fallen.clear()
    resolution.displaced.clear()
    for creature in resolution.state.creatures.values():
        if prepared.armed_plan(creature):
            prepared.arm(resolution.state, creature)
