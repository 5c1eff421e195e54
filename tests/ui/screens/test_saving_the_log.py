import pytest

from game.engine.commands import IT, Attack, End, Prepare, Trigger
from game.ui.screens.battle.end import EndScreen
from game.ui.screens.replay import ReplayScreen
from tests.match.records.skirmish import play, skirmish
from tests.match.test_match import SOLO, VERSUS, after, meeting


def saved(ui, data_folder):
    ui.click("Save log")
    (path,) = (data_folder / "sent").iterdir()
    assert ui.sees(str(path))
    return path.read_text(encoding="utf-8")


def test_the_end_screen_saves_the_whole_log_with_its_sums(drive, data_folder):
    match = play(skirmish(2, max_hp=4), 500)
    match.title = "Ночь\nin the mine"
    text = saved(drive(lambda app: EndScreen(app, match)), data_folder)
    assert text.startswith("Ночь in the mine\n") and " wins. " in text.splitlines()[-1]
    rolls = [it.event.roll for it in match.log if type(it.event).__name__ == "AttackRolled"]
    assert rolls and all(f" = {it.total} vs AC {it.against}" in text for it in rolls)
    assert text.count(": +10 base") >= len(rolls)
    assert all(f"\nRound {number}\n" in text for number in range(1, match.state.round + 1))


@pytest.mark.parametrize(("sides", "own_is_told"), [(SOLO, True), (VERSUS, False)])
def test_a_replay_saves_no_secret_of_an_unfinished_battle(sides, own_is_told, drive, data_folder):
    theirs, ours = (Prepare(Trigger(event, "enemy"), Attack(IT)) for event in ("casts", "attacks"))
    match = after(meeting(sides, "oAB"), theirs, End(), ours, End())
    text = saved(drive(lambda app: ReplayScreen(app, match, playing=False)), data_folder)
    assert "o prepares an action, in secret" in text and "starts a spell" not in text
    assert ("When an enemy attacks" in text) == own_is_told
