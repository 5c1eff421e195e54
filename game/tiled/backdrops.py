"""A picture of a battle map, as the image layer of a new Tiled map. Pillow is imported only if needed."""

import io
import struct
import warnings
from dataclasses import dataclass, field
from math import floor
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from game.formats.files import read_bytes
from game.tiled import pictures, writer
from game.tiled.alignment import Alignment
from game.tiled.limits import MAX_PICTURE_BYTES, Allowance
from game.tiled.model import Picture, Size

if TYPE_CHECKING:
    from PIL.Image import Image

_SUFFIXES = {b"\x89PNG": ".png", b"\xff\xd8\xff": ".jpg"}
"""Of the kinds that every copy of Tiled can open, by how their files begin."""
_ORIENTATION = 0x0112


@dataclass(frozen=True)
class Backdrop:
    picture: Picture
    data: bytes = field(repr=False)
    size: Size
    """As it is stored."""

    @classmethod
    def read(cls, path: Path, embedded: bytes | None = None) -> "Backdrop":
        picture = Picture(path, embedded, None, (0, 0))
        data = read_bytes(path, MAX_PICTURE_BYTES) if embedded is None else embedded
        width, height = pictures.measure(picture, data)
        Allowance(path).spend("pixels of pictures", width * height)
        return cls(picture, data, (width, height))

    @property
    def suffix(self) -> str:
        """Empty unless Tiled can open it as it is."""
        return next((suffix for start, suffix in _SUFFIXES.items() if self.data.startswith(start)), "")

    def upright(self) -> "Image":
        """Decoded, and turned as the camera was held."""
        return self._decoded()[0]

    def _decoded(self) -> tuple["Image", bool]:
        """With whether it had to be turned."""
        from PIL import Image, ImageOps

        try:
            # Pillow warns of a damaged note from the camera, and of sizes that are within our own limit.
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(io.BytesIO(self.data), formats=("PNG", "JPEG", "WEBP", "GIF", "BMP"))
                image.load()
                turned = image.getexif().get(_ORIENTATION) in range(2, 9)
                # The walls round an embedded picture were drawn on it as it is stored.
                if self.picture.embedded is None:
                    ImageOps.exif_transpose(image, in_place=True)
                mode = "RGBA" if image.has_transparency_data else "RGB"
                # Converting would clip 16 bits of grey to white.
                shallow = image.point(lambda grey: grey / 256) if image.mode == "I;16" else image
                return (shallow if shallow.mode == mode else shallow.convert(mode)), turned
        except (OSError, ValueError, SyntaxError, struct.error, Image.DecompressionBombError) as error:
            raise pictures.unreadable(self.picture) from error

    def redrawn(self, size: Size) -> "Backdrop":
        """Upright, of this size and of a kind that Tiled opens. It keeps its bytes if it is all those."""
        from PIL.Image import Resampling

        image, turned = self._decoded()
        if self.suffix and size == self.size and not turned:
            return self
        image, file = image.resize(size, Resampling.BICUBIC), io.BytesIO()
        if self.suffix == ".png" or image.mode == "RGBA":
            image.save(file, "PNG", compress_level=1)
        else:
            image.save(file, "JPEG", quality=93, subsampling=0)
        return Backdrop.read(self.picture.path, file.getvalue())


def pictured_map(alignment: Alignment) -> tuple[Element, Size]:
    """A map that is all floor, and the size that its picture must be given.

    Tiled cannot scale an image layer, so where a square is not a whole number of pixels the picture shrinks.
    """
    # Rounding up must not move the far edge by as much as a pixel.
    width, height = (
        floor(side + 0.49 * side / length)
        for side, length in zip(alignment.square, alignment.picture, strict=True)
    )
    across, down = width / alignment.square[0], height / alignment.square[1]
    size = round(alignment.picture[0] * across), round(alignment.picture[1] * down)
    offset = -round(alignment.origin[0] * across), -round(alignment.origin[1] * down)
    return writer.pictured(alignment.squares, (width, height), size, offset), size
