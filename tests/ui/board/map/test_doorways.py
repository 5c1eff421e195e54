from game import tiled
from game.ui.board.map.doorways import with_doorways
from tests.scenario.field import field, thing


def test_the_wall_under_a_door_gives_way_to_the_floor_beside_it(tmp_path):
    drawn = tiled.load(field(tmp_path, thing("door", "b2"), rows=[".#."] * 3))

    def tiles(tiled_map, x, y):
        return [layer.cells[y][x] for layer in tiled_map.layers if layer.cells]

    shown = with_doorways(drawn)
    assert tiles(shown, 1, 1) == tiles(drawn, 0, 1) != tiles(drawn, 1, 1)
    assert tiles(shown, 1, 0) == tiles(drawn, 1, 0)
