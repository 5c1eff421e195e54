"""What there is to know about a square, and about standing there."""

from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries.ground import winding_up_over
from game.engine.state import State
from game.ui.art import theme
from game.ui.widgets import Column, Glyph, Text, TextPart, Widget, card, strong
from game.ui.words.field_lines import square_notes
from game.ui.words.phrasing import name


def square_card(state: State, square: Square) -> Widget | None:
    rows = [
        Text([strong(title, theme.PROVOCATION), f": {' '.join(lines)}"], 14, theme.SECONDARY)
        for title, lines in square_notes(state, square)
    ]
    return card(Column(rows, gap=4), theme.PROVOCATION) if rows else None


def wind_up_warning(state: State, creature: Creature) -> Widget | None:
    """For a creature where it is, or where it is thinking of going."""
    rows = []
    for it in winding_up_over(state, creature):
        assert it.wind_up
        blow: list[TextPart] = [name(it), "’s ", strong(it.wind_up.trait.name, theme.ENEMY)]
        rows.append(
            Text([Glyph("ui/warning", theme.ENEMY), " ", *blow, " will land on ", name(creature), "."], 15)
        )
    return card(Column(rows, gap=4), theme.ENEMY) if rows else None
