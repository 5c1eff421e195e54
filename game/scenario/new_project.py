"""The Tiled project that `fivefoot new` writes."""

import json
from collections.abc import Mapping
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
_FIGURES = "tilesets/figures.tsx"
_FIRST_FIGURE = 1001
_COLOURS = {"creature": "#ffff6a4d", "deploy": "#ff62c4ff", "item": "#ff8fdf8a", "goal": "#ffe9b64d"}


def write_project(folder: Path, catalogue: Catalogue, figures: Mapping[str, bytes]) -> Path:
    """Write the project, with a PNG of each creature to place, and return its map. Nothing is overwritten."""
    name = slug(folder.resolve().name) or "battle"
    pictures = {
        f"figures/{number}.png": (
            catalogue.creatures[kind].span,
            {"kind": kind, "team": catalogue.usual_team(kind)},
        )
        for number, kind in enumerate(figures)
    }
    files = {
        f"{name}.tmx": _battle(list(figures)),
        f"{name}.tiled-project": project(catalogue),
        "creatures.toml": read_bytes(STARTER / "creatures.toml"),
        _FIGURES: writer.serialise(writer.collection("figures", "creature", pictures)),
        **{f"tilesets/{path}": png for path, png in zip(pictures, figures.values(), strict=True)},
        **{f"tilesets/{path.name}": read_bytes(path) for path in list_files(MAPS / "tilesets")},
    }
    try:
        there = [path for path in files if (folder / path).exists()]
    except OSError as error:
        raise FileError(folder, f"cannot be written: {error.strerror}") from error
    if there:
        raise FileError(folder, f"already holds {there[0]}; name a new folder")
    for path, content in files.items():
        write_atomically(folder / path, content)
    return folder / f"{name}.tmx"


def _battle(kinds: list[str]) -> bytes:
    """The starter map, pointed at the copied tilesets, with its creatures shown as figures."""
    root = read_document(STARTER / "ambush.tmx", "map")
    tileset = root.findall("tileset")[0]
    tileset.set("source", tileset.attrib["source"].removeprefix("../"))
    root.insert(
        list(root).index(tileset) + 1, Element("tileset", firstgid=str(_FIRST_FIGURE), source=_FIGURES)
    )
    for thing in root.findall("objectgroup/object[@type='creature']"):
        kind = thing.findall("properties/property[@name='kind']")[0].attrib["value"]
        thing.set("gid", str(_FIRST_FIGURE + kinds.index(kind)))
    return writer.serialise(root)


def project(catalogue: Catalogue) -> bytes:
    """A .tiled-project file, whose types give the editor its drop-downs."""
    switches = get_type_hints(Switches)
    choices = {
        "team": TEAMS,
        "terrain": tuple(TERRAINS),
        "creature kind": tuple(sorted(catalogue.creatures)),
        "item kind": tuple(sorted(id for id, item in catalogue.items.items() if not item.is_natural)),
        **{key: get_args(kind) for key, kind in switches.items() if kind is not bool},
    }

    # Tiled saves only what differs from these defaults, so each is what the game takes for a missing value.
    def member(name: str, choice: str = "", value: object = "") -> dict[str, Any]:
        kind = "bool" if isinstance(value, bool) else "string"
        return {"name": name, "type": kind, "value": value} | ({"propertyType": choice} if choice else {})

    rules = [member(key, key if key in choices else "", value) for key, value in vars(Switches()).items()]
    classes = {
        "creature": (
            ["object", "tile"],
            [member("kind", "creature kind"), member("team", "team"), member("traits"), member("note")],
        ),
        "deploy": (["object"], [member("team", "team"), member("army")]),
        "item": (["object", "tile"], [member("kind", "item kind")]),
        "goal": (["object"], []),
        "ground": (["layer", "object", "tile"], [member("terrain", "terrain")]),
        "battle": (["map"], [*map(member, ("title", "summary", "briefing", "objective")), *rules]),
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
