"""Two games never share an autosave, and a branch tells nothing of an unfinished battle."""

import pytest

from game.engine.commands import Concede, End, FullDefence, Move
from game.engine.events import Triggered
from game.match import records, saves, series
from game.match.branching import fork
from game.match.undoing import undo
from tests.match.test_match import LYING_IN_WAIT, SOLO, VERSUS, after, meeting

STEP, INTO_THE_TRAP = Move(((1, 1),)), Move(((1, 1), (2, 1)))


def continued(path):
    match = records.load(path)
    saves.take_up(match, match.inputs)
    return match


def listed():
    return {it.branch: it.inputs for it in (records.load(path) for path, _ in saves.newest_first())}


@pytest.mark.parametrize("load", [records.load, continued])
def test_copies_that_continue_one_battle_each_keep_their_own(load):
    path = saves.autosave(after(meeting(), STEP))
    copies = [load(path) for _ in range(3)]
    for commands in ([End(), FullDefence(), Move(((1, 2),))], [End()] * 3):
        for copy, command in zip(copies, commands, strict=True):
            saves.autosave(after(copy, command))
    assert listed() == {number: copy.inputs for number, copy in enumerate(copies)}


def test_a_copy_that_only_looked_leaves_nothing_behind():
    match = after(meeting(), STEP)
    idle = continued(saves.autosave(match))
    saves.autosave(after(match, End()))
    saves.autosave(idle)
    assert listed() == {0: match.inputs}


def test_undoing_at_once_is_no_branch():
    match = continued(saves.autosave(after(meeting(), STEP)))
    undo(match)
    saves.autosave(match)
    assert listed() == {0: []}


def test_an_autosave_that_cannot_be_read_is_not_written_over():
    match = meeting()
    (path := saves.autosave(match)).write_bytes(b"from a newer game")
    assert saves.autosave(after(match, STEP)) != path
    assert path.read_bytes() == b"from a newer game"


def with_a_secret(sides):
    match = meeting(sides, "oAB")
    match.note("o", "Waits for someone on c2")
    return after(match, LYING_IN_WAIT, End(), FullDefence(), End())


@pytest.mark.parametrize("sides", [SOLO, VERSUS], ids=["solo", "hot-seat"])
def test_no_branch_of_an_unfinished_battle_holds_its_secrets_or_its_dice(sides):
    match = with_a_secret(sides)
    before = records.encode(match)
    for at in range(len(match.log) + 1):
        branch = records.load(saves.save(after(fork(match, at, sides), Concede())))
        twigs = [fork(branch, again, sides) for again in range(len(branch.log))]
        for it in (branch, series.rematch(branch, 1), *twigs):
            assert [word for word in (b"enters", b"Waits") if word in records.encode(it)] == []
            assert match.dice.state not in {it.seed, it.dice.state, *(sent.dice for sent in it.inputs)}
    assert records.encode(match) == before


@pytest.mark.parametrize(("secrecy", "fires"), [(True, False), (False, True)])
def test_only_an_open_plan_fires_in_a_branch(secrecy, fires):
    match = after(meeting(VERSUS, "oAB", secrecy=secrecy), LYING_IN_WAIT, End())
    branch = fork(match, len(match.log), VERSUS)
    assert branch.dice.state != match.dice.state
    assert any(isinstance(it.event, Triggered) for it in after(branch, INTO_THE_TRAP).log) == fires


def test_conceding_in_a_second_copy_does_not_end_the_secrets():
    match = with_a_secret(VERSUS)
    copy = continued(saves.autosave(match))
    saves.autosave(after(match, FullDefence()))
    conceded = records.load(saves.autosave(after(copy, Concede())))
    assert saves.is_in_play(conceded)
    saves.autosave(after(match, Concede()))
    assert not saves.is_in_play(conceded)


def test_saving_and_conceding_shows_nothing_until_that_save_is_gone():
    path = saves.save(match := with_a_secret(VERSUS))
    saves.autosave(after(match, Concede()))
    assert saves.is_in_play(match)
    path.unlink()
    assert not saves.is_in_play(match)


@pytest.mark.parametrize(("sides", "secret"), [(SOLO, False), (VERSUS, True)], ids=["solo", "hot-seat"])
def test_an_end_that_a_game_master_can_undo_shows_rivals_no_secret(sides, secret):
    match = after(meeting(sides, "oAB", game_master=True), LYING_IN_WAIT, End(), Concede())
    assert saves.is_in_play(match) == secret
