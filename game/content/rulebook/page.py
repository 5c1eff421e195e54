"""A page of the rulebook, as plain data. Words are never markup, so a player's text stays text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.spell import Spell
from game.engine.traits import Zone

RULES, CREATURES, SPELLS, TRAITS, GEAR = PARTS = "Rules", "Creatures", "Spells", "Traits", "Gear"


@dataclass(frozen=True)
class Run:
    words: str
    style: str = ""
    """`strong`, `em`, `code` or `aside`."""
    link: str = ""
    """The id of another page."""


Line = tuple[Run, ...]


@dataclass(frozen=True)
class Paragraph:
    line: Line
    bullet: bool = False


@dataclass(frozen=True)
class Heading:
    words: str


@dataclass(frozen=True)
class Table:
    rows: tuple[tuple[Line, ...], ...]


@dataclass(frozen=True)
class Facts:
    """Lines, each with a label beside it."""

    rows: tuple[tuple[Line, Line], ...]


@dataclass(frozen=True)
class Scores:
    """A row of large numbers, each under its name."""

    scores: tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Diagram:
    """Little boards side by side, a letter to a square."""

    rows: tuple[str, ...]


@dataclass(frozen=True)
class Ruling:
    blocks: "tuple[Block, ...]"


Block = Paragraph | Heading | Table | Facts | Scores | Diagram | Ruling


@dataclass(eq=False)
class Page:
    id: str
    title: str
    chapter: str
    keywords: str = ""
    """Other words that a player might search for."""
    blocks: list[Block] = field(default_factory=list)
    picture: str | Creature | Item | Spell | Zone = ""
    """An icon's name, or something to draw."""
    part: str = RULES
    kind: str = "rule"
    """What it tells of, in a word."""
    drills: tuple[str, ...] = ()
    """What to look for among the drills that would show it at work, the best first."""
    subtitle: str = ""

    @cached_property
    def lines(self) -> list[Line]:
        return [line for block in self.blocks for line in _lines(block)]

    @cached_property
    def text(self) -> str:
        return " ".join(map(plain, self.lines))

    @property
    def summary(self) -> str:
        return plain(self.lines[0]) if self.lines else ""


def page_id(kind: str, id: str) -> str:
    """No entry's own id has a space, so this is never that of a rule or of another kind's page."""
    return f"{kind} {id}"


def plain(line: Line) -> str:
    return "".join(run.words for run in line)


def line(*parts: str | Run) -> Line:
    return tuple(Run(part) if isinstance(part, str) else part for part in parts if part)


def listed(runs: Iterable[Run]) -> Line:
    return tuple(part for run in runs for part in (Run(", "), run))[1:]


def facts(rows: Iterable[tuple[str | Run, Line]]) -> list[Block]:
    """Those rows that say something, if any does."""
    kept = tuple((line(label), words) for label, words in rows if words)
    return [Facts(kept)] if kept else []


def motto(words: str) -> list[Block]:
    """An entry's own few words, if it has them."""
    return [Paragraph(line(Run(words, "em")))] if words else []


def _lines(block: Block) -> Iterator[Line]:
    match block:
        case Paragraph(words):
            yield words
        case Table(rows) | Facts(rows):
            yield from (cell for row in rows for cell in row)
        case Ruling(blocks):
            yield from (words for inner in blocks for words in _lines(inner))
