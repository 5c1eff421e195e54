"""The version that every kind of file carries."""

from pathlib import Path
from typing import Any

from game.formats.files import FileError
from game.formats.schema import at_key, parse_as, read_toml, table


def check_version(path: Path, version: int, newest: int) -> None:
    """Call it before anything else is checked, since a newer file may break any other rule."""
    if version > newest:
        raise FileError(path, f"is in format {version}, from a newer game; update this one to open it")


def read_versioned(path: Path, newest: int) -> dict[str, Any]:
    """A TOML file whose `version` may be left out."""
    data = table(read_toml(path))
    with at_key("version"):
        check_version(path, parse_as(data.get("version", newest), int), newest)
    return data
