import pytest

from game.engine.grid import Grid
from game.formats.files import MAPS
from game.tiled import load, writer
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
    [walls] = [layer for layer in extend(load(MAPS / "bridge.tmx"), 1).layers if layer.name == "walls"]
    rim, beyond = walls.cells[8][1].tile.id, walls.cells[9][0].tile.id
    assert (rim, 62 <= beyond <= 67) == (76, True)
