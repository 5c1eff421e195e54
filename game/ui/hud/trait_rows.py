"""A creature's conditions, traits and powers, as its sheet lists them."""

from collections.abc import Iterator

from game.engine.creature import Creature
from game.engine.rules import manoeuvres, powers
from game.engine.state import State
from game.engine.traits import Effect, Trait
from game.ui.art import theme
from game.ui.widgets import Column, Icon, Row, Span, Text, TextPart, Widget, strong
from game.ui.words.phrasing import counted
from game.ui.words.traits import readiness, trait_colour, what_it_does, with_icon

_MOST_ROWS, _MOST_NAMES = 12, 24


def trait_lists(state: State, creature: Creature) -> Iterator[Widget]:
    """Ever shorter lists: the clauses go, from the last trait up."""
    held = sorted(creature.held_traits(), key=lambda it: (it[1] is None, it[0].power is None))
    rows = [_row(state, creature, *it) for it in held[:_MOST_ROWS]]
    for count in range(len(rows), -1, -1):
        yield Column([*rows[:count], _names(state, creature, held[count:])], gap=5)


def _names(state: State, creature: Creature, held: list[tuple[Trait, Effect | None]]) -> Widget | None:
    parts: list[TextPart] = []
    for trait, effect in held[:_MOST_NAMES]:
        title = with_icon(trait.icon, trait.name, trait_colour(trait, timed=effect is not None))
        parts += [",  ", *title, *_notes(state, creature, trait, effect)]
    more = f" and {len(held) - _MOST_NAMES} more" if len(held) > _MOST_NAMES else ""
    return Text([*parts[1:], more], 13) if held else None


def _row(state: State, creature: Creature, trait: Trait, effect: Effect | None) -> Widget:
    clauses = what_it_does(trait, effect.power if effect else None)
    colour = trait_colour(trait, timed=effect is not None)
    parts: list[TextPart] = [strong(trait.name, colour), *_notes(state, creature, trait, effect)]
    # The sheet has little room, so flavour is left to the tooltip and the rulebook.
    if clauses or trait.text:
        parts.append(f": {clauses or trait.text}")
    return Row([Icon(trait.icon, 18, colour), Text(parts, 14, grow=1)], gap=6, align="start")


def _notes(state: State, creature: Creature, trait: Trait, effect: Effect | None) -> list[TextPart]:
    gear = [*creature.hands, creature.sheet.armour]
    notes = [item.name for item in gear if item and trait in item.traits]
    if effect and effect.source and not trait.is_condition and effect.source != trait.name:
        notes.append(effect.source)
    if effect and (rounds := rounds_left(state, creature, effect)):
        notes.append(f"{counted(rounds, 'round')} left")
    if effect and effect.holder:
        notes.append(f"by {state.creatures[effect.holder].name}")
    if effect and "escape" in trait.ends_on:
        notes.append(f"escape DC {manoeuvres.escape_contest(creature).dc}")
    parts: list[TextPart] = [Span(f" ({', '.join(notes)})" if notes else "", theme.SECONDARY)]
    if trait.power:
        colour = theme.PROVOCATION if powers.turns_to_recharge(creature, trait.id) else theme.SUCCESS
        parts.append(strong(f" ({readiness(creature, trait)})", colour))
    return parts


def rounds_left(state: State, creature: Creature, effect: Effect) -> int | None:
    """Of the longest effect that holds its trait. None if that never runs out."""
    rounds = []
    for it in (effect, *creature.effects):
        if it.trait.id == effect.trait.id:
            if not (caster := state.creatures.get(it.caster or "")):
                return None
            rounds.append(it.until - caster.turns)
    return max(rounds)
