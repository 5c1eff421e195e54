"""Tiny maps whose pictures are written, and read back, as rows of letters."""

import base64
import io
import json

import pygame

from game import tiled
from game.ui.board.map.plain import plain_picture

COLOURS = {
    letter: (10 * i, 250 - 9 * i, 37 * i % 256, 255) for i, letter in enumerate("abcdefghijklmnopqrstuvwx")
}
LETTERS = {colour: letter for letter, colour in COLOURS.items()}
SHEET = ("abef", "cdgh")
"""Two tiles of 2×2 pixels."""
TILESET = '<tileset firstgid="1" name="t" tilewidth="2" tileheight="2"><image source="t.png"/></tileset>'


def png(rows):
    surface = pygame.Surface((len(rows[0]), len(rows)), pygame.SRCALPHA)
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            surface.set_at((x, y), COLOURS.get(letter, (0, 0, 0, 0)))
    file = io.BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()


def b64(data):
    return base64.b64encode(data).decode()


def write(folder, files):
    """Writes text, bytes or JSON by name, with SHEET as t.png, and returns the first one's path."""
    for name, content in ({"t.png": png(SHEET)} | files).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps(content) if isinstance(content, dict) else content
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder / next(iter(files))


def attributes(values):
    return " ".join(f'{key}="{value}"' for key, value in values.items())


def tmx(body, tileset=TILESET, **values):
    usual = {"orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 2, "tileheight": 2}
    return f"<map {attributes(usual | values)}>{tileset}{body}</map>"


def layer(*rows, inside="", **values):
    size = {"width": len(rows[0]), "height": len(rows)}
    cells = ",".join(str(gid) for row in rows for gid in row)
    return f'<layer {attributes(size | values)}>{inside}<data encoding="csv">{cells}</data></layer>'


def properties(**values):
    members = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{members}</properties>"


def load(folder, body, tileset=TILESET, files=None, **values):
    return tiled.load(write(folder, {"m.tmx": tmx(body, tileset, **values)} | (files or {})))


def letters(surface):
    def letter(colour):
        return LETTERS.get(tuple(colour), "?" if colour.a else ".")

    return tuple(
        "".join(letter(surface.get_at((x, y))) for x in range(surface.width)) for y in range(surface.height)
    )


def drawn(tiled_map):
    return letters(plain_picture(tiled_map))
