import pytest

from game.ui.board.map.plain import plain_picture
from tests.tiled.sketch import COLOURS, SHEET, TILESET, b64, drawn, layer, load, png

X, Y, DIAGONAL = 2**31, 2**30, 2**29
PICTURE = '<imagelayer {}><image source="p.png"/></imagelayer>'


def tileset(inside="", image='<image source="t.png"/>', size=(2, 2), more=""):
    return (
        f'<tileset firstgid="1" tilewidth="{size[0]}" tileheight="{size[1]}" {more}>{inside}{image}</tileset>'
    )


@pytest.mark.parametrize(
    ("flips", "rows"),
    [
        (X, ("ba", "dc")),
        (Y, ("cd", "ab")),
        (X | Y, ("dc", "ba")),
        (DIAGONAL, ("ac", "bd")),
        (DIAGONAL | X, ("ca", "db")),
        (DIAGONAL | Y, ("bd", "ac")),
        (DIAGONAL | X | Y, ("db", "ca")),
    ],
)
def test_flips(tmp_path, flips, rows):
    assert drawn(load(tmp_path, layer([1 | flips]), width=1)) == rows


@pytest.mark.parametrize(
    ("body", "rows"),
    [
        (layer([1, 1]) + PICTURE.format("") + layer([0, 2]), ("xwef", "cdgh")),
        (
            layer([1, 0]) + f'<group visible="0">{layer([2, 2])}</group>' + PICTURE.format('visible="0"'),
            ("ab..", "cd.."),
        ),
        (f'<group offsetx="0.4">{layer([1, 0], offsetx=0.3, offsety=-1)}</group>', (".cd.", "....")),
        (PICTURE.format('repeatx="1" offsetx="1" offsety="1"'), ("....", "vxwv")),
        (PICTURE.format('repeaty="1"') + "<imagelayer/>", ("xwv.", "xwv.")),
        ('<objectgroup><object gid="1" y="2"/></objectgroup>', ("....", "....")),
    ],
    ids=["order", "hidden", "offsets", "repeat across", "repeat down", "objects left out"],
)
def test_layers(tmp_path, body, rows):
    assert drawn(load(tmp_path, body, files={"p.png": png(["xwv"])})) == rows


@pytest.mark.parametrize(
    ("source", "rows"),
    [
        (tileset(image='<image source="t.png" width="2" height="64"/>'), SHEET),
        (tileset('<tileoffset x="1" y="-1"/>'), (".cdg", "....")),
        (tileset(image='<image source="spaced.png"/>', more='margin="1" spacing="1"'), SHEET),
        (tileset(image='<image source="t.png" trans="00fa00"/>'), (".bef", "cdgh")),
        (
            tileset(image=f'<image format="png"><data encoding="base64">{b64(png(SHEET))}</data></image>'),
            SHEET,
        ),
        (tileset(image=f'<image source="data:image/png;base64,{b64(png(SHEET))}"/>'), SHEET),
        (tileset(size=(1, 1)), ("....", "a.b.")),
        (tileset(size=(1, 1), more='tilerendersize="grid"'), ("aabb", "aabb")),
        (
            tileset('<tile id="0"><animation><frame tileid="1" duration="5"/></animation></tile>'),
            ("efef", "ghgh"),
        ),
        (
            tileset(
                '<tile id="0"><image source="p.png"/></tile>'
                '<tile id="1" x="3" y="0" width="1" height="2"><image source="t.png"/></tile>',
                image="",
            ),
            ("..f.", "xwh."),
        ),
    ],
    ids=[
        "stale size",
        "offset",
        "margin",
        "transparent",
        "embedded",
        "data URI",
        "small",
        "fitted",
        "animated",
        "collection",
    ],
)
def test_tilesets(tmp_path, source, rows):
    files = {"spaced.png": png(["xxxxxxx", "xabxefx", "xcdxghx", "xxxxxxx"]), "p.png": png(["xwv"])}
    assert drawn(load(tmp_path, layer([1, 2]), source, files)) == rows


@pytest.mark.parametrize(("order", "rows"), [("right-down", ("abab", "cdcd")), ("left-up", SHEET)])
def test_render_order_decides_how_oversized_tiles_overlap(tmp_path, order, rows):
    assert drawn(load(tmp_path, layer([1, 1]), tileset(size=(4, 2)), renderorder=order)) == rows


def test_opacity_and_tint_multiply_through_groups(tmp_path):
    body = (
        f'<group opacity="0.5" tintcolor="#ff80ff">{layer([2, 0], opacity=0.5, tintcolor="#ffff00")}</group>'
    )
    red, green, _, _ = COLOURS["e"]
    assert tuple(plain_picture(load(tmp_path, body)).get_at((0, 0))) == pytest.approx(
        (red, green / 2, 0, 64), abs=4
    )


def test_translucent_layers_mix_over_a_clear_ground(tmp_path):
    picture = plain_picture(load(tmp_path, layer([1, 0], opacity=0.5) + layer([2, 0], opacity=0.5), TILESET))
    mixed = [(under + 2 * over) / 3 for under, over in zip(COLOURS["a"][:3], COLOURS["e"], strict=False)]
    assert tuple(picture.get_at((0, 0))) == pytest.approx((*mixed, 191), abs=2)
