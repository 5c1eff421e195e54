"""A tile layer's data, in any encoding, as blocks of global tile ids."""

import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import zstandard

from game.tiled.nodes import Node

FLIPS = 0xE0000000
ID = 0x0FFFFFFF
"""Between the two lies a rotation bit that only hexagonal maps use, and that others may carry by accident."""


@dataclass(frozen=True)
class Block:
    x: int
    y: int
    width: int
    gids: Sequence[int]

    def placed(self) -> list[tuple[int, int, int]]:
        """The column, row and id of each cell that is not empty."""
        x, y, width = self.x, self.y, self.width
        return [
            (x + i % width, y + i // width, gid & (FLIPS | ID)) for i, gid in enumerate(self.gids) if gid & ID
        ]


def blocks(layer: Node, infinite: bool) -> list[Block]:
    data = layer.child("data")
    if data is None:
        return []
    chunks = list(data.children("chunk"))
    if chunks:
        return [_block(chunk, chunk, data) for chunk in chunks]
    is_empty = not len(data.element) and not (data.element.text or "").strip()
    return [] if infinite and is_empty else [_block(layer, data, data)]


def _block(frame: Node, content: Node, data: Node) -> Block:
    width = frame.whole("width", None, 1)
    count = width * frame.whole("height", None, 1)
    frame.allowance.spend("cells in tile layers", count)
    encoding = data.text("encoding")
    gids: Sequence[int]
    if encoding == "base64":
        raw = _unpack(content, data.text("compression"), 4 * count)
        gids = struct.unpack_from(f"<{len(raw) // 4}I", raw)
    elif encoding == "csv":
        gids = _numbers(content, (content.element.text or "").strip().rstrip(",").split(",", count))
    elif not encoding:
        gids = _numbers(content, [tile.get("gid", "0") for tile in content.element.findall("tile")])
    else:
        raise data.error(f"the encoding {encoding[:20]!r} is unknown; save layers as CSV or Base64")
    if len(gids) != count:
        held = "more" if len(gids) > count else len(gids)
        raise frame.error(f"its size needs {count} tiles but it holds {held}; save the map again in Tiled")
    return Block(frame.whole("x"), frame.whole("y"), width, gids)


def _numbers(content: Node, texts: list[str]) -> list[int]:
    try:
        # What was left unsplit is surplus, which the caller reports.
        gids = [int(text.partition(",")[0]) for text in texts]
        if all(0 <= gid < 2**32 for gid in gids):
            return gids
    except ValueError:
        pass
    raise content.error("holds something that is not a tile number; save the map again in Tiled")


def _unpack(content: Node, compression: str, size: int) -> bytes:
    """At most one id more than `size` bytes, so that a small file cannot fill the memory."""
    raw = content.base64()
    try:
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(32 + zlib.MAX_WBITS).decompress(raw, size + 4)
        if compression == "zstd":
            return zstandard.ZstdDecompressor().stream_reader(raw).read(size + 4)
    except (zlib.error, zstandard.ZstdError) as error:
        raise content.error(f"its {compression} data is damaged; save the map again in Tiled") from error
    if compression:
        raise content.error(f"the compression {compression[:20]!r} is unknown; use zlib, gzip, zstd or none")
    return raw
