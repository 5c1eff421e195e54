"""Whether a battle is getting anywhere."""

from collections.abc import Iterable, Iterator
from itertools import permutations

from game.engine.creature import Creature
from game.engine.grid import Square, places_covering
from game.engine.rules import paths, space
from game.engine.state import Objective, State

QUIET_ROUNDS = 10
MOST_ROUNDS = 200

_NOT_CARRIED = 10**7
"""More than any walk costs, so that taking up the prize is an advance however far off its goal is."""

Gaps = dict[str, int]


def quiet_rounds(state: State) -> int:
    """How many rounds in a row have counted towards the draw, as this one ends."""
    return state.round - max(state.last_damage, state.last_advance)


def gaps(state: State) -> Gaps:
    """What each team has left to walk to each other team and to its objective, where there is a way.

    Bodies of each size are measured apart, since a big one may have to go round. The way goes through
    doors, so walking up to one is an advance.
    """
    state = state.with_doors_open()
    return _gaps_between_teams(state) | _gaps_to_objectives(state)


def count_round(state: State, *, held: bool) -> None:
    """Note any advance as a round ends. `held` is whether a goal has been held for one more round."""
    field = state.with_doors_open()
    least, teams, aims = dict(state.least_gaps), _gaps_between_teams(field), _gaps_to_objectives(field)

    def narrowed(now: Gaps) -> bool:
        return any(gap < least.get(name, gap) for name, gap in now.items())

    objective_advanced = held or narrowed(aims)
    if objective_advanced or narrowed(teams):
        state.last_advance = state.round
    # Only a blow wipes out the best approach to an objective, or pacing between it and a foe would never end.
    if state.last_damage == state.round:
        least = {}
    elif objective_advanced:
        least |= teams
    least |= {name: min(gap, least.get(name, gap)) for name, gap in (teams | aims).items()}
    state.least_gaps = tuple(least.items())


def _standing(state: State) -> dict[str, list[Creature]]:
    teams: dict[str, list[Creature]] = {}
    for creature in state.creatures.values():
        if creature.conscious:
            teams.setdefault(creature.team, []).append(creature)
    return teams


def _by_span(walkers: list[Creature]) -> Iterator[tuple[int, frozenset[Square]]]:
    for span in sorted({walker.span for walker in walkers}):
        yield span, frozenset([walker.at for walker in walkers if walker.span == span])


def _beside(state: State, span: int, bodies: Iterable[tuple[Square, int]]) -> frozenset[Square]:
    return frozenset().union(*[space.places_around(state.grid, span, *it, space.TOUCH) for it in bodies])


def _cost_to_meet(state: State, span: int, starts: frozenset[Square], foes: list[Creature]) -> int | None:
    # Most rounds end in a melee, which needs no search.
    for foe in foes:
        x, y = foe.at
        if any(
            -2 < at[0] - x < 2 and -2 < at[1] - y < 2 and state.grid.has_line(at, foe.at) for at in starts
        ):
            return 0
    return paths.least_cost(state, span, starts, _beside(state, span, [(foe.at, foe.span) for foe in foes]))


def _gaps_between_teams(state: State) -> Gaps:
    found = {}
    for (team, walkers), (enemy, foes) in permutations(_standing(state).items(), 2):
        # Between one-square creatures the way there is the way back.
        if team > enemy and all(it.span == 1 for it in walkers + foes):
            continue
        for span, starts in _by_span(walkers):
            if (cost := _cost_to_meet(state, span, starts, foes)) is not None:
                found[f"{team} {span} {enemy}"] = cost
    return found


def _gaps_to_objectives(state: State) -> Gaps:
    found = {}
    for index, objective in enumerate(state.objectives):
        members = _standing(state).get(objective.team, [])
        carriers = [it for it in members if objective.kind == "carry" and it.carries(objective.target)]
        for span, starts in _by_span(carriers or members):
            if carriers or objective.kind == "hold":
                goals = places_covering(objective.squares, span)
            else:
                goals = _beside(state, span, _sought(state, objective))
            if (cost := paths.least_cost(state, span, starts, goals)) is not None:
                fetching = objective.kind == "carry" and not carriers
                found[f"{objective.team} {span} {index}"] = cost + (_NOT_CARRIED if fetching else 0)
    return found


def _sought(state: State, objective: Objective) -> list[tuple[Square, int]]:
    """The place and the span of the creature to slay, or of whatever has the item to carry."""
    target, creatures = objective.target, state.creatures.values()
    if objective.kind == "slay":
        return [(it.at, it.span) for it in creatures if it.id == target]
    lying = [(square, 1) for square, item in state.ground if item.id == target]
    return lying + [(it.at, it.span) for it in creatures if it.carries(target)]
