"""The Tiled project that `fivefoot new` writes."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, get_args, get_type_hints
from xml.etree.ElementTree import Element

from game.content import Catalogue
from game.engine.creature import TEAMS
from game.engine.state import Switches
from game.formats.files import MAPS, FileError, list_files, read_bytes, write_atomically
from game.formats.schema import slug
from game.tiled import writer
from game.tiled.documents import read_document
from game.tiled.terrain import TERRAINS

STARTER = MAPS / "starter"
_TILESET_GIDS = 1000
"""How many tile numbers each tileset of the starter map is given."""
_COLOURS = {
    "creature": "#ffff6a4d",
    "deploy": "#ff62c4ff",
    "item": "#ff8fdf8a",
    "goal": "#ffe9b64d",
    "door": "#ffc98a4b",
    "zone": "#ffc08cff",
}
Stamps = Mapping[str, Sequence[writer.Stamp]]
"""By the name of their tileset."""


def write_project(folder: Path, catalogue: Catalogue, stamps: Stamps) -> Path:
    """Write the project, and return its map. Nothing is overwritten."""
    name = slug(folder.resolve().name) or "battle"
    files = {
        f"{name}.tmx": _battle(stamps),
        f"{name}.tiled-project": project(catalogue),
        "creatures.toml": read_bytes(STARTER / "creatures.toml"),
        **{f"tilesets/{path.name}": read_bytes(path) for path in list_files(MAPS / "tilesets")},
    }
    for tileset, members in stamps.items():
        by_path = {f"{tileset}/{number}.png": stamp for number, stamp in enumerate(members)}
        files[f"tilesets/{tileset}.tsx"] = writer.serialise(writer.collection(tileset, by_path))
        files |= {f"tilesets/{path}": stamp.png for path, stamp in by_path.items()}
    try:
        there = [path for path in files if (folder / path).exists()]
    except OSError as error:
        raise FileError(folder, f"cannot be written: {error.strerror}") from error
    if there:
        raise FileError(folder, f"already holds {there[0]}; name a new folder")
    for path, content in files.items():
        write_atomically(folder / path, content)
    return folder / f"{name}.tmx"


def _battle(stamps: Stamps) -> bytes:
    """The starter map, pointed at the copied tilesets, with its creatures and zones shown as pictures."""
    root = read_document(STARTER / "ambush.tmx", "map")
    tileset = root.findall("tileset")[0]
    tileset.set("source", tileset.attrib["source"].removeprefix("../"))
    gids: dict[tuple[str, object], int] = {}
    for number, (name, members) in enumerate(stamps.items(), 1):
        first = number * _TILESET_GIDS + 1
        added = Element("tileset", firstgid=str(first), source=f"tilesets/{name}.tsx")
        root.insert(list(root).index(tileset) + number, added)
        gids |= {(it.role, it.properties.get("kind")): gid for gid, it in enumerate(members, first)}
    for thing in root.findall("objectgroup/object"):
        for kind in thing.findall("properties/property[@name='kind']"):
            if gid := gids.get((thing.attrib["type"], kind.attrib["value"])):
                thing.set("gid", str(gid))
    return writer.serialise(root)


def project(catalogue: Catalogue) -> bytes:
    """A .tiled-project file, whose types give the editor its drop-downs."""
    switches = get_type_hints(Switches)
    choices = {
        "team": TEAMS,
        "terrain": tuple(TERRAINS),
        "creature kind": tuple(sorted(catalogue.creatures)),
        "item kind": tuple(sorted(id for id, item in catalogue.items.items() if not item.is_natural)),
        "zone kind": tuple(sorted(catalogue.zones)),
        **{key: get_args(kind) for key, kind in switches.items() if kind is not bool},
    }

    # Tiled saves only what differs from these defaults, so each is what the game takes for a missing value.
    def member(name: str, choice: str = "", value: object = "") -> dict[str, Any]:
        kind = {bool: "bool", int: "int"}.get(type(value), "string")
        return {"name": name, "type": kind, "value": value} | ({"propertyType": choice} if choice else {})

    rules = [member(key, key if key in choices else "", value) for key, value in vars(Switches()).items()]
    texts = "title", "summary", "briefing", *(f"briefing.{team}" for team in TEAMS), "objective"
    classes = {
        "creature": (
            ["object", "tile"],
            [
                member("kind", "creature kind"),
                member("team", "team"),
                member("arrives", value=0),
                *map(member, ("orders", "band", "traits", "note")),
            ],
        ),
        "deploy": (["object"], [member("team", "team"), member("army")]),
        "item": (["object", "tile"], [member("kind", "item kind")]),
        "goal": (["object"], []),
        "door": (["object", "tile"], [member("open", value=False)]),
        "zone": (["object", "tile"], [member("kind", "zone kind"), member("team", "team")]),
        "ground": (["layer", "object", "tile"], [member("terrain", "terrain")]),
        "battle": (["map"], [*map(member, texts), *rules]),
    }
    types: list[dict[str, Any]] = [
        {"type": "enum", "name": name, "storageType": "string", "values": values, "valuesAsFlags": False}
        for name, values in choices.items()
    ]
    types += [
        {
            "type": "class",
            "name": name,
            "useAs": uses,
            "members": members,
            "color": _COLOURS.get(name, "#ffb1b6ca"),
        }
        for name, (uses, members) in classes.items()
    ]
    numbered = [{"id": number, **kind} for number, kind in enumerate(types, 1)]
    return json.dumps({"folders": ["."], "propertyTypes": numbered}, indent=1).encode() + b"\n"
