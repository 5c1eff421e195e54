"""The squares that a spell or a power covers, as the engine finds them on open ground."""

from functools import lru_cache

from game.content.rulebook.page import Diagram
from game.engine.creature import Creature
from game.engine.grid import Grid
from game.engine.rules import areas
from game.engine.sheet import Sheet
from game.engine.spell import Spell
from game.engine.state import State

_FIELD = Grid(("." * 19,) * 13)
_CASTER = 1, 6


@lru_cache(maxsize=64)
def area_diagram(spell: Spell) -> tuple[Diagram, ...]:
    """Nothing for one that has no area, or whose area would not fit on a page."""
    if not spell.is_area:
        return ()
    caster = Creature.fresh("caster", Sheet(), "blue", _CASTER)
    aim = (_CASTER[0] + min(spell.range, spell.radius + 2), _CASTER[1]) if spell.shape == "burst" else "e"
    covered = areas.area(State(_FIELD, {caster.id: caster}), caster, spell, aim)
    signs = dict.fromkeys(covered, "*") | {_CASTER: "A"}
    columns, rows = (range(min(along) - 1, max(along) + 2) for along in zip(*signs, strict=True))
    if (columns[0], rows[0]) not in _FIELD or (columns[-1], rows[-1]) not in _FIELD:
        return ()
    return (Diagram(tuple("".join(signs.get((x, y), ".") for x in columns) for y in rows)),)
