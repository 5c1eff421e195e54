"""A case as marks on the board as it stood before, and the part of the map that they need."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from pygame import Rect

from game.engine import commands as do
from game.engine import events as ev
from game.engine.events import Entry
from game.engine.grid import Grid, Square, body
from game.engine.rules import prepared, strike
from game.engine.state import State
from game.lab.case import Case
from game.ui.art import theme
from game.ui.board.overlay import marks
from game.ui.board.overlay.marks import (
    Blow,
    Bracket,
    EdgeMark,
    Flank,
    Focus,
    Overlay,
    Sight,
    Space,
    Tag,
)
from game.ui.controls.offer import combined, strike_overlay, threatened_by
from game.ui.screens.lab import why_marks
from game.ui.screens.lab.overlays import is_lettered
from game.ui.screens.lab.sending.results import results_of
from game.ui.screens.lab.sending.rulings import ABOUT_PROVOKING, Ruling

MOST_SQUARES = 40, 30
_LEAST_SQUARES = 5, 3
PUSH, MOVE, SHOT, NO_FLANK = theme.GOLD, theme.TEXT, theme.ENEMY, theme.SECONDARY
"""The colours of the dotted lines."""


def _movements(case: Case, log: Sequence[Entry]) -> Iterator[Overlay]:
    walked: list[Square] = []
    others: dict[tuple[str, bool], list[ev.Moved]] = defaultdict(list)
    for entry in log:
        if isinstance(it := entry.event, ev.Moved):
            if it.who == case.who and not entry.depth and it.gait not in ("pushed", "displaced"):
                walked.append(it.to)
            else:
                others[it.who, it.gait == "pushed"].append(it)
    planned = why_marks.planned_path(case)
    onward = planned[len(walked) :] if list(planned[: len(walked)]) == walked else ()
    if walked or onward:
        yield why_marks.route(case.state, case.who, tuple(walked), onward)
    for (who, pushed), moves in others.items():
        span = case.state.creatures[who].span
        start, end = Space(moves[0].origin, span), Space(moves[-1].to, span)
        yield Overlay(sights=(Sight(start, end, PUSH if pushed else MOVE, arrow=True),))


def _deed(entry: Entry, before: ev.Event | None) -> Overlay | None:
    def space(id: str) -> Space:
        return Space.of(entry.state.creatures[id])

    match entry.event:
        case ev.Provoked(who, target):
            return Overlay(provoked=(marks.ProvokedMark(space(target), (space(who),)),))
        case ev.AttackRolled(who, target, means) if strike.is_ranged(means):
            return Overlay(sights=(Sight(space(who), space(target), SHOT, arrow=True),))
        case ev.AttackRolled(who, target) if not isinstance(before, ev.Provoked):
            return Overlay(blows=(Blow(space(who), space(target)),))
        case ev.Checked(who, "shove" | "trip", _, str(target)):
            return Overlay(blows=(Blow(space(who), space(target)),))
        case ev.SpellReleased(squares=squares) | ev.TraitSpread(squares=squares) if squares:
            return Overlay(area=frozenset(squares))
        case ev.WoundUp(squares=squares) | ev.ZoneChanged(squares=squares, how="laid"):
            return Overlay(area=frozenset(squares))
        case ev.SpellReleased(target=str(target)) | ev.Handled(target=str(target), how="given"):
            return Overlay(brackets=(Bracket(space(target), Focus.TARGET),))
        case ev.Declared(
            command=do.Aid(target=target) | do.FirstAid(target=target) | do.Treat(target=target)
        ):
            return Overlay(brackets=(Bracket(space(target), Focus.TARGET),))
        case ev.Triggered(who):
            return Overlay(tags=(Tag(space(who), "Prepared action fires", theme.REACTION),))
        case ev.Collided(place=place):
            return Overlay(tags=(Tag(place, "The push ends"),))
        case ev.DoorWorked(door=door, is_open=is_open):
            return Overlay(tags=(Tag(door, "Opens" if is_open else "Closes"),))
        case ev.Arrived(who):
            return Overlay(tags=(Tag(space(who), f"{entry.state.creatures[who].name} arrives"),))
    return None


def _reasons(rulings: list[Ruling], rule: str) -> Iterator[Overlay]:
    for it in rulings:
        state, verdict = it.moment.state, it.verdict
        actor, other = state.creatures[it.moment.who], state.creatures[verdict.who]
        if it.topic == "opportunity" and (verdict.holds or rule in ABOUT_PROVOKING):
            yield Overlay(threatened=threatened_by(state, [other]))
        elif it.topic == "flanking" and verdict.holds:
            target = Space.of(state.creatures[it.moment.target or ""])
            yield Overlay(flanks=(Flank(Space.of(actor), target, Space.of(other)),))
        elif it.topic == "flanking":
            yield Overlay(sights=(Sight(Space.of(actor), Space.of(other), NO_FLANK),))
        elif it.topic == "cover" and verdict.holds:
            yield Overlay(tags=(Tag(Space.of(other), verdict.word, theme.PROVOCATION),))
        elif it.topic == "prepare" and (plan := prepared.armed_plan(other)):
            yield Overlay(marked=frozenset(at for when in plan.conditions for at in when.squares))


def case_overlay(case: Case, log: Sequence[Entry], rulings: list[Ruling], rule: str) -> Overlay:
    """If it has not happened, `log` is only supposed, and its rolls are not shown."""
    parts = [Overlay(), *_reasons(rulings, rule)]
    if case.commands and not isinstance(case.commands[0], do.End):
        parts.append(Overlay(brackets=(Bracket(Space.of(case.state.creatures[case.who])),)))
    if case.refusal and case.commands:
        return combined(*parts, *why_marks.refused(case))
    parts += _movements(case, log)
    deeds = (_deed(entry, log[index - 1].event if index else None) for index, entry in enumerate(log))
    parts += dict.fromkeys(filter(None, deeds))
    if case.happened:
        parts.append(Overlay(tags=results_of(log)))
    elif not case.commands:
        parts += map(why_marks.strikers, case.moments)
    elif case.plan and case.plan.strike:
        parts.append(Overlay(tags=strike_overlay(case.plan.strike).tags[:1]))
    return combined(*parts)


def with_names(overlay: Overlay, state: State, squares: Rect) -> Overlay:
    """Who is who, and the thin walls that they would hide."""
    there = [it for it in state.creatures.values() if squares.collidepoint(it.at) and not it.absent]
    colours = {it.id: theme.mix(theme.team_colour(it.team), theme.WHITE, 0.3) for it in there}
    badges = [marks.SquareLabel(Space.of(it), it.id, colours[it.id]) for it in there if is_lettered(it)]
    tags = [Tag(Space.of(it), it.name[:24], colours[it.id]) for it in there if not is_lettered(it)]
    tags = [
        it for it in tags if not any(o.place == it.place and o.text.startswith(it.text) for o in overlay.tags)
    ]
    taken = {at for it in there for at in it.squares}
    edges = [EdgeMark(it, over_figures=True) for it in state.grid.barred_edges if taken.intersection(it)]
    names = Overlay(
        edges=tuple(edges), badges=tuple(badges), badge_square=66, tags=tuple(tags[:40]), coordinates=True
    )
    return combined(names, overlay)


def squares_marked(state: State, overlay: Overlay) -> list[Square]:
    places: list[marks.Place] = [*overlay.area, *overlay.marked, *overlay.threatened]
    places += [it.place for it in overlay.tags] + [it.place for it in overlay.brackets]
    places += [end for it in overlay.sights for end in (it.start, it.end)]
    places += [end for it in overlay.blows for end in (it.attacker, it.target)]
    places += [end for it in overlay.provoked for end in (it.place, *it.attackers)]
    places += [end for it in overlay.flanks for end in (it.attacker, it.ally)]
    if route := overlay.route:
        places += [Space(at, state.creatures[route.mover].span) for at in (*route.path, *route.onward)]
    return [at for space in map(marks.space_of, places) for at in body(space.at, space.span)]


def cropped(grid: Grid, squares: Iterable[Square]) -> Rect:
    """Round the squares, or as many as there is room for beside the first."""
    first, *rest = [Rect(at, (1, 1)) for at in squares]
    whole, box = Rect(0, 0, grid.width, grid.height), first
    for square in rest:
        wider = box.union(square)
        box = wider if wider.w <= MOST_SQUARES[0] and wider.h <= MOST_SQUARES[1] else box
    box = box.inflate(max(0, _LEAST_SQUARES[0] - box.w), max(0, _LEAST_SQUARES[1] - box.h))
    return box.clamp(whole).clip(whole)
