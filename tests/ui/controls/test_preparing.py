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


def fired(t):
    events = [entry.event for entry in t.match.log]
    at = next(index for index, event in enumerate(events) if isinstance(event, Triggered))
    return next(event.command for event in events[at:] if isinstance(event, Declared))


def prepare(table, picture, rest, preset):
    t = table(picture, rest, sides=HOT_SEAT, secrecy=False)
    t.click("prepare")
    t.click(preset)
    t.click("confirm")
    t.click("end")
    return t


def test_shoot_an_enemy_that_becomes_unengaged(table):
    t = prepare(table, "A....oB..", 'creatures.A.hands = ["shortbow"]', "clear-shot")
    t.pick("h1")
    assert fired(t) == do.Attack("o")
    assert t.sees("becomes unengaged")


def test_burning_hands_when_no_friend_is_in_the_way(table):
    t = prepare(table, "#......\n#.ABop.\n#......", CASTER, "blast")
    t.click("withdraw")
    t.pick("b1")
    assert fired(t).spell == "burning-hands"
    assert t["B"].hp == 20 and t["o"].hp < 20


def test_heal_an_adjacent_ally_who_takes_more_than_5(table):
    t = prepare(table, "ABo", CASTER + 'creatures.o.strength = 16\norder = ["A", "o", "B"]', "heal")
    t.roll(18, 1)
    t.pick("B")
    assert fired(t) == do.Cast("cure-light-wounds", "B", defensive=True)
    assert t["B"].hp == 20


def test_move_straight_away_from_an_enemy_that_starts_towards_me(table):
    t = prepare(table, "........A....o", "", "distance")
    t.pick("l1")
    assert t["A"].at == (2, 0)


def test_a_sentence_with_a_named_subject_marked_squares_and_a_step(table):
    t = table(".......\nA....op\n.......")
    t.click("prepare")
    t.pick("p")
    t.choose("event", "enters a marked square")
    t.click("confirm")
    assert not t.sent
    t.pick("c2")
    t.choose("stepping", "Step towards it first, if needed")
    t.choose("within", "within 3")
    t.click("confirm")
    assert t.sent == [do.Prepare(do.Trigger("enters", "p", 3, squares=((2, 1),)), do.Attack("it"), "toward")]


def test_every_event_and_action_can_be_shown(table):
    gear = (
        'creatures.A.hands = ["healing-potion", "scroll-of-fireball"]\ncreatures.A.pack = ["healers-kit"]\n'
    )
    t = table("AB...o", CASTER + gear + 'ground = { b1 = ["mace"] }')
    t.click("prepare")
    tool = t.battle.controls.tool
    for event in do.TriggerEvent.__args__:
        tool._event(event)
        for deed in tool.deeds.values():
            tool._deed(deed)
            t.battle.build()
    tool._event("moves")
    assert {deed.do for deed in tool.deeds.values()} == {
        *("attack", "cast", "use", "aid", "full-defence", "first-aid", "treat"),
        *("prepared-move", "ready", "stow", "stand", "pick-up"),
    }


def test_without_secrecy_a_condition_can_be_called(table):
    t = table("Ao", sides=HOT_SEAT, secrecy=False)
    t.click("prepare")
    t.choose("event", "the game master calls it")
    t.click("text")
    t.type("it sneers")
    t.click("confirm")
    t.click("end")
    t.click("call A")
    assert fired(t) == do.Attack("o")


@pytest.mark.parametrize("looking_at", ["A", "c2"])
def test_an_opponents_screen_is_the_same_whatever_was_secretly_prepared(table, looking_at):
    def screen_after(preset, marked):
        t = table("........\nA......o\n........", CASTER + 'creatures.A.hands = ["shortbow"]', sides=HOT_SEAT)
        t.app.change_settings(reduced_motion=True)
        t.click("prepare")
        assert t.sees("look away")
        t.click("hand-over")
        t.click(preset)
        if marked:
            t.choose("event", "enters a marked square")
            t.pick(marked)
        t.click("confirm")
        t.click("hand-over")
        t.click("end")
        t.press("h")
        t.point(looking_at)
        t.battle.board._ambient_ms = 0  # The flames keep the time of day.
        t.app.frame(0)
        t.app.frame(0)
        seen = pygame.image.tobytes(t.app.surface, "RGB"), t.texts()
        t.close()
        return seen

    first, second, third = (screen_after(*it) for it in (("distance", ""), ("guard", "d2"), ("heal", "")))
    assert any("prepare" in words for words in first[1])
    assert first[1] == second[1] == third[1]
    assert first[0] == second[0] == third[0]


def test_a_shot_cannot_be_prepared_defensively(table):
    t = table("A....o", 'creatures.A.hands = ["shortbow"]')
    t.click("prepare")
    assert t.sees("Prepare an action") and not t.spot("Defensively")


def test_the_camera_goes_back_to_where_it_was_before_a_secret(table):
    t = table("A" + "." * 30 + "o", sides=HOT_SEAT)
    t.press("home")
    camera = t.battle.board.camera
    before = camera.origin, camera.square_px
    t.press("f", "enter", "=", "enter", "enter")
    assert t["A"].prepared and (camera.origin, camera.square_px) == before


def test_a_cure_can_wait_for_its_patient_to_leave_the_enemy(table):
    game = table("ABo..", 'creatures.A.kind = "cleric"\ncreatures.B.kind = "guardian"')
    game.press("f")
    game.choose("event", "becomes unengaged")
    game.choose("deed", "cast Cure Light Wounds")
    game.choose("target", "Brenna")
    game.click("confirm")
    assert game.sent[0].then.target == "B"


def test_the_outlook_leaves_out_aid_that_will_have_lapsed(table):
    game = table("A..o", 'creatures.A.hands = ["shortbow"]')
    game.battle.controls.state.active.aided = ("attack",)
    game.press("f")
    assert game.sees("55% hit")


@pytest.mark.parametrize("step", [None, "toward"])
def test_the_squares_marked_as_in_range_are_those_that_the_rule_fires_on(step):
    state = position("......\n..A...\n......\n.....o")
    plan, fires = Prepare(Trigger("in-range", "enemy"), Attack(IT), step), set()
    for square in state.grid.walkable - {state.active.at}:
        trial = state.copy()
        trial.creatures["o"].at = square
        fires.update(square for _ in prepared.facts(trial, trial.active, plan))
    assert plan_preview.overlay(state, plan).marked == fires
