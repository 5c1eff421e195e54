"""Whatever is sent is either refused, changing nothing, or can be told, saved and loaded."""

from dataclasses import dataclass, fields, replace
from enum import IntEnum, StrEnum
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import commands as do
from game.engine.battle import answers_to
from game.engine.checks import Refusal
from game.engine.creature import TEAMS
from game.engine.queries.previews import preview
from game.engine.questions import Answer
from game.match import records
from game.ui.words.narration import narrate
from tests.engine.positions import random_command
from tests.match.records.skirmish import play, play_one, skirmish


class Text(str):
    pass


class Point(NamedTuple):
    x: int
    y: int


class Named(do.Attack):
    pass


@dataclass(frozen=True)
class Scored(do.Attack):
    score: float = 0


Word = StrEnum("Word", ["moves"])
Number = IntEnum("Number", ["one"])
HIT = do.Attack(do.IT)


def waiting(then=HIT, **keys):
    return do.Prepare(do.Trigger(**{"event": "moves", "who": "enemy"} | keys), then)


def nested(depth):
    plan = waiting()
    for _ in range(depth):
        plan = waiting(plan)
    return plan


MALFORMED = [
    None,
    "end",
    do.End,
    do.Command(),
    nested(1),
    nested(5000),
    waiting(do.Attack("o", part="arm")),
    waiting(do.Attack("o", defensive=1)),
    waiting(do.Attack(["o"])),
    waiting(do.Attack(Text("o"))),
    waiting(Scored("o")),
    waiting(do.PreparedMove("up")),
    waiting(do.PickUp("mace", (1.0, 1.0))),
    waiting(do.PickUp("mace", (True, 1))),
    waiting(do.PickUp("mace", (1, 1, 1))),
    waiting(event="sings"),
    waiting(within=10**5000),
    waiting(text="\ud800"),
    waiting(text="x" * 10**6),
    do.Move("a1"),
    do.Move(iter([(1, 2)])),
    do.Step(None),
]


@pytest.mark.parametrize("number", range(len(MALFORMED)))
def test_a_malformed_command_is_refused_everywhere(number):
    match, command = skirmish(1), MALFORMED[number]
    before = records.encode(match)
    assert match.battle.refusal(command)
    for send in (match.send, match.battle.send, lambda it: preview(match.state, [it])):
        with pytest.raises(Refusal):
            send(command)
    assert records.encode(match) == before


@pytest.mark.parametrize(
    ("loose", "exact"),
    [
        (waiting(squares=[[1, 2], Point(3, 4)]), waiting(squares=((1, 2), (3, 4)))),
        (waiting(squares={(-1, 999)}), waiting(squares=((-1, 999),))),
        (waiting(event=Word.moves, within=Number.one), waiting(within=1)),
        (waiting(Named("o", defensive=0)), waiting(do.Attack("o"))),
    ],
)
def test_what_plainly_stands_for_the_right_type_is_converted(loose, exact):
    match = skirmish(1)
    match.send(loose)
    assert repr(match.inputs[-1].command) == repr(match.log[-1].event.plan) == repr(exact)


def test_a_list_is_a_path():
    match = skirmish(1)
    x, y = match.state.active.at
    assert preview(match.state, [do.Move([[x + 1, y]])]).path == ((x + 1, y),)
    match.send(do.Move([(x + 1, y)]))
    assert match.state.active.at == (x + 1, y)


PLAUSIBLE = [
    "A",
    "o",
    "it",
    "nobody",
    "",
    "e",
    "head",
    "away",
    "called",
    "enemy",
    (2, 1),
    (-9, 10**6),
    2**63 - 1,
]
SCALARS = st.one_of(
    st.sampled_from([*PLAUSIBLE, None, True, 0, 1, 1.0, 2**64, "\ud800", "\0", Text("o"), Word.moves, HIT]),
    st.integers(),
    st.floats(),
    st.text(),
)
ANYTHING = st.one_of(
    st.sampled_from(PLAUSIBLE),
    SCALARS,
    st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=2) | st.tuples(inner, inner), max_leaves=4),
)


def spoilt(data, value):
    """With anything at all in one of its fields, or in a field of one."""
    names = [field.name for field in fields(value) if field.init]
    if not names:
        return value
    name = data.draw(st.sampled_from(names))
    deeper = name in ("when", "then") and data.draw(st.integers(0, 9))
    return replace(value, **{name: spoilt(data, getattr(value, name)) if deeper else data.draw(ANYTHING)})


def check_door(match, send, sent, folder):
    before = records.encode(match)
    try:
        send(sent)
    except Refusal as refused:
        assert records.encode(match) == before and refused.reason.encode()
        return
    for entry in match.log:
        narrate(entry, TEAMS)
    (path := folder / "door.json").write_bytes(records.encode(match))
    twin = records.load(path)
    assert (twin.state, twin.log, twin.question) == (match.state, match.log, match.question)
    assert repr(twin.inputs) == repr(match.inputs)


@pytest.mark.slow
@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 999), st.data())
def test_whatever_command_is_accepted_saves_and_loads_back_equal(tmp_path_factory, seed, data):
    match = play(skirmish(seed), seed % 4)
    while match.question:
        play_one(match)
    command, _ = random_command(Random(seed), match.state)
    command = data.draw(st.sampled_from([command, waiting(command)]))
    check_door(match, match.send, spoilt(data, command), tmp_path_factory.getbasetemp())


@pytest.mark.slow
@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_whatever_answer_is_accepted_saves_and_loads_back_equal(tmp_path_factory, data):
    match = skirmish(1)
    while not getattr(match.question, "paths", ()):
        play_one(match)
    answer = data.draw(st.sampled_from(answers_to(match.question)))
    loose = [Answer(answer.choice, [[kind(n) for n in at] for at in answer.path]) for kind in (int, float)]
    sent = data.draw(st.sampled_from([*loose, spoilt(data, answer), answer.choice]))
    check_door(match, match.answer, sent, tmp_path_factory.getbasetemp())
