import shutil

import pytest

from game.content import shipped_catalogue
from game.formats.files import MAPS
from game.match.match import Side
from game.scenario import armies
from tests.ui.screens.skirmish.building import builder, fill_in


def dismiss_all(player):
    while dismiss := next((s for s in player.screen.tree.scene.spots if s.key.startswith("dismiss")), None):
        player.click(dismiss.key)


def square(player, at):
    return player.screen.board.camera.rect_of(at).center


@pytest.mark.slow
def test_the_army_picker_shows_one_band_at_a_time_with_each_idea(drive):
    player = builder(drive)
    player.click("army red")
    assert player.spot("add kobold-sapper") and not player.spot("add troll")
    dismiss_all(player)
    player.click("band Orcs")
    assert player.sees("Its wounds close every turn")
    player.click("add troll")
    player.click("Done")
    assert player.screen.skirmish.contenders[1].army == ("troll",)


@pytest.mark.slow
def test_a_creature_too_big_for_the_map_is_warned_of(drive):
    player = builder(drive)
    player.click("map arena")
    player.click("army red")
    dismiss_all(player)
    for target in "band Orcs", "add troll", "Done":
        player.click(target)
    player.patient = False
    player.click("Deploy")
    assert player.sees("is too big to get out")


@pytest.mark.slow
def test_a_skirmish_is_set_up_deployed_started_and_remembered(drive):
    player = builder(drive, "Hot-seat skirmish")
    player.click("map arena")
    fill_in(player, "blue name 0", "Ann")
    fill_in(player, "red name 0", "Bo")
    player.click("Add a team")
    player.choose("green player", "Master AI")
    player.choose("green player", "Recruit AI")
    player.choose("green handicap", "−50% points")
    player.click("green random")
    player.click("army blue")
    dismiss_all(player)
    for target in "add rogue", "add guardian", "Done", "rules", "Straight lines", "Secret plans", "Done":
        player.click(target)
    assert player.sees("Rules: 2 changed")
    for target in "rules", "preset 3.5 movement", "Done":
        player.click(target)
    assert player.sees("Rules: 5 changed")
    for target in "rules", "preset Our rules", "Straight lines", "Done":
        player.click(target)
    assert player.sees("Rules: 2 changed")
    skirmish = player.screen.skirmish
    player.click("Deploy")

    pip, brenna = (c for c in player.screen.setup.creatures.values() if c.team == "blue")
    player.drag(square(player, pip.at), square(player, brenna.at))
    player.click("ready shortbow")
    player.click("Next side")
    assert player.sees("Deploy Red") and player.sees("Bo")
    player.patient = False
    player.click("Fight")

    match = player.screen.match
    assert match.sides == {
        "blue": Side(humans=("Ann",)),
        "red": Side(humans=("Bo",)),
        "green": Side("recruit"),
    }
    assert (match.secrecy, match.setup.switches.straight_lines) == (False, True)
    archer = match.setup.creatures[pip.id]
    assert (archer.at, archer.held_weapon.id, match.setup.creatures[brenna.id].at) == (
        brenna.at,
        "shortbow",
        pip.at,
    )
    green = [c.sheet.kind for c in match.setup.creatures.values() if c.team == "green"]
    assert 0 < armies.cost(shipped_catalogue(), green) <= skirmish.points // 2
    assert builder(drive, "Hot-seat skirmish").screen.skirmish == skirmish


@pytest.mark.slow
def test_two_people_share_a_side_and_deploy_by_keyboard(drive):
    player = builder(drive)
    player.choose("blue player", "Two players")
    player.press("enter")
    first, second, *_ = player.screen.setup.creatures.values()
    player.press("n", "w")
    assert player.screen.setup.creatures[second.id].at[1] < second.at[1]
    player.click(first.id)
    player.click("give Player 2")
    player.patient = False
    player.press("enter")
    assert player.screen.match.human_of(first.id) == "Player 2"


def test_a_square_outside_the_zone_is_refused(drive):
    player = builder(drive)
    player.click("Deploy")
    before = player.screen.setup.copy()
    player.patient = False
    player.click(square(player, next(c.at for c in before.creatures.values() if c.team == "red")))
    assert player.sees("within the marked squares") and player.screen.setup == before


def test_the_next_side_deploys_in_its_own_colour_with_nothing_left_over(drive):
    player = builder(drive, "Hot-seat skirmish")
    player.click("Deploy")
    player.hover(square(player, player.screen.setup.creatures["brenna"].at))
    player.click("Next side")
    assert player.sees("Deploy Red") and not player.sees("Brenna")
    assert [marking for marking, _ in player.screen.board.overlay.tints] == ["deploy-red"]
    assert not player.sees("Take the bridge")
    assert any(it.waiting for it in player.screen.setup.creatures.values())
    assert not any(it.waiting for it in player.screen.board.playback.view.creatures.values())


@pytest.mark.slow
def test_a_setup_that_cannot_start_says_why(drive):
    player = builder(drive, "Hot-seat skirmish")
    fill_in(player, "red name 0", "player 1 ")
    assert "name of their own" in player.spot("Deploy").disabled
    fill_in(player, "red name 0", "Bo")
    player.choose("red handicap", "−50% points")
    assert "over its points" in player.spot("Deploy").disabled
    player.click("red own")
    assert not player.spot("Deploy").disabled


def test_the_players_own_maps_are_listed_and_a_broken_one_says_what_is_wrong(drive, data_folder):
    shutil.copytree(MAPS / "tilesets", data_folder / "maps" / "tilesets")
    shutil.copy(MAPS / "arena.tmx", data_folder / "maps" / "mine.tmx")
    (data_folder / "maps" / "torn.tmx").write_text("<map", encoding="utf-8")
    player = builder(drive)
    assert player.find("map mine").x < player.find("map torn").x < player.find("map bridge").x
    player.click("map mine")
    player.click("map torn")
    assert player.sees("torn.tmx")
    player.press("enter", "esc")
    (data_folder / "maps" / "mine.tmx").unlink()
    assert builder(drive).screen.skirmish.map == "bridge"
