import pytest

from game.engine.grid import Grid
from game.formats.files import MAPS
from game.tiled import writer
from game.tiled.autotile import TILESETS, dress, extend, lay_tiles
from game.tiled.reader import read_tree

GRID = Grid(("..#....~~", ".###.:.~~", "..#..+...", "........#"))


@pytest.mark.parametrize("tileset", TILESETS)
def test_the_tiles_laid_have_the_terrain_asked_for(tileset):
    root = writer.document((GRID.width, GRID.height), f"tilesets/{tileset}.tsx", lay_tiles(GRID, tileset))
    assert read_tree(root, MAPS / "new.tmx").grid == dress(GRID, tileset).grid == GRID


def test_walls_take_the_mask_of_their_neighbours():
    [walls] = [layer for layer in dress(GRID).layers if layer.name == "walls"]
    # The dressing has a ring of wall round it, so square c2 is at row 2, column 3.
    assert [cell.tile.properties["mask"] for cell in walls.cells[2][2:5]] == ["4", "85", "64"]


def test_painting_a_square_changes_only_its_neighbourhood():
    before, after = (
        lay_tiles(GRID, "mine"),
        lay_tiles(Grid((*GRID.rows[:2], "..#..#...", GRID.rows[3])), "mine"),
    )
    changed = {square for name in before for square, _ in before[name].items() ^ after[name].items()}
    assert (5, 2) in changed
    assert changed <= set(GRID.around((5, 2), 1))


def test_past_the_edge_a_rim_is_not_repeated():
    tiles = lay_tiles(Grid(("#..",) * 3), "mine")
    drawn = read_tree(writer.document((3, 3), "tilesets/mine.tsx", tiles), MAPS / "rim.tmx")
    [walls] = [layer for layer in extend(drawn, 1).layers if layer.name == "walls"]
    solid = range(62, 68)
    assert [cell.tile.id in solid for cell in walls.cells[2][:2]] == [True, False]
