import pytest

from game.campaign import advancement, battles, saves
from game.campaign.file import DESCENT, load_campaign
from game.campaign.progress import Journey
from game.engine.checks import Refusal
from tests.campaign import tiny


def party(*kinds, seed=1):
    return Journey.begin(load_campaign(DESCENT), kinds, seed)


def take_first(journey):
    hero = advancement.waiting(journey)[0]
    advancement.choose(journey, hero, advance := advancement.offers(journey, hero)[0])
    return advance


def test_a_campaigns_author_says_how_many_heroes_advance_and_offers_of_their_own(tmp_path):
    (tmp_path / "own.toml").write_text('[advances.knack]\ntraits = ["evasion"]')
    journey = tiny.journey(tmp_path, text=tiny.CAMPAIGN.replace("supplies = 1", "advances = 2"))
    battles.conclude(journey, tiny.win(tiny.engage(journey)))
    saves.save(journey)
    journey = saves.load(saves.path_of(journey.progress))
    assert [hero.id for hero in advancement.waiting(journey)] == ["guardian", "cleric"]
    advance = take_first(journey)
    assert (journey.progress.hero("guardian").sheet.advances, journey.progress.owed) == (
        (advance.id,),
        ("cleric",),
    )
    assert "knack" in journey.campaign.catalogue.advances


def test_those_who_have_advanced_least_go_first():
    journey = party("guardian", "rogue", "mage")
    advancement.award(journey, 2)
    take_first(journey)
    advancement.award(journey, 1)
    assert journey.progress.owed == ("rogue", "mage")


def test_only_what_is_owed_and_on_offer_can_be_taken():
    journey = party("guardian", "mage")
    guardian, mage = journey.progress.party
    advancement.award(journey, 1)
    with pytest.raises(Refusal):
        advancement.choose(journey, mage, advancement.offers(journey, mage)[0])
    with pytest.raises(Refusal):
        advancement.choose(journey, guardian, advancement.offers(journey, mage)[0])


@pytest.mark.parametrize("kind", load_campaign(DESCENT).roster)
def test_a_build_can_be_followed_and_there_is_always_another_way(kind):
    journey, paths = party(kind), []
    for _ in range(6):
        advancement.award(journey, 1)
        offers = advancement.offers(journey, journey.progress.party[0])
        assert len({it.id for it in offers}) == 3
        assert len({it.path for it in offers}) > 1
        paths.append(take_first(journey).path)
    assert paths[0] == paths[1] == paths[2] != ""
