"""The maps that can be asked for by name: the game's own and the player's."""

from difflib import get_close_matches
from pathlib import Path

from game.files import MAPS, FileError, data_folder


def is_map(path: Path) -> bool:
    """Whether the name says that this is a Tiled map. A .json file may be anything."""
    return path.suffix.lower() in (".tmx", ".tmj")


def available() -> dict[str, Path]:
    """Maps by name. A player's map never hides a shipped one, which saves and campaigns rely on."""
    maps: dict[str, Path] = {}
    for folder in (MAPS, data_folder() / "maps"):
        for path in sorted(folder.glob("*")) + sorted(folder.glob("*/*")):
            if is_map(path):
                maps.setdefault(path.stem.casefold(), path)
    return maps


def find(name_or_path: str | Path) -> Path:
    """The file meant by a path, or by the name of an available map."""
    path, maps = Path(name_or_path), available()
    name = (path.stem if is_map(path) else path.name).strip().casefold()
    try:
        if path.is_file():
            return path
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error
    if len(path.parts) == 1 and name in maps:
        return maps[name]
    if path.is_dir():
        raise FileError(path, "is a folder; name the .tmx or .tmj file in it")
    near = get_close_matches(name, maps, 1)
    cure = f"did you mean {near[0]}?" if near else f"give a Tiled file or one of: {', '.join(maps)}"
    raise FileError(path, f"no such map; {cure}")
