"""Noticing that a map was saved again."""

from pathlib import Path

from game.content import content_files
from game.formats.files import FileError, edition_of
from game.tiled import TiledMap

_Stamps = dict[Path, tuple[int, int] | None]


class Watch:
    """Watches a map, its tilesets, templates and pictures, and the player's content."""

    def __init__(self, tiled_map: TiledMap) -> None:
        self.map = tiled_map
        self._reported = self._seen = self._stamps()

    def changed(self) -> bool:
        """True once for each change, when two calls in a row agree, so no file is caught half written."""
        before, self._seen = self._seen, self._stamps()
        if before == self._seen != self._reported:
            self._reported = self._seen
            return True
        return False

    def _stamps(self) -> _Stamps:
        try:
            content = content_files(self.map.path.parent)
        except FileError:
            content = []
        return {path: edition_of(path) for path in (*self.map.files, *content)}
