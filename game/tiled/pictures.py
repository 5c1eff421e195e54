"""The bytes and sizes of a map's pictures, learned without decoding them."""

import io
import struct
from xml.etree.ElementTree import ParseError

import imagesize

from game.formats.files import FileError, read_bytes
from game.tiled.limits import MAX_PICTURE_BYTES, MAX_PICTURE_SIDE
from game.tiled.model import Picture, Size, Tile


def content(picture: Picture) -> bytes:
    if picture.embedded is not None:
        return picture.embedded
    if not picture.path.exists():
        raise FileError(
            picture.path, "this picture is missing; put it there, or point the map to it in Tiled"
        )
    return read_bytes(picture.path, MAX_PICTURE_BYTES)


def unreadable(picture: Picture) -> FileError:
    subject = "is not a picture" if picture.embedded is None else "embeds something that is not a picture"
    return FileError(picture.path, f"{subject} that the game can read; save the picture again as PNG")


def measure(picture: Picture, data: bytes) -> Size:
    """The size given in the picture's own header, which must be within the limit."""
    try:
        # pygame draws a photograph as it is stored, however the camera was held.
        width, height = imagesize.get(io.BytesIO(data), exif_rotation=False)
    except (ValueError, struct.error, ParseError) as error:
        raise unreadable(picture) from error
    if min(width, height) < 1:
        raise unreadable(picture)
    if max(width, height) > MAX_PICTURE_SIDE:
        cause = f"a picture of {width}×{height} is over the limit of {MAX_PICTURE_SIDE} a side; shrink it"
        raise FileError(picture.path, cause)
    return int(width), int(height)


def size(picture: Picture) -> Size:
    """Its real size or, failing that, the stated one: terrain must not depend on having the pictures."""
    try:
        return measure(picture, content(picture))
    except FileError:
        if min(picture.stated_size) < 1:
            raise
        return picture.stated_size


def tile_size(tile: Tile) -> Size:
    if tile.crop is None:
        return tile.tileset.tile_size
    if min(tile.crop[2:]) > 0:
        return tile.crop[2:]
    return tile.picture.stated_size if min(tile.picture.stated_size) > 0 else size(tile.picture)
