from pathlib import Path

import pytest

from game.engine.checks import Refusal
from game.engine.commands import Attack
from game.engine.queries.previews import best_charge
from game.engine.queries.routes import Router
from game.engine.state import Switches
from game.formats.files import data_folder
from game.lab import editing
from game.lab.case import Case
from game.lab.library import arguments, library
from game.lab.opening import open_file
from game.match import saves
from game.scenario.presets import MOVEMENT_35
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.lab.why_pages import verdicts_of
from tests.match.records.skirmish import skirmish

CHANGED_BY_35 = {
    "charging-round-a-pillar",
    "charging-through-a-friend",
    "five-diagonals",
    "flanking-a-large-creature",
    "flanking-off-the-line",
    "withdrawing-past-two-foes",
}


@pytest.mark.parametrize("entry", arguments(), ids=lambda it: it.path.stem)
def test_an_argument_is_posed_and_35_changes_what_its_comment_says(entry):
    session = open_file(entry.path).session
    last = session.history.played[-1]
    assert entry.title.endswith("?") and session.posed and session.cursor == last.start

    def answer(switches):
        case = Case.of_step(last).under(switches)
        said = [v.word for it in case.moments for v in verdicts_of(it) if v.holds]
        return said, bool(case.refusal)

    differs = answer(Switches()) != answer(MOVEMENT_35.applied(Switches()))
    assert differs == (entry.path.stem in CHANGED_BY_35) == ("3.5" in entry.path.read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", ["charging-round-a-pillar", "charging-through-a-friend"])
def test_no_other_charge_gets_round_the_answer_of_35(name):
    case = Case.of_step(open_file(Path(name)).session.history.played[-1])
    state = case.under(MOVEMENT_35.applied(Switches())).state
    with pytest.raises(Refusal, match="No charge"):
        best_charge(Router(state, state.active), Attack(case.commands[0].target))


def test_an_argument_is_two_clicks_from_an_empty_lab_and_shows_its_verdict(drive):
    ui = drive(LabScreen, (960, 540))
    ui.click("gallery")
    ui.click("flanking-a-large-creature")
    assert ui.sees("Do you flank an ogre") and "Flanks" in ui.texts() and ui.sees("from f4")
    ui.click("preset 3.5 movement")
    assert ui.sees("No flank")
    for target in "Load", "Classic arguments", "standing-up":
        ui.click(target)
    assert ui.sees("Brenna stands up in d3")


@pytest.mark.slow
def test_load_shows_and_searches_titles(drive):
    match = skirmish(1)
    match.title = "Ambush at Zoë's ford"
    saves.autosave(match)
    saves.save(match, "before the ogre")
    (maps := data_folder() / "maps").mkdir(parents=True)
    (maps / "m1.tmj").write_text('{"properties": [{"name": "Title", "value": "Salt Cellar"}], "layers": []}')
    (maps / "broken.tmx").write_text("<map")

    def found(search):
        return [(it.group, it.title) for it in library() if it.matches(search)]

    assert found("ZOË ford") == [("Saves", match.title), ("Autosaves", match.title)]
    assert ("Saves", match.title) in found("before the ogre")
    assert found("salt cellar") == found("m1") == [("Your maps", "Salt Cellar")]
    assert found("broken maps") == [("Your maps", "broken")]
    ui = drive(LabScreen, (960, 540))
    ui.click("Load")
    assert not ui.sees(match.id)
    ui.type("tallow bri")
    assert ui.sees("The Tallow Bridge") and ui.sees("1 found")
    ui.press("enter")
    assert ui.screen.lab.session.title == "The Tallow Bridge"


def test_an_argument_opens_again_after_its_actor_was_removed(drive):
    opened = open_file(next(it.path for it in arguments() if it.path.stem == "flanking-a-large-creature"))
    opened.session.edit(editing.remove(opened.session.history.played[-1].step.by))
    ui = drive(lambda app: LabScreen(app, opened))
    assert ui.sees("Why?") and not ui.sees("Pinned")
