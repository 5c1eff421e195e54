"""Hints. Most are given by a bot with a fixed idea, so that the master's taste may change."""

from dataclasses import replace

import pytest

import game
from game import ai
from game.ai.decision import MoveReason
from game.engine.commands import Attack, Cast, End, Load, Move, Prepare, Step, Trigger, UsePower
from game.ui.controls.plan_queue import THINGS_CHANGED
from tests.ui.battle_driver import HOT_SEAT

APART = "........\n.A..o...\n........\n.......p"
BESIDE = "........\n...Ao...\n........\n.......p"
ARMED = 'creatures.A.hands = ["longsword"]\ncreatures.o.hands = ["longsword"]\n'
FRAIL = ARMED + "creatures.o.hp = 1\n"
CASTER = 'creatures.A.caster = { level = 3, slots = [2], spells = ["burning-hands"] }'
APPROACH, RETREAT, STRIKE = Move(((2, 1), (3, 1))), Step((2, 1)), Attack("o")
AMBUSH = Prepare(Trigger("moves", "enemy"), Attack("it"))


@pytest.fixture
def advise(monkeypatch):
    return lambda choose: monkeypatch.setattr(ai, "HINTER", ai.Bot(choose))


def close_in(state):
    if state.active.at == (1, 1) and not state.turn.moved:
        reason = MoveReason("Moves to d2, to shield a friend, then attacks o.")
        reason.purpose = "To shield a friend, then attacks o."
        return ai.Decision(APPROACH, reason)
    return ai.Decision(STRIKE, "Its best blow.") if state.turn.standard else End()


def hit_and_run(once_down=RETREAT):
    def choose(state):
        if state.turn.standard:
            return STRIKE
        return (
            End() if state.active.at != (3, 1) else RETREAT if state.creatures["o"].conscious else once_down
        )

    return choose


def step_and_prepare(state):
    if not state.turn.stepped:
        return ai.Decision(RETREAT, "To lie in wait for o.")
    return ai.Decision(AMBUSH, "Waits for o.") if state.turn.standard else End()


def test_the_masters_own_plan_is_carried_out_though_another_bot_has_its_name(open_battle, monkeypatch):
    monkeypatch.setattr(ai, "LEVELS", dict(ai.LEVELS))
    game.register("master", lambda state: End())
    player = open_battle(APART, FRAIL + "creatures.p.hp = -5")
    player.click("Hint")
    assert player.sees("The master would") and not player.sent
    player.click("confirm")
    assert player.sent and End() not in player.sent


def test_the_whole_plan_is_shown_and_done_and_the_turn_is_left_open(open_battle, advise):
    advise(close_in)
    player = open_battle(APART, ARMED)
    player.press("h")
    assert player.sees("Move to d2.  To shield a friend.") and player.sees("Attack o.  Its best blow.")
    assert player.overlay.route.path == APPROACH.path
    assert [(it.place.at, it.text) for it in player.overlay.tags] == [
        ((4, 1), "55% hit"),
        ((3, 1), "1 Move"),
        ((4, 1), "2 Attack"),
    ]
    player.press("enter")
    assert player.sent == [APPROACH, STRIKE]
    assert player.battle.controls.idle and player.match.state.turn.who == "A"


def test_the_board_moves_to_keep_the_plan_clear_of_the_panel(open_battle, advise):
    advise(lambda state: End() if state.turn.moved else Move(tuple((0, y) for y in range(21, 27))))
    player = open_battle("......\n" * 20 + "A....o\n" + "......\n" * 20)
    camera = player.battle.board.camera
    assert not camera.safe.contains(camera.rect_of((0, 26)))
    player.press("h")
    assert camera.safe.contains(camera.rect_of((0, 26)))


def test_the_route_goes_on_from_where_a_power_leaves_the_actor(open_battle, advise):
    swap, move = UsePower("trade-places", "B"), Move(((2, 0),))
    advise(lambda state: {(0, 0): swap, (1, 0): move}.get(state.active.at, End()))
    player = open_battle("AB.....o", 'creatures.A.traits = ["trade-places"]')
    player.press("h")
    assert player.overlay.route.path == ((1, 0), (2, 0))


def test_it_steps_loads_and_shoots(open_battle, advise):
    def choose(state):
        if not state.turn.stepped:
            return RETREAT
        return End() if not state.turn.standard else STRIKE if state.active.hands[0].loaded else Load()

    advise(choose)
    player = open_battle(BESIDE, 'creatures.A.hands = ["light-crossbow"]')
    player["A"].hands = (replace(player["A"].hands[0], loaded=False),)
    player.press("h", "enter")
    assert player.sent == [RETREAT, Load(), STRIKE]


def test_a_hint_to_end_the_turn_ends_only_that_turn(open_battle, advise):
    advise(lambda state: End())
    player = open_battle("AB.....o", sides=HOT_SEAT)
    player.press("h")
    assert player.sees("The master would end the turn.")
    player.press("enter")
    assert (player.sent, player.match.state.turn.who) == ([End()], "B")


@pytest.mark.parametrize("face", [1, 18])
def test_what_follows_a_roll_is_done_if_the_master_still_wants_it(open_battle, advise, face):
    advise(hit_and_run())
    player = open_battle(BESIDE, FRAIL)
    player.roll(face)
    player.press("h", "enter")
    assert (player.sent, player["o"].hp < 0) == ([STRIKE, RETREAT], face == 18)


def test_a_change_of_plan_is_shown_before_it_is_done(open_battle, advise):
    advise(hit_and_run(once_down=Step((3, 2))))
    player = open_battle(BESIDE, FRAIL)
    player.roll(18)
    player.press("h", "enter")
    assert player.sent == [STRIKE] and player.sees("The master would now take a 5-foot step to d3.")
    player.press("enter")
    assert player.sent == [STRIKE, Step((3, 2))]


def test_what_has_become_pointless_is_dropped(open_battle, advise):
    advise(hit_and_run(once_down=End()))
    player = open_battle(BESIDE, FRAIL)
    player.roll(18)
    player.press("h", "enter")
    assert player.sent == [STRIKE] and player.sees(THINGS_CHANGED) and player.battle.controls.idle


def run_past(state):
    if not state.turn.moved:
        return Move(((3, 2), (4, 3), (5, 3), (6, 3)))
    return Attack("p") if state.turn.standard else End()


def test_the_plan_waits_for_an_answer_and_goes_on(open_battle, advise):
    advise(run_past)
    player = open_battle(BESIDE, ARMED)
    player.roll(15)
    player.press("h")
    assert player.overlay.provoked
    player.press("enter")
    assert player.battle.prompt and len(player.sent) == 1
    player.battle.turns.answer(ai.never(player.match.question))
    player.settle()
    assert player.sent[1:] == [Attack("p")]


def test_the_plan_of_one_who_is_felled_passes_to_nobody(open_battle, advise):
    advise(run_past)
    player = open_battle(BESIDE, ARMED + "creatures.A.hp = 1\n", sides=HOT_SEAT)
    player.roll(18)
    player.press("h", "enter")
    assert not player["A"].conscious and len(player.sent) == 1


def test_one_who_is_halted_does_not_strike_at_thin_air(open_battle, advise):
    advise(run_past)
    player = open_battle(BESIDE, ARMED + 'creatures.o.traits = ["hold-the-line"]\n', sides=HOT_SEAT)
    player.roll(18)
    player.press("h", "enter")
    assert (player["A"].at, len(player.sent)) == ((3, 1), 1)
    assert [it.words for it in player.app.notices.showing] == [THINGS_CHANGED]


def test_undo_takes_back_a_stage_and_the_plan_does_not_start_again(open_battle, advise):
    advise(step_and_prepare)
    player = open_battle(BESIDE, ARMED)
    player.press("h", "enter", "u")
    assert player.sent == [RETREAT] and player.battle.controls.idle
    player.press("u")
    assert not player.sent


def test_undo_in_mid_plan_drops_the_rest(open_battle, advise):
    advise(close_in)
    player = open_battle(APART, ARMED)
    player.press("h")
    player.patient = False
    player.press("enter", "u")
    player.settle()
    assert not player.sent and player.battle.controls.idle


@pytest.mark.parametrize("key", ["esc", "f", "space"])
def test_the_window_is_live_while_the_master_thinks_and_anything_else_cancels(open_battle, advise, key):
    def for_ever(state):
        while True:
            yield

    advise(for_ever)
    player = open_battle("AB.....o")
    player.patient = False
    player.press("h")
    assert player.sees("thinking")
    player.press(key)
    player.settle()
    assert not player.sees("master")


def test_alone_a_hint_to_prepare_is_shown_and_done(open_battle, advise):
    advise(step_and_prepare)
    player = open_battle(BESIDE, ARMED)
    player.press("h")
    assert player.sees("when an enemy starts to move") and player.sees("Waits for o.")
    player.press("enter")
    assert player["A"].prepared.plan == AMBUSH


def test_in_hot_seat_a_hint_stops_short_of_the_secret(open_battle, advise):
    advise(step_and_prepare)
    player = open_battle(BESIDE, ARMED, sides=HOT_SEAT)
    player.press("h")
    assert player.sees("5-foot step to c2") and player.sees("Prepare an action.")
    assert not (player.sees("for o") or player.sees("starts to move") or player.overlay.sights)
    player.press("enter")
    assert player.sent == [RETREAT]
    player.press("h")
    assert player.sees("The master would prepare an action.") and not player.spot("confirm")


def test_a_spells_area_is_shown_though_it_is_not_the_last_stage(open_battle, advise):
    blast = Cast("burning-hands", aim="e")
    advise(lambda state: blast if state.turn.standard else End() if state.turn.stepped else Step((0, 1)))
    player = open_battle(APART, CASTER)
    player.press("h")
    assert (2, 1) in player.overlay.area and player.overlay.route.path == ((0, 1),)
