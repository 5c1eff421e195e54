"""Steps that the tests of the game master's seat share."""

from game.engine.rulings import Ruling
from game.ui.words.log_text import log_text

FIELD = "A.......\n........\n.......o"


def seated(open_battle, picture=FIELD, rest="", **options):
    player = open_battle(picture, rest, game_master=True, **options)
    player.click("seat")
    return player


def enter(player, words, field=None):
    if field:
        player.click(field)
    player.type(words)
    player.press("enter")


def rulings(player):
    return [it.command for it in player.match.inputs if isinstance(it.command, Ruling)]


def told(player):
    return log_text(player.match, player.match.known_to())
