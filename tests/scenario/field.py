"""Maps drawn as rows of terrain signs, with objects placed by square."""

from game.engine.grid import Grid, parse_square
from game.formats.files import MAPS
from game.tiled import autotile, writer

OPEN = ("." * 12,) * 6


def thing(role, at, /, size=(1, 1), name="", **properties):
    return writer.Marker(role, parse_square(at), properties, name, size)


def creature(kind, team, at, **more):
    return thing("creature", at, kind=kind, team=team, **more)


def line(role, *corners, **properties):
    """Through the top left corners of these squares."""
    first, *rest = map(parse_square, corners)
    return writer.Marker(role, first, properties, through=tuple(rest))


def wall(*corners):
    return line("", *corners, terrain="wall")


DUEL = creature("guardian", "blue", "a1"), creature("orc", "red", "l6")


def field(folder, *things, rows=OPEN, **properties):
    grid, path = Grid(tuple(rows)), folder / "old_field.tmx"
    tileset, tiles = str(MAPS / "tilesets" / "mine.tsx"), autotile.lay_tiles(grid, "mine")
    root = writer.document((grid.width, grid.height), tileset, tiles, things, properties)
    path.write_bytes(writer.serialise(root))
    return path
