"""What the bar shows, and what it keeps in its drawer."""

from game.engine import commands as do
from game.ui.controls.bar_actions import actions_of


def on_show(player):
    names = [it.name for it in actions_of(player.battle.controls) if player.spot(it.name)]
    return sorted(names, key=lambda name: player.find(name).left)


def test_a_newcomer_sees_few_tiles_and_the_drawer_holds_all_the_rest(open_battle):
    player = open_battle("A.......o")
    assert len(on_show(player)) <= 7
    player.click("more")
    assert len(on_show(player)) == len(actions_of(player.battle.controls))
    player.press("esc")
    assert not player.spot("run") and player.screen is player.battle


def test_tricks_stand_first_and_what_the_moment_needs_comes_forward(open_battle):
    player = open_battle("Ao..", 'creatures.A = { kind = "mage", conditions = ["prone"] }')
    assert (on_show(player)[0], on_show(player)[-1]) == ("cast", "stand")


def test_every_action_has_its_own_key_which_works_with_the_drawer_shut(open_battle):
    player = open_battle("A.......o")
    keys = [it.hotkey for it in actions_of(player.battle.controls)]
    assert all(keys) and len(set(keys)) == len(keys)
    player.press("5")
    assert player.sees("Nobody within a move is bleeding")
    player.press("s")
    assert on_show(player)[-1] == "run"
    player.press("6")
    assert player.sent == [do.FullDefence()]
