"""What the files of campaigns and lessons share: where they are found, their maps and their prose."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from game.formats.files import MAPS, FileError, list_files, maps_folder
from game.formats.schema import SchemaError, at_key, read_toml
from game.tiled import library

Prose = Annotated[str, Meta(max_length=2000)]
Kind = Literal["campaign", "lesson"]


def kind_of(path: Path) -> Kind | None:
    """What a TOML file is meant to be. Raises FileError if it cannot be read at all."""
    if path.suffix.lower() != ".toml":
        return None
    keys = {key.strip().lower() for key in read_toml(path)}
    return "campaign" if keys & {"battles", "party"} else "lesson" if "script" in keys else None


def story_files(kind: Kind) -> list[Path]:
    """The game's own, then the player's. One that cannot be read is listed, so that opening it says why."""
    found = []
    for folder in (MAPS, maps_folder()):
        for path in list_files(folder, "*.toml") + list_files(folder, "*/*.toml"):
            try:
                if kind_of(path) == kind:
                    found.append(path)
            except FileError:
                found.append(path)
    return found


def map_beside(path: Path, name: str) -> Path:
    """The map that a file names: by a path from that file, or else as one of the game's."""
    name = name.strip().replace("\\", "/")
    with at_key("map"):
        try:
            near = [path.parent / f"{name}{suffix}" for suffix in ("", *library.SUFFIXES)]
            return next((p for p in near if p.is_file()), None) or library.find(name)
        except FileError as error:
            raise SchemaError(f"{name!r}: {error.cause}") from None
        except OSError as error:
            raise SchemaError(f"{name!r} cannot be read: {error.strerror}") from None


def paragraphs(prose: str) -> list[str]:
    """Blank lines part paragraphs, and other line breaks mean nothing."""
    parts = "\n".join(line.strip() for line in prose.splitlines()).split("\n\n")
    return [" ".join(part.split()) for part in parts if part.strip()]
