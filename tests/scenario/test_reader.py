import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.content import shipped_catalogue
from game.engine.battle import Battle
from game.engine.state import Objective, Switches
from game.formats.files import MAPS, FileError
from game.formats.schema import SchemaError
from game.scenario import Watch, load_scenario, switched
from game.scenario.doubts import doubts
from tests.scenario.field import DUEL, creature, field, thing
from tests.tiled.sketch import layer, properties, tmx, write


def test_creatures_get_readable_ids_and_distinct_names(tmp_path):
    miners = creature("Kobold Miner", " RED ", "f1"), creature("kobold-miner", "red", "g1")
    rogues = creature("rogue", "blue", "a1"), creature("rogue", "red", "h1")
    scenario = load_scenario(field(tmp_path, *miners, *rogues, creature("ogre", "red", "j2", size=(2, 2))))
    assert [(id, c.name, c.at) for id, c in scenario.setup.creatures.items()] == [
        ("blue-pip", "Blue Pip", (0, 0)),
        ("miner-1", "Miner 1", (5, 0)),
        ("miner-2", "Miner 2", (6, 0)),
        ("red-pip", "Red Pip", (7, 0)),
        ("ogre", "Ogre", (9, 1)),
    ]
    assert (scenario.title, scenario.setup.round, scenario.setup.on_map) == ("Old field", 0, True)


def test_other_properties_change_the_stat_block(tmp_path):
    changes = {
        "Max HP": 30,
        "hp": 12,
        "Armor": "Full Plate",
        "hands": "Mace, buckler",
        "figure": "orc bulwark",
    }
    changes |= {"skills.parrying": 2, "caster.level": 7, "role": ""}
    path = field(tmp_path, DUEL[1], creature("cleric", "blue", "b2", name="Ælfgifu", **changes))
    cleric = load_scenario(path).setup.creatures["ælfgifu"]
    sheet = cleric.sheet
    assert (sheet.max_hp, cleric.hp, sheet.armour.id, sheet.figure) == (30, 12, "full-plate", "orc")
    assert [item.id for item in cleric.hands] == ["mace", "buckler"]
    assert (sheet.skills["parrying"], sheet.skills["heal"], sheet.role) == (2, 4, "Human cleric")
    assert (sheet.caster.level, sheet.caster.ability) == (7, "spirit")


def test_content_beside_the_map_is_in_force(tmp_path):
    (tmp_path / "own.toml").write_text('[creatures.dire-wolf]\nlike = "wolf"\nmax_hp = 33')
    scenario = load_scenario(field(tmp_path, DUEL[0], creature("Dire Wolf", "red", "e3")))
    assert scenario.army("red")[0].hp == 33
    with pytest.raises(FileError, match="unknown creature 'dire wolf'"):
        load_scenario(scenario.path, catalogue=shipped_catalogue())


def test_a_rule_outranks_the_maps_own_switch(tmp_path):
    path = field(
        tmp_path, *DUEL, **{"Diagonals": "Alternating", "active defense": False, "flanking": "opposite"}
    )
    switches = load_scenario(path, ["flanking = any part", "straight-lines=ON"]).setup.switches
    assert switches == Switches("alternating", "any-part", True, False)


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("diagonal=equal", "did you mean 'diagonals'"),
        ("flanking", "KEY=VALUE"),
        ("straight_lines=2", "true or"),
    ],
)
def test_a_wrong_rule_gets_a_cure(rule, cause):
    with pytest.raises(SchemaError, match=cause):
        switched(Switches(), [rule])


GOALS = (
    thing("goal", "c1", (2, 1), "The Well"),
    thing("goal", "e5", name="gate"),
    thing("item", "f3", kind="ore sack"),
)
WELL, GATE = ((2, 0), (3, 0)), ((4, 4),)


@pytest.mark.parametrize(
    ("text", "objectives"),
    [
        ("Slay the orc.", [Objective("blue", "slay", "orc")]),
        ("red must slay guardian", [Objective("red", "slay", "brenna")]),
        (
            "Blue: carry the Ore Sack to the gate",
            [Objective("blue", "carry", "ore-sack", GATE, place="gate")],
        ),
        (
            "hold the well for 3 rounds",
            [Objective(team, "hold", "", WELL, 3, place="the-well") for team in ("blue", "red")],
        ),
        (
            "red hold 1; blue carry ore-sack",
            [
                Objective("red", "hold", "", WELL + GATE, 1),
                Objective("blue", "carry", "ore-sack", WELL + GATE),
            ],
        ),
    ],
)
def test_objectives(tmp_path, text, objectives):
    assert list(load_scenario(field(tmp_path, *DUEL, *GOALS, objective=text)).setup.objectives) == objectives


def test_every_problem_is_reported_at_once(tmp_path):
    things = [
        creature("kobold-minor", "blu", "b1"),
        creature("ogre", "red", "c2", size=(2, 2)),
        creature("orc", "blue", "a1"),
        creature("orc", "red", "f1", strenght=3),
        creature("orc", "red", "f2", figure="../secret.png"),
        creature("orc", "red", "z9"),
        thing("creature", "f3", team="red"),
        thing("item", "b1", kind="bite"),
        thing("deploy", "d1", team="gold"),
        thing("creture", "e1"),
        thing("", "e2", kind="orc", team="red"),
    ]
    path = field(
        tmp_path,
        DUEL[0],
        creature("orc", "red", "e3"),
        *things,
        rows=(".#.#..", "...#..", "...#.."),
        diagonal="equal",
        title="x" * 61,
        objective="slay Ork; hold 2; win; gold: slay orc; red: slay orc; carry rapier",
    )
    with pytest.raises(FileError) as caught:
        load_scenario(path)
    causes = [
        "at b1: unknown team 'blu'; did you mean 'blue'",
        "at b1: unknown creature 'kobold-minor'; did you mean 'kobold-miner'",
        "at b1: is in a wall",
        "is Large, and its square d2 is in a wall",
        "at a1: shares its square with Brenna",
        "did you mean 'strength'",
        "figure: unknown creature '../secret.png'",
        "off the map: is outside the map",
        "has no kind",
        "bite is a natural weapon",
        "item (id 10) at b1: is in a wall",
        "covers no square that can be stood on",
        "did you mean 'creature'",
        "set its class to creature",
        "did you mean 'diagonals'",
        "limit of 60 letters",
        "unknown creature 'ork'; did you mean 'orc'",
        "there is no goal",
        "objective 'win': write",
        "there is no gold team",
        "on the red team itself",
        "there is no rapier",
        "blue at a1 cannot reach red at e3",
    ]
    heading, *lines = str(caught.value).splitlines()
    assert heading == f"{path}: has {len(causes)} problems:"
    assert [cause for cause, line in zip(causes, lines, strict=True) if cause not in line] == []


def test_a_creature_on_a_map_takes_the_newer_keys_but_does_not_arrive_late(tmp_path):
    own = {"traits": "leader, venom", "reach": 2, "initiative": 3, "note": "Old and sly."}
    path = field(tmp_path, DUEL[0], creature("orc", "red", "e3", **own))
    sheet = load_scenario(path).setup.creatures["orc"].sheet
    assert [trait.id for trait in sheet.traits] == ["leader", "venom"]
    assert (sheet.reach, sheet.initiative, sheet.note) == (2, 3, "Old and sly.")


def test_a_speed_in_feet_is_doubted(tmp_path):
    scenario = load_scenario(field(tmp_path, DUEL[0], creature("orc", "red", "e3", speed=30)))
    assert list(doubts(scenario)) == ["Orc has a speed of 30 squares; for feet, write 6"]


@pytest.mark.parametrize(("corner", "joined"), [("#", False), ("~", True)])
def test_teams_reach_each_other_as_the_rules_let_them_walk(tmp_path, corner, joined):
    path = field(tmp_path, DUEL[0], creature("orc", "red", "b2"), rows=(f".{corner}", "~."))
    if joined:
        assert len(load_scenario(path).setup.creatures) == 2
    else:
        with pytest.raises(FileError, match="cannot reach red"):
            load_scenario(path)


def test_too_many_creatures_are_refused(tmp_path):
    with pytest.raises(FileError, match="limit of 200 creatures"):
        load_scenario(field(tmp_path, *[DUEL[0]] * 201))


def test_only_an_empty_deploy_zone_gets_the_default_army(tmp_path):
    zones = [thing("deploy", at, (2, 3), team=team) for team, at in (("blue", "a1"), ("red", "k4"))]
    asked = thing("deploy", "k1", (2, 2), team="gold", army="Wolf, wolf")
    scenario = load_scenario(field(tmp_path, DUEL[0], *zones, asked))
    assert [len(scenario.army(team)) for team in ("blue", "gold")] == [1, 2]
    assert len(scenario.army("red")) > 3
    assert all(c.at in scenario.zones[c.team] for c in scenario.setup.creatures.values())
    assert [note.split()[0] for note in scenario.assumptions] == ["red"]


def test_another_games_map_gets_armies_in_its_widest_open_ground(tmp_path):
    theirs = f'<objectgroup><object type="item" name="coin">{properties(kind="gold")}</object></objectgroup>'
    walls = layer(*[[0, 0, 1] + [0] * 57] * 9, name="Collision")
    body = properties(objective="Rescue the prince") + layer(*[[1] * 60] * 9) + walls + theirs
    scenario = load_scenario(write(tmp_path, {"m.tmx": tmx(body, width=60, height=9)}))
    blue, red = ([c.at[0] for c in scenario.army(team)] for team in ("blue", "red"))
    assert min(blue) > 2
    assert 6 < min(red) - max(blue) < 16
    assert sum("ignored" in note for note in scenario.assumptions) == 2


@pytest.mark.parametrize("row", ["#", ".", ".#."])
def test_a_map_without_room_for_two_is_refused(tmp_path, row):
    with pytest.raises(FileError, match="no room for two teams"):
        load_scenario(field(tmp_path, rows=[row]))


def test_two_squares_are_room_enough(tmp_path):
    assert load_scenario(field(tmp_path, rows=[".."])).setup.teams == ["blue", "red"]


def test_a_change_on_disk_is_reported_once_it_has_settled(tmp_path):
    watch = Watch(load_scenario(field(tmp_path, *DUEL)).map)
    assert not watch.changed()
    for change in (
        lambda: field(tmp_path, *DUEL, title="Saved again"),
        lambda: (tmp_path / "own.toml").write_text(""),
        (tmp_path / "old_field.tmx").unlink,
    ):
        change()
        assert [watch.changed() for _ in range(3)] == [False, True, False]


ODD = [
    "",
    "0",
    "-96",
    "9999999",
    "1e999",
    "é",
    "ogre",
    "gold",
    "deploy",
    "hp",
    "caster.slots",
    "size",
    "hold 0",
]


@pytest.mark.slow
@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(name=st.sampled_from(["doorway", "ogre", "crossroads"]), data=st.data())
def test_a_mutated_battle_starts_or_gets_a_plain_error(tmp_path, name, data):
    text = (MAPS / f"{name}.tmx").read_text().replace('"tilesets/', f'"{MAPS.as_posix()}/tilesets/')
    for _ in range(data.draw(st.integers(1, 3))):
        spots = [m.span(1) for m in re.finditer(r' (?:name|value|type|x|y|width)="([^"]*)', text)]
        start, end = data.draw(st.sampled_from(spots))
        text = text[:start] + data.draw(st.sampled_from(ODD)) + text[end:]
    path = tmp_path / "m.tmx"
    path.write_text(text, encoding="utf-8")
    try:
        assert Battle(load_scenario(path).setup, 1).state.round == 1
    except FileError as error:
        assert error.path == path


@pytest.mark.parametrize(
    ("things", "properties", "cause"),
    [
        ([thing("goal", "b1", name="well")], {"objective": "hold the well for 1"}, "covers no square"),
        ([], {"flanking": "yes"}, "map property 'flanking': unknown value 'yes'; choose from any-part"),
        ([creature("orc", "red", "c1", ac=3)], {}, "unknown key 'ac'; choose from name"),
        ([creature("barrow-knight", "red", "c1")], {}, "unknown creature 'barrow-knight'; choose from"),
    ],
)
def test_one_mistake_is_one_problem_with_no_wild_guess(tmp_path, things, properties, cause):
    path = field(tmp_path, DUEL[0], creature("orc", "red", "c2"), *things, rows=(".#.", "..."), **properties)
    with pytest.raises(FileError, match=cause) as caught:
        load_scenario(path)
    assert "\n" not in str(caught.value)


def test_a_zone_without_its_class_is_mentioned(tmp_path):
    scenario = load_scenario(field(tmp_path, *DUEL, thing("", "b2", team="green")))
    assert any("needs the class deploy" in it for it in scenario.assumptions)
