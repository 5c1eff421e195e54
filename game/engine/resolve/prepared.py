"""Firing prepared actions."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from game.engine.commands import Call, Prepare, Step, TriggerEvent
from game.engine.creature import Creature, Preparation
from game.engine.events import Foiled, Prepared, Triggered
from game.engine.grid import Square
from game.engine.resolve import movement
from game.engine.resolve.resolution import Attempt, Harm, Resolution
from game.engine.rules import actions, space
from game.engine.rules.prepared import Response, _response, armed_plan, check_call, facts, notices, step_away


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
    preparers = [it for it in state.creatures.values() if it.prepared]
    for owner in sorted(preparers, key=lambda it: state.order.index(it.id)) if preparers else ():
        plan = armed_plan(owner)
        if plan is None:
            continue
        if attempt and not attempt.goes_on():
            return
        for subject in subjects_for(owner, plan):
            if subject and not notices(state, owner, plan, subject):
                continue
            if response := _response(state, owner, plan, subject):
                await _fire(resolution, owner, plan, subject, response)
                break


async def interrupt(resolution: Resolution, attempt: Attempt, event: TriggerEvent) -> None:
    await _pass(resolution, lambda _, plan: [attempt.actor] if plan.when.event == event else [], attempt)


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

    def subjects(owner: Creature, plan: Prepare) -> Iterable[Creature | None]:
        if plan.when.event == "clear-area":
            return [None]
        if plan.when.event not in ("in-range", "unengaged", "enters"):
            return []
        assert owner.prepared
        before, now = owner.prepared.facts, facts(state, owner, plan)
        owner.prepared = replace(owner.prepared, facts=now)
        return [state.creatures[fact[0]] for fact in now if fact not in before]

    await _pass(resolution, subjects)


async def _fire(
    resolution: Resolution, owner: Creature, plan: Prepare, subject: Creature | None, response: Response
) -> None:
    state = resolution.state
    owner.prepared = None
    if owner.id != state.turn.who:
        others = [id for id in state.order if id != owner.id]
        others.insert(others.index(state.turn.who), owner.id)
        state.order, owner.initiative = tuple(others), state.active.initiative
    if plan.step == "away" and subject:
        state.turn = state.turn._replace(steps_away=(*state.turn.steps_away, (owner.id, subject.id)))
    with resolution.nested():
        resolution.emit(Triggered(owner.id, plan, subject.id if subject else None))
        if response.step:
            attempt = Attempt(owner, lambda: actions.check_possible(state, owner, response.command))
            await movement.step(resolution, owner, Step(response.step))
            if not attempt.goes_on():
                resolution.emit(Foiled(owner.id))
                await checkpoint(resolution)
                return
        await resolution.perform(resolution, owner, response.command)


async def call(resolution: Resolution, owner: Creature, command: Call) -> None:
    await _fire(resolution, owner, *check_call(resolution.state, owner, command))


async def take_steps_away(resolution: Resolution) -> None:
    state = resolution.state
    while state.turn.steps_away:
        (owner, subject), *later = state.turn.steps_away
        state.turn = state.turn._replace(steps_away=tuple(later))
        if to := step_away(state, state.creatures[owner], state.creatures[subject]):
            with resolution.nested():
                await resolution.perform(resolution, state.creatures[owner], Step(to))
