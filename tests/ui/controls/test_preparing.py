import pygame
import pytest

from game.engine import commands as do
from game.engine.commands import IT, Attack, Prepare, Trigger
from game.engine.events import Declared, Triggered
from game.engine.rules import prepared
from game.ui.controls import plan_preview
from tests.engine.positions import position
from tests.ui.battle_driver import HOT_SEAT

CASTER = 'creatures.A.caster = { level = 3, slots = [2], spells = ["burning-hands", "cure-light-wounds"] }\n'


def fired(player):
    events = [entry.event for entry in player.match.log]
    at = next(index for index, event in enumerate(events) if isinstance(event, Triggered))
    return next(event.command for event in events[at:] if isinstance(event, Declared))


def prepare(open_battle, picture, rest, preset):
    player = open_battle(picture, rest, sides=HOT_SEAT, secrecy=False)
    player.click("prepare")
    player.click(preset)
    player.click("confirm")
    player.click("end")
    return player


def test_shoot_an_enemy_that_becomes_unengaged(open_battle):
    player = prepare(open_battle, "A....oB..", 'creatures.A.hands = ["shortbow"]', "clear-shot")
    player.pick("h1")
    assert fired(player) == do.Attack("o")
    assert player.sees("becomes unengaged")


def test_burning_hands_when_no_friend_is_in_the_way(open_battle):
    player = prepare(open_battle, "#......\n#.ABop.\n#......", CASTER, "blast")
    player.act("withdraw")
    player.pick("b1")
    assert fired(player).spell == "burning-hands"
    assert player["B"].hp == 20 and player["o"].hp < 20


def test_heal_an_adjacent_ally_who_takes_more_than_5(open_battle):
    player = prepare(
        open_battle, "ABo", CASTER + 'creatures.o.strength = 16\norder = ["A", "o", "B"]', "heal"
    )
    player.roll(18, 1)
    player.pick("B")
    assert fired(player) == do.Cast("cure-light-wounds", "B", defensive=True)
    assert player["B"].hp == 20


def test_move_straight_away_from_an_enemy_that_starts_towards_me(open_battle):
    player = prepare(open_battle, "........A....o", "", "distance")
    player.pick("l1")
    assert player["A"].at == (2, 0)


def test_a_sentence_with_a_named_subject_marked_squares_and_a_step(open_battle):
    player = open_battle(".......\nA....op\n.......")
    player.click("prepare")
    player.pick("p")
    player.choose("event", "enters a marked square")
    player.click("confirm")
    assert not player.sent
    player.pick("c2")
    player.choose("stepping", "Step towards it first, if needed")
    player.choose("within", "within 3")
    player.click("confirm")
    assert player.sent == [
        do.Prepare(do.Trigger("enters", "p", 3, squares=((2, 1),)), do.Attack("it"), "toward")
    ]


def test_every_event_and_action_can_be_shown(open_battle):
    gear = (
        'creatures.A.hands = ["healing-potion", "scroll-of-fireball"]\ncreatures.A.pack = ["healers-kit"]\n'
    )
    player = open_battle("AB...o", CASTER + gear + 'ground = { b1 = ["mace"] }')
    player.click("prepare")
    tool = player.battle.controls.tool
    for event in do.TriggerEvent.__args__:
        tool._event(event)
        for action in tool.actions.values():
            tool._set_action(action)
            player.battle.build()
    tool._event("moves")
    assert {action.do for action in tool.actions.values()} == {
        *("attack", "cast", "use", "aid", "full-defence", "first-aid", "treat"),
        *("prepared-move", "ready", "stow", "stand", "pick-up"),
    }


def test_without_secrecy_a_condition_can_be_called(open_battle):
    player = open_battle("Ao", sides=HOT_SEAT, secrecy=False)
    player.click("prepare")
    player.choose("event", "the game master calls it")
    player.click("text")
    player.type("it sneers")
    player.click("confirm")
    player.click("end")
    player.click("call A")
    assert fired(player) == do.Attack("o")


@pytest.mark.parametrize("looking_at", ["A", "c2"])
def test_an_opponents_screen_is_the_same_whatever_was_secretly_prepared(open_battle, looking_at):
    def screen_after(preset, marked):
        player = open_battle(
            "........\nA......o\n........", CASTER + 'creatures.A.hands = ["shortbow"]', sides=HOT_SEAT
        )
        player.app.change_settings(reduced_motion=True)
        player.click("prepare")
        assert player.sees("look away")
        player.click("hand-over")
        player.click(preset)
        if marked:
            player.choose("event", "enters a marked square")
            player.pick(marked)
        player.click("confirm")
        player.click("hand-over")
        player.click("end")
        player.press("h")
        player.point(looking_at)
        player.battle.board._ambient_ms = 0  # The flames keep the time of day.
        player.app.frame(0)
        player.app.frame(0)
        seen = pygame.image.tobytes(player.app.surface, "RGB"), player.texts()
        player.close()
        return seen

    first, second, third = (screen_after(*it) for it in (("distance", ""), ("guard", "d2"), ("heal", "")))
    assert any("prepare" in words for words in first[1])
    assert first[1] == second[1] == third[1]
    assert first[0] == second[0] == third[0]


def test_a_shot_cannot_be_prepared_defensively(open_battle):
    player = open_battle("A....o", 'creatures.A.hands = ["shortbow"]')
    player.click("prepare")
    assert player.sees("Prepare an action") and not player.spot("Defensively")


def test_the_camera_goes_back_to_where_it_was_before_a_secret(open_battle):
    player = open_battle("A" + "." * 30 + "o", sides=HOT_SEAT)
    player.press("home")
    camera = player.battle.board.camera
    before = camera.origin, camera.square_px
    player.press("f", "enter", "=", "enter", "enter")
    assert player["A"].prepared and (camera.origin, camera.square_px) == before


def test_a_cure_can_wait_for_its_patient_to_leave_the_enemy(open_battle):
    player = open_battle("ABo..", 'creatures.A.kind = "cleric"\ncreatures.B.kind = "guardian"')
    player.press("f")
    player.choose("event", "becomes unengaged")
    player.choose("action", "cast Cure Light Wounds")
    player.choose("target", "Brenna")
    player.click("confirm")
    assert player.sent[0].then.target == "B"


def test_the_outlook_leaves_out_aid_that_will_have_lapsed(open_battle):
    player = open_battle("A..o", 'creatures.A.hands = ["shortbow"]')
    player.battle.controls.state.active.aided = ("attack",)
    player.press("f")
    assert player.sees("55% hit")


@pytest.mark.parametrize("step", [None, "toward"])
def test_the_squares_marked_as_in_range_are_those_that_the_rule_fires_on(step):
    state = position("......\n..A...\n......\n.....o")
    plan, fires = Prepare(Trigger("in-range", "enemy"), Attack(IT), step), set()
    for square in state.grid.walkable - {state.active.at}:
        trial = state.copy()
        trial.creatures["o"].at = square
        fires.update(square for _ in prepared.facts(trial, trial.active, plan))
    assert plan_preview.overlay(state, plan).marked == fires
