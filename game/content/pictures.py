"""The pictures and icons that entries name."""

from functools import cache
from pathlib import Path

from game.formats.files import ASSETS, find_ignoring_case, list_files
from game.formats.schema import (
    SchemaError,
    at_key,
    slug,
    unknown,
)

_PICTURES = (".svg", ".png")
_USUAL_ICON = "ui/star"


def picture_named(key: str, name: str, folder: Path, kind: str) -> str:
    """One of the art kit's names, or the whole path of a picture in or below the content file's folder."""
    with at_key(key):
        if not name.strip().lower().endswith(_PICTURES):
            kit = kit_names(kind)
            if name and slug(name) not in kit:
                raise SchemaError(f"{unknown(key, name, kit)} (or name an SVG or PNG file beside this one)")
            return slug(name)
        return _file_below(folder, name)


def _file_below(folder: Path, name: str) -> str:
    path = folder
    for part in name.strip().replace("\\", "/").removeprefix("./").split("/"):
        found = find_ignoring_case(path, part)
        if found is None:
            raise SchemaError(f"there is no {name!r}; put it in this file's folder, or one below")
        path = found
    return str(path.resolve())


@cache
def kit_names(kind: str) -> list[str]:
    return sorted(path.stem for path in list_files(ASSETS / "figures" / kind))


def feature_named(name: str, id: str, folder: Path) -> str:
    """A zone's: one of the game's features, or the whole path of a picture. It may have none."""
    if name.strip().lower().endswith(_PICTURES):
        return _file_below(folder, name)
    features = [path.stem for path in list_files(ASSETS / "features")]
    if name and slug(name) not in features:
        raise SchemaError(
            f"{unknown('picture', name, features)} (or name an SVG or PNG file beside this one)"
        )
    return slug(name) or (id if id in features else "")


def icon_named(name: str, id: str, folder: Path) -> str:
    """One of the game's icons, as `folder/name`, or the whole path of an SVG file."""
    if name.strip().lower().endswith(".svg"):
        return _file_below(folder, name)
    icons = _icons()
    if not name:
        return icons.get(id, _USUAL_ICON)
    if slug(name) not in icons:
        raise SchemaError(f"{unknown('icon', name, icons)} (or name an SVG file beside this one)")
    return icons[slug(name)]


@cache
def _icons() -> dict[str, str]:
    """By their whole names and by their bare ones."""
    whole = [f"{path.parent.name}/{path.stem}" for path in list_files(ASSETS / "icons", "*/*.svg")]
    return {name.partition("/")[2]: name for name in reversed(whole)} | {name: name for name in whole}
