"""What the board explains about the square or the creature under the pointer, and about who is coming."""

from collections import defaultdict
from dataclasses import replace
from textwrap import wrap

from game.content.descriptions import signed
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.rules.turns import is_imminent
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Callout, Overlay, Space, Tag
from game.ui.words.field_lines import square_notes, wave_due

_LINE_LETTERS = 36


def pointed_overlay(state: State, square: Square | None, creature: Creature | None) -> Overlay:
    shown = _auras(state, creature) if creature and creature.conscious else Overlay()
    return replace(
        shown, coordinates=True, pointer=Space(square) if square and square in state.grid else None
    )


def square_callout(state: State, square: Square) -> Overlay:
    """For a screen with no side column to hold these notes."""
    if not (notes := square_notes(state, square)):
        return Overlay()
    (title, lines), *others = notes
    lines += [f"{other}: {' '.join(words)}" for other, words in others]
    wrapped = tuple(part for line in lines for part in wrap(line, _LINE_LETTERS))
    return Overlay(callouts=(Callout(square, title, wrapped),))


def arrival_notices(state: State) -> list[Tag]:
    """One for each wave of latecomers that has been announced."""
    waves = defaultdict[object, list[Creature]](list)
    for it in state.creatures.values():
        if is_imminent(state, it):
            waves[it.team, wave_due(state, [it])].append(it)
    return [
        Tag(
            Space.of(first),
            f"{first.name}{f' and {len(others)} more' if others else ''} {wave_due(state, [first, *others])}",
            theme.team_colour(first.team),
        )
        for first, *others in waves.values()
    ]


def _auras(state: State, creature: Creature) -> Overlay:
    auras = {trait.name: trait.aura for trait in creature.traits_about("aura") if trait.aura}
    near = {at for aura in auras.values() for at in state.grid.around(creature.at, aura.steps, creature.span)}
    words = (f"{name}: allies here {signed(aura.attack)} to hit" for name, aura in auras.items())
    return Overlay(
        aura=state.grid.walkable & near, tags=tuple(Tag(Space.of(creature), it, theme.GOLD) for it in words)
    )
