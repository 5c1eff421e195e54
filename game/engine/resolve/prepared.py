"""Firing prepared actions."""

from collections.abc import Callable, Iterable

from game.engine.commands import Call, Prepare, Step, TriggerEvent
from game.engine.creature import Creature, Preparation, Sighting
from game.engine.events import Foiled, Prepared, Triggered
from game.engine.grid import Square
from game.engine.resolve import movement
from game.engine.resolve.resolution import Attempt, Harm, Resolution
from game.engine.rules import actions, space
from game.engine.rules.prepared import (
    Response,
    arm,
    armed_plan,
    check_call,
    notices,
    response_if_possible,
    step_put_off,
)
from game.engine.state import State


async def prepare(resolution: Resolution, creature: Creature, plan: Prepare) -> None:
    creature.prepared = Preparation(plan)
    resolution.emit(Prepared(creature.id, plan))


async def _pass(
    resolution: Resolution,
    subjects_for: Callable[[Creature, Prepare], Iterable[Creature | None]],
    attempt: Attempt | None = None,
) -> None:
    """Go down the order, and fire each armed action for the first subject against whom it is possible."""
    state = resolution.state
    for owner in _preparers(state):
        if plan := armed_plan(owner):
            if attempt and not attempt.goes_on():
                return
            await _try(resolution, owner, [(it, subjects_for(owner, it)) for it in plan.alternatives])


def _preparers(state: State) -> list[Creature]:
    preparers = [it for it in state.creatures.values() if it.prepared]
    return sorted(preparers, key=lambda it: state.order.index(it.id)) if preparers else preparers


async def _try(
    resolution: Resolution, owner: Creature, chances: list[tuple[Prepare, Iterable[Creature | None]]]
) -> None:
    state = resolution.state
    for plan, subjects in chances:
        for subject in subjects:
            if subject and not notices(state, owner, plan, subject):
                continue
            if response := response_if_possible(state, owner, plan, subject):
                await _fire(resolution, owner, plan, subject, response)
                return


async def interrupt(
    resolution: Resolution, attempt: Attempt, event: TriggerEvent | None, do: str = ""
) -> None:
    """For what waits for the event, or for the actor to do that command."""

    def subjects(_: Creature, plan: Prepare) -> list[Creature]:
        when = plan.when
        return [attempt.actor] if when.event == event or (when.event, when.action) == ("does", do) else []

    await _pass(resolution, subjects, attempt)


async def before_step(resolution: Resolution, attempt: Attempt, to: Square, *, first: bool) -> None:
    mover = attempt.actor

    def subjects(owner: Creature, plan: Prepare) -> list[Creature]:
        if plan.when.event == "approaches":
            fires = space.steps_between(owner, mover.placed(to)) < space.steps_between(owner, mover)
        else:
            fires = first and plan.when.event == "moves"
        return [mover] if fires else []

    await _pass(resolution, subjects, attempt)


async def after_harm(resolution: Resolution, harms: list[Harm]) -> None:
    def subjects(_: Creature, plan: Prepare) -> list[Creature]:
        event, over = plan.when.event, plan.when.over
        return [
            h.victim
            for h in harms
            if (event == "damaged" and h.amount > over) or (event == "falls" and h.felled)
        ]

    if harms:
        await _pass(resolution, subjects)


async def checkpoint(resolution: Resolution) -> None:
    state = resolution.state
    for owner in _preparers(state):
        if (before := owner.prepared) and (plan := armed_plan(owner)):
            arm(state, owner)
            assert owner.prepared
            chances = zip(plan.alternatives, before.all_facts, owner.prepared.all_facts, strict=True)
            await _try(
                resolution, owner, [(it, _new_subjects(state, it, old, now)) for it, old, now in chances]
            )


def _new_subjects(
    state: State, plan: Prepare, before: tuple[Sighting, ...], now: tuple[Sighting, ...]
) -> list[Creature | None]:
    if plan.when.event == "clear-area":
        return [None]
    return [state.creatures[fact[0]] for fact in now if fact not in before]


async def _fire(
    resolution: Resolution, owner: Creature, plan: Prepare, subject: Creature | None, response: Response
) -> None:
    state = resolution.state
    owner.prepared = None
    if owner.id != state.turn.who:
        others = [id for id in state.order if id != owner.id]
        others.insert(others.index(state.turn.who), owner.id)
        state.order, owner.initiative = tuple(others), state.active.initiative
    if response.later:
        state.turn = state.turn._replace(steps_away=(*state.turn.steps_away, (owner.id, response.later)))
    with resolution.nested():
        resolution.emit(Triggered(owner.id, plan, subject.id if subject else None))
        if response.step:
            attempt = Attempt(owner, lambda: actions.check_possible(state, owner, response.command))
            await movement.step(resolution, owner, Step(response.step))
            if not attempt.goes_on():
                resolution.emit(Foiled(owner.id))
                await checkpoint(resolution)
                return
        resolution.firing.append(owner.id)
        await resolution.perform(resolution, owner, response.command)
        resolution.firing.pop()


async def call(resolution: Resolution, owner: Creature, command: Call) -> None:
    await _fire(resolution, owner, *check_call(resolution.state, owner, command))


async def take_steps_away(resolution: Resolution) -> None:
    state = resolution.state
    while state.turn.steps_away:
        (owner, goal), *later = state.turn.steps_away
        state.turn = state.turn._replace(steps_away=tuple(later))
        if to := step_put_off(state, state.creatures[owner], goal):
            with resolution.nested():
                await resolution.perform(resolution, state.creatures[owner], Step(to))
