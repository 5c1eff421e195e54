from dataclasses import replace

import pytest

from game import ai
from game.engine import events
from game.engine.checks import Check, Refusal, RollCall
from game.engine.commands import Attack, End
from game.engine.rulings import GAME_MASTER, RULINGS, AddModifier, AskCheck, RemoveCreature, SetHp, TakeOver
from game.match import records, saves
from game.match.branching import fork
from game.match.match import Match, Side
from game.match.real_dice import faces_typed
from game.match.undoing import undo, why_no_undo
from game.ui.words.log_text import log_text
from tests.match import whims
from tests.match.records.skirmish import play_one, skirmish
from tests.match.test_rulings import table, then

D20 = RollCall("A", "Will", (20,), check=Check("Will"))
ADVANTAGE, D100 = replace(D20, sides=(20, 20)), RollCall("A", "Bleeding", (100,))
MIXED = RollCall("A", "Damage", (8, 6, 8, 6))


@pytest.fixture
def reloaded(tmp_path):
    def reload(match):
        (path := tmp_path / "save.json").write_bytes(records.encode(match))
        return records.load(path)

    return reload


def rolling(*sent, people=("Ann",)):
    match = table()
    match.set_real_dice(people)
    return then(match, *sent)


def all_of(match):
    waiting = match.question, match.roll_wanted
    return match.state, match.log, match.inputs, match.notes, match.sides, match.dice.state, waiting


@pytest.mark.parametrize(
    ("call", "text", "faces"),
    [
        (D20, " 17\n", (17,)),
        (D20, "d20 = 07", (7,)),
        (ADVANTAGE, "3, 18", (3, 18)),
        (ADVANTAGE, "3 and 18", (3, 18)),
        (D100, "00", (100,)),
        (MIXED, "8+7 + 1+2", (8, 1, 7, 2)),
        (MIXED, "d6=1 d6=2 8 7", (8, 1, 7, 2)),
        (MIXED, "27", (27, 0, 0, 0)),
    ],
)
def test_dice_are_read_as_people_type_them(call, text, faces):
    assert faces_typed(call, text) == faces


@pytest.mark.parametrize(
    ("call", "text"),
    [
        *((D20, text) for text in ("", "0", "21", "-3", "1.5", "ten", "12+3", "d8=3", "9" * 5000)),
        (ADVANTAGE, "18"),
        *(
            (MIXED, text)
            for text in ("3", "29", "1 2 3", "1 2 7 7", "d8=1 d8=1 d8=1 1", "7 0 0 0", "7 d4=1 d4=1 d4=1")
        ),
    ],
    ids=lambda it: str(it)[:20],
)
def test_an_impossible_roll_is_refused(call, text):
    with pytest.raises(Refusal, match="Type"):
        faces_typed(call, text)


def test_an_attack_stops_at_each_roll_and_takes_its_number():
    match, asked = rolling(SetHp("o", 20), Attack("o", unarmed=True)), []
    while match.interrupted:
        if match.question:
            match.answer(ai.never(match.question))
            continue
        call, shown = match.roll_wanted, list(match.log)
        asked.append((call.who, call.purpose, str(call.dice), call.need))
        assert match.ruling_refusal(SetHp("o", 1)) and match.battle.refusal(End())
        match.give_roll(call.sides)
        assert match.log[: len(shown)] == shown
    assert asked == [
        ("A", "Attack", "1d20", 10),
        ("A", "Confirmation", "1d20", 10),
        ("A", "Damage", "2d3", None),
    ]
    assert match.state.creatures["o"].hp == 14


@pytest.mark.parametrize(
    ("bonus", "typed", "line"), [(0, "5", "5 on 2d3 = 5 damage"), (2, "2", "2 on 2d3 + 4 = 6 damage")]
)
def test_a_typed_total_is_logged_without_faces(reloaded, bonus, typed, line):
    match = rolling(*[AddModifier("A", "rage", bonus, "damage")] * bool(bonus), Attack("o", unarmed=True))
    while match.interrupted:
        if match.question:
            match.answer(ai.never(match.question))
        else:
            match.give_roll("20" if match.roll_wanted.check else typed)
    told = log_text(reloaded(match), ["blue"])
    assert line in told and "with a game master" in told


def test_bleeding_is_asked_for_in_the_midst_of_a_bots_command(reloaded):
    match = rolling(SetHp("B", -1), End())
    match.note("o", "Waiting")
    match = reloaded(then(match, End()))
    assert match.roll_wanted == RollCall("B", "Bleeding", (100,), at_most=10)
    match.give_roll("10")
    assert (match.state.creatures["B"].stable, match.state.turn.who, len(match.notes)) == (True, "p", 1)
    undo(match)
    match.give_roll("11")
    assert (match.state.creatures["B"].hp, len(match.notes)) == (-2, 1)


def test_initiative_is_asked_for_saved_and_undone(reloaded):
    match = reloaded(skirmish(1, game_master=True, real_dice=frozenset(["Zoë"])))
    assert (match.roll_wanted.who, match.roll_wanted.need, match.is_new) == ("A", None, True)
    assert why_no_undo(match)
    match.give_roll("2")
    match.give_roll("1")
    undo(match)
    match = reloaded(match)
    assert (match.roll_wanted.who, fork(match, 0, match.sides).roll_wanted.who) == ("B", "A")
    match.give_roll("20")
    rolled = [it.event.roll.natural for it in match.log if isinstance(it.event, events.InitiativeRolled)]
    assert rolled[:2] == [2, 20]
    assert fork(match, 0, match.sides).state.order == match.state.order


def test_who_rolls_can_change_while_a_die_waits():
    match = rolling(TakeOver("o"), AskCheck("o", "will", 10))
    assert not match.roll_wanted
    match.set_real_dice([GAME_MASTER])
    assert then(match, AskCheck("o", "will", 10)).roll_wanted.who == "o"
    match.set_real_dice([])
    assert match.log == table(TakeOver("o"), *[AskCheck("o", "will", 10)] * 2).log


def test_a_die_typed_since_the_last_autosave_is_not_a_branch():
    match = rolling(AskCheck("A", "will", 10))
    path = saves.autosave(match)
    later = records.load(path)
    later.give_roll("3")
    assert saves.autosave(later) == path


def test_leaving_every_roll_to_the_game_gives_the_ordinary_battle():
    plain, seated, asked = skirmish(3), skirmish(3, game_master=True, real_dice=frozenset(["Zoë"])), 0
    for _ in range(60):
        if plain.battle.waiting_for:
            play_one(plain)
    for sent in plain.inputs:
        for step in sent.command, *sent.answers:
            while seated.roll_wanted:
                seated.give_roll()
                asked += 1
            (seated.answer if seated.question else seated.send)(step)
    while seated.roll_wanted:
        seated.give_roll()
    assert asked > 5 and (seated.log, seated.dice.state) == (plain.log, plain.dice.state)


@pytest.mark.slow
def test_twins_with_rulings_and_typed_dice_end_identically(reloaded):
    def begun(seed, real_dice=("Ann", GAME_MASTER)):
        setup = skirmish(seed).setup
        setup.grid = setup.grid.with_door((6, 0), is_open=False)
        setup.creatures["o"].at, setup.creatures["p"].at = (2, 1), (2, 3)
        sides = {"blue": Side(humans=("Ann",)), "red": Side(ai="recruit")}
        return Match(setup, seed, sides, game_master=True, real_dice=frozenset(real_dice))

    unseen, typed = set(RULINGS), 0
    for seed in range(1, 9):
        plain, saved, undone, replayed = begun(seed), begun(seed), begun(seed), begun(seed, ())
        for number in range(80):
            if not plain.battle.waiting_for:
                break
            for match in plain, saved, undone:
                (whims.play_one if number < 45 or match.interrupted else thin_out)(match, number)
            saved = reloaded(saved)
            if not why_no_undo(undone):
                undo_and_redo(undone)
            assert all_of(saved) == all_of(plain) == all_of(undone)
        for each in plain.inputs:
            replayed.redo(each)
        assert plain.state.outcome and (replayed.state, replayed.log) == (plain.state, plain.log)
        unseen -= {type(it.command) for it in plain.inputs}
        typed += sum(bool(throw.faces) for it in plain.inputs for throw in it.throws)
        if not unseen and typed > 10:
            break
    assert not unseen and typed > 10


def thin_out(match, number):
    match.rule(RemoveCreature(next(it.id for it in match.state.in_order() if it.conscious)))


def undo_and_redo(match):
    inputs, notes = list(match.inputs), list(match.notes)
    undo(match)
    assert match.inputs != inputs
    if match.roll_wanted:
        match.rewind(len(match.inputs) - 1)
    for sent in inputs[0 if match.is_new else len(match.inputs) :]:
        match.redo(sent)
    match.notes = notes
