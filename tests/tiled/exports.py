"""Small pictures and Universal VTT files for tests."""

import base64
import io
import json

from PIL import Image

LIGHT, DARK = (200, 180, 140), (60, 90, 60)


def chequers(squares, side=16, corner=(0, 0)):
    """`side` may be a fraction. The square at `corner` is light."""
    board = Image.new("RGB", (squares[0] + 2, squares[1] + 2))
    board.putdata([DARK if (x + y) % 2 else LIGHT for y in range(board.height) for x in range(board.width)])
    size = round(squares[0] * side), round(squares[1] * side)
    steps = 1 / side, 0, 1 - corner[0] / side, 0, 1 / side, 1 - corner[1] / side
    return board.transform(size, Image.Transform.AFFINE, steps)


def encoded(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def door(a, b, closed=True):
    return {"bounds": line(a, b), "closed": closed}


def export(size=(20, 14), origin=(0, 0), kind="PNG", **fields):
    return {
        "format": 0.3,
        "resolution": {"map_origin": line(origin)[0], "map_size": line(size)[0], "pixels_per_grid": 16},
        "line_of_sight": [],
        "portals": [],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "lights": [],
        "image": base64.b64encode(encoded(chequers(size), kind)).decode(),
    } | fields


def house(left=0, top=0, **fields):
    """Two rooms, from c3 to j7, in a corner of a field. A door leads in from the west, and one joins them."""

    def at(*points):
        return [(x + left, y + top) for x, y in points]

    walls = at((2, 4), (2, 2), (10, 2), (10, 7), (2, 7), (2, 5)), at((6, 2), (6, 4)), at((6, 5), (6, 7))
    doors = [door(*at((2, 4), (2, 5))), door(*at((6, 4), (6, 5)))]
    return export(origin=(left, top), line_of_sight=[line(*it) for it in walls], portals=doors) | fields


HOUSE = {(x, y) for x in range(2, 10) for y in range(2, 7)}


def written(folder, data, name="house.dd2vtt"):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text(json.dumps(data), encoding="utf-8")
    return folder / name
