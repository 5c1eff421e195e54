import pytest

from game.content.rulebook import pages
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.rulebook.screen import RulebookScreen
from game.ui.screens.title.screen import TitleScreen

AWAITING_DRILLS = {"give", "huge", "manoeuvre", "shove", "trip", "push", "escape", "turn-start", "cleave"}
AWAITING_DRILLS |= {"full-attack", "shield-ally", "zone", "door", "latecomer", "rider", "wind-up"}


@pytest.fixture
def book(drive):
    driver = drive(TitleScreen)
    driver.press("f1")
    return driver


def test_f1_opens_one_book_and_escape_closes_it(book):
    book.press("f1")
    assert [type(screen) for screen in book.app.screens] == [TitleScreen, RulebookScreen]
    book.press("esc")
    assert isinstance(book.screen, TitleScreen)


def test_typing_searches_and_links_lead_on_and_back(book):
    book.type("longspear")
    assert book.sees("Threat and reach")
    assert book.sees("Ruling")
    book.click("provokes")
    assert book.screen.page.id == "opportunity"
    book.click("Back")
    assert book.screen.page.id == "threat"


def test_a_rule_that_is_gone_is_searched_for(book):
    book.app.routes.open_rule("xyzzy")
    book.settle()
    assert book.sees("No rule mentions that")


def test_every_page_is_drawn_and_offers_only_drills_that_exist(book):
    for rule_id, page in pages().items():
        book.app.routes.open_rule(rule_id)
        book.app.frame(0, draw=False)
        assert book.sees(page.summary)
        if rule_id not in AWAITING_DRILLS and (show := book.spot("Show me")):
            show.click()
            book.app.frame(0, draw=False)
            assert book.sees("Drills for"), rule_id
            book.app.pop()


def test_show_me_opens_a_drill_in_the_lab(book):
    book.type("flanking")
    book.click("Show me")
    book.press("enter")
    assert isinstance(book.screen, LabScreen)
