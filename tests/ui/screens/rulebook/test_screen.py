import pytest

from game.content import shipped_catalogue
from game.content.rulebook import open_book
from game.lab.library import library
from game.ui.screens.lab.screen import LabScreen
from game.ui.screens.rulebook.screen import RulebookScreen
from game.ui.screens.title.screen import TitleScreen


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
    book.click("Threat and reach")
    assert book.sees("Ruling")
    book.click("provokes")
    assert book.screen.page.id == "opportunity"
    book.click("Back")
    assert book.screen.page.id == "threat"


def test_a_rule_that_is_gone_is_searched_for(book):
    book.app.routes.open_rule("xyzzy")
    book.settle()
    assert book.sees("No page mentions that")


@pytest.mark.slow
def test_every_page_is_drawn_and_offers_only_drills_that_exist(book):
    drills = {entry.title for entry in library() if entry.rule}
    for rule_id, page in open_book(shipped_catalogue()).pages.items():
        book.app.routes.open_rule(rule_id)
        book.app.frame(0, draw=False)
        assert book.sees(page.summary)
        if show := book.spot("Show me"):
            show.click()
            book.app.frame(0, draw=False)
            assert not drills.isdisjoint(book.texts()), rule_id
            book.app.pop()


def test_the_mouse_reaches_every_part_and_folds_its_chapters(book):
    assert not book.sees("Flanking")
    book.click("chapter Attacks")
    book.click("Flanking")
    book.click("part Spells")
    book.click("Ray of Frost")
    assert book.sees("1d3 (frost)")
    book.click("part Rules")
    assert book.screen.page.id == "flanking"
    book.click("chapter Attacks")
    assert not book.sees("Critical hits")


@pytest.mark.slow
def test_the_book_has_the_open_maps_own_entries_and_shows_their_words_as_written(drive, tmp_path):
    (tmp_path / "own.toml").write_text(
        'creatures.imp = { role = "**Not** [a link](#attack)" }\ncreatures.absentee = {}', "utf-8"
    )
    (tmp_path / "scene.toml").write_text('map = "Ao"\ncreatures.o = { kind = "imp" }', "utf-8")
    ui = drive(TitleScreen)
    ui.drop_file(tmp_path / "scene.toml")
    ui.press("f1")
    ui.click("part Creatures")
    ui.click("Imp")
    assert ui.sees("**Not** [a link](#attack)")
    ui.click("search")
    ui.type("absentee")
    assert ui.screen.page.id == "creature absentee"


def test_the_book_opens_though_a_players_file_is_faulty(drive, data_folder):
    data_folder.mkdir(exist_ok=True)
    (data_folder / "own.toml").write_text("creatures.imp = { max_hp = 0 }", "utf-8")
    ui = drive(TitleScreen)
    ui.press("f1")
    ui.type("ogre")
    assert ui.screen.page.id == "creature ogre"


def test_show_me_opens_a_drill_in_the_lab(book):
    book.type("flanking")
    book.click("Show me")
    book.press("enter")
    assert isinstance(book.screen, LabScreen)
