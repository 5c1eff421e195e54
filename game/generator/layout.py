"""A layout as it is written: one idea for a battlefield, drawn in signs."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from game.engine.grid import Edge, Square, parse_edge, parse_square, square_name
from game.formats.schema import SchemaError, at_key
from game.generator.recipe import THEMES, Theme

Name = Annotated[str, Meta(max_length=24)]
Paragraph = Annotated[str, Meta(max_length=600)]
Factor = Annotated[int, Meta(ge=25, le=400)]

MAX_SIDE = 40
LEAST_DEPLOY = 6
WALL, FLOOR, ROUGH, PIT, PLANKS, DOOR, DEPLOY, ZONE, PERHAPS = "#.:~=DBz?"
FURNITURE = {"+": "clutter", "$": "camp", "!": "monument", "%": "barricade", "*": "fire", "&": "shrine"}
POSTS = {"front": "f", "back": "s", "leader": "l", "ambush": "a", "late": "r"}
SIGNS = "".join((WALL, FLOOR, ROUGH, PIT, PLANKS, DOOR, DEPLOY, ZONE, PERHAPS, *FURNITURE, *POSTS.values()))
_RANGE = re.compile(r"\s*(?:[-‐-―]|\bto\b)\s*")


@dataclass(frozen=True)
class Layout:
    plan: Annotated[str, Meta(max_length=10_000)]
    goal: str
    """A rectangle, such as "k6-m8"."""
    goal_name: Name = "far ground"
    names: tuple[Name, ...] = ("Field",)
    names_in: dict[Theme, tuple[Name, ...]] = field(default_factory=dict)
    advice: Paragraph = ""
    themes: tuple[Theme, ...] = ("forest", "mine", "crypt")
    either: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For some digits of the plan, the signs that they may stand for together."""
    roads: tuple[str, ...] = ()
    walls: tuple[str, ...] = ()
    doors: tuple[Edge, ...] = ()
    middle: str = ""
    """The goal of a mirrored map, which is folded on its last column."""
    widest: Annotated[int, Meta(ge=1, le=3)] = 2
    factor: Factor = 100
    always: bool = False

    @cached_property
    def rows(self) -> list[str]:
        return [row for line in self.plan.splitlines() if (row := "".join(line.split()))]

    @cached_property
    def signs(self) -> dict[Square, str]:
        return {(x, y): sign for y, row in enumerate(self.rows) for x, sign in enumerate(row)}

    def check(self) -> None:
        """Raises `SchemaError` for whatever can be seen to be wrong without walking it."""
        with at_key("either"):
            self._check_either()
        with at_key("plan"):
            self._check_plan()
        for key, texts, read in (
            ("goal", [self.goal], rectangle),
            ("middle", [self.middle] if self.middle else [], rectangle),
            ("roads", self.roads, road),
            ("walls", self.walls, lambda text: [square for edge in wall(text) for square in edge]),
        ):
            with at_key(key):
                self._require_inside([square for text in _few(texts) for square in read(text)])
        with at_key("doors"):
            self._require_inside([square for edge in self.doors for square in edge])
        for key, words in ("names", self.names), ("themes", self.themes), *self.names_in.items():
            if not words or not all(word.strip() for word in words):
                raise SchemaError(
                    "is empty; fill it in or leave it out", ("names_in",) * (key in THEMES) + (key,)
                )
        with at_key("goal_name"):
            check_name(self.goal_name)

    def _check_either(self) -> None:
        for digits, choices in self.either.items():
            if not re.fullmatch("[0-9]+", digits) or any("".join(self.either).count(it) > 1 for it in digits):
                raise SchemaError(f"{digits[:20]!r} must be digits, each of them used in one key only")
            if not choices or any(len(it) != len(digits) or set(it) - set(SIGNS) for it in choices):
                raise SchemaError(f"give choices with one sign for each digit, from {SIGNS}", (digits,))

    def _check_plan(self) -> None:
        rows = self.rows
        if not rows or max(len(rows), *map(len, rows)) > MAX_SIDE:
            raise SchemaError(f"must be from 1 to {MAX_SIDE} squares each way")
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise SchemaError(f"row {number} has {len(row)} signs, and row 1 has {len(rows[0])}")
        known = SIGNS + "".join(self.either)
        for square, sign in self.signs.items():
            if sign not in known:
                cure = "give it choices under 'either'" if sign.isdigit() else f"use one of {SIGNS}"
                raise SchemaError(f"{sign!r} at {square_name(square)} is not a sign; {cure}")
        if self.plan.count(DEPLOY) < LEAST_DEPLOY:
            raise SchemaError(f"mark at least {LEAST_DEPLOY} squares with {DEPLOY}, where the party sets up")
        if POSTS["front"] not in self.plan:
            raise SchemaError(f"mark the band's front rank with {POSTS['front']}")

    def _require_inside(self, squares: list[Square]) -> None:
        for square in squares:
            if square not in self.signs:
                raise SchemaError(f"{square_name(square)} is outside the plan")


def check_name(name: str) -> None:
    """It will be part of an objective or an order, in which these marks have meanings."""
    if not any(map(str.isalpha, name)) or not name.isprintable() or set(name) & set(';,.:=!()"“”{}'):
        raise SchemaError(f"{name!r} must be plain words, with no punctuation but hyphens and apostrophes")


def rectangle(text: str) -> list[Square]:
    """Such as "k6-m8", or one square."""
    corners = [_square(name) for name in _RANGE.split(text.strip(), maxsplit=1)]
    return _between(corners[0], corners[-1])


def road(text: str) -> list[Square]:
    """Such as "a7 h7 h3": straight from each square to the next."""
    turns = [_square(name) for name in _few(_RANGE.sub(" ", text).split())]
    squares = turns[:1]
    for a, b in pairwise(turns):
        if a[0] != b[0] and a[1] != b[1]:
            raise SchemaError(f"{square_name(a)} and {square_name(b)} share no row or column; add a turn")
        squares += _between(a, b)
    return squares


def wall(text: str) -> list[Edge]:
    """Such as "m2|n2-m9|n9": the edges in a straight line from one to the other."""
    ends = [parse_edge(name) for name in _RANGE.split(text.strip(), maxsplit=1)]
    (a, beyond), (b, last) = ends[0], ends[-1]
    dx, dy = beyond[0] - a[0], beyond[1] - a[1]
    if last != (b[0] + dx, b[1] + dy) or (a[0] != b[0] if dx else a[1] != b[1]):
        raise SchemaError(f"{text[:40]!r} is not a straight line; write each side as a wall of its own")
    return [((x, y), (x + dx, y + dy)) for x, y in _between(_near(a), _near(b))]


def _few(texts: tuple[str, ...] | list[str]) -> list[str]:
    if len(texts) > MAX_SIDE:
        raise SchemaError(f"has more than the limit of {MAX_SIDE} parts")
    return list(texts)


def _square(name: str) -> Square:
    return _near(parse_square(name))


def _near(square: Square) -> Square:
    if max(square) >= MAX_SIDE:
        raise SchemaError(f"{square_name(square)} is outside the plan")
    return square


def _between(a: Square, b: Square) -> list[Square]:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
