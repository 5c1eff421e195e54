from tests.ui.screens.skirmish.building import builder, fill_in


def armies_of(player):
    return [it.army for it in player.screen.skirmish.contenders]


def test_two_people_draft_in_turn_and_fight_with_their_picks(drive):
    player = builder(drive, "Hot-seat skirmish")
    fill_in(player, "red name 0", "Bo")
    player.click("Draft")
    assert player.sees("Player 1 picks for Blue") and player.spot("Pass").disabled
    player.hover("add rogue")
    player.app.frame(1)
    assert player.sees("Sneak Attack")
    player.click("add rogue")
    assert player.sees("Bo picks for Red") and player.spot("add rogue").disabled == "Already taken."
    for target in "add mage", "add cleric":
        player.click(target)
    assert player.sees("picks for Blue")
    player.click("Take back")
    assert player.sees("Bo picks for Red") and not player.spot("add cleric").disabled
    assert "Then" in player.texts()
    for target in "band Orcs", "add orc", "Pass":
        player.click(target)
    assert "Then" not in player.texts()
    for target in "add orc", "Pass", "Use these armies":
        player.click(target)
    assert armies_of(player) == [("rogue",), ("mage", "orc", "orc")]
    player.press("enter", "enter")
    player.patient = False
    player.press("enter")
    kinds = [(it.team, it.sheet.kind) for it in player.screen.match.setup.creatures.values()]
    assert kinds == [("blue", "rogue"), ("red", "mage"), ("red", "orc"), ("red", "orc")]


def test_leaving_a_draft_asks_first_and_changes_nothing(drive):
    player = builder(drive, "Hot-seat skirmish")
    before = player.screen.skirmish
    for target in "Draft", "add rogue", "Cancel", "Leave":
        player.click(target)
    assert player.screen.skirmish == before
