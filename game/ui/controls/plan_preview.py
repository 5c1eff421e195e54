"""What the board shows of a plan that is being prepared: what it watches, and what it would do now."""

from collections.abc import Iterator
from dataclasses import replace

from game.engine.checks import Refusal
from game.engine.commands import Attack, Close, Open, Prepare, PreparedMove, Shove, Trip
from game.engine.grid import Square
from game.engine.queries.prepared_cases import Case, cases
from game.engine.rules import movement, prepared, space
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Sight, Space, Tag, door_overlay
from game.ui.controls.offer import combined, plan_overlay, threatened_by
from game.ui.controls.spell_card import spell_overlay

_MOST_TAGS = 3


def overlay(state: State, plan: Prepare, focus: int = 0) -> Overlay:
    """The action is shown as the condition at `focus` would set it off."""
    owner, parts, notes = state.active, [_named_squares(state, plan)], dict[Space, str]()
    for index, alternative in enumerate(plan.alternatives):
        found = cases(state, alternative)
        parts.append(Overlay(marked=_watched(state, alternative)))
        for case in found:
            if case.subject:
                place = Space.of(case.subject)
                notes[place] = notes.get(place) or _note(state, alternative, case)
        if found and index == focus:
            parts += _action(found[0])
            if subject := found[0].subject:
                parts.append(Overlay(sights=(Sight(Space.of(owner), Space.of(subject), theme.REACTION),)))
    tags = [Tag(place, note, theme.REACTION) for place, note in notes.items() if note][:_MOST_TAGS]
    return combined(
        *parts, Overlay(brackets=tuple(Bracket(it, Focus.WATCHED) for it in notes), tags=tuple(tags))
    )


def _named_squares(state: State, plan: Prepare) -> Overlay:
    then, span = plan.then, state.active.span
    places = [(Space(plan.step, span), "Step here")] if isinstance(plan.step, tuple) else []
    if isinstance(then, PreparedMove) and then.to:
        places.append((Space(then.to, span), "Move here"))
    shown = Overlay(
        brackets=tuple(Bracket(place, Focus.CURSOR) for place, _ in places),
        tags=tuple(Tag(place, words, theme.MOVEMENT) for place, words in places),
    )
    if not isinstance(then, Open | Close):
        return shown
    tag = Tag(then.door, f"{then.do.title()} this", theme.MOVEMENT)
    return combined(shown, door_overlay(then.door, then.beyond), Overlay(tags=(tag,)))


def _watched(state: State, plan: Prepare) -> frozenset[Square]:
    owner, step = state.active, plan.step
    if plan.when.event != "in-range" or not isinstance(plan.then, Attack | Shove | Trip):
        return frozenset(plan.when.squares)
    if isinstance(plan.then, Attack) and not isinstance(step, tuple):
        steps = movement.open_steps(state, owner) if step == "toward" else []
        return threatened_by(state, [owner.placed(at) for at in (owner.at, *steps)]).difference(owner.squares)
    # Whether a named step comes first depends on where the subject is, so the rule is asked of each square.
    trial, marked = state.copy(), set()
    subjects = (it for it in trial.enemies(owner) if prepared.is_subject(owner, plan, it))
    if subject := min(subjects, key=lambda it: (it.span, it.prone), default=None):
        for subject.at in state.grid.walkable.intersection(
            state.grid.around(owner.at, 2 * owner.reach + 1, owner.span)
        ):
            if subject.at not in owner.squares and prepared.response_if_possible(trial, owner, plan, subject):
                marked.add(subject.at)
    return frozenset(marked)


def _note(state: State, plan: Prepare, case: Case) -> str:
    """How this subject stands towards the condition."""
    owner, subject = state.active, case.subject
    assert subject
    if case.primed:
        friends = space.engaged_with(state, owner, subject) if plan.when.event == "unengaged" else []
        return f"Engaged with {friends[0].name}: could trigger" if friends else "Could trigger"
    in_range = plan.when.event == "in-range" and not isinstance(case.response, Refusal)
    noticed = in_range and prepared.notices(state, owner, plan, subject)
    return "In range already: will not trigger" if noticed else ""


def _action(case: Case) -> Iterator[Overlay]:
    if case.preview:
        # The panel tells of what it provokes, and the subject has its own bracket and line.
        shown = plan_overlay(case.state, replace(case.preview, strike=None))
        yield replace(shown, callouts=())
    if case.forecast and case.forecast.squares:
        yield spell_overlay(case.state, case.forecast)
