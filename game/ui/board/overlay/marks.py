"""What a screen asks the board to show. Plain values: the board decides no rule."""

from dataclasses import dataclass
from enum import Enum, auto

from game.engine.creature import Creature
from game.engine.grid import Edge, Path, Square, edge_between
from game.engine.queries.danger import DangerSurvey
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.board.overlay.markings import Marking
from game.ui.widgets import Span

SquareSet = frozenset[Square]
CalloutLine = str | tuple[str | Span, ...]


@dataclass(frozen=True)
class Space:
    """The squares that a creature fills, or would fill."""

    at: Square
    span: int = 1

    @classmethod
    def of(cls, creature: Creature) -> "Space":
        return cls(creature.at, creature.span)


Place = Square | Space


def space_of(place: Place) -> Space:
    return place if isinstance(place, Space) else Space(place)


@dataclass(frozen=True)
class Route:
    """A path, with a ghost of the mover at its end."""

    mover: str
    path: Path
    costs: tuple[int, ...] = ()
    """The cost so far at each square of the path."""
    waypoints: SquareSet = frozenset()
    onward: Path = ()
    """Where it will go on to in a later turn."""
    refused: bool = False
    """The rules forbid it, so it is red and has no ghost."""


@dataclass(frozen=True)
class ProvokedMark:
    """A crossed-swords diamond, with an arrow from each attacker. A route turns amber after it."""

    place: Place
    attackers: tuple[Place, ...] = ()


@dataclass(frozen=True)
class Blow:
    """An arrow for a melee attack that was not provoked."""

    attacker: Place
    target: Place


@dataclass(frozen=True)
class Flank:
    attacker: Place
    target: Place
    ally: Place


@dataclass(frozen=True)
class Sight:
    """A dotted line: a line of fire or, with an arrowhead, a movement still to come."""

    start: Place
    end: Place
    colour: Colour = theme.TEXT
    arrow: bool = False


class Focus(Enum):
    ACTIVE = auto()
    TARGET = auto()
    WATCHED = auto()
    CURSOR = auto()


@dataclass(frozen=True)
class Bracket:
    place: Place
    focus: Focus = Focus.ACTIVE


@dataclass(frozen=True)
class EdgeMark:
    """A ring round the line between two squares."""

    edge: Edge
    colour: Colour = theme.TEXT
    over_figures: bool = False


@dataclass(frozen=True)
class Tag:
    """A few words near a place, where they hide nobody."""

    place: Place
    text: str
    colour: Colour = theme.GOLD


@dataclass(frozen=True)
class Callout:
    """A box with a line to a place."""

    place: Place
    title: str
    lines: tuple[CalloutLine, ...] = ()
    colour: Colour = theme.PROVOCATION


@dataclass(frozen=True)
class SquareLabel:
    """A number or a word: in the middle of a square, or as a badge at a creature's foot."""

    place: Place
    text: str
    colour: Colour = theme.TEXT


@dataclass(frozen=True)
class DangerFrom:
    """Where these enemies could attack on their next turns. The board fills it in over a few frames."""

    survey: DangerSurvey
    enemies: tuple[str, ...]

    @property
    def progress(self) -> float:
        return self.survey.progress(self.enemies)


@dataclass(frozen=True)
class Overlay:
    one_move: SquareSet = frozenset()
    two_moves: SquareSet = frozenset()
    threatened: SquareSet = frozenset()
    area: SquareSet = frozenset()
    """What a spell would cover."""
    marked: SquareSet = frozenset()
    """What a prepared action watches."""
    aura: SquareSet = frozenset()
    """Where a creature's allies gain by being near it."""
    goal: SquareSet = frozenset()
    pickable: SquareSet = frozenset()
    tints: tuple[tuple[Marking, SquareSet], ...] = ()
    """What lies under everything else, such as a deploy zone."""
    route: Route | None = None
    provoked: tuple[ProvokedMark, ...] = ()
    blows: tuple[Blow, ...] = ()
    flanks: tuple[Flank, ...] = ()
    sights: tuple[Sight, ...] = ()
    brackets: tuple[Bracket, ...] = ()
    edges: tuple[EdgeMark, ...] = ()
    tags: tuple[Tag, ...] = ()
    callouts: tuple[Callout, ...] = ()
    labels: tuple[SquareLabel, ...] = ()
    badges: tuple[SquareLabel, ...] = ()
    badge_square: int = 0
    """Badges are no smaller than on squares of this side, in design units."""
    danger: DangerFrom | None = None
    traces_walls: bool = False
    """Thin walls are shown as lines that the art can be seen through."""
    coordinates: bool = False
    pointer: Space | None = None
    """Its column and row light up among the coordinates."""


def door_overlay(at: Square, beyond: Square | None, colour: Colour = theme.TEXT) -> Overlay:
    if beyond:
        return Overlay(edges=(EdgeMark(edge_between(at, beyond), colour),))
    return Overlay(brackets=(Bracket(at, Focus.TARGET),))
