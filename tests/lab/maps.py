"""Maps for the lab to edit."""

import json

import pygame

from game.content import load_catalogue
from game.lab import editing
from game.lab.map_saving import save_map
from game.lab.scene import Scene
from game.scenario import load_scenario


def scene_of(opened):
    session, source = opened.session, opened.keeper.source
    catalogue = opened.catalogue or load_catalogue()
    return Scene(session.position, session.design, catalogue, opened.original, source and source.parent)


def picture(path, size, colour="darkgreen"):
    surface = pygame.Surface(size)
    surface.fill(colour)
    pygame.image.save(surface, path)
    return path


def foreign_map(folder):
    """Another game's: infinite, as JSON, with guessed walls, a template, and objects that look like ours."""
    picture(folder / "art.png", (32, 16))
    template = {"type": "template", "object": {"type": "item", "width": 16, "height": 16}}
    (folder / "coin.tj").write_text(json.dumps(template), encoding="utf-8")

    def tiles(name, gid, x, width, height):
        chunk = {"x": x, "y": -3, "width": width, "height": height, "data": [gid] * width * height}
        return {"type": "tilelayer", "name": name, "chunks": [chunk], "visible": True, "opacity": 1}

    things = [
        {"id": 1, "type": "door", "x": 0, "y": 0, "width": 16, "height": 16},
        {"id": 2, "template": "coin.tj", "x": 16, "y": 0},
        {"id": 3, "x": 0, "y": 16, "width": 60, "height": 9, "text": {"text": "Keep out", "wrap": True}},
    ]
    secrets = {"type": "objectgroup", "name": "secrets", "visible": False, "objects": things}
    art = {"image": "art.png", "imagewidth": 32, "imageheight": 16, "tilecount": 2, "columns": 2}
    document = {
        "type": "map",
        "orientation": "orthogonal",
        "infinite": True,
        **{"width": 10, "height": 8, "tilewidth": 16, "tileheight": 16},
        "properties": [
            {"name": "music", "type": "file", "value": "art.png"},
            {"name": "n", "type": "int", "value": 3},
        ],
        "tilesets": [{"firstgid": 1, "name": "forest", "tilewidth": 16, "tileheight": 16, **art}],
        "layers": [
            tiles("grass", 1, -2, 10, 8),
            {"type": "group", "name": "above", "layers": [tiles("collision", 2, 5, 1, 3), secrets]},
        ],
    }
    (folder / "theirs.tmj").write_text(json.dumps(document), encoding="utf-8")
    return folder / "theirs.tmj"


def saved(opened, path):
    save_map(scene_of(opened), path)
    return load_scenario(path)


def with_two_sides(opened, red="orc"):
    catalogue = opened.catalogue or load_catalogue()
    first, second, *_ = sorted(opened.session.state.grid.walkable)
    opened.session.edit(editing.place("A", catalogue.sheet("guardian"), "blue", first))
    opened.session.edit(editing.place("a", catalogue.sheet(red), "red", second))
    return opened
