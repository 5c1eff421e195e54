import pytest

from game.engine.commands import IT, Attack, End, Prepare, Trigger
from game.engine.questions import ReactionQuestion
from game.match import records, saves
from game.match.match import Stances
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.saves import SavesScreen
from game.ui.screens.title.screen import TitleScreen
from tests.match.records.skirmish import play, skirmish
from tests.match.test_match import LYING_IN_WAIT, VERSUS, after, meeting


def paused(drive, match, at=0):
    return drive(lambda app: ReplayScreen(app, match, at=at, playing=False))


@pytest.mark.slow
def test_a_replay_steps_scrubs_pauses_and_plays_to_the_end(drive):
    match = play(skirmish(2, max_hp=4), 500)
    ui = paused(drive, match)
    for target in ("Step", "Step", "Step back"):
        ui.click(target)
    assert ui.screen.shown == 1
    ui.click("scrub")
    middle = ui.screen.shown
    assert abs(middle - len(match.log) / 2) <= 1
    assert ui.screen.board.playback.view == match.log[middle - 1].state
    ui.choose("speed", "8×")
    ui.patient = False
    ui.press("space", "space")
    ui.settle()
    assert middle <= ui.screen.shown < len(match.log)
    ui.press("space")
    ui.settle()
    assert ui.screen.board.playback.view == match.state


def test_taking_over_goes_on_with_the_same_dice_and_leaves_the_record_alone(drive):
    match = play(skirmish(2, max_hp=4, journey={"version": 2}), 500)
    index, sent = next((i, it) for i, it in enumerate(match.inputs) if i > 3 and it.by in "op")
    ui, before = paused(drive, match, sent.at), records.encode(match)
    ui.choose("take over", "Play Red")
    taken = ui.screen.match
    assert (taken.inputs, taken.dice.state, taken.human_teams) == (match.inputs[:index], sent.dice, ["red"])
    assert (taken.journey, taken.id != match.id, records.encode(match)) == (None, True, before)


def test_an_unfinished_battle_keeps_its_secrets_in_replay(drive):
    match = skirmish(1)
    while match.state.active.team != "red":
        match.send(End())
    match.send(Prepare(Trigger("casts", "enemy"), Attack(IT)))
    ui = paused(drive, match, len(match.log))
    ui.hover(ui.screen.board.camera.rect_of(match.state.active.at).center)
    assert ui.sees("in secret")
    assert not ui.sees("starts a spell")


def test_a_battle_is_saved_in_mid_question_and_loaded_from_the_title(drive):
    moments = (play(skirmish(seed), steps) for seed in range(9) for steps in range(40))
    match = next(
        it for it in moments if isinstance(it.question, ReactionQuestion) and it.question.who in "AB"
    )
    match.stances[match.question.who] = Stances("ask", "ask")
    ui = drive(TitleScreen)
    ui.app.push(SavesScreen(ui.app, match))
    ui.settle()
    ui.type("Before the blow")
    ui.press("enter")
    ui.app.push(SavesScreen(ui.app))
    ui.settle()
    ui.click("load before-the-blow")
    assert isinstance(ui.screen, BattleScreen)
    assert ui.screen.match.question == match.question


def test_a_damaged_save_is_listed_with_its_cause_and_deleted_only_on_request(drive):
    path = saves.save(skirmish(1))
    path.write_bytes(path.read_bytes()[:500])
    ui = drive(SavesScreen)
    assert ui.sees("This file is damaged")
    ui.click("Delete")
    assert path.exists()
    ui.press("enter")
    assert not path.exists()


@pytest.mark.slow
def test_taking_over_a_hot_seat_battle_makes_a_branch_that_knows_no_secret(drive):
    match = after(meeting(VERSUS, "oAB", title="Duel"), LYING_IN_WAIT, End())
    saves.autosave(match)
    ui = paused(drive, match, len(match.log))
    ui.click("take over")
    branch = ui.screen.match
    assert (branch.state.creatures["o"].prepared, branch.dice.state == match.dice.state) == (None, False)
    ui.press("space", "esc")
    ui.click("Save or load")
    assert {"Duel", "Branch 1: Duel"} <= set(ui.texts())
