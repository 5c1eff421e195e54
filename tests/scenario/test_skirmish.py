import json

import msgspec
import pytest
from msgspec.structs import replace

from game import tiled
from game.content import shipped_catalogue
from game.engine.checks import Refusal
from game.engine.commands import Concede
from game.engine.creature import TEAMS
from game.engine.rules import hands
from game.match import series
from game.match.match import Match, Side
from game.scenario import deployment, load_scenario
from game.scenario.skirmish import Skirmish, TeamSetup, recall, slay_targets
from tests.sweeps import sweep
from tests.ui.sketches import field


def test_a_setup_is_recalled_from_json():
    skirmish = Skirmish(rules={"diagonals": "alternating"}).seated("red", 2).changed("red", army=("orc",))
    assert recall(json.loads(msgspec.json.encode(skirmish))) == skirmish


@pytest.mark.parametrize(
    "kept",
    [
        None,
        7,
        {"version": 2, "points": 50},
        {"points": -1},
        {"rules": {"gravity": True}},
        {"contenders": [{"team": "red"}] * 2},
    ],
)
def test_a_setup_that_makes_no_sense_gives_the_default(kept):
    assert recall(kept) == Skirmish()


@pytest.mark.parametrize("name", sweep(tiled.available()))
def test_every_map_takes_four_teams(name):
    scenario = load_scenario(name)
    skirmish = Skirmish().with_teams(TEAMS).priced_for(scenario).fitted(scenario)
    assert not skirmish.problem(scenario)
    setup = skirmish.staged(scenario).setup
    squares = [square for creature in setup.creatures.values() for square in creature.squares]
    assert setup.teams == list(TEAMS) and len(set(squares)) == len(squares)


def test_a_creature_or_a_level_that_has_gone_is_forgotten():
    skirmish = (
        Skirmish().changed("red", army=("orc", "dragon"), level="my-bot").fitted(load_scenario("arena"))
    )
    assert skirmish.contenders[1] == TeamSetup("red", army=("orc",))


def test_a_handicap_and_a_quarry_change_what_a_team_may_spend():
    scenario, red = load_scenario("ogre"), TeamSetup("red", handicap=150)
    (ogre,) = slay_targets(scenario, "red")
    assert (
        replace(Skirmish(), points=100).budget(scenario, red)
        == 150 - scenario.catalogue.points[ogre.sheet.kind]
    )


def test_the_score_follows_the_players_round_the_table():
    setup = field(("a", "blue", (0, 0), {}), ("b", "red", (5, 5), {}), on_map=True)
    match = Match(setup, 1, {"blue": Side(humans=("Ann",)), "red": Side(humans=("Bo",))})
    for swap in False, True:
        match.send(Concede(), "b")
        match = series.rematch(match, 2, swap=swap)
    assert (match.sides["red"].humans, series.score(match)) == (("Ann",), {"blue": 0, "red": 2})


def test_allies_change_places_and_nobody_leaves_the_zone_or_overlaps():
    setup = field(
        ("a", "blue", (0, 0), {}), ("b", "blue", (1, 0), {}), ("big", "blue", (0, 1), {"size": "large"})
    )
    zone = {(x, y) for x in range(3) for y in range(3)}
    assert [c.at for c in deployment.placed(setup, zone, "a", (1, 0)).creatures.values()] == [
        (1, 0),
        (0, 0),
        (0, 1),
    ]
    assert deployment.placed(setup, zone, "big", (1, 1))
    for id, to in ("a", (3, 0)), ("big", (2, 1)), ("big", (0, 0)):
        assert deployment.placed(setup, zone, id, to) is None


def test_readying_stows_what_is_in_the_way():
    stats = {"hands": ["mace", "shield"], "pack": ["shortbow", "dagger"]}
    ann, item = field(("ann", "blue", (0, 0), stats)).creatures["ann"], shipped_catalogue().item
    assert [held.id for held in hands.readied(ann, item("dagger")).hands] == ["shield", "dagger"]
    archer = hands.readied(ann, item("shortbow"))
    assert (archer.hands, len(archer.pack)) == ((item("shortbow"),), 3)
    ann.disabled = ("weapon-arm",)
    with pytest.raises(Refusal):
        hands.readied(ann, item("dagger"))
