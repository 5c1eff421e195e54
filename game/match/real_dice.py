"""Dice that people roll at the table, and type in."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.checks import Refusal, RollCall
from game.engine.resolve.resolution import RollWanted
from game.engine.rules.rulings import RULE
from game.engine.scripted_dice import NotADie, Rolled, ScriptedDice, parse_dice
from game.engine.state import State

_MOST_LETTERS = 1000


class Throw(NamedTuple):
    """One roll of one creature. It has no faces if nobody was asked for it."""

    who: str
    faces: tuple[int, ...] = ()


class RealDice(ScriptedDice):
    """Stops a command at the first roll that it has no throw for, if its roller `is_asked`.

    A typed die still uses up one of the seed's, so it changes no other roll.
    """

    def __init__(
        self, seed: int, is_asked: Callable[[State, str], bool], given: Sequence[Throw] = ()
    ) -> None:
        super().__init__(seed)
        self._is_asked = is_asked
        self.start(given)

    def start(self, given: Sequence[Throw]) -> None:
        """A command begins, or begins again."""
        self._given = given
        self.throws: list[Throw] = []

    def expect(self, state: State, call: RollCall) -> None:
        throw = self._given[len(self.throws)] if len(self.throws) < len(self._given) else None
        # One that does not fit was saved under other rules.
        if not throw or throw.who != call.who or (throw.faces and not fits(call, throw.faces)):
            if self._is_asked(state, call.who):
                raise RollWanted(call)
            throw = Throw(call.who)
        self.throws.append(throw)
        self.load(map(Rolled, call.sides, throw.faces))


def fits(call: RollCall, faces: Sequence[int]) -> bool:
    if len(faces) != len(call.sides) or any(type(face) is not int for face in faces):
        return False
    if not call.check and not any(faces[1:]):
        return len(faces) <= faces[0] <= sum(call.sides)
    return all(1 <= face <= sides for face, sides in zip(faces, call.sides, strict=True))


def how_to_type(call: RollCall) -> str:
    count = len(call.sides)
    if count == 1:
        return f"Type what the d{call.sides[0]} shows, from 1 to {call.sides[0]}."
    if call.check:
        return "Type both d20s, such as 14 7."
    return f"Type each face of {call.dice}, or their total from {count} to {sum(call.sides)} with no bonus."


def faces_typed(call: RollCall, text: str) -> tuple[int, ...]:
    """From `4 3`, `4, 3`, `4+3`, `d6=4 d8=3`, or the total `7`, which is `(7, 0)`. Raises a `Refusal`."""
    wrong = Refusal(RULE, how_to_type(call))
    if len(text) > _MOST_LETTERS:
        raise wrong
    words = re.sub(r"(?<=\d)\s*(?:[+/;&]|and)\s*(?=\w)", " ", text.strip().lower())
    if len(call.sides) > 1 and re.fullmatch("[0-9]+", words):
        faces = (int(words), *[0] * (len(call.sides) - 1))
    else:
        faces = _each_face(words, call.sides)
    if not fits(call, faces):
        raise wrong
    return faces


def _each_face(words: str, sides: tuple[int, ...]) -> tuple[int, ...]:
    """Empty, unless every die has one."""
    if set(sides) in ({10}, {100}):
        # These dice show their highest face as noughts.
        words = re.sub(r"\b0+\b", str(sides[0]), words)
    try:
        dice = parse_dice(words, need_sides=False)
    except NotADie:
        return ()
    faces = _dealt(dice, sides)
    return faces if len(dice) == len(sides) and all(faces) else ()


def _dealt(dice: list[tuple[int | None, int]], sides: tuple[int, ...]) -> tuple[int, ...]:
    """Dice that are named go first. The rest are taken in the order in which `RollCall.dice` lists them."""
    faces, listed = [0] * len(sides), sorted(range(len(sides)), key=lambda i: sides.index(sides[i]))
    for named, face in sorted(dice, key=lambda die: die[0] is None):
        if (
            place := next((i for i in listed if not faces[i] and named in (None, sides[i])), None)
        ) is not None:
            faces[place] = face
    return tuple(faces)
