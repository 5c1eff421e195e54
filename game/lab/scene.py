"""All that a map is made from."""

from dataclasses import dataclass
from pathlib import Path

from game.content import Catalogue
from game.engine.grid import Grid
from game.engine.state import Objective, State
from game.formats.files import MAPS
from game.lab.design import Design, Original
from game.tiled import redrawing
from game.tiled.draft import Draft, Source


@dataclass(frozen=True, eq=False)
class Scene:
    state: State
    design: Design
    catalogue: Catalogue
    original: Original | None = None
    home: Path | None = None
    """The folder of the map or drill that it began as, where more content may lie."""

    def drawn(self) -> Draft:
        """With its art, which is all that the board needs."""
        grid, look = self.state.grid, self.design.look
        if self.original:
            draft = Draft(self.original.source)
        else:
            draft = Draft(Source.of(redrawing.blank(Grid(grid.rows), look.tileset), MAPS / "untitled.tmx"))
        redrawing.redraw(draft, grid, look)
        return draft

    def lacks(self, objective: Objective) -> str:
        """What an objective needs that is no longer on the board, if anything."""
        state, ground = self.state, self.state.grid.opened.walkable
        if objective.kind == "slay":
            target = state.creatures.get(objective.target)
            return "" if target and target.unbeaten else "a standing foe"
        if not any(objective.place in ("", name) and at in ground for name, at in self.design.goals):
            return "its goal"
        held = any(it.carries(objective.target) for it in state.creatures.values())
        lies = any(item.id == objective.target for _, item in state.ground)
        return "" if objective.kind == "hold" or held or lies else "its item"
