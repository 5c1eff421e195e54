"""Several people on one side."""

import pytest

from game.engine.commands import Concede
from game.match import records, saves
from game.match.match import Side, Stances
from game.scenario import load_scenario
from tests.scenario.field import creature, field
from tests.ui.battle_driver import BattleDriver
from tests.ui.screens.skirmish.building import builder, fill_in

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed")
PARTY = {"blue": Side(humans=NAMES[:3]), "red": Side("recruit")}


@pytest.mark.slow
def test_five_people_each_play_a_hero_through_saves_replay_and_rematch(drive):
    player = builder(drive)
    player.choose("blue player", "Six players")
    assert "a creature for each" in player.spot("Deploy").disabled
    player.choose("blue player", "Five players")
    for index, name in enumerate(NAMES):
        fill_in(player, f"blue name {index}", name)
    player.choose("red player", "Recruit AI")
    player.click("Deploy")
    heroes = [it.id for it in player.screen.setup.creatures.values() if it.team == "blue"]
    player.click("give Ed")
    owners = dict(zip(heroes, ("Ed", "Bo", "Cy", "Di", "Ann"), strict=True))
    player.app.change_settings(others_speed=4, reduced_motion=True)
    player.click("Fight")
    player.click("begin")
    match = player.screen.match
    assert match.owners == owners
    assert player.sees(f"{owners[match.state.turn.who]}'s turn")
    player.screen.turns.send(Concede())
    player.settle()
    assert player.sees("Ann, Bo, Cy, Di and Ed") and player.sees("Defeat")
    assert records.load(saves.autosave_path(match.id)).owners == owners

    player.click("Watch the replay")
    player.patient = False
    player.choose("take over", "Play Blue")
    assert player.screen.match.id != match.id and player.screen.match.owners == owners
    player.app.routes.open_battle(match)
    player.settle()
    player.click("Rematch")
    assert not player.screen.match.state.outcome and player.screen.match.owners == owners
    assert builder(drive, "Hot-seat skirmish").screen.skirmish.humans == list(NAMES)


@pytest.mark.parametrize(
    ("people", "given", "dealt"),
    [
        (NAMES[:2], {0: "Bo", 1: "Bo", 2: "Gone"}, ["Bo", "Bo", "Ann", "Ann", "Ann"]),
        ((*NAMES, "Flo"), {0: "Flo"}, ["Flo", "Ann", "Bo", "Cy", "Di"]),
    ],
)
def test_deployment_starts_from_the_owners_that_it_is_given(drive, people, given, dealt):
    scenario, done = load_scenario("bridge"), []
    heroes = [it.id for it in scenario.army("blue")]
    sides = {"blue": Side(humans=people), "red": Side("recruit")}

    def deploy(app):
        app.routes.open_title()
        owners = {heroes[index]: name for index, name in given.items()}
        app.routes.open_deployment(scenario, sides, lambda _, owners: done.append(owners), owners)

    drive(deploy).click("Fight")
    assert done == [dict(zip(heroes, dealt, strict=True))]


def allies(tmp_path, red, **briefings):
    """Ann, Bo and Cy act in that order. The orc, who is last, stands beside Cy's mage."""
    heroes = [
        creature(kind, "blue", at, initiative=70 - 20 * index)
        for index, (kind, at) in enumerate((("guardian", "a1"), ("rogue", "a3"), ("mage", "k6")))
    ]
    path = field(tmp_path, *heroes, creature("orc", "red", "l6", initiative=-9), **briefings)
    player = BattleDriver(load_scenario(path).match(PARTY | {"red": red}, 1), begin=False)
    player.app.change_settings(turns_end_themselves=False)
    return player


@pytest.mark.parametrize(("red", "curtain"), [(Side("recruit"), False), (Side(humans=("Di",)), True)])
def test_allies_hide_plans_only_from_a_person_on_another_side(tmp_path, red, curtain):
    player = allies(tmp_path, red)
    player.click("prepare")
    assert player.sees("look away") == curtain
    player.close()


def test_the_mouse_goes_round_and_an_ally_may_undo(tmp_path):
    player = allies(tmp_path, Side("recruit"))
    assert player.sees("Ann's turn")
    player.pick("c1")
    player.press("space")
    assert player.sees("Bo's turn") and not player.sees("last acted") and player.sees("Combat log")
    player.press("u")
    assert player.sees("Ann's turn") and len(player.sent) == 1
    player.close()


def test_a_question_goes_to_the_creatures_owner(tmp_path):
    player = allies(tmp_path, Side(humans=("Di",)))
    player.match.stances = dict.fromkeys(player.match.setup.creatures, Stances("ask", "ask"))
    player.press("space", "space", "space")
    assert player.sees("Di's turn")
    player.roll(15)
    player.pick("k6")
    assert player.sees("Cy decides")
    player.close()


def test_a_shared_side_is_briefed_once(tmp_path):
    player = allies(tmp_path, Side(humans=("Di",)), **{"briefing": "Ours.", "briefing.red": "Theirs."})
    briefed = []
    for _ in range(4):
        briefed.append(player.battle.briefing)
        player.press(*["enter"] * player.battle.briefing, "space")
    assert briefed == [True, False, False, True]
    player.close()


def test_sides_are_not_swapped_if_somebody_would_have_no_creature(tmp_path):
    player = allies(tmp_path, Side("recruit"))
    player.battle.turns.send(Concede())
    player.settle()
    assert player.spot("Swap sides").disabled == "Red has too few creatures for 3 players."
    player.close()
