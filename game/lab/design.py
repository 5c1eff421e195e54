"""What a map holds besides the position: its words, its aims, its marked ground and its look."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from game.content import Catalogue
from game.engine.creature import Team
from game.engine.grid import Square
from game.engine.state import Objective
from game.formats.schema import slug
from game.scenario import inspect_map
from game.scenario.placements import Placements
from game.tiled import redrawing
from game.tiled.draft import Source
from game.tiled.redrawing import Look

T = TypeVar("T")


# Its fields, and those of what it holds, are keys in a kept scene's file.
@dataclass(frozen=True)
class Design:
    title: str = ""
    summary: str = ""
    briefings: dict[str, str] = field(default_factory=dict)
    """By team, or under an empty name for everyone else."""
    objectives: tuple[Objective, ...] = ()
    """Each names its creature by the scene's id, and its goal by name alone."""
    deploy: frozenset[tuple[Team, Square]] = frozenset()
    goals: frozenset[tuple[str, Square]] = frozenset()
    look: Look = field(default_factory=Look)


def by_owner(marked: Iterable[tuple[T, Square]]) -> dict[T, frozenset[Square]]:
    """The squares of each team's deploy zone, or of each goal."""
    found: dict[T, set[Square]] = {}
    for owner, square in sorted(marked, key=str):
        found.setdefault(owner, set()).add(square)
    return {owner: frozenset(squares) for owner, squares in found.items()}


class Original:
    """The map that a scene began as. It may have problems, which the lab is there to mend."""

    def __init__(self, source: Source, catalogue: Catalogue) -> None:
        self.source, self.map = source, source.map
        self.scenario = scenario = inspect_map(source.map, catalogue)[0]
        self.placed = placed = Placements(source.map, catalogue, ())
        self.is_ours = redrawing.is_ours(source)
        """Whether it is drawn in the game's tiles, which can follow what is painted."""
        self.design = Design(
            scenario.title,
            scenario.summary,
            {key: words for key, words in (("", scenario.briefing), *scenario.briefings.items()) if words},
            tuple(
                Objective(it.team, it.kind, it.target, rounds=it.rounds, place=it.place)
                for it in scenario.setup.objectives
            ),
            frozenset((team, square) for team, zone in placed.zones.items() for square in zone),
            frozenset((slug(name), square) for name, goal in placed.goals.items() for square in goal),
            redrawing.look_of(source),
        )

    @property
    def path(self) -> Path:
        return self.map.path

    @property
    def resizes(self) -> bool:
        """An infinite map is as large as its tiles."""
        return self.source.root.get("infinite", "0") in ("0", "false")
