"""Dice as drills and lessons write them."""

from game.engine.scripted_dice import NotADie, Rolled, parse_dice
from game.formats.schema import SchemaError, parse_as


def read_dice(data: object) -> tuple[Rolled, ...]:
    try:
        dice = parse_dice(parse_as(data, str), need_sides=True)
    except NotADie as error:
        cure = 'write them like "d20=15 d8=6"'
        raise SchemaError(f"{error.word[:40]!r} is not a die and one of its faces; {cure}") from None
    return tuple(Rolled(sides, face) for sides, face in dice if sides)
