"""Advances: who may take them, what they do to a hero, and mistakes in a player's own."""

from dataclasses import replace
from random import Random

import pytest

from game.content import load_catalogue, shipped_catalogue
from game.content.advance_words import what_it_costs, what_it_gives
from game.content.advances import advanced, open_to
from game.content.catalogue import MAX_PACK
from game.content.rulebook.book import open_book
from game.engine.creature import Creature
from game.formats.files import FileError

GAME = shipped_catalogue()
OWN_HERO = '[creatures.squire]\nhero = true\nhands = ["longsword"]\n'


def hero(kind, *advances, catalogue=GAME, **keys):
    return catalogue.creature(kind, kind, "blue", (0, 0), {"advances": list(advances), **keys})


def ids(things):
    return [it.id for it in things]


@pytest.fixture
def loaded(tmp_path):
    def load(text):
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return load_catalogue(tmp_path)

    return load


@pytest.mark.parametrize("kind", [*GAME.heroes, "squire"])
def test_there_are_three_to_choose_from_after_six_advances(kind, loaded):
    catalogue, random = loaded(OWN_HERO), Random(kind)
    grown = hero(kind, catalogue=catalogue)
    for _ in range(6):
        grown = advanced(grown, random.choice(open_to(catalogue, grown)))
    assert len(open_to(catalogue, grown)) >= 3
    assert grown == hero(kind, *grown.sheet.advances, catalogue=catalogue)


@pytest.mark.parametrize("kind", GAME.heroes)
def test_each_hero_can_follow_two_paths_to_their_ends(kind):
    own = [it for it in GAME.advances.values() if kind in it.heroes]
    paths = {it.path for it in own}
    assert len(paths) >= 2
    for path in paths:
        grown = hero(kind)
        for advance in (it for it in own if it.path == path):
            assert advance in open_to(GAME, grown)
            grown = advanced(grown, advance)
        assert len(grown.sheet.advances) >= 4


def test_every_advance_has_words_and_an_icon():
    assert [it.id for it in GAME.advances.values() if not it.text or it.icon == "ui/star"] == []


def test_what_is_needed_comes_first_and_exclusion_works_both_ways():
    assert "fireball" not in ids(open_to(GAME, hero("mage")))
    ready = "bonfire", "live-wire"
    assert {"fireball", "lightning-bolt"} <= set(ids(open_to(GAME, hero("mage", *ready))))
    for taken in "fireball", "lightning-bolt":
        assert {"fireball", "lightning-bolt"}.isdisjoint(ids(open_to(GAME, hero("mage", *ready, taken))))


def test_pacts_are_offered_apart_and_only_to_those_who_can_pay():
    assert not any(it.pact for it in open_to(GAME, hero("mage")))
    assert {"borrowed-fire", "both-ends"} <= set(ids(open_to(GAME, hero("mage"), pacts=True)))
    assert "borrowed-fire" not in ids(open_to(GAME, hero("rogue"), pacts=True))
    assert "both-ends" not in ids(open_to(GAME, hero("rogue", max_hp=4), pacts=True))


def test_a_hero_like_another_inherits_what_it_could_use(loaded):
    catalogue = loaded(
        '[creatures.a]\nlike = "ranger"\n[creatures.b]\nlike = "a"\nhands = ["mace"]\npack = []'
    )
    assert "barbed-arrows" in ids(open_to(catalogue, hero("a", catalogue=catalogue)))
    offered = ids(open_to(catalogue, hero("b", catalogue=catalogue)))
    assert "snare" in offered and "barbed-arrows" not in offered and "gatekeeper" not in offered


def test_a_trait_that_it_has_or_that_would_pass_a_limit_is_not_offered():
    assert "something-on-the-blade" not in ids(open_to(GAME, hero("rogue", traits=["venom"])))
    riders = ["paralysis", "grab", "knockdown", "hook"]
    assert "something-on-the-blade" in ids(open_to(GAME, hero("rogue", traits=riders[:3])))
    assert "something-on-the-blade" not in ids(open_to(GAME, hero("rogue", traits=riders)))


@pytest.mark.parametrize(
    ("hp", "advance", "after"),
    [
        (5, "pincer", 6),
        (5, "hard-to-kill", 9),
        (14, "both-ends", 10),
        (3, "both-ends", 1),
        (-1, "pincer", -1),
    ],
)
def test_a_hurt_hero_stays_as_hurt_and_is_neither_felled_nor_woken(hp, advance, after):
    before = hero("rogue", hp=hp)
    assert advanced(before, GAME.advance(advance)).hp == after
    assert (before.hp, before.sheet.advances) == (hp, ())


def test_a_new_slot_comes_filled_and_spent_ones_stay_spent():
    mage = advanced(hero("mage").changed(slots=(1, 0)), GAME.advance("Fireball"))
    assert (mage.slots, mage.sheet.caster.slots, mage.casting_limit) == ((1, 0, 1), (4, 2, 1), 3)
    assert mage.spells[-1].name == "Fireball"


def test_gear_is_readied_and_trained_and_a_full_pack_loses_nothing():
    laden = hero("arbalist", pack=["torch"] * MAX_PACK)
    after = advanced(laden, GAME.advance("repeater"))
    assert (ids(after.hands), ids(after.pack)) == (["repeater"], [*["torch"] * MAX_PACK, "arbalest"])
    assert "repeater" in after.sheet.trained
    assert ids(hero("guardian", "barn-door").hands) == ["warhammer", "barn-door"]


def test_gear_that_a_disabled_arm_cannot_hold_waits_in_the_pack():
    maimed = replace(hero("arbalist"), hands=(), disabled=("off-arm",))
    after = advanced(maimed, GAME.advance("repeater"))
    assert (after.hands, after.pack[-1].id) == ((), "repeater")


def test_what_it_gives_is_worded_from_the_entry():
    assert what_it_gives(GAME.advance("early-riser")) == ["+1 to Speed, +5 to initiative, +1 max HP."]
    assert what_it_gives(GAME.advance("both-ends")) == ["+1d6 to damage."]
    assert "Smiting: +1d8 to damage in melee with a weapon." in what_it_gives(GAME.advance("smite"))


@pytest.mark.parametrize(
    ("pact", "price"),
    [
        ("evil-eye", ["−1 to attack rolls.", "−3 max HP."]),
        ("no-tomorrow", ["Cannot react."]),
        ("moth-wings", ["Takes double fire damage.", "−2 max HP."]),
    ],
)
def test_a_price_is_told_apart_from_the_gift(pact, price):
    assert what_it_costs(GAME.advance(pact)) == price
    assert set(price).isdisjoint(what_it_gives(GAME.advance(pact)))


def test_every_pact_has_a_price():
    assert [it.id for it in GAME.advances.values() if it.pact and not what_it_costs(it)] == []


def test_the_rulebook_has_every_advance_and_a_players_own(loaded):
    catalogue = loaded('[advances.Long_Legs]\nheroes = ["Rogue"]\npath = "Runner"\nspeed = 2')
    pages = open_book(catalogue).pages
    text = " ".join(page.text for page in pages.values() if page.chapter == "Advances")
    assert [it.id for it in catalogue.advances.values() if it.name not in text] == []
    assert "Long legs +2 to Speed" in pages["advances of rogue"].text
    assert "Pip's advances" in pages["creature rogue"].text


def test_a_path_is_the_same_however_it_is_capitalised(loaded):
    theirs = GAME.advance("vanish").path
    catalogue = loaded(f'[advances.quick]\npath = "{theirs.upper()} "\nspeed = 1')
    assert catalogue.advance("quick").path == theirs != ""


def test_a_redefined_item_or_trait_reaches_the_games_advances_or_retires_them(loaded):
    assert loaded('[items.repeater]\ndamage = "1d4"').advance("repeater").hands[0].weapon.increment == 0
    catalogue = loaded("[conditions.vanish]\nforbids = ['moving']")
    assert "vanish" not in ids(open_to(catalogue, hero("rogue", catalogue=catalogue)))


def test_a_content_file_can_field_a_grown_hero(loaded):
    sheet = loaded('[creatures.old-hand]\nlike = "pikeman"\nadvances = ["Travel Light"]').creatures[
        "old-hand"
    ]
    assert (Creature.fresh("a", sheet, "blue", (0, 0)).speed, sheet.max_hp) == (6, 17)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[advances.a]\ntraits = ["evasoin"]', "advances.a.traits: unknown trait 'evasoin'.*evasion"),
        ('[advances.a]\ntraits = ["stunned"]', "only be given for a time"),
        ('[advances.a]\nspeed = 1\nheroes = ["rouge"]', "advances.a.heroes: unknown creature.*rogue"),
        ('[advances.a]\nspeed = 1\nneeds = ["b"]', "advances.a.needs: unknown advance"),
        ('[advances.a]\nspeed = 1\nneeds = ["b"]\n[advances.b]\nspeed = 1\nneeds = ["a"]', "loop"),
        ('[advances.a]\nspeed = 1\nneeds = ["smite"]\nexcludes = ["smite"]', "can never be taken"),
        ('[advances.a]\nspeed = 1\nheroes = ["rogue"]\nneeds = ["smite"]', "can never be taken"),
        ('[advances.a]\nheroes = ["rogue"]\nspells = ["sleep"]', "is for a caster"),
        ('[advances.a]\ntext = "Nothing."', "gives nothing"),
        ('[advances.a]\nadds = [{ to = "ac", value = 1 }]', "belongs to a trait"),
        ('[advances.a]\nhands = ["mace", "dagger"]', "only one weapon"),
        ("[advances.a]\nspeed = 10", "advances.a.speed"),
        ('[pacts.a]\ntraits = ["flying"]\npact = true', r"\[advances.a\]"),
        ('[creatures.a]\nadvances = ["pincer", "Pincer"]', "only once"),
        ('[creatures.a]\nadvances = ["lullaby"]', "is for a caster"),
    ],
)
def test_a_mistake_is_refused_with_its_file_and_cause(loaded, text, message):
    with pytest.raises(FileError, match=f"(?s)mine.toml.*{message}"):
        loaded(text)
