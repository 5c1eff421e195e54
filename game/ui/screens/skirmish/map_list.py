"""The maps to choose from, the player's own first, each with its thumbnail."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from pygame import Surface
from pygame.transform import smoothscale

from game import tiled
from game.formats.files import MAPS, FileError
from game.scenario import Scenario, load_scenario
from game.tiled.model import TiledMap
from game.ui.art import theme
from game.ui.board.map.scenery import Scenery
from game.ui.widgets import Box, Clickable, Column, GridLayout, Icon, Label, PictureBox, Row, Widget, plates

_HEIGHT = 104
_THUMBNAIL = 480, 300


class MapList:
    """Maps are read one at a time, between frames, so that a long list does not hold up the screen."""

    def __init__(self) -> None:
        listed = tiled.available()
        names = sorted(listed, key=lambda name: (listed[name].parent == MAPS, name != "bridge"))
        self._paths = {name: listed[name] for name in names}
        self._read: dict[str, tuple[Scenario, Surface] | FileError] = {}

    @property
    def unread(self) -> list[str]:
        return [name for name in self._paths if name not in self._read]

    def read(self, name: str) -> Scenario | FileError:
        """The map of that name or path, or what is wrong with it."""
        if name not in self._read:
            try:
                scenario = load_scenario(self._paths.get(name, name))
                self._read[name] = scenario, _thumbnail(scenario.map)
                self._paths.setdefault(name, Path(name))
            except FileError as error:
                self._read[name] = error
        found = self._read[name]
        return found if isinstance(found, FileError) else found[0]

    def forget(self, name: str) -> None:
        self._read.pop(name, None)

    def grid(self, chosen: str, on_choose: Callable[[str], object]) -> Widget:
        return GridLayout([self._tile(name, chosen, on_choose) for name in self._paths], columns=3, gap=8)

    def _tile(self, name: str, chosen: str, on_choose: Callable[[str], object]) -> Widget:
        found, path = self._read.get(name), self._paths[name]
        picture, title, note = Widget(), path.stem, "" if path.parent == MAPS else "yours"
        if isinstance(found, FileError):
            picture = Icon("ui/warning", 34, theme.PROVOCATION)
        elif found:
            picture, title = PictureBox(partial(fitted, found[1])), found[0].title
            teams = len(found[0].setup.teams)
            if teams > 2 and not note:
                note = f"{teams} teams"
        label = Row([Label(title, 14, face="bold", grow=1), Label(note, 12, theme.SECONDARY)], gap=4)
        content = Column([Box(picture, plates.flat(theme.INK), padding=0, height=_HEIGHT), label], gap=4)
        return Clickable(
            content, partial(on_choose, name), selected=name == chosen, padding=6, key=f"map {name}"
        )


def _thumbnail(tiled_map: TiledMap) -> Surface:
    return Scenery(tiled_map).thumbnail(_THUMBNAIL)


@lru_cache(maxsize=64)
def fitted(picture: Surface, size: tuple[int, int]) -> Surface:
    return smoothscale(picture, picture.get_rect().fit((0, 0), size).size)
