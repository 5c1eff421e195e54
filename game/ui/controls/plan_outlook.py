"""What a plan that is being prepared would do if it fired now, in a few lines."""

from collections.abc import Iterator

from game.content.descriptions import in_words, signed
from game.engine.checks import Refusal
from game.engine.commands import IT, Attack, Move, Prepare, Shove, Trip
from game.engine.gear import UNARMED
from game.engine.grid import square_name
from game.engine.queries.approaches import shove_endings
from game.engine.queries.forecasts import Forecast
from game.engine.queries.ground import PushCourse
from game.engine.queries.prepared_cases import Case, cases
from game.engine.rules import manoeuvres, movement, odds, prepared, space, strike
from game.engine.rules.manoeuvres import Contest
from game.engine.rules.strike import Situation, Strike
from game.engine.state import State
from game.ui.art import figures, theme
from game.ui.controls import aftermath, cards, spellbook
from game.ui.widgets import Column, PictureBox, Row, Text, TextPart, Widget, strong
from game.ui.words import phrasing
from game.ui.words.phrasing import counted, name, percent
from game.ui.words.traits import added_damage, dotted, rider_chances

_Line = list[TextPart]
_MOST_CAUGHT = 4


def outlook(state: State, whole: Prepare, focus: int) -> Widget:
    """For the condition at `focus`."""
    plan = whole.alternatives[focus]
    if plan.when.event == "enters" and not plan.when.squares:
        return Text("Click squares on the board to mark them.", 15, theme.REACTION)
    if not (found := cases(state, plan)):
        return Text("Nobody who fits is in sight just now.", 15, theme.SECONDARY)
    case = found[0]
    lines = [*_subject(state, plan, case), *_step(state, plan, case)]
    if isinstance(case.response, Refusal):
        lines += [
            [f"Not possible yet, so it would stay armed: {case.response.reason}"],
            *_in_time(plan, case),
        ]
    else:
        lines += _would(case, case.response)
        if plan.when.event == "clear-area":
            lines.append(
                [strong("It is clear already, so it fires as the next turn starts.", theme.REACTION)]
            )
    rows: list[Widget] = [Text(line, 15, theme.SECONDARY) for line in lines]
    if case.preview:
        pushes: list[tuple[_Line, PushCourse]] = [
            ([strong(percent(chance), theme.SUCCESS), " "], push)
            for chance, push in shove_endings(case.preview)
        ]
        pushes += [(["On a hit it is "], push) for push in case.preview.pushes if case.preview.strike]
        rows += aftermath.hazard_lines(case.preview.hazards)
        if pushes:
            ends = [aftermath.push_lines(case.state, push, lead) for lead, push in pushes]
            rows.append(Row([Column([it], grow=1) for it in ends], gap=12, align="start"))
    doll = case.subject and figures.doll_of(state.creatures[case.subject.id])
    face = PictureBox(lambda size: figures.portrait(doll, size), width=52, height=52) if doll else None
    return Row([face, Column(rows, gap=2, grow=1)], gap=12, align="start")


def _subject(state: State, plan: Prepare, case: Case) -> Iterator[_Line]:
    owner, subject, when = state.active, case.subject, plan.when
    if not subject:
        return
    line: _Line = [name(subject), f", {counted(space.distance(state, owner, subject), 'square')} away"]
    if when.event == "unengaged" and (friends := space.engaged_with(state, owner, subject)):
        line += [", once ", name(friends[0]), " is no longer beside it"]
    elif when.event == "falls":
        line.append(", once it has fallen")
    elif when.event == "does" and when.action:
        doing = phrasing.ACTIONS[when.action]
        line.append(
            f", just before it {doing}" if case.primed else ", which could not set it off as things stand"
        )
    yield line


def _step(state: State, plan: Prepare, case: Case) -> Iterator[_Line]:
    response, step = case.response, plan.step
    first = None if isinstance(response, Refusal) else response.step
    if first:
        yield ["You step to ", strong(square_name(first), theme.MOVEMENT), strong(" first"), "."]
    elif isinstance(step, tuple):
        where = strong(square_name(step), theme.MOVEMENT)
        if not prepared.steps_first(state.active, step, case.subject):
            yield [where, " is farther from it, so the step is ", strong("put off"), " until that turn ends."]
        elif step in movement.open_steps(state, state.active):
            yield ["The step to ", where, " would come ", strong("first"), "."]
        else:
            yield ["You cannot step to ", where, " now, so the step would be ", strong("left out"), "."]


def _blow(blow: Strike) -> Iterator[_Line]:
    chances = odds.odds(blow)
    yield [*cards.sums(blow), " → ", strong(f"{percent(chances.hit)} hit", theme.SUCCESS)]
    added = [[*it, " included"] for it in added_damage(blow)]
    yield [strong(blow.damage), " damage", *dotted([*added, *rider_chances(chances.riders)])]


def _contest(contest: Contest) -> _Line:
    sums: _Line = [strong(signed(contest.check.bonus)), f" {contest.check.name} vs ", strong(contest.dc)]
    return [*sums, " → ", strong(f"{percent(contest.chance)} succeeds", theme.SUCCESS)]


def _in_time(plan: Prepare, case: Case) -> Iterator[_Line]:
    """The odds once the subject is in reach, before what the board would add."""
    then, owner = plan.then, case.state.active
    if not isinstance(then, Attack | Shove | Trip):
        return
    target = case.subject if then.target == IT else case.state.creatures.get(then.target)
    if not target or target.team == owner.team:
        return
    if isinstance(then, Attack):
        weapon = UNARMED if then.unarmed else next(iter(owner.weapons), UNARMED)
        manner = Situation(defensive=then.defensive, part=then.part, prepared=True)
        first, *rest = _blow(strike.strike_in(manner, owner, target, weapon))
    else:
        first, rest = _contest(manoeuvres.contest_in(owner, target, then.do, flanking=False)), []
    yield from (["When it is: ", *first], *rest)


def _magic(cast: Forecast) -> Iterator[_Line]:
    yield [spellbook.summary(cast.cast_spell)]
    if cast.ray:
        yield next(_blow(cast.ray))
    caught: list[_Line] = [
        [name(it.creature), "" if it.saves is None else f" saves {percent(it.saves)}"]
        for it in cast.caught[:_MOST_CAUGHT]
    ]
    if more := len(cast.caught[_MOST_CAUGHT:]):
        caught.append([f"{more} more"])
    if caught:
        yield ["Catches " if cast.squares else "On ", *dotted(caught)[1:]]
    if cast.cast_spell.overcast:
        yield [strong(f"Overcast: it deals you {cast.cast_spell.backlash}.", theme.ENEMY)]


def _would(case: Case, response: prepared.Response) -> Iterator[_Line]:
    state, command, shown = case.state, response.command, case.preview
    if shown and shown.strike:
        yield from _blow(shown.strike)
    elif shown and shown.contest:
        yield _contest(shown.contest)
    elif case.forecast:
        yield from _magic(case.forecast)
    elif isinstance(command, Move):
        yield [f"You would move to {square_name(command.path[-1])}."]
    else:
        yield ["You would ", *phrasing.imperative(state, state.active, command), "."]
    if shown and (strikers := list(dict.fromkeys(state.creatures[it.enemy].name for it in shown.exposures))):
        yield [strong(f"It would provoke {in_words(strikers)}.", theme.PROVOCATION)]
