"""The detector of silly turns fires on a scripted silly turn, and not on a sensible one."""

from dataclasses import replace

import pytest

from game import ai
from game.engine.commands import (
    Aid,
    Attack,
    Cast,
    Drop,
    End,
    FullDefence,
    Move,
    PickUp,
    Ready,
    Step,
    Stow,
)
from game.engine.grid import parse_square
from game.engine.state import Objective
from game.match.match import Match, Side
from tests.ai.turns import ARCHER, caster, scene
from tests.benchmarks.follies.examining import examine
from tests.benchmarks.follies.kinds import KINDS
from tests.benchmarks.follies.showing import shown
from tests.benchmarks.follies.turns import turns_of

END, GUARD, TOUGH = End(), FullDefence(), "max_hp = 60"
SLING = 'hands = ["sling"], pack = ["dagger"]'
TO_DAGGER = [Drop("sling"), Ready("dagger")]


def move(*squares, says=""):
    return ai.Decision(Move(tuple(map(parse_square, squares))), says)


def played(state, script):
    match = Match(state, 1, dict.fromkeys(state.teams, Side("recruit")))
    for step in [*script, END]:
        assert match.send_for_bot(step if isinstance(step, ai.Decision) else ai.Decision(step)), match.notes
        while match.question:
            match.answer(ai.never(match.question))
    return turns_of(match)


def held_by_the_enemy():
    goal = Objective("red", "hold", squares=((3, 0), (4, 0)), rounds=3)
    return replace(scene("A...o"), on_map=True, objectives=(goal,))


PROMISE = move("b2", says="Moves to b2, then attacks o (50% to land).")
CASES = {
    "wasted-aid": (
        lambda: scene("ABo", o=TOUGH),
        [Aid("B", "attack"), END, GUARD],
        [Aid("B", "attack"), END, Attack("o")],
    ),
    "needless-drop": (lambda: scene("A.......o", A=SLING), TO_DAGGER, [Stow("sling"), Ready("dagger")]),
    "juggling": (
        lambda: scene("Ao", A=SLING),
        [*TO_DAGGER, END, END, Drop("dagger"), PickUp("sling", (0, 0))],
        [*TO_DAGGER, END, END, Attack("o")],
    ),
    "punch": (
        lambda: scene("Ao", A='hands = [], pack = ["mace"]', o=TOUGH),
        [Attack("o")],
        [Ready("mace"), Attack("o")],
    ),
    "idle": (lambda: scene("A..o", o=TOUGH), [GUARD], [move("b1", "c1"), Attack("o")]),
    "dithering": (
        lambda: scene("A...~o"),
        [move("b1"), END, END, Step((0, 0))],
        [move("b1"), END, END, Step((2, 0))],
    ),
    "friendly-fire": (
        lambda: scene("o.A.B\n.....", A=caster("burning-hands"), B="max_hp = 3", o=TOUGH),
        [Cast("burning-hands", aim="e")],
        [Cast("burning-hands", aim="w")],
    ),
    "sitting-duck": (lambda: scene("A.~..o\n.#~...", o=ARCHER), [GUARD], [move("a2"), GUARD]),
    "broken-word": (
        lambda: scene("..o\nA..\n..p", o=TOUGH, p=TOUGH),
        [PROMISE, Attack("p")],
        [PROMISE, Attack("o")],
    ),
    "goal-given-away": (held_by_the_enemy, [GUARD, END], [move("b1", "c1", "d1"), END]),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_fires_on_a_silly_turn_alone(kind):
    state, silly, sensible = CASES[kind]
    assert any(map(KINDS[kind], played(state(), silly)))
    assert not any(map(KINDS[kind], played(state(), sensible)))


def test_a_promise_is_broken_by_another_act_too():
    assert KINDS["broken-word"](played(CASES["broken-word"][0](), [PROMISE, GUARD])[0])


def test_a_weapon_may_be_dropped_with_a_foe_at_hand():
    assert not KINDS["needless-drop"](played(scene("Ao", A=SLING), TO_DAGGER)[0])


def test_an_example_shows_the_board_and_the_reasons():
    text = shown(played(scene("A.#o\n...."), [move("b1", says="Gets on.")])[0])
    assert " 1 @.#a" in text and "[move] Gets on." in text


@pytest.mark.slow
@pytest.mark.parametrize("number", [0, 1])
def test_it_reads_whole_battles(number):
    assert examine("recruit", 1, number)[0]["turns"]
