"""Sending the question on show, by the lab's buttons."""

from pathlib import Path

import pygame
import pytest
from PIL import Image

from game.lab.opening import open_file
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.lab.sending import animation
from tests.ui.screens.lab.test_lab import at


@pytest.fixture
def asking(drive, tmp_path):
    def start(rows, tile=None, square=None, more=""):
        path = tmp_path / "scene.toml"
        path.write_text('map = """\n' + "\n".join(rows) + f'\n"""\n{more}', encoding="utf-8")
        ui = drive(lambda app: LabScreen(app, open_file(path)))
        if tile:
            ui.act(tile)
            ui.click(at(ui, square), pygame.BUTTON_MIDDLE)
        return ui

    return start


def copied(ui):
    ui.click("send text")
    assert ui.sees("Copied")
    return " ".join(pygame.scrap.get_text().split())


def test_each_click_saves_a_new_file_and_says_where(asking, data_folder, monkeypatch):
    monkeypatch.setattr(animation, "MOST_FRAMES", 3)
    ui = asking(["oA.."], "move", "d1", 'title = "../Does {0} provoke?"')
    for button, name in ("picture", ".png"), ("picture", "-2.png"), ("gif", ".gif"):
        ui.click(f"send {button}")
        ui.app.frame(60, draw=False)
        path = data_folder / "sent" / f"does-0-provoke{name}"
        assert ui.sees(str(path))
        with Image.open(path) as image:
            assert (image.n_frames > 1) == (button == "gif")


def test_an_action_not_yet_taken_is_sent_without_dice(asking):
    text = copied(asking(["oA.."], "move", "d1"))
    assert "1 o A * @" in text and "RULING: o gets an attack of opportunity, at b1." in text
    assert "No dice are rolled" in text and "vs AC" not in text


def test_with_nothing_asked_it_sends_who_would_strike(asking):
    text = copied(asking(["oA.p"]))
    assert "If A leaves b1" in text and "o: Attacks." in text and "p: No attack. 2 squares away" in text


@pytest.mark.slow
def test_a_comparison_is_sent_with_both_sides(asking, data_folder):
    ui = asking([".B..", ".o..", "...A"], "attack", "b2", 'creatures.o.size = "large"')
    ui.click("Compare")
    usual, strict = copied(ui).split("3.5 movement: A attacks o")
    assert "The usual rules: A attacks o" in usual and "RULING: A flanks with B." in usual
    assert "RULING: A does not flank." in strict
    assert "Does A flank with B? The usual rules: Flanks. 3.5 movement: No flank." in usual
    ui.click("send picture")
    assert len(list((data_folder / "sent").glob("*.png"))) == 1


def test_a_comparison_quotes_the_rule_of_its_most_eventful_moment(asking):
    ui = asking(["A...o"], "charge", "e1")
    ui.click("Compare")
    assert "The rule, Charging" in copied(ui)


def test_a_drills_title_is_not_put_over_another_question(asking):
    text = copied(asking(["oA.."], "move", "d1", 'title = "Can you shove?"\nrule = "shove"'))
    assert text.startswith("A moves to d1 from b1") and "shove" not in text


def test_a_file_that_cannot_be_written_is_a_message(asking, data_folder):
    ui = asking(["oA.."])
    data_folder.mkdir(exist_ok=True)
    (data_folder / "sent").write_text("in the way")
    ui.click("send picture")
    assert ui.sees("The picture was not saved") and ui.sees("cannot be written")


def test_a_classic_argument_quotes_its_own_rule(drive):
    text = copied(drive(lambda app: LabScreen(app, open_file(Path("charging-round-a-pillar")))))
    assert "RULING: Allowed." in text and "The rule, Charging" in text
