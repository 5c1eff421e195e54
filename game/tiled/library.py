"""The maps that can be asked for by name: the game's own and the player's."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

from game.formats.files import MAPS, FileError, list_files, maps_folder

_UVTT = (".dd2vtt", ".uvtt", ".df2vtt")
SUFFIXES = (".tmx", ".tmj", *_UVTT)


def is_map(path: Path) -> bool:
    """Whether the name says that this is a map. A .json file may be anything."""
    return path.suffix.lower() in SUFFIXES


def is_uvtt(path: Path) -> bool:
    return path.suffix.lower() in _UVTT


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp")


def available() -> dict[str, Path]:
    """The maps to choose from, by name. A player's never hides a shipped one, which saves rely on."""
    own = maps_folder()
    return _by_name(list_files(MAPS), list_files(own), list_files(own, "*/*"))


def _by_name(*listings: Iterable[Path]) -> dict[str, Path]:
    maps: dict[str, Path] = {}
    for listing in listings:
        # A map that was imported takes the place of its source.
        for path in filter(is_map, sorted(listing, key=lambda it: (is_uvtt(it), it))):
            maps.setdefault(path.stem.casefold(), path)
    return maps


def find(name_or_path: str | Path) -> Path:
    """The file meant by a path, a map's name, or a folder that holds one map."""
    path = Path(name_or_path)
    maps = _findable()
    name = (path.stem if is_map(path) else path.name).strip().casefold()
    try:
        if path.is_file():
            return path
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error
    if len(path.parts) == 1 and name in maps:
        return maps[name]
    if path.is_dir():
        inside = list(filter(is_map, list_files(path)))
        inside = [it for it in inside if not is_uvtt(it)] or inside
        if len(inside) == 1:
            return inside[0]
        raise FileError(path, "is a folder; name the map's file in it")
    near = get_close_matches(name, maps, 1)
    cure = f"did you mean {near[0]}?" if near else f"give a map's file or one of: {', '.join(available())}"
    raise FileError(path, f"no such map; {cure}")


def names() -> list[str]:
    """Every name that `find` knows, which a new map should not take."""
    return list(_findable())


def _findable() -> dict[str, Path]:
    return _by_name(available().values(), list_files(MAPS, "*/*"))
