"""What a plan that is being prepared would watch, and what it would do if it fired now."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from game.engine.checks import Refusal
from game.engine.commands import Attack, Cast, Command, Move, Prepare, Use
from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.queries.forecasts import forecast
from game.engine.queries.rehearsal import rehearse
from game.engine.rules import attacks, movement, odds, prepared, space, spells, turns
from game.engine.state import State, Turn
from game.ui.art import figures, theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Sight, Space, Tag
from game.ui.controls import cards, spellbook
from game.ui.controls.offer import combined, threatened_by
from game.ui.widgets import Column, PictureBox, Row, Text, TextPart, Widget, strong
from game.ui.words.phrasing import counted, name, percent


class _Case(NamedTuple):
    subject: Creature | None
    response: prepared.Response | Refusal
    note: str
    """How this subject stands towards the condition."""


def _cases(state: State, plan: Prepare) -> list[_Case]:
    """One for each subject in sight, the likeliest to set it off first."""
    owner, event = state.active, plan.when.event
    subjects: list[Creature | None] = [None]
    if plan.when.who:
        seen = (it for it in state.creatures.values() if it.conscious and space.sees(state, owner, it))
        subjects = [
            it
            for it in sorted(seen, key=lambda it: space.distance(state, owner, it))
            if prepared.is_subject(state, owner, plan, it)
        ]
    cases = []
    for subject in subjects[:12]:
        try:
            response: prepared.Response | Refusal = prepared.respond(state, owner, plan, subject)
        except Refusal as refused:
            response = refused
        note = ""
        if subject and prepared.notices(state, owner, plan, subject):
            if event == "unengaged" and (friends := space.engaged_with(state, owner, subject)):
                note = f"Engaged with {friends[0].name}: could trigger"
            elif event == "in-range" and not isinstance(response, Refusal):
                note = "In range already: will not trigger"
        cases.append(_Case(subject, response, note))
    return sorted(cases, key=lambda case: (not case.note, isinstance(case.response, Refusal)))


def overlay(state: State, plan: Prepare) -> Overlay:
    owner, parts = state.active, [Overlay()]
    if plan.when.event == "in-range" and isinstance(plan.then, Attack):
        steps = movement.open_steps(state, owner) if plan.step == "toward" else []
        reached = threatened_by(state, [owner.placed(at) for at in (owner.at, *steps)])
        parts.append(Overlay(marked=reached.difference(owner.squares)))
    for index, (subject, response, note) in enumerate(_cases(state, plan)):
        if subject:
            place = Space.of(subject)
            tags = (Tag(place, note, theme.REACTION),) if note and index < 3 else ()
            sights = (Sight(Space.of(owner), place, theme.REACTION),) if index == 0 else ()
            parts.append(Overlay(brackets=(Bracket(place, Focus.WATCHED),), tags=tags, sights=sights))
        if (
            index == 0
            and not isinstance(response, Refusal)
            and isinstance(it := response.command, Cast | Use)
            and it.aim
        ):
            caster = owner.placed(response.step or owner.at)
            parts.append(Overlay(area=frozenset(forecast(state, caster, it).squares)))
    return combined(*parts)


def outlook(state: State, plan: Prepare) -> Widget:
    if plan.when.event == "enters" and not plan.when.squares:
        return Text("Click squares on the board to mark them.", 15, theme.REACTION)
    if not (cases := _cases(state, plan)):
        return Text("Nobody who fits is in sight just now.", 15, theme.SECONDARY)
    subject, response, _ = cases[0]
    # It fires after this turn, and so without any aid.
    state = state.copy()
    turns.close_turn(state)
    owner = state.active
    lines: list[list[TextPart]] = []
    if subject:
        away = space.distance(state, owner, subject)
        lines.append([name(subject), f", {counted(away, 'square')} away"])
        if plan.when.event == "unengaged" and (friends := space.engaged_with(state, owner, subject)):
            lines[0] += [", once ", name(friends[0]), " is no longer beside it"]
            gone = {friend.id for friend in friends} - {getattr(plan.then, "target", None)}
            state.creatures = {id: it for id, it in state.creatures.items() if id not in gone}
            state.order = tuple(id for id in state.order if id in state.creatures)
    if isinstance(response, Refusal):
        lines.append([f"Not possible yet, so it would stay armed: {response.reason}"])
    else:
        lines += _would(state, owner.placed(response.step or owner.at), response)
        if plan.when.event == "clear-area":
            lines.append(
                [strong("It is clear already, so it fires as the next turn starts.", theme.REACTION)]
            )
    doll = subject and figures.doll_of(subject)
    face = PictureBox(lambda size: figures.portrait(doll, size), width=52, height=52) if doll else None
    return Row(
        [face, Column([Text(line, 15, theme.SECONDARY) for line in lines], gap=2, grow=1)],
        gap=12,
        align="start",
    )


def _would(state: State, owner: Creature, response: prepared.Response) -> Iterator[list[TextPart]]:
    command = response.command
    if isinstance(command, Attack):
        blow = attacks.declared_strike(state, owner, command)
        yield [*cards.sums(blow), " → ", strong(f"{percent(odds.odds(blow).hit)} hit", theme.SUCCESS)]
    elif isinstance(command, Cast | Use) and spells.spell_of(owner, command):
        cast = forecast(state, owner, command)
        names = ", ".join(it.creature.name for it in cast.caught) if cast.cast_spell.spell.is_area else ""
        yield [spellbook.summary(cast.cast_spell), f" Catches {names}." if names else ""]
        if cast.cast_spell.overcast:
            yield [strong(f"Overcast: it deals you {cast.cast_spell.backlash}.", theme.ENEMY)]
    elif isinstance(command, Move):
        yield [f"You would move to {square_name(command.path[-1])}."]
    else:
        yield ["It could be done."]
    if strikers := _provoked_by(state, owner, command):
        yield [strong(f"It would provoke {', '.join(strikers)}.", theme.PROVOCATION)]


def _provoked_by(state: State, owner: Creature, command: Command) -> list[str]:
    there = state.copy()
    there.creatures[owner.id], there.turn = owner.copy(), Turn(owner.id)
    with suppress(Refusal):
        return list(dict.fromkeys(state.creatures[it.enemy].name for it in rehearse(there, [command])[1]))
    return []
