"""Orders as a player sees them."""

from game.engine.commands import End
from game.match.match import Side
from game.ui.board.pieces.status import chips

WAITERS = "\n".join(f'creatures.{id} = {{ orders = "wait 3 then hold" }}' for id in "opq")
ROOM = "A........o\n........pq"


def test_the_turns_of_those_who_wait_are_never_on_show(open_battle):
    ui = open_battle(ROOM, WAITERS)
    board, shown, texts = ui.battle.board, set(), set(ui.texts())
    ui.battle.turns.send(End())
    while ui.battle.busy:
        ui.app.frame(0.016, draw=False)
        shown.add(board.playback.view.turn.who)
    assert (shown, ui.match.state.round) == ({"A"}, 2)
    assert not [text for text in set(ui.texts()) - texts if text in "opq"]


def test_the_sheet_and_the_board_say_that_it_waits_until_it_is_roused(open_battle):
    ui = open_battle(ROOM, WAITERS)
    ui.hover(ui.square("o"))
    assert ui.sees("Waits until it sees you within 3")
    assert [chip.icon for chip in chips(ui["o"])] == ["ui/pause"]
    ui.click(ui.square("g1"))
    assert ui.sees("and 2 others are roused")
    ui.hover(ui.square("o"))
    assert ui.sees("Holds its ground")
    assert not chips(ui["o"])


def test_a_person_who_plays_them_is_given_their_turns_and_told_of_no_orders(open_battle):
    ui = open_battle(ROOM, WAITERS, {"blue": Side("recruit"), "red": Side(humans=("Bo",))})
    ui.settle()
    assert ui.battle.controls.state.active.id == "o"
    ui.hover(ui.square("q"))
    assert ui.sees("Saves")
    assert not ui.sees("Waits until")
    assert not ui.sees("olds its ground")
    assert ui["o"].roused
    assert not ui.sees("roused")
