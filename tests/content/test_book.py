"""The pages that are made from the catalogue."""

from dataclasses import replace

import pytest

from game.content import load_catalogue, shipped_catalogue
from game.content.rulebook import open_book, search
from game.content.rulebook.page import Diagram, Scores
from game.engine.grid import Grid
from game.engine.state import State

OWN = """
traits.charge = { text = "Crackles.", adds = [{ to = "ac", value = 3 }] }
traits.keen = { adds = [{ to = "attack", value = 1 }] }
items.prone = { damage = "1d6", traits = ["keen"] }
items.dart = { damage = "1d4", thrown = 3, deals = "piercing" }
zones.prone = { text = "Tar.", difficult = true, save = "reflex", effect = "held" }
spells.tar = { level = 1, shape = "burst", range = 4, zone = "prone", rounds = 2 }
armours.prone = { ac = 2, agility_cap = 1 }

[spells.prone]
level = 1
shape = "burst"
range = 6
radius = 1
damage = { dice = "1d4", per_levels = 2, at_most = 3, upcast = "1d6" }
save = "will"
half = true
effect = "blinded"
rounds = 2

[creatures.prone]
size = "large"
band = "Tar-pit"
note = "Lies in wait."
strength = 16
agility = 16
intellect = 14
base_attack = 4
armour = "prone"
hands = ["prone"]
pack = ["sling", "dart", "scroll-of-prone"]
traits = ["charge"]
caster = { level = 3, spells = ["prone"], slots = [2] }
"""


@pytest.fixture
def catalogue(tmp_path):
    (tmp_path / "own.toml").write_text(OWN, "utf-8")
    return load_catalogue(tmp_path)


def links(page):
    return {run.link for line in page.lines for run in line if run.link}


def scores(page):
    return next(dict(block.scores) for block in page.blocks if isinstance(block, Scores))


def test_every_link_leads_to_a_page_and_every_page_is_in_the_contents(catalogue):
    book = open_book(catalogue)
    assert set().union(*map(links, book.pages.values())) <= set(book.pages)
    listed = [page.id for part in book.contents.values() for chapter in part.values() for page in chapter]
    assert sorted(listed) == sorted(book.pages)


def test_things_with_one_id_each_keep_a_page_and_lead_to_the_others(catalogue):
    pages = open_book(catalogue).pages
    namesakes = {"prone", "creature prone", "spell prone", "item prone", "armour prone", "zone prone"}
    assert {page.id for page in search("prone", pages.values())[:6]} == namesakes
    assert all(namesakes - {id} <= links(pages[id]) for id in namesakes)
    assert pages["trait charge"].summary == "Crackles."
    assert "Crackles" not in pages["charge"].text
    assert "trait charge" in links(pages["charge"])


def test_a_creatures_numbers_count_its_size_gear_and_traits(catalogue):
    page = open_book(catalogue).pages["creature prone"]
    assert scores(page)["AC"] == "15"
    assert "Prone +7 1d6+3 20 reach 1 to 2" in page.text
    assert "Sling (in its pack) +6 1d4" in page.text
    assert "Dart (in its pack) +6 1d4+3 20 thrown 3" in page.text
    assert "+11 to shove or trip; DC 21" in page.text
    assert "Keen Prone: +1 to attack rolls." in page.text
    assert "2 slots, DC 13" in page.text
    assert {"trait charge", "keen", "spell prone", "item sling"} <= links(page)


def test_a_creature_is_listed_with_its_band_and_summed_up_by_its_note(catalogue):
    chapters = open_book(catalogue).contents["Creatures"]
    assert next(iter(chapters)) == "Heroes"
    assert [page.summary for page in chapters["Tar-pit"]] == ["Lies in wait."]


def test_a_zone_leads_to_what_lays_it_and_to_what_it_gives(catalogue):
    pages = open_book(catalogue).pages
    assert {"spell tar", "held"} <= links(pages["zone prone"])
    assert "zone prone" in links(pages["spell tar"]) & links(pages["held"])


def test_a_spell_is_worded_from_its_data(catalogue):
    text = open_book(catalogue).pages["spell prone"].text
    for words in ("1d4 for every 2 caster levels", "at most 3d4", "Blinded for 2 rounds", "+1d6 damage"):
        assert words in text
    assert "Will halves the damage and negates the rest" in text


def test_an_area_is_drawn_as_the_engine_finds_it(catalogue):
    cone = Diagram(("......", "....*.", "...**.", ".A***.", "...**.", "....*.", "......"))
    assert cone in open_book(catalogue).pages["spell burning-hands"].blocks


def test_a_page_lists_who_has_its_subject(catalogue):
    pages = open_book(catalogue).pages
    assert {"creature prone", "item prone"} <= links(pages["keen"])
    assert "spell prone" in links(pages["blinded"])
    assert "creature prone" in links(pages["item sling"])


def test_a_battle_brings_its_own_entries_and_its_changed_creatures(catalogue):
    stranger = catalogue.creature("a", "prone", "blue", (0, 0))
    ogre = catalogue.creature("b", "ogre", "red", (2, 0), {"name": "Grub"})
    boss = catalogue.creature("c", "ogre", "red", (4, 0), {"max_hp": 777})
    creatures = {"a": stranger, "b": ogre, "c": boss, "d": replace(boss, id="d")}
    book = open_book(shipped_catalogue(), [State(Grid(("." * 8,) * 2), creatures)])
    first, usual, changed = book.contents["Creatures"]["In play"]
    assert links(first) <= set(book.pages)
    assert usual is book.pages["creature ogre"]
    assert scores(changed)["HP"] == "777" != scores(usual)["HP"]
