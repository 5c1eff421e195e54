"""What the objectives, one's own and the enemy's, ask of a creature."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from game.ai import doorways, reaching
from game.ai.orders import pressing
from game.ai.routes import NO_WAY, arrives_in_a_turn, terrain_cost
from game.engine.commands import Give, PickUp
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Square, places_covering
from game.engine.rules import movement, objectives, orders, space
from game.engine.state import Objective, State


class ObjectiveTask(NamedTuple):
    objective: Objective
    places: frozenset[Square]
    """Where the creature should stand."""
    reason: str
    fetch: PickUp | Give | None = None
    """What to do there."""


class _Bid(NamedTuple):
    """A creature's offer to do a job. Going about it only betters the offer, so nobody else takes it over."""

    moves: float
    who: Creature
    task: ObjectiveTask


_covering = lru_cache(maxsize=64)(places_covering)


def task(state: State, me: Creature) -> ObjectiveTask | None:
    """The job that falls to this creature, if one does. Each goes to the quickest, and the rest fight."""
    found = _task(state, me) if state.on_map and state.objectives else None
    if found is None or me.at in found.places or me.carries(found.objective.target):
        return found
    # It can wait for the end of this fight, rather than start another.
    waiters = [it for it in state.enemies(me) if it.waiting]
    if waiters and found.objective.team == me.team and pressing(state, me):
        there = me.placed(min(found.places, default=me.at))
        if any(orders.notices(state, it, there) for it in waiters) or doorways.doorway(
            state, me, found.places
        ):
            return None
    return found


def _task(state: State, me: Creature) -> ObjectiveTask | None:
    team = [it for it in state.creatures.values() if it.team == me.team and it.conscious]
    own = [it for it in state.objectives if it.team == me.team]
    theirs = [it for it in state.objectives if it.kind == "hold" and it.team != me.team]
    standing = [(it, {holder.team for holder in objectives.on_goal(state, it)}) for it in theirs]
    held = [it for it, teams in standing if it.team in teams]
    jobs: dict[str, ObjectiveTask] = {}
    for objective in own + held:
        # Whoever goes to hold a goal contests it too.
        if objective.team == me.team or not any(_is_to_stand_on(it, objective) for it in jobs.values()):
            free = [it for it in team if it.id not in jobs]
            jobs |= {bid.who.id: bid.task for bid in _dealt(state, objective, team, free)}
    for objective, teams in standing:
        if teams == {objective.team} and _must_contest(state, me, objective, team, jobs):
            return ObjectiveTask(objective, _covering(objective.squares, me.span), "Contests the goal.")
    return jobs.get(me.id)


def _is_to_stand_on(job: ObjectiveTask, goal: Objective) -> bool:
    return job.objective.kind == "hold" and job.objective.squares == goal.squares


def _dealt(state: State, objective: Objective, team: list[Creature], free: list[Creature]) -> list[_Bid]:
    if objective.kind == "hold":
        return _best(_bids_to_hold(state, objective, free))
    if objective.kind != "carry":
        return []
    carriers = [it for it in team if it.carries(objective.target)]
    if not carriers:
        lying = [it for it in state.ground if it.item.id == objective.target]
        return _best(bid for at, item in lying for bid in _bids_to_fetch(state, objective, free, at, item))
    able = []
    for it in carriers:
        goal = _covering(objective.squares, it.span)
        if terrain_cost(state, it, it.at, goal) < NO_WAY:
            able.append(_Bid(0, it, ObjectiveTask(objective, goal, "Carries the prize to the goal.")))
    return able or _handing_over(state, objective, carriers[0], free)


def _best(bids: Iterable[_Bid]) -> list[_Bid]:
    return sorted(bids, key=lambda bid: bid.moves)[:1]


def _bids_to_hold(state: State, objective: Objective, free: list[Creature]) -> Iterator[_Bid]:
    there = [it for it in free if it.at in _covering(objective.squares, it.span)]
    for it in there[:1] or [it for it in free if _can_go(state, it)]:
        goal, verb = (
            _covering(objective.squares, it.span),
            "Holds" if objective.team == it.team else "Contests",
        )
        if (cost := 0 if there else terrain_cost(state, it, it.at, goal)) < NO_WAY:
            yield _Bid(cost and cost / it.speed, it, ObjectiveTask(objective, goal, f"{verb} the goal."))


def _bids_to_fetch(
    state: State, objective: Objective, free: list[Creature], square: Square, prize: Item
) -> Iterator[_Bid]:
    """The way on to the goal counts too, at the speed that the prize leaves it."""
    for it in _couriers(state, objective, free):
        places = space.places_around(state.grid, it.span, square, 1, space.TOUCH)
        if (there := terrain_cost(state, it, it.at, places)) < NO_WAY:
            goal, laden = _covering(objective.squares, it.span), it.copy()
            laden.pack += (prize,)
            onward = min(terrain_cost(state, it, at, goal) for at in places)
            reason, fetch = f"Goes for the {prize.name.lower()}.", PickUp(prize.id, square)
            yield _Bid(
                there / it.speed + onward / laden.speed, it, ObjectiveTask(objective, places, reason, fetch)
            )


def _handing_over(state: State, objective: Objective, carrier: Creature, free: list[Creature]) -> list[_Bid]:
    """The carrier has no way to the goal, so a friend who has comes for the prize."""
    if carrier.forbidden("handling"):
        return []
    bids = []
    for it in _couriers(state, objective, free):
        places = reaching.touching_places(state, it, carrier)
        if (cost := terrain_cost(state, it, it.at, places)) < NO_WAY:
            job = ObjectiveTask(objective, places, f"Goes to {carrier.name} for the prize.")
            bids.append(_Bid(cost / it.speed, it, job))
    if (best := _best(bids)) and not best[0].moves:
        give = Give(objective.target, best[0].who.id)
        job = ObjectiveTask(objective, frozenset([carrier.at]), "Has no way to the goal itself.", give)
        best.append(_Bid(0, carrier, job))
    return best


def _couriers(state: State, objective: Objective, free: list[Creature]) -> list[Creature]:
    return [
        it
        for it in free
        if _can_go(state, it)
        and not it.forbidden("handling")
        and terrain_cost(state, it, it.at, _covering(objective.squares, it.span)) < NO_WAY
    ]


def _can_go(state: State, creature: Creature) -> bool:
    """One who is only knocked down keeps its job."""
    stuck = creature.effects and not creature.prone and movement.hindrance(creature, "move")
    return creature.can_act and not (stuck or orders.stays(state, creature)) and creature.speed > 0


def _must_contest(
    state: State, me: Creature, objective: Objective, team: list[Creature], jobs: dict[str, ObjectiveTask]
) -> bool:
    """Whether it is the one to stop the enemy's hold from counting as this round ends."""
    wins = objective.held + 1 >= objective.rounds

    def is_free(it: Creature) -> bool:
        job = jobs.get(it.id)
        return wins or not job or _is_to_stand_on(job, objective)

    def offer(it: Creature) -> float:
        goal = _covering(objective.squares, it.span)
        if not (is_free(it) and _can_go(state, it)):
            return NO_WAY
        moves = terrain_cost(state, it, it.at, goal) / it.speed
        return moves if moves <= 2 and arrives_in_a_turn(state, it, goal) else NO_WAY

    if (mine := offer(me)) == NO_WAY:
        return False
    if wins:
        # A friend who has yet to act may be felled first. Winning sooner is the only better errand.
        return not ((job := jobs.get(me.id)) and _wins_first(state, me, job))
    to_come = state.order[state.order.index(me.id) + 1 :]
    return all(offer(it) >= mine for it in team if it.id in to_come)


def _wins_first(state: State, me: Creature, job: ObjectiveTask) -> bool:
    delivers = job.objective.kind == "carry" and me.carries(job.objective.target) and not job.fetch
    return delivers and arrives_in_a_turn(state, me, job.places)


def key_targets(state: State, me: Creature) -> set[str]:
    """The enemies whose fall would win the battle, or stop them from winning it."""
    wanted: set[str] = set()
    for objective in state.objectives if state.on_map else ():
        if objective.kind == "slay" and objective.team == me.team:
            wanted.add(objective.target)
        elif objective.kind == "carry":
            wanted.update(enemy.id for enemy in state.enemies(me) if enemy.carries(objective.target))
        elif objective.kind == "hold":
            wanted.update(c.id for c in objectives.on_goal(state, objective) if c.team != me.team)
    return wanted
