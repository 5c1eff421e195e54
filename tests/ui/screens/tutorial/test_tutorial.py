import pytest

from game.engine.events import Collided
from game.formats.files import MAPS
from game.match import saves
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.title.screen import TitleScreen
from game.ui.screens.tutorial.lesson_list import LessonListScreen
from tests.ui.driver import first_launch


def follow(driver):
    """Do just what the screen points at."""
    if driver.screen.coach.reading:
        driver.press("enter")
    else:
        driver.click(driver.screen.coach.marked.center)


def lesson(drive, name):
    driver = drive(TitleScreen)
    driver.drop_file(MAPS / "lessons" / f"{name}.toml")
    while driver.screen.coach.reading:
        follow(driver)
    return driver


@pytest.mark.slow
def test_following_the_arrow_from_the_first_launch_finishes_all_seven_lessons(drive):
    driver = drive(first_launch, (960, 540))
    driver.click("Teach me")
    titles = {}
    for _ in range(75):
        if isinstance(driver.screen, BattleScreen):
            titles[driver.screen.match.title] = True
            follow(driver)
    assert len(titles) == 7
    assert all(driver.spot(f"learnt {title}") for title in titles)
    assert not saves.newest_first()
    driver.click("On to the campaign")
    assert driver.sees("The Tallow Deep")


@pytest.mark.slow
def test_it_is_offered_only_once_and_can_be_skipped(drive):
    drive(first_launch).click("Not now")
    driver = drive(first_launch)
    assert isinstance(driver.screen, TitleScreen)
    driver.click("Tutorial")
    driver.click("Flanking")
    driver.click("Skip lesson")
    assert isinstance(driver.screen, LessonListScreen)
    assert not driver.spot("learnt Flanking")


def test_wrong_clicks_change_nothing_and_the_arrow_leads_back(drive):
    driver = lesson(drive, "4-reach")
    screen = driver.screen
    before = screen.match.state.copy()
    driver.click(screen.board.camera.rect_of((3, 4)).center)
    assert driver.sees("Not that")
    driver.press("space")
    driver.act("full-defence")
    driver.click("prepare")
    assert screen.match.state == before
    for target in ("cancel", "charge"):
        assert screen.coach.target == target
        follow(driver)
    follow(driver)
    assert not screen.match.state.creatures["pikeman"].conscious
    assert not driver.sees("Not that")


def test_a_wrong_defence_is_asked_again(drive):
    driver = lesson(drive, "5-reactions")
    driver.click("take")
    assert driver.sees("Not that")
    driver.click("block")
    brenna = driver.screen.match.state.creatures["brenna"]
    assert (brenna.hp, brenna.reaction) == (brenna.sheet.max_hp, False)


@pytest.mark.slow
def test_the_lesson_on_tricks_shows_what_it_speaks_of(drive):
    driver = lesson(drive, "7-tricks")
    screen = driver.screen
    driver.hover(screen.board.camera.rect_of(screen.match.state.creatures["hauler"].at).center)
    assert driver.sees("Puts its load behind a shove")
    assert driver.find("power pocket-sand").left < driver.find("attack").left
    for _ in range(3):
        follow(driver)
    driver.hover(screen.coach.marked.center)
    assert driver.sees("3d6")
    while not driver.spot("Done"):
        follow(driver)
    assert [it.event.met for it in screen.match.log if isinstance(it.event, Collided)] == ["pit"]
    pip = screen.match.state.creatures["pip"]
    assert pip.hp == pip.max_hp


def test_one_who_learnt_the_first_six_lessons_is_offered_the_seventh(drive):
    driver = drive(TitleScreen)
    six = ("1-actions", "2-threat", "3-flanking", "4-reach", "5-reactions", "6-preparing")
    driver.app.remember("lessons learnt", [f"lessons/{name}" for name in six])
    driver.click("Tutorial")
    assert [bool(driver.spot(f"learnt {it.title}")) for it in driver.screen.lessons] == [True] * 6 + [False]
    assert driver.spot("Begin: Shoving and tricks")


def test_a_lesson_leaves_out_what_it_does_not_teach_and_no_tooltip_covers_its_words(drive):
    driver = lesson(drive, "4-reach")
    screen = driver.screen
    driver.hover(screen.board.camera.rect_of(screen.match.state.creatures["pikeman"].at).center)
    assert driver.spot("sheet") and not screen.board.overlay.danger
    assert driver.spot("Rulebook") and not driver.spot("Undo")
    driver.hover("charge")
    tips = screen.tree.floating.covered
    assert tips and driver.find("lesson").collidelist(tips) < 0
