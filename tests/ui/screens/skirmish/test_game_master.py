from game.formats.files import MAPS
from game.ui.screens.title.screen import TitleScreen
from tests.ui.screens.skirmish.building import builder, fill_in


def test_a_game_master_and_real_dice_are_chosen_kept_through_a_new_name_and_remembered(drive):
    player = builder(drive, "Hot-seat skirmish")
    for target in "No game master", "Player 2", "Done":
        player.click(target)
    fill_in(player, "red name 0", "Bo")
    for target in "Deploy", "Next side", "Fight":
        player.click(target)
    assert (player.screen.match.game_master, player.screen.match.real_dice) == (True, {"Bo"})

    player = builder(drive, "Hot-seat skirmish")
    assert player.screen.skirmish.real_dice == {"Bo"}
    player.click("game master")
    player.click("With a game master")
    player.click("Done")
    assert player.sees("No game master") and not player.screen.skirmish.real_dice


def test_an_encounter_is_played_with_a_game_master(drive):
    player = drive(TitleScreen)
    player.app.routes.build_encounter(MAPS / "arena.tmx")
    player.settle()
    player.click("With a game master")
    player.click("Hot-seat")
    assert player.screen.skirmish.game_master
    player.click("Back")
    player.click("Play from here")
    assert player.spot("seat")
