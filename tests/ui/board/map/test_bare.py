import pytest
from pygame.transform import average_color

from game import tiled
from game.ui.art.theme import INK
from game.ui.board.map.scenery import Scenery


def shapes(folder, size, *terrains):
    """The first shape fills the map, and the second its first column."""
    width, height = size
    drawn = "".join(
        f'<object id="{n + 1}" x="0" y="0" width="{(4 - 3 * n) * width}" height="{3 * height}">'
        f'<properties><property name="terrain" value="{it}"/></properties></object>'
        for n, it in enumerate(terrains)
    )
    path = folder / "shapes.tmx"
    path.write_text(
        f'<map orientation="orthogonal" width="4" height="3" tilewidth="{width}" tileheight="{height}">'
        f'<objectgroup id="1" name="shapes">{drawn}</objectgroup></map>'
    )
    return tiled.load(path)


@pytest.mark.parametrize("size", [(16, 16), (70, 70), (64, 40)])
def test_a_map_of_shapes_is_drawn_in_the_games_tiles(tmp_path, size):
    picture = Scenery(shapes(tmp_path, size, "floor", "wall")).thumbnail((160, 120))
    wall, *floors = (sum(average_color(picture, (x * 40, 40, 40, 40))[:3]) for x in range(4))
    assert sum(INK[:3]) < wall < min(floors)


def test_shapes_that_name_no_floor_stand_on_floor(tmp_path):
    assert shapes(tmp_path, (32, 32), "", "wall").grid.rows == ("#...",) * 3
