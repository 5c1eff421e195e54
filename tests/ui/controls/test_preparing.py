from itertools import product
from typing import get_args

import pygame
import pytest

from game.engine import commands as do
from game.engine.commands import IT, Attack, Prepare, Trigger
from game.engine.events import Declared, Triggered
from game.engine.grid import parse_square
from game.engine.rules import prepared
from game.engine.rules.actions import cost_of
from game.ui.controls import plan_preview
from game.ui.controls.plan_draft import Draft
from game.ui.controls.plan_presets import same_action
from tests.engine.positions import position
from tests.sweeps import sweep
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


@pytest.mark.slow
def test_every_event_and_action_can_be_shown(open_battle):
    gear = """
        creatures.A.caster = { level = 5, spells = ["gust", "bless", "web", "jolt", "lightning-bolt"] }
        creatures.A.hands = ["healing-potion", "scroll-of-fireball"]
        creatures.A.pack = ["healers-kit"]
        creatures.A.traits = ["breath", "mark", "rage", "smash", "trade-places"]
        ground = { b1 = ["mace"] }
        doors = { a2 = "open" }
    """
    player = open_battle("AB...o\n.p....", gear)
    player.click("prepare")
    tool = player.battle.controls.tool
    actions = list(tool.actions.values())
    events = [(it, None) for it in get_args(do.TriggerEvent)] + [
        ("does", it) for it in get_args(do.WatchedAction)
    ]
    for event, action in [
        *product(events, actions[:1]),
        *product(events[:7:6], actions),
        *zip(events, actions[1:], strict=False),
    ]:
        tool.change(draft=Draft(tool.plan).with_event(0, *event).with_action(action))
        player.battle.build()
        assert [it for it in actions if same_action(it, action)] == [action]
    timed = {it for it in do.COMMANDS if it != "prepared-move" and cost_of(it) in ("standard", "move")}
    assert {it.do for it in actions} == timed - {"move", "load"} | {"prepared-move", "power"}
    assert {it.power for it in actions if it.do == "power"} == {"breath", "mark"}


@pytest.mark.slow
def test_three_conditions_are_each_edited_and_one_is_removed(open_battle):
    player = open_battle(".......\nA....op\n.......")
    for name in ("prepare", "or", "or"):
        player.click(name)
    assert not player.spot("or")
    player.choose("event 3", "enters a marked square")
    player.pick("c2")
    player.choose("event 2", "loads")
    player.pick("p")
    player.choose("within 2", "within 8")
    player.click("condition 1")
    assert "if the first triggered now" in map(str.lower, player.texts())
    player.click("squares 3")
    player.pick("c3")
    player.click("remove")
    player.click("confirm")
    marked = Trigger("enters", "enemy", squares=((2, 1), (2, 2)))
    assert player.sent == [Prepare(Trigger("does", "p", 8, action="load"), Attack(IT), or_when=(marked,))]
    assert player.overlay.marked == set(marked.squares)


def test_the_preview_can_suppose_that_a_zones_caster_has_left(open_battle):
    player = open_battle("A...oB", 'zones.b1 = { kind = "fire", caster = "B", rounds = 2 }')
    player.click("prepare")
    player.choose("event", "becomes unengaged")
    player.choose("action", "move towards it")
    assert player.sees("is no longer beside it") and player.sees("Fire at b1")


def test_hit_it_as_it_stands(open_battle):
    rest = 'creatures.p.conditions = ["prone"]\ncreatures.A.traits = ["overwatch"]\norder = ["A", "p", "o"]'
    player = open_battle("oAp", rest, sides=HOT_SEAT, secrecy=False)
    player.click("prepare")
    player.click("stands")
    # 55%, with 4 for a prone target and 2 for overwatch.
    assert player.sees("just before it stands up") and player.sees("85% hit") and player.sees("1d8+1d6")
    for name in ("confirm", "end", "stand", "confirm"):
        player.click(name)
    assert fired(player) == Attack("p")


def test_shove_whoever_attacks(open_battle):
    player = open_battle("Ao.~", sides=HOT_SEAT, secrecy=False)
    player.click("prepare")
    player.click("repel")
    assert player.sees("55% succeeds") and player.sees("3d6") and player.sees("would provoke o")
    player.click("confirm")
    player.click("end")
    player.pick("A")
    assert fired(player) == do.Shove("o")


def test_a_move_to_a_square_picked_on_the_board(open_battle):
    player = open_battle("A.....o\n.#.....", sides=HOT_SEAT, secrecy=False)
    player.click("prepare")
    player.choose("event", "starts to move")
    player.choose("action", "move to a square")
    player.pick("b2")
    player.click("confirm")
    assert player.sees("Click the square to move to.") and not player.sent
    player.pick("c2")
    player.click("to")
    player.press("esc")
    assert player.overlay.route.path[-1] == (2, 1)
    player.click("confirm")
    player.click("end")
    player.pick("f1")
    assert player["A"].at == (2, 1)


@pytest.mark.parametrize(("square", "words"), [("c1", "You step to c1 first"), ("a1", "put off")])
def test_a_named_step_says_when_it_comes(open_battle, square, words):
    player = open_battle(".A.o")
    player.click("prepare")
    player.choose("stepping", "Step to a square…")
    player.pick(square)
    assert player.sees(words)
    player.click("confirm")
    assert player.sent[0].step == parse_square(square)


def test_a_potion_waits_for_a_friend_to_fall(open_battle):
    rest = 'creatures.A.hands = ["healing-potion"]\ncreatures.B.hp = 1\norder = ["A", "o", "B"]'
    player = open_battle("A.Bo", rest + "\nrules.active_defence = false", sides=HOT_SEAT, secrecy=False)
    player.click("prepare")
    player.click("revive")
    assert player.sees("once it has fallen") and player.sees("You step to b1 first")
    player.click("confirm")
    player.click("end")
    player.roll(15)
    player.pick("B")
    assert player["B"].conscious and player["A"].at == (1, 0)


@pytest.mark.parametrize(
    ("choices", "then"),
    sweep(
        [
            ({"action": "close the door at b1"}, do.Close((1, 0))),
            ({"action": "hand the longsword to", "target": "B"}, do.Give("longsword", "B")),
            ({"action": "aid the Blocking roll of", "target": "B"}, do.Aid("B", "blocking")),
            ({"action": "use Breath", "aim": "to the east"}, do.UsePower("breath", aim="e")),
            ({"action": "cast Web", "aim": "at a square…"}, do.Cast("web", aim=(3, 0))),
            ({"action": "cast Bless"}, do.Cast("bless")),
            ({"action": "break free"}, do.Escape()),
        ],
        quick=2,
    ),
)
def test_the_newer_actions_are_chosen_from_the_menus(open_battle, choices, then):
    rest = """
        creatures.A.traits = ["breath"]
        creatures.A.caster = { level = 3, slots = [2, 1], spells = ["web", "bless"] }
        doors = { b1 = "open" }
    """
    player = open_battle("A..o\nB...", rest)
    player.click("prepare")
    for menu, option in choices.items():
        player.choose(menu, option)
    if player.sees("Click the square"):
        player.pick("o")
    player.click("confirm")
    assert player.sent[0].then == then


def test_a_called_condition_need_not_be_the_first(open_battle):
    player = open_battle("Ao", sides=HOT_SEAT, secrecy=False)
    player.click("prepare")
    player.click("or")
    player.choose("event 2", "the game master calls it")
    player.click("text 2")
    player.type("it sneers")
    player.click("confirm")
    player.click("end")
    player.click("Call for A: it sneers")
    assert fired(player) == do.Attack("o")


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
            player.click("or")
            player.choose("event 2", "enters a marked square")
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


@pytest.mark.parametrize("then", [Attack(IT), do.Shove(IT)])
@pytest.mark.parametrize("step", [None, "toward", (3, 1)])
def test_the_squares_marked_as_in_range_are_those_that_the_rule_fires_on(step, then):
    state = position("......\n..A...\n......\n.....o")
    plan, fires = Prepare(Trigger("in-range", "enemy"), then, step), set()
    for square in state.grid.walkable - {state.active.at}:
        trial = state.copy()
        trial.creatures["o"].at = square
        fires.update(square for _ in prepared.facts(trial, trial.active, plan))
    assert plan_preview.overlay(state, plan).marked == fires
