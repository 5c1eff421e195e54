"""What the lab's board is drawn on, as the scene changes."""

from contextlib import suppress
from dataclasses import replace

from game.formats.files import FileError
from game.lab.scene import Scene
from game.tiled.autotile import dress
from game.tiled.redrawing import Look
from game.ui.board.map.scenery import Scenery


class Backdrop:
    def __init__(self, scene: Scene, *, building: bool) -> None:
        """Raises FileError if a picture cannot be used."""
        self._own: Scenery | None = None
        if original := scene.original:
            self._own = Scenery(original.map)
            self._as_it_came = _looks(
                Scene(original.scenario.setup, original.design, scene.catalogue, original)
            )
        self._shown = building, _looks(scene)
        self._scenery = self._drawn(scene, building)

    def scenery(self, scene: Scene, *, building: bool) -> Scenery:
        if (shown := (building, _looks(scene))) != self._shown:
            self._shown = shown
            # The encounter's checks say which limit it has passed.
            with suppress(FileError):
                self._scenery = self._drawn(scene, building)
        return self._scenery

    def _drawn(self, scene: Scene, building: bool) -> Scenery:
        grid, look = scene.state.grid, scene.design.look
        if self._own and _looks(scene) == self._as_it_came:
            return self._own
        if not (scene.original or building) and look == Look(look.tileset):
            return Scenery(dress(grid, look.tileset))
        drawn = scene.drawn().read()
        doorways = drawn.doorways & grid.door_squares
        return Scenery(replace(drawn, grid=grid, doorways=doorways))


def _looks(scene: Scene) -> object:
    """All that shows. Doors and thin walls are drawn over the scenery, and so is terrain on foreign art."""
    grid, look = scene.state.grid, scene.design.look
    if scene.original and scene.original.map.has_art and not scene.original.is_ours:
        return grid.width, grid.height, look, grid.obstacles.intersection(at for at, _ in look.props)
    return grid.rows, look
