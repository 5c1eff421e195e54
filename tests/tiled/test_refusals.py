import json
import re
import struct
import zlib

import pytest
import zstandard
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game import tiled
from game.formats.files import FileError
from game.ui.board.map.scenery import Scenery
from tests.tiled.sketch import SHEET, TILESET, b64, drawn, layer, png, properties, tmx, write


def packed(compression, data):
    return tmx(
        '<layer name="x" width="2" height="1">'
        f'<data encoding="base64" compression="{compression}">{b64(data)}</data></layer>'
    )


def using(picture):
    return tmx(layer([1, 1]), TILESET.replace("t.png", picture))


REFUSED = {
    "isometric": tmx("", orientation="isometric"),
    "hexagonal": tmx("", orientation="hexagonal"),
    "staggered": tmx("", orientation="staggered"),
    "broken XML .*line 1": tmx("<layer>"),
    "broken JSON .*line 1": '{"layers": [',
    "is not a Tiled map": "",
    "holds a tileset": TILESET,
    "different kind of JSON": '{"name": "a package"}',
    "unknown layer type 'mesh'": '{"layers": [{"type": "mesh"}]}',
    "the tileset gone.tsx is missing": tmx("", '<tileset firstgid="1" source="gone.tsx"/>'),
    "holds a map, not a Tiled tileset": tmx("", '<tileset firstgid="1" source="m.tmx"/>'),
    "object 4: the template gone.tx is missing": tmx(
        '<objectgroup><object id="4" template="gone.tx"/></objectgroup>'
    ),
    "gone.png: this picture is missing": using("gone.png"),
    "m.tmx: is not a picture": using("m.tmx"),
    "cut.png: is not a picture": using("cut.png"),
    "not a local file": using("//share/t.png"),
    "tile 8 of tileset 't' lies outside t.png": tmx(layer([9, 1])),
    "tile 1 is in none of the map's tilesets": tmx(layer([1, 1]), ""),
    "layer 'x': its size needs 3 tiles but it holds 2": tmx(layer([1, 1], name="x", width=3)),
    "not a tile number": tmx(layer([1, "one"])),
    "zlib data is damaged": packed("zlib", b"nonsense"),
    "compression 'rar' is unknown": packed("rar", b"nonsense"),
    "layer 'x': opacity is 'nan'": tmx(layer([1, 1], name="x", opacity="nan")),
    "blend mode 'multiply'": tmx(layer([1, 1], mode="multiply")),
    "XML entities": '<!DOCTYPE map [<!ENTITY a "aaaa">]>' + tmx(""),
    "257×1 squares, over the limit of 256×256": tmx("", width=257),
    "9001×1 squares": tmx(
        '<layer><data encoding="csv"><chunk width="1" height="1">1</chunk>'
        '<chunk x="9000" width="1" height="1">1</chunk></data></layer>',
        infinite=1,
    ),
    "limit of 4,194,304 cells": tmx(layer([1], width=99999, height=99999)),
    "needs 2 tiles but it holds more": packed("zlib", zlib.compress(bytes(10**6))),
    "it holds more": packed("zstd", zstandard.compress(bytes(10**6))),
    "limit of 256 layers": tmx("<group/>" * 257),
    "groups nest deeper": tmx("<group>" * 40 + "</group>" * 40),
    "properties nest deeper": tmx(
        '<properties><property type="class">' * 40 + "</property></properties>" * 40
    ),
    "nested too deeply": '{"layers":' + "[" * 100_000,
    "50000×50000 is over the limit": using("huge.png"),
    "over the limit of 128,000,000; leave out --plain": tmx(
        "", width=256, height=256, tilewidth=96, tileheight=96
    ),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_map_that_cannot_be_used_is_refused_with_its_cause(tmp_path, cause):
    sheet = png(SHEET)
    pictures = {"cut.png": sheet[:40], "huge.png": sheet[:16] + struct.pack(">2I", 50000, 50000) + sheet[24:]}
    with pytest.raises(FileError, match=cause) as refusal:
        drawn(tiled.load(write(tmp_path, {"m.tmx": REFUSED[cause]} | pictures)))
    assert refusal.value.path.parent == tmp_path


def test_a_bare_picture_is_told_how_to_become_a_map(tmp_path):
    with pytest.raises(FileError, match="drop it on the window, or use `fivefoot import`"):
        tiled.load(write(tmp_path, {"t.png": png(SHEET)}))


GLOWING = (
    f'<tile id="0">{properties(light="#ff8800", radius=3, terrain="wall")}<animation>'
    '<frame tileid="1" duration="9"/><frame tileid="0" duration="9"/></animation></tile>'
)
RICH_XML = tmx(
    properties(ambient="#808080")
    + f'<group opacity="0.5" offsetx="1" tintcolor="#ff8080">{layer([1, 2**31 + 2], [0, 9])}</group>'
    + '<layer width="2" height="2">'
    f'<data encoding="base64" compression="zlib">{b64(zlib.compress(bytes(16)))}</data></layer>'
    + '<imagelayer repeatx="1" offsety="1"><image source="t.png" trans="00fa00"/></imagelayer>'
    + '<objectgroup name="walls"><object gid="9" x="1" y="3" width="3" height="2" rotation="30"/>'
    + '<object gid="1" width="3" height="2"/><object type="goal">'
    '<polygon points="0,0 3,0 3,3"/></object></objectgroup>',
    TILESET.replace("<image", f'<tileoffset x="1" y="0"/>{GLOWING}<image')
    + '<tileset firstgid="9" tilerendersize="grid">'
    '<tile id="0" x="1" y="0" width="2" height="1"><image source="t.png"/></tile></tileset>',
    height=2,
)
RICH_JSON = json.dumps(
    {
        **{"infinite": True, "tilewidth": 2, "tileheight": 2},
        "properties": [{"name": "a", "value": {"b": [{"value": 1}]}}],
        "tilesets": [
            {"firstgid": 1, "image": "t.png", "tilewidth": 2, "tileheight": 2, "margin": 0, "spacing": 0}
            | {
                "tiles": [
                    {"id": 0, "animation": [{"tileid": 1, "duration": 5}], "objectgroup": {"objects": [{}]}}
                ]
            }
        ],
        "layers": [
            {"type": "tilelayer", "chunks": [{"x": -2, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]},
            {"type": "group", "layers": [{"type": "imagelayer", "image": "t.png", "repeaty": True}]},
            {"type": "objectgroup", "objects": [{"gid": 2, "x": 1}, {"polyline": [{"x": 0, "y": 1}]}]},
        ],
    }
)
ODD = [
    "",
    "0",
    "-1",
    "0.001",
    "3.5",
    "300",
    "9999999",
    "4294967295",
    "1e999",
    "nan",
    "é",
    "[]",
    "{}",
    "null",
    "true",
    '"x"',
    '"\\ud800"',
]


@pytest.mark.slow
@pytest.mark.parametrize("text", [RICH_XML, RICH_JSON], ids=["xml", "json"])
@settings(max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_a_mutated_map_draws_or_gets_a_plain_error(tmp_path, text, data):
    for _ in range(data.draw(st.integers(1, 2))):
        spots = [
            m.span() for m in re.finditer(r'(?<==")[^"]*|[\w.]+|(?<=: )"[^"]*"|<[^<>]*/>|\[[^\[\]]*\]', text)
        ]
        start, end = data.draw(st.sampled_from(spots))
        text = text[:start] + data.draw(st.sampled_from(ODD)) + text[end:]
    try:
        found = tiled.load(write(tmp_path, {"m.tmx": text}))
        assert max(Scenery(found).thumbnail((40, 40)).size) == 40
    except FileError as error:
        assert str(error).startswith(str(tmp_path))


@pytest.mark.parametrize("text", [RICH_XML, RICH_JSON], ids=["xml", "json"])
def test_the_maps_to_mutate_are_sound(tmp_path, text):
    assert Scenery(tiled.load(write(tmp_path, {"m.tmx": text}))).thumbnail((40, 40)).width == 40
