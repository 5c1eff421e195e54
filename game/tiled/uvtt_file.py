"""What a Universal VTT file holds, checked. Positions are in squares."""

import base64
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.formats.files import FileError, read_text
from game.tiled.limits import MAX_TILE_SIDE, MAX_UVTT_BYTES, MAX_UVTT_ELEMENTS

_FAR = 1_000_000
_Number = Annotated[float, Meta(ge=-_FAR, le=_FAR)]
_CURE = "export it again"


class Position(Struct):
    x: _Number
    y: _Number


class Resolution(Struct):
    map_size: Position
    map_origin: Position | None = None
    pixels_per_grid: Annotated[float, Meta(ge=1, le=MAX_TILE_SIDE)] | None = None


class Portal(Struct):
    bounds: Annotated[list[Position], Meta(min_length=2, max_length=2)]
    closed: bool = True


class Light(Struct):
    position: Position
    range: _Number = 4
    intensity: _Number = 1
    color: str | None = None


class Environment(Struct):
    baked_lighting: bool = False
    ambient_light: str | None = None


class Export(Struct):
    resolution: Resolution
    image: str
    line_of_sight: list[list[Position]] | None = None
    objects_line_of_sight: list[list[Position]] | None = None
    portals: list[Portal] | None = None
    lights: list[Light] | None = None
    environment: Environment | None = None


def read_export(path: Path) -> Export:
    text = read_text(path, MAX_UVTT_BYTES).lstrip()
    if not text.startswith("{"):
        raise FileError(path, f"is not a Universal VTT file; {_CURE}")
    if text.count("{") + text.count("[") > MAX_UVTT_ELEMENTS:
        limit = f"{MAX_UVTT_ELEMENTS:,} points and lines"
        raise FileError(path, f"has more than the limit of {limit}; export a smaller part")
    try:
        return msgspec.json.decode(text, type=Export, strict=False)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`$.", "`").replace(" - at ", " at ")[:200]
        raise FileError(path, f"is not a sound Universal VTT file ({cause}); {_CURE}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(path, f"is broken JSON ({error}); {_CURE}") from error


def picture_bytes(export: Export, path: Path) -> bytes:
    text = export.image.rpartition("base64,")[2]
    if not text.strip():
        raise FileError(path, f"has no picture; {_CURE} with its image")
    try:
        bare = "".join(text.split()).rstrip("=")
        return base64.b64decode(bare + "=" * (-len(bare) % 4), validate=True)
    except ValueError as error:
        raise FileError(path, f"the Base64 of its picture is damaged; {_CURE}") from error
