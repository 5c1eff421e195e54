"""Which letters the game's typefaces lack."""

from functools import cache

import pygame

from game.ui.art import text

_HIEROGLYPH = "\N{EGYPTIAN HIEROGLYPH A001}"


def missing_letters(words: str) -> str:
    """Those that would be drawn as a box, each once."""
    return "".join(letter for letter in dict.fromkeys(words) if _is_missing(letter))


@cache
def _is_missing(letter: str) -> bool:
    # pygame cannot say whether a font has a letter, so compare it with one that is surely absent.
    faces: tuple[text.Face, ...] = "sans", "title"
    return any(_pixels(letter, face) == _pixels(_HIEROGLYPH, face) for face in faces)


def _pixels(letter: str, face: text.Face) -> bytes:
    return pygame.image.tobytes(text.render(letter, 16, face=face), "RGBA")
