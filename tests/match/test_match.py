import pytest

from game.content import shipped_catalogue
from game.engine.checks import Refusal
from game.engine.commands import IT, Attack, End, FullDefence, Move, Prepare, PreparedMove, Trigger
from game.engine.creature import TEAMS
from game.engine.grid import Grid
from game.engine.questions import Answer
from game.engine.state import State
from game.match.match import Match, Side, Stances
from game.match.undoing import undo, why_no_undo

SOLO = {"blue": Side(humans=("Ann",)), "red": Side(ai="veteran")}
VERSUS = {"blue": Side(humans=("Ann", "Bo")), "red": Side(humans=("Cy",))}
LYING_IN_WAIT = Prepare(Trigger("enters", "enemy", squares=((2, 1),)), PreparedMove("away"))


def meeting(sides=SOLO, order="ABo", **surroundings):
    places = {"A": ("blue", (0, 1)), "B": ("blue", (0, 3)), "o": ("red", (4, 1))}
    creatures = {id: shipped_catalogue().creature(id, "", *place) for id, place in places.items()}
    return Match(
        State(Grid(("." * 8,) * 4), creatures, order=tuple(order), on_map=True), 7, sides, **surroundings
    )


def after(match, *commands):
    for command in commands:
        match.send(command)
    return match


def test_undo_goes_back_command_by_command_to_the_start():
    match = meeting()
    state, log = match.state.copy(), list(match.log)
    after(match, Move(((1, 1),)), End(), Move(((1, 3),)))
    for _ in range(3):
        undo(match)
    assert (match.state, match.log, match.inputs) == (state, log, [])
    assert why_no_undo(match) == "There is nothing to undo."


def test_undo_stops_at_a_die():
    match = after(meeting(), Move(((1, 1), (2, 1), (3, 1))), Attack("o"))
    if match.question:
        match.answer(Answer("take"))
    with pytest.raises(Refusal, match="Dice have been rolled"):
        undo(match)
    undo(after(match, End()))
    assert match.state.turn.who == "A" and why_no_undo(match)


def test_undo_takes_back_what_the_ai_did_since_with_its_notes():
    match = after(meeting(order="AoB"), End())
    match.note("o", "Backing off")
    undo(after(match, Move(((5, 1),))))
    assert (match.state.turn.who, match.state.creatures["o"].at, match.notes) == ("A", (4, 1), [])


def test_a_player_cannot_undo_an_opponent():
    assert why_no_undo(after(meeting(VERSUS, "oAB"), End()))


@pytest.mark.parametrize("path", [((1, 1),), ((1, 1), (2, 1))], ids=["not sprung", "sprung"])
def test_undo_cannot_probe_for_a_secret_but_an_open_plan_is_none(path):
    commands = LYING_IN_WAIT, End(), Move(path)
    assert why_no_undo(after(meeting(order="oAB"), *commands))
    assert not why_no_undo(after(meeting(order="oAB", secrecy=False), *commands))


def test_what_no_condition_can_wait_for_may_still_be_undone():
    assert not why_no_undo(after(meeting(order="oAB"), LYING_IN_WAIT, End(), FullDefence()))


def test_the_reason_for_a_secret_is_secret_too():
    match = meeting(order="oAB")
    match.note("o", "Will strike the first to come")
    match.send(Prepare(Trigger("in-range", "enemy"), Attack(IT)))
    match.note("o", "Nothing more to do")
    assert [note.text for note in match.notes_seen_by(["blue"])] == ["Nothing more to do"]
    assert len(match.notes_seen_by(["red"])) == 2


def test_who_plays_whom_and_what_they_may_see():
    solo, versus = meeting(), meeting(VERSUS)
    assert [versus.human_of(id) for id in "ABo"] == ["Ann", "Bo", "Cy"]
    assert (solo.human_of("o"), solo.ai_of("o"), solo.ai_of("A")) == ("", "veteran", "")
    assert (solo.known_to(), versus.known_to()) == (("blue",), ())
    assert meeting(VERSUS, secrecy=False).known_to() == TEAMS
    assert (solo.stances_of("A"), versus.stances_of("A")) == (
        Stances("matters", "matters"),
        Stances("automatic", "automatic"),
    )
