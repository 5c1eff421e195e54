"""The card of a spell or a power, and what the board shows of it."""

from collections.abc import Sequence

from game.engine.creature import Creature
from game.engine.queries.forecasts import Caught, Forecast
from game.engine.rules import odds, resistance
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Sight, Space, Tag
from game.ui.controls import aftermath, cards, spellbook
from game.ui.controls.attack_card import strike_rows
from game.ui.controls.offer import combined, strike_overlay
from game.ui.widgets import (
    Column,
    Divider,
    Text,
    TextPart,
    Widget,
    card,
    strong,
)
from game.ui.words.phrasing import name, number, percent

_MOST_CAUGHT = 8


def _caught(state: State, outlook: Forecast, caught: Caught) -> Widget:
    cast_spell, who = outlook.cast_spell, caught.creature
    spell = cast_spell.spell
    payload = spell.zone.payload if spell.zone else cast_spell.payload
    line: list[TextPart] = [name(who), f" {number(who.hp)}/{who.sheet.max_hp}"]
    if caught.saves is not None:
        line += [" · saves ", strong(percent(caught.saves))]
    if payload.damage and who.conscious:
        line += [" · falls ", strong(percent(caught.drops))]
    if payload.damage and (reasons := resistance.against(who, payload.look).reasons):
        line += [" · ", strong(", ".join(reason.text for reason in reasons), theme.PROVOCATION)]
    if payload.effect and resistance.is_immune(who, payload.effect.id):
        line += [" · ", strong(f"never {payload.effect.name.lower()}", theme.PROVOCATION)]
    if cast_spell.healing and who.hp == who.sheet.max_hp:
        line += [" · ", strong("has lost no HP", theme.PROVOCATION)]
    if _harms_friend(state, outlook, who):
        line.append(strong(" · a friend", theme.ENEMY))
    for push in outlook.pushes:
        if push.target.id == who.id:
            return aftermath.push_lines(state, push, [*line, ", or "])
    return Text(line, 14, theme.SECONDARY)


def _harms_friend(state: State, outlook: Forecast, who: Creature) -> bool:
    return who.team == state.active.team and not outlook.cast_spell.spell.is_friendly


def spell_card(state: State, outlook: Forecast, notes: Sequence[Widget | None], summary: str) -> Widget:
    cast_spell, more = outlook.cast_spell, len(outlook.caught) - _MOST_CAUGHT
    if ray := outlook.ray:
        rows = [
            cards.heading(cast_spell.spell.name, ray.target),
            *strike_rows(state, ray, odds.odds(ray), odds.defended_odds(state, ray)),
        ]
    else:
        rest = f"And {more} more." if more > 0 else "" if outlook.caught else "Nobody is caught."
        rows = [
            cards.heading(cast_spell.spell.name),
            Text(summary, 14, theme.SECONDARY),
            spellbook.effect_note(cast_spell.spell),
            Divider(),
            *(_caught(state, outlook, it) for it in outlook.caught[:_MOST_CAUGHT]),
            Text(rest, 14, theme.SECONDARY) if rest else None,
        ]
    width = 1.2 * cards.WIDTH if outlook.pushes else cards.WIDTH
    return card(Column([*rows, *notes, spellbook.price(cast_spell)], gap=5), theme.REACTION, width)


def spell_overlay(state: State, outlook: Forecast) -> Overlay:
    if outlook.ray:
        return strike_overlay(outlook.ray)
    spell = outlook.cast_spell.spell
    if not (spell.is_area or spell.is_centred):
        return Overlay(sights=(Sight(Space.of(state.active), Space.of(outlook.caught[0].creature)),))
    tags, brackets = [], []
    for caught in outlook.caught:
        place, friend = Space.of(caught.creature), _harms_friend(state, outlook, caught.creature)
        words = "Caught" if caught.saves is None else f"Saves {percent(caught.saves)}"
        if not spell.is_friendly:
            tags.append(
                Tag(place, f"Friend! {words}" if friend else words, theme.ENEMY if friend else theme.GOLD)
            )
        brackets.append(Bracket(place, Focus.TARGET))
    area = Overlay(area=frozenset(outlook.squares), tags=tuple(tags), brackets=tuple(brackets))
    return combined(area, *(aftermath.push_overlay(state, push) for push in outlook.pushes))
