"""One panel of a diagram, from a case, a step of a drill or a bare position."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pygame import Rect

from game.drills import Finding
from game.drills.steps import Played
from game.engine.commands import End, UsePower
from game.engine.creature import TEAMS
from game.engine.events import Entry
from game.engine.grid import Square, square_name
from game.engine.queries.moments import Moment, supposed
from game.engine.queries.previews import path_of
from game.engine.state import State
from game.lab.case import Case
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay
from game.ui.board.view import playing_area
from game.ui.controls.offer import combined, threatened_by
from game.ui.screens.lab.case_words import question_of
from game.ui.screens.lab.sending import marking
from game.ui.screens.lab.sending.diagram import Exhibit, Line
from game.ui.screens.lab.sending.expectations import checked, expectation_lines
from game.ui.screens.lab.sending.results import results_of
from game.ui.screens.lab.sending.rulings import answer_to, ruling_lines, rulings_in
from game.ui.widgets import Span, TextPart
from game.ui.widgets.rich import plain
from game.ui.words import phrasing
from game.ui.words.log_line import quiet
from game.ui.words.log_text import sums, told_lines

_MOST_TOLD, _MOST_EARLIER = 16, 5
_SMALL_BOARD = 10, 9
_BARE_AC = re.compile(r"(; )?AC 10: \+10 base$")


def _heading(case: Case) -> list[TextPart]:
    return question_of(case) if case.commands and not case.refusal else ["If ", *question_of(case)]


def _upshot(case: Case) -> str:
    """Where no verdict is the answer."""
    results = " ".join(f"{it.text}." for it in results_of(case.log)[:4])
    acts = any(not isinstance(it, End) for it in case.commands)
    moves = any(map(path_of, case.commands))
    return f"{'Allowed.' * (moves or (acts and not results))} {results}".strip()


def _story(log: Sequence[Entry], heading: str) -> Iterator[Line]:
    told = [it for it in told_lines(log, TEAMS) if it.index or not heading.startswith(plain(it.line.parts))]
    if told:
        yield Line("question", ["What happens"])
    for it in told[:_MOST_TOLD]:
        indent = max(1, len(it.bars) - it.opens)
        yield Line("plain", it.line.parts, indent)
        if made_of := _BARE_AC.sub("", sums(it.line)):
            yield Line("aside", [made_of], indent + 1)
    if told[_MOST_TOLD:]:
        yield Line("aside", [f"And {phrasing.counted(len(told) - _MOST_TOLD, 'more line')}."], 1)


def case_exhibit(case: Case, rule: str, shown: Moment | None, most: int) -> tuple[Exhibit, list[str]]:
    """With the rules that it cites. It is not yet cropped."""
    state, heading = case.state, _heading(case)
    log = case.log or (supposed(state, case.commands, case.who) if case.commands and not case.refusal else [])
    rulings = rulings_in(case, rule, shown, most)
    lines, cited = [], [it.verdict.reason.rule for it in rulings if it.verdict.holds or not it.topic]
    if case.refusal:
        lines = [Line("answer", [Span("Not allowed.", theme.ENEMY)]), Line("plain", [case.refusal.reason])]
        cited = [case.refusal.rule]
    elif answer := answer_to(rulings, rule) or _upshot(case):
        lines = [Line("answer", [answer])]
    overlay = marking.case_overlay(case, log, rulings, rule)
    if (route := overlay.route) and len(route.costs) == len(route.path) > 1:
        lines.append(Line("plain", [f"The path shown costs {phrasing.counted(route.costs[-1], 'square')}."]))
    lines += [*ruling_lines(rulings, plain(heading)), *_story(case.log, plain(heading))]
    cited += [it.rule for told in told_lines(case.log, TEAMS) for it in told.line.details]
    cited += [it.power for it in case.commands if isinstance(it, UsePower)]
    named = [] if case.commands and isinstance(case.commands[0], End) else [case.who]
    named += [it.verdict.who for it in rulings]
    squares = [at for id in named if id in state.creatures for at in state.creatures[id].squares]
    squares += marking.squares_marked(state, overlay)
    box = marking.cropped(state.grid, squares or state.creatures[case.who].squares)
    return Exhibit(heading, state, overlay, box, lines, log), cited


def framed(exhibits: list[Exhibit]) -> list[Exhibit]:
    """Where there is room, all have one frame, with the bystanders in it."""

    def is_small(box: Rect) -> bool:
        return box.w <= _SMALL_BOARD[0] and box.h <= _SMALL_BOARD[1]

    shared = exhibits[0].squares.unionall([it.squares for it in exhibits])
    done = []
    for it in exhibits:
        grid = it.state.grid
        box, whole = shared if is_small(shared) else it.squares, Rect(0, 0, grid.width, grid.height)
        bodies = [Rect(c.at, (c.span, c.span)) for c in it.state.creatures.values()]
        # One who stands just outside would be cut in half.
        near = bodies if is_small(whole) else [body for body in bodies if body.colliderect(box.inflate(2, 2))]
        box = box.unionall(near).clip(whole)
        done.append(replace(it, squares=box, overlay=marking.with_names(it.overlay, it.state, box)))
    return done


def position_exhibit(state: State) -> Exhibit:
    area = playing_area(state.grid).inflate(-2, -2)
    ranked = sorted(state.creatures.values(), key=lambda it: it.id != state.turn.who)
    squares: list[Square] = [at for it in ranked for at in it.squares]
    squares += [area.center, area.topleft, (area.right - 1, area.bottom - 1)]
    box = marking.cropped(state.grid, squares)
    lines = [Line("plain", ["Nothing has been done here yet, so there is no ruling to show."])]
    if not box.contains(area):
        corners = square_name(box.topleft), square_name((box.right - 1, box.bottom - 1))
        lines.append(Line("aside", [f"Of a larger map, this is {corners[0]} to {corners[1]}."]))
    return Exhibit(["The position"], state, Overlay(), box, lines)


def passed_over(steps: Sequence[Played], lead: str) -> list[Line]:
    """Steps that have no panel, in brief."""
    told: list[Sequence[TextPart]] = []
    for it in steps[-60:]:
        if it.refusal and it.step.command and it.has_actor:
            told.append([*question_of(Case.of_step(it)), f": not allowed. {it.refusal.reason.rstrip('.')}"])
        elif it.step.edit:
            told.append(["the scene is changed"])
        else:
            told += [line.line.parts for line in told_lines(it.log, TEAMS)]
    lead += " (in part)" * (len(told) > _MOST_EARLIER)
    joined = [part for parts in told[-_MOST_EARLIER:] for part in ("; ", *parts)][1:]
    return [Line("aside", [f"{lead}: ", *joined])] if told else []


def step_exhibit(played: Played, findings: list[Finding], rule: str, most: int) -> tuple[Exhibit, list[str]]:
    exhibit, cited = case_exhibit(Case.of_step(played), rule, None, most)
    state, command, keys = played.before, played.step.command, checked(findings, played.before)
    facts = [it._replace(indent=1) for it in expectation_lines(played, findings)]
    lead = [Line("question", ["Afterwards"])] if facts and command and not played.refusal else []
    armed = [played.after.creatures[id] for id in keys if "threatens" in keys[id]]
    overlay = combined(exhibit.overlay, Overlay(threatened=threatened_by(played.after, armed)))
    squares = [exhibit.squares.topleft, (exhibit.squares.right - 1, exhibit.squares.bottom - 1)]
    squares += [*overlay.threatened, *(at for id in keys for at in state.creatures[id].squares)]
    heading = exhibit.heading if command else ["As things stand"]
    if isinstance(command, End) and not played.refusal:
        heading = [*heading, ", and it passes to ", phrasing.name(played.after.active)]
    if state.round > 1:
        heading = [*heading, quiet(f"  round\xa0{state.round}")]
    lines = [*exhibit.lines, *lead, *facts]
    cited += [id for who in keys for id in played.after.creatures[who].conditions]
    box = marking.cropped(state.grid, squares)
    return replace(exhibit, heading=heading, overlay=overlay, squares=box, lines=lines), cited
