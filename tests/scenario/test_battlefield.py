"""Doors, thin walls, zones, latecomers and briefings, as a map sets them up."""

from game.engine.grid import edge_name, parse_square, square_name
from game.scenario import load_scenario
from game.tiled.writer import Marker
from tests.scenario.field import DUEL, creature, field, thing


def line(role, *corners, **properties):
    """Through the top left corners of these squares."""
    first, *rest = map(parse_square, corners)
    return Marker(role, first, properties, through=tuple(rest))


def wall(*corners):
    return line("", *corners, terrain="wall")


def test_a_map_carries_the_whole_battlefield(tmp_path):
    things = (
        wall("f1", "f7"),
        line("door", "f2", "f3"),
        thing("door", "c5", open=True),
        thing("zone", "h1", size=(2, 1), kind="spikes", team="red"),
        creature("wolf", "red", "l1", arrives=3),
    )
    scenario = load_scenario(field(tmp_path, *DUEL, *things, briefing="All.", **{"Briefing.Red": "Ours."}))
    setup = scenario.setup
    assert list(map(edge_name, setup.grid.thin_walls)) == ["e1|f1", "e3|f3", "e4|f4", "e5|f5", "e6|f6"]
    assert {edge_name(door.squares): door.is_open for door in setup.grid.doors} == {
        "e2|f2": False,
        "c5": True,
    }
    assert [(square_name(it.square), it.zone.id, it.team) for it in setup.zones] == [
        ("h1", "spikes", "red"),
        ("i1", "spikes", "red"),
    ]
    assert setup.creatures["wolf"].arrives == 3
    assert (scenario.briefing, scenario.briefings) == ("All.", {"red": "Ours."})
