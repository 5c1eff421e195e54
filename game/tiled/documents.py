"""Any of Tiled's files, XML or JSON, as an XML tree; and the files that they name."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from game.formats.files import MAPS, FileError, find_ignoring_case, read_text
from game.formats.schema import parse_float
from game.tiled import from_json
from game.tiled.limits import MAX_ELEMENTS

COPIED_TILESETS = "fivefoot-tilesets"
"""The folder beside a written map that holds its copy of one of the game's tilesets."""


def read_document(path: Path, kind: str) -> Element:
    """The root of a "map", "tileset" or "template". The content decides the format, not the name."""
    text = read_text(path).lstrip()
    if text.count("<") + text.count("{") + text.count("[") > MAX_ELEMENTS:
        raise FileError(path, f"has more than the limit of {MAX_ELEMENTS:,} elements; save layers as CSV")
    if text.startswith("<"):
        root = _from_xml(path, text)
    elif text.startswith("{"):
        root = _from_json(path, text, kind)
    else:
        raise FileError(path, f"is not a Tiled {kind}; make one in Tiled and save it as XML or JSON")
    if root.tag != kind:
        raise FileError(path, f"holds a {root.tag[:40]}, not a Tiled {kind}; name the {kind}'s file")
    return root


def _from_xml(path: Path, text: str) -> Element:
    if "<!ENTITY" in text:
        raise FileError(path, "declares XML entities, which Tiled never writes; remove them")
    try:
        return ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise FileError(path, f"is broken XML ({error}); mend that line or save it again in Tiled") from error


def _from_json(path: Path, text: str, kind: str) -> Element:
    try:
        data = json.loads(text, parse_float=parse_float)
        if re.search(r"\\u[dD]", text):
            # JSON can spell half a character, which could then be neither drawn nor saved.
            data = json.loads(json.dumps(data, ensure_ascii=False).encode(errors="replace"))
        return from_json.convert(data, kind)
    except RecursionError as error:
        raise FileError(path, "is nested too deeply; save it again in Tiled") from error
    except ValueError as error:
        raise FileError(path, f"is broken JSON ({error}); mend it or save it again in Tiled") from error


def locate(owner: Path, source: str) -> Path:
    """The file that `owner` names, forgiving backslashes and letter case. It may not exist."""
    source = source.replace("\\", "/")
    if source.startswith("//") or "\0" in source:
        raise FileError(owner, f"names {source!r}, which is not a local file; copy the file beside the map")
    path = owner.parent
    try:
        for part in Path(source).parts:
            exact = path / part
            path = exact if exact.exists() else find_ignoring_case(path, part) or exact
        if not path.exists() and source == f"{COPIED_TILESETS}/{path.name}":
            original = MAPS / "tilesets" / path.name
            return original if original.exists() else path
        # A path that only held on its author's machine: people send the file along, beside the map.
        if not path.exists() and re.match(r"/|[A-Za-z]:/", source):
            return find_ignoring_case(owner.parent, path.name) or owner.parent / path.name
    except (OSError, UnicodeError) as error:
        raise FileError(owner, f"names {source[:80]!r}, which cannot be opened; correct the path") from error
    return path
