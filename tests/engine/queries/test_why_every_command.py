"""Why has a page for every kind of command and every way that a prepared action fires or is refused."""

from functools import cache
from typing import get_args

import pytest

from game.content.rulebook import pages
from game.drills import drill_files, load_drill
from game.engine import commands as do
from game.engine import events
from game.engine.battle import refusal
from game.engine.commands import COMMANDS, IT, Attack, Call, End, Move, Prepare, PreparedMove, Trigger
from game.engine.queries.moments import foreseen
from game.engine.queries.previews import path_of
from game.formats.files import ASSETS
from game.lab import LabSession
from game.ui.screens.lab.why_pages import rule_of, sections_of, title_of
from tests.lab.scenes import scene, squares

CALLED = Trigger("called", text="the bell rings")


@cache
def shipped_steps():
    sessions = (LabSession.of_drill(load_drill(path)) for path in drill_files([ASSETS / "drills"]))
    return [it for session in sessions for it in session.history.played if it.step.command and not it.refusal]


def armed(plan, **creatures):
    session = scene(**creatures or {"o": "b1", "A": "a1"})
    session.send(plan, "o")
    session.send(End(), "o")
    return session


@pytest.mark.parametrize("kind", sorted(COMMANDS.keys() - {"prepared-move", "concede"}))
def test_every_kind_of_command_has_a_page_about_it(kind):
    steps = [it for it in shipped_steps() if it.step.command.do == kind]
    assert steps
    for played in steps:
        command, found = played.step.command, played.moments
        own = [it for it in found if it.who == played.step.by and not it.depth]
        if path_of(command):
            assert own[0].gait == kind and "leaves" in title_of(own[0])
        elif kind == "end":
            assert found
        else:
            assert own[0].command == command and "leaves" not in title_of(own[0])
        for moment in found:
            assert sections_of(moment), title_of(moment)
            assert rule_of(moment) != "switches" and rule_of(moment) in pages(played.before.traits())


@pytest.mark.parametrize("event", get_args(do.TriggerEvent))
def test_every_way_to_fire_has_its_verdict(event):
    def firings(played):
        logged = (it.event for it in played.log if isinstance(it.event, events.Triggered))
        return [it.who for it in logged if it.plan.when.event == event]

    steps = [it for it in shipped_steps() if firings(it)]
    assert steps
    for played in steps:
        assert set(firings(played)) <= {v.who for it in played.moments for v in it.prepared if v.holds}


def test_a_call_is_a_page():
    session = armed(Prepare(CALLED, Attack("A")))
    called, blow = foreseen(session.state, [Call()], "o")
    assert title_of(called) == "o's prepared action is called"
    assert called.prepared[0].reason.text == "Its condition came true: the game master has called it."
    assert title_of(blow) == "o attacks A from b1"


def test_what_fires_as_a_turn_starts_is_on_that_turns_page():
    mage = {"caster": {"level": 1, "slots": [1], "spells": ["burning-hands"]}}
    session = armed(Prepare(Trigger("clear-area"), do.Cast("burning-hands")), o=("b2", mage), A="c2")
    _, start, *_ = session.current.moments
    assert title_of(start) == "A's turn starts"
    assert [(it.word, it.reason.text) for it in start.prepared] == [
        ("Fires", "Its condition came true: the area is clear of friends.")
    ]


def test_a_plan_is_explained_as_it_is_made_armed_and_lost():
    def words():
        found = session.current.moments
        return [(v.word, v.reason.text) for it in found for topic in it.topics for v in topic.verdicts]

    session = scene(o="b1", A="h1")
    session.send(Prepare(Trigger("casts", "enemy"), Attack(IT)), "o")
    assert words()[1] == ("Would wait", "A is out of reach.")
    session.send(End(), "o")
    assert words()[0][0] == "Armed"
    session.send(do.FullDefence(), "A")
    # That A is out of reach is true, but not why.
    assert session.current.moments[0].prepared[0].reason.text == "No spell is being cast."
    session.send(End(), "A")
    assert words()[0][0] == "Lapses"


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        (Prepare(CALLED, Move(squares("c1"))), "finds its path when it fires"),
        (Prepare(CALLED, do.Step((2, 0))), "cannot be prepared alone"),
        (Prepare(CALLED, do.Run(squares("c1"))), "That is a full-round action"),
        (Prepare(CALLED, do.Drop("longsword")), "That is a free action"),
        (Prepare(CALLED, do.Rest("short")), "no action of a turn"),
        (Prepare(CALLED, Prepare(CALLED, Attack("A"))), "That is a full-round action"),
        (Prepare(CALLED, PreparedMove("away"), step="away"), "cannot include a 5-foot step"),
        (Prepare(CALLED, PreparedMove("away", (2, 0))), "goes one way"),
        (Prepare(Trigger("moves"), Attack(IT)), "needs a subject"),
        (Prepare(Trigger("enters", "enemy"), Attack(IT)), "at least one square"),
        (Prepare(Trigger("does", "enemy"), Attack(IT)), "Name the action"),
        (Prepare(Trigger("moves", "enemy", within=-1), Attack(IT)), "“within” cannot be under 0"),
        (Prepare(Trigger("clear-area"), Attack("A")), "Only an area spell"),
    ],
)
def test_a_plan_is_refused_for_its_own_fault(plan, cause):
    session = scene(o="b1", A="a1")
    assert cause in refusal(session.as_turn_of("o"), plan, "o").reason


def test_a_call_is_refused_for_its_own_fault():
    def cause(session):
        return refusal(session.state, Call(), "o").reason

    session = scene(o="b1", A="a1")
    assert "no prepared action" in cause(session)
    session.send(Prepare(CALLED, PreparedMove(to=(1, 0))), "o")
    assert "until its turn has ended" in cause(session)
    session.send(End(), "o")
    assert cause(session) == "o is already at b1."
    assert "its own condition" in cause(armed(Prepare(Trigger("casts", "enemy"), Attack(IT))))


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (do.Charge(squares("b2 c2 d1"), "o"), ["A charge need not be straight."]),
        (do.Charge(squares("b1 c1 d1"), "o"), ["B is a friend, and lets even a charge by."]),
        (Move(squares("b2 c3 d4 e5 f6")), ["A diagonal costs no more than any square, so this is 5 of 6."]),
        (Move(squares("b2 c3 d4")), []),
    ],
)
def test_a_path_that_a_stricter_switch_would_refuse_says_why_it_is_allowed(command, words):
    found = foreseen(scene(A="a1", B="c1", o="e1").state, [command])
    last = found[len(command.path) - 1]
    assert last.to == command.path[-1]
    assert [v.reason.text for topic in last.topics for v in topic.verdicts] == words
