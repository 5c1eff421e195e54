"""Steps that the builder's tests share."""

from game.ui.screens.title.screen import TitleScreen


def builder(drive, entry="Solo skirmish"):
    player = drive(TitleScreen)
    player.click(entry)
    return player


def fill_in(player, field, words):
    player.click(field)
    player.press("ctrl+a", "backspace")
    player.type(words)
