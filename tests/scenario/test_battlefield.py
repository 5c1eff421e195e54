"""Doors, thin walls, zones, latecomers and briefings, as a map sets them up."""

import pytest

from game.engine.grid import edge_name, parse_square, square_name
from game.formats.files import FileError
from game.match import records, series
from game.match.match import Side
from game.scenario import deployment, load_scenario
from game.scenario.doubts import doubts
from tests.scenario.field import DUEL, creature, field, line, thing, wall

DIVIDED = wall("f1", "f7"), line("door", "f2", "f3")


def names(squares):
    return sorted(map(square_name, squares))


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


def test_the_later_of_two_zones_wins_and_none_lies_on_a_wall(tmp_path):
    (tmp_path / "own.toml").write_text('[zones.acid]\ndamage = "1d4"')
    zones = thing("zone", "b1", size=(4, 1), kind=" Web"), thing("zone", "e1", size=(2, 1), kind="acid")
    setup = load_scenario(field(tmp_path, *DUEL, *zones, rows=("..#.........", *["." * 12] * 5))).setup
    found = {square_name(it.square): it.zone.id for it in setup.zones}
    assert found == {"b1": "web", "d1": "web", "e1": "acid", "f1": "acid"}


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ([thing("zone", "c3", kind="greese")], "did you mean 'grease'"),
        ([thing("zone", "c3")], "has no kind"),
        ([thing("zone", "c3", kind="spikes", team="pink")], "unknown team"),
        ([thing("zone", "z3", kind="web")], "covers no square"),
        ([thing("door", "a1")], "is in a closed door"),
        ([*DIVIDED, creature("ogre", "red", "e4", size=(2, 2))], "lies across a thin wall"),
        ([wall("f1", "f7")], "cannot reach red"),
        ([thing("", "a1", size=(2, 2), terrain="wall")], "use a polyline that is left open"),
        ([creature("orc", "red", "c3", arrives="soon")], "arrives: must be a whole number"),
    ],
)
def test_a_mistake_is_named_with_its_cure(tmp_path, things, words):
    with pytest.raises(FileError, match=words):
        load_scenario(field(tmp_path, *DUEL, *things))


def test_too_many_squares_of_zones_are_refused(tmp_path):
    with pytest.raises(FileError, match="4,096 squares of zones"):
        load_scenario(field(tmp_path, *DUEL, thing("zone", "a1", (70, 70), kind="web"), rows=["." * 70] * 70))


@pytest.mark.parametrize(
    ("things", "words"),
    [
        ([*DIVIDED, thing("door", "f4")], "the door at f4 is beside a thin wall"),
        ([wall("l1", "l2"), thing("door", "l1")], "the door at l1 leads nowhere"),
        ([thing("door", "c3", is_open=True)], "'is_open' is ignored"),
        ([thing("zone", "c3", kind="web", dc=15)], "a zone has only kind and team"),
        ([thing("zone", "c3", kind="spikes", side="red")], "'side' is ignored"),
        ([thing("zone", "c3", kind="fire", arrives=3)], "'arrives' is ignored"),
        ([thing("door", "c3", shut=False)], "a door has only open"),
        ([thing("deploy", "c3", team="red", army="wolf", arrives=3)], "set it on each creature"),
        ([thing("gate", "c3")], "did you mean 'door'"),
        ([line("", "f1", "f6", terain="wall")], "has no property 'terrain'"),
        ([line("ground", "f1", "f6")], "has no property 'terrain'"),
        ([thing("doro", "c3")], "did you mean 'door'"),
        ([thing("Doorway", "c3")], "did you mean 'door'"),
        ([wall("f1", "f6"), line("dooor", "f2", "f3")], "did you mean 'door'"),
        ([thing("", "c3", kind="web")], "did you mean 'zone'"),
        ([thing("zone", "a1", kind="fire")], "starts in fire"),
        ([creature("wolf", "green", "c3", arrives=4)], "green has only latecomers"),
        ([*DIVIDED, creature("ogre", "red", "h4", size=(2, 2))], "too big to get out"),
    ],
)
def test_what_was_probably_not_meant_is_doubted(tmp_path, things, words):
    (doubt,) = doubts(load_scenario(field(tmp_path, *DUEL, *things)))
    assert words in doubt


def test_armies_keep_off_zones_that_would_hurt_them_and_do_not_straddle_a_thin_wall(tmp_path):
    things = (
        *DIVIDED,
        thing("deploy", "e4", size=(2, 3), team="blue", army="ogre, guardian"),
        thing("zone", "d1", size=(2, 4), kind="fire"),
        thing("deploy", "l1", size=(1, 2), team="red", army="orc, orc, orc"),
        thing("zone", "l1", kind="spikes", team="red"),
        thing("zone", "k1", size=(1, 3), kind="web"),
    )
    scenario = load_scenario(field(tmp_path, *things))
    assert names(scenario.zones["blue"]) == ["e5", "e6", "f4", "f5", "f6"]
    ogre = scenario.setup.creatures["ogre"]
    assert scenario.setup.grid.fits(ogre.at, 2) and not set(ogre.squares) & {
        it.square for it in scenario.setup.zones
    }
    assert names(it.at for it in scenario.army("red")) == ["l1", "l2", "l3"]
    # Green takes red's place, but is not spared by red's spikes.
    assert names(scenario.zones_for(["blue", "green"])["green"]) == ["l2"]


def test_an_army_that_overflows_stays_on_its_side_of_a_door(tmp_path):
    zone = thing("deploy", "e2", team="blue", army=", ".join(["guardian"] * 9))
    assert all(it.at[0] < 5 for it in load_scenario(field(tmp_path, *DIVIDED, zone, DUEL[1])).army("blue"))


def test_default_armies_face_each_other_through_a_closed_door(tmp_path):
    rows = [".....#......"] * 2 + ["." * 12] + [".....#......"] * 3
    scenario = load_scenario(
        field(tmp_path, thing("door", "f3"), thing("zone", "a1", (1, 6), kind="fire"), rows=rows)
    )
    sides = [{it.at[0] < 5 for it in scenario.army(team)} for team in ("blue", "red")]
    assert sides in ([{True}, {False}], [{False}, {True}])
    assert all(it.at[0] not in (0, 5) for it in scenario.setup.creatures.values())


def test_a_zone_found_round_a_team_stops_at_thin_walls_and_ignores_latecomers(tmp_path):
    things = *DIVIDED, DUEL[0], creature("orc", "red", "f6"), creature("wolf", "red", "l1", arrives=2)
    assert names(load_scenario(field(tmp_path, *things)).zones_for(["blue", "red"])["red"]) == [
        "f5",
        "f6",
        "g5",
        "g6",
    ]


def test_latecomers_share_squares_and_belong_to_the_maps_own_army(tmp_path):
    late = [creature("wolf", "red", "l6", arrives=2), creature("gnoll", "red", "l6", name="Boss", arrives=3)]
    scenario = load_scenario(field(tmp_path, *DUEL, *late, objective="blue: slay Boss"))
    assert {it.id: it.arrives for it in scenario.army("red")} == {"orc": 0, "wolf": 2, "boss": 3}
    assert deployment.placed(scenario.setup, scenario.setup.grid.walkable, "wolf", parse_square("k5")) is None
    bought = scenario.with_armies({"blue": None, "red": ["goblin"]})
    assert {it.id: it.arrives for it in bought.army("red")} == {"boss": 3, "goblin": 0}


def test_a_latecomer_does_not_count_as_filling_a_deploy_zone(tmp_path):
    things = thing("deploy", "a1", (2, 3), team="blue"), creature("wolf", "blue", "a1", arrives=2), DUEL[1]
    assert len(load_scenario(field(tmp_path, *things)).vanguard("blue")) > 1


@pytest.mark.parametrize("key", ["briefing.red", "Briefing Red", "briefing_red", "red briefing"])
def test_a_sides_briefing_is_kept_in_saves_and_rematches(tmp_path, key):
    scenario = load_scenario(field(tmp_path, *DUEL, briefing="All.", **{key: "Ours."}))
    assert [scenario.briefing_for(team) for team in ("blue", "red")] == ["All.", "Ours."]
    match = scenario.match({"blue": Side(humans=("Ann",)), "red": Side(humans=("Bo",))})
    (tmp_path / "saved.json").write_bytes(records.encode(match))
    assert series.rematch(records.load(tmp_path / "saved.json"), 1).briefings == {"red": "Ours."}


@pytest.mark.parametrize(
    ("kind", "orders", "words"),
    [
        (
            "wolf",
            "guard Old Grisle",
            "nobody else on the red team is called 'Old Grisle'; did you mean 'Old Gristle'",
        ),
        ("wolf", "wait 3, then guard wolf", "name one of Old Gristle"),
        ("wolf", "guard guardian", "is on the blue team, not its own"),
        ("wolf", "hold c1", "c1 is a pit"),
        ("wolf", "hold m2", "m2 is off the map, which ends at l6"),
        ("ogre", "hold l2", "l2 has no room for a Large creature"),
    ],
)
def test_orders_must_fit_the_map(tmp_path, kind, orders, words):
    things = (
        DUEL[0],
        creature("orc", "red", "l6", name="Old Gristle"),
        creature(kind, "red", "h3", orders=orders),
    )
    with pytest.raises(FileError, match=f"at h3: orders: .*{words}"):
        load_scenario(field(tmp_path, *things, rows=("..~.........", *["." * 12] * 5)))


def test_a_ward_may_come_from_a_deploy_zone_or_late_and_a_post_may_be_a_doorway(tmp_path):
    things = (
        thing("deploy", "a1", team="blue", army="mage"),
        creature("wolf", "blue", "b3", orders="guard the mage"),
        creature("orc", "red", "l6", name="Boss", arrives=2),
        creature("goblin", "red", "k6", orders="Guard boss"),
        creature("gnoll", "red", "j6", orders="hold F3"),
        thing("door", "f3"),
    )
    assert load_scenario(field(tmp_path, *things)).setup.creatures["gnoll"].orders.square == (5, 2)
