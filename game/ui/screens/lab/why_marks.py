"""What the verdicts on show add to the board, in the lab and in a diagram."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from game.engine.grid import Path, steps
from game.engine.queries.moments import Moment
from game.engine.queries.previews import path_of
from game.engine.rules import movement
from game.engine.state import State
from game.lab.case import Case
from game.ui.art import theme
from game.ui.board.overlay.marks import (
    Bracket,
    Focus,
    Overlay,
    ProvokedMark,
    Route,
    Sight,
    Space,
    SquareLabel,
    Tag,
)
from game.ui.screens.lab.overlays import is_lettered, marked
from game.ui.screens.lab.why_pages import verdicts_of


def badges(view: State, moment: Moment | None) -> Overlay:
    """Who is who, lit if its verdict holds."""
    verdicts = verdicts_of(moment) if moment else []
    judged = {it.who for it in verdicts}
    lit = {it.who for it in verdicts if it.holds and not it.about}
    names = marked(view)
    return Overlay(
        badges=tuple(
            SquareLabel(Space.of(it), names[id], theme.PROVOCATION if id in lit else theme.SECONDARY)
            for id, it in view.creatures.items()
            if id in judged or is_lettered(it)
        )
    )


def strikers(moment: Moment) -> Overlay:
    creatures = moment.state.creatures
    spaces = tuple(Space.of(creatures[it.who]) for it in moment.opportunity or () if it.holds)
    return Overlay(provoked=(ProvokedMark(Space.of(creatures[moment.who]), spaces),) if spaces else ())


def as_it_went(moment: Moment) -> Overlay:
    """For an action already taken: who strikes, and what is left of the path."""
    actor = Space.of(moment.state.creatures[moment.who])
    ahead = (Sight(actor, Space(to, actor.span), arrow=True) for to in moment.onward[-1:] if to != actor.at)
    return replace(strikers(moment), sights=tuple(ahead))


def route(state: State, who: str, path: Path, onward: Path = (), *, refused: bool = False) -> Overlay:
    mover, costs = state.creatures[who], []
    # A forbidden step has no cost.
    with suppress(KeyError):
        for end in range(1, len(path) + 1):
            costs.append(movement.path_cost(state, mover, path[:end]))
    return Overlay(route=Route(who, path, tuple(costs), onward=onward, refused=refused))


def planned_path(case: Case) -> Path:
    """As far as it is a path on the map at all."""
    path = [square for command in case.commands for square in path_of(command)]
    legs = zip([case.state.creatures[case.who].at, *path], path, strict=False)
    sound = takewhile(lambda leg: leg[1] in case.state.grid and steps(*leg) <= 3, legs)
    return tuple(square for _, square in sound)


def refused(case: Case) -> Iterator[Overlay]:
    state, path, command = case.state, planned_path(case), case.commands[-1]
    actor = state.creatures[case.who]
    start = place = Space(path[-1] if path else actor.at, actor.span)
    if path:
        yield route(state, case.who, path, refused=True)
    aim = getattr(command, "aim", None) or getattr(command, "door", None)
    if target := state.creatures.get(getattr(command, "target", "")):
        place = Space.of(target)
    elif isinstance(aim, tuple) and aim in state.grid:
        place = Space(aim)
    if place != start:
        yield Overlay(brackets=(Bracket(place, Focus.TARGET),))
    yield Overlay(tags=(Tag(place, "Not allowed", theme.ENEMY),))
