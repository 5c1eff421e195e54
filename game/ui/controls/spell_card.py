"""The card of a spell or a power, and what the board shows of it."""

from collections.abc import Sequence

from game.engine.commands import Cast, UsePower
from game.engine.creature import Creature
from game.engine.queries import worst_cases
from game.engine.queries.forecasts import CastingOdds, Caught, Forecast, casting_odds, forecast
from game.engine.queries.previews import Preview
from game.engine.queries.rehearsal import rehearse
from game.engine.queries.worst_cases import Peril
from game.engine.rules import odds, resistance
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Sight, Space, Tag
from game.ui.controls import aftermath, cards, spellbook
from game.ui.controls.attack_card import if_it_falls, strike_rows
from game.ui.controls.offer import Offer, combined, strike_overlay
from game.ui.widgets import (
    Column,
    Divider,
    Text,
    TextPart,
    Widget,
    card,
    strong,
)
from game.ui.words.phrasing import capitalised, name, number, percent

_MOST_CAUGHT = 8


def _caught(state: State, outlook: Forecast, caught: Caught) -> Widget:
    cast_spell, who = outlook.cast_spell, caught.creature
    spell = cast_spell.spell
    payload = spell.zone.payload if spell.zone else cast_spell.payload
    line: list[TextPart] = [name(who), f" {number(who.hp)}/{who.sheet.max_hp}"]
    if caught.saves is not None:
        line += [" · saves ", strong(percent(caught.saves))]
    friend, dies = _harms_friend(state, outlook, who), _peril(outlook, caught).dies
    ink = theme.ENEMY if friend else theme.TEXT
    if payload.damage and who.conscious:
        line += [" · falls\xa0", strong(percent(caught.drops), ink)]
    if cast_spell.damage and (not who.conscious or (friend and dies)):
        line += [" · dies\xa0", strong(percent(dies), ink)]
    if cast_spell.damage and friend and who.stable and dies < 1:
        line.append(" · bleeds again")
    if payload.damage and (reasons := resistance.against(who, payload.look).reasons):
        line += [" · ", strong(", ".join(reason.text for reason in reasons), theme.PROVOCATION)]
    if payload.effect and resistance.is_immune(who, payload.effect.id):
        line += [" · ", strong(f"never {payload.effect.name.lower()}", theme.PROVOCATION)]
    if cast_spell.healing and who.hp == who.sheet.max_hp:
        line += [" · ", strong("has lost no HP", theme.PROVOCATION)]
    if friend:
        line.append(strong(" · a friend", theme.ENEMY))
    for push in outlook.pushes:
        if push.target.id == who.id:
            return aftermath.push_lines(state, push, [*line, ", or "])
    return Text(line, 14, theme.SECONDARY)


def _harms_friend(state: State, outlook: Forecast, who: Creature) -> bool:
    return who.team == state.active.team and not outlook.cast_spell.spell.is_friendly


def _peril(outlook: Forecast, caught: Caught) -> Peril:
    """A zone acts only on the conscious, so its worst is a fall."""
    payload = outlook.cast_spell.payload
    return (
        Peril(caught.creature, caught.drops, 0)
        if payload.zone
        else worst_cases.peril(payload, caught.creature)
    )


def _backlash(state: State, outlook: Forecast) -> Widget | None:
    chance = worst_cases.backlash_fells(state.active, outlook.cast_spell)
    return Text([strong(f"That fells you: {percent(chance)}", theme.ENEMY)], 14) if chance else None


def spell_card(
    state: State, outlook: Forecast, notes: Sequence[Widget | None], summary: str, first: str = ""
) -> Widget:
    """`first` is what the plan does before it, such as `step`."""
    cast_spell = outlook.cast_spell
    title = f"{first.capitalize()}, then {cast_spell.spell.name}" if first else cast_spell.spell.name
    # However many are caught, no friend is left off the card.
    friends = [it for it in outlook.caught if _harms_friend(state, outlook, it.creature)]
    others = [it for it in outlook.caught if it not in friends]
    listed = friends + others[: max(0, _MOST_CAUGHT - len(friends))]
    more = len(outlook.caught) - len(listed)
    if ray := outlook.ray:
        rows = [
            cards.heading(title, ray.target),
            *strike_rows(state, ray, odds.odds(ray), odds.defended_odds(state, ray)),
            *if_it_falls(state, ray),
        ]
    else:
        rest = f"And {more} more." if more > 0 else "" if outlook.caught else "Nobody is caught."
        rows = [
            cards.heading(title),
            Text(summary, 14, theme.SECONDARY),
            spellbook.effect_note(cast_spell),
            Divider(),
            *(_caught(state, outlook, it) for it in listed),
            Text(rest, 14, theme.SECONDARY) if rest else None,
        ]
    rows += [*notes, spellbook.price(cast_spell), _backlash(state, outlook)]
    return card(Column(rows, gap=5), theme.REACTION)


def spell_offer(state: State, plan: Preview) -> Offer:
    """Of a plan that ends in a spell or a power at one enemy, and that the game has chosen."""
    *first, last = plan.commands
    assert isinstance(last, Cast | UsePower)
    after = rehearse(state, first)[0] if first else state
    outlook, ways = forecast(after, after.active, last), casting_odds(after, after.active, last)
    notes = [
        casting_note(ways, defensive=last.defensive) if ways and isinstance(last, Cast) else None,
        *aftermath.risks(state, plan),
        Text("Your best free attack. The Attack tile uses the weapon.", 13, theme.SECONDARY),
    ]
    before = ", ".join(it.do for it in first)
    shown = spell_card(after, outlook, notes, spellbook.summary(outlook.cast_spell), before)
    return Offer.of(state, plan, shown, spell_overlay(after, outlook))


def casting_note(ways: CastingOdds, *, defensive: bool) -> Widget:
    how, chance = ("defensively", ways.defensively) if defensive else ("risking the blow", ways.openly)
    return Text([f"Cast {how}: ", strong(percent(chance))], 14, theme.PROVOCATION)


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
        if friend and (fate := aftermath.fate(_peril(outlook, caught))):
            words = capitalised(fate)
        if not spell.is_friendly:
            tags.append(
                Tag(place, f"Friend! {words}" if friend else words, theme.ENEMY if friend else theme.GOLD)
            )
        brackets.append(Bracket(place, Focus.TARGET))
    area = Overlay(area=frozenset(outlook.squares), tags=tuple(tags), brackets=tuple(brackets))
    return combined(area, *(aftermath.push_overlay(state, push) for push in outlook.pushes))
