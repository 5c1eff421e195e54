import re

import pytest

from game.campaign import battles
from game.campaign.file import DESCENT, load_campaign
from game.campaign.progress import Journey
from game.formats.files import MAPS, FileError
from game.lessons import load_lesson
from game.scenario.stories import story_files
from tests.campaign import tiny

TALLOW_DEEP = MAPS / "campaign" / "tallow-deep.toml"


def test_the_tallow_deep_has_six_battles_with_every_kind_of_objective():
    campaign = load_campaign(TALLOW_DEEP)
    journey, kinds = Journey.begin(campaign, campaign.roster[-4:], 1), set()
    for journey.progress.won in range(6):
        field = battles.field_ahead(journey)
        assert all(hero.at in field.zones["blue"] for hero in field.army("blue"))
        kinds |= {objective.kind for objective in field.setup.objectives} or {"rout"}
    assert len(set(campaign.maps)) == 6
    assert kinds == {"rout", "hold", "carry", "slay"}
    assert any("scroll-of-regenerate" in chapter.loot for chapter in campaign.chapters)


def test_a_players_campaign_is_found_beside_the_games(data_folder):
    own = tiny.write(data_folder / "maps" / "cellar")
    assert story_files("campaign") == [DESCENT, TALLOW_DEEP, own]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"cleric"', '"clerik"', "party: unknown creature 'clerik'; did you mean 'cleric'"),
        ('"cleric"', '"Guardian"', "party: names guardian twice"),
        ('["guardian", "cleric"]', "[]", "party: needs from 1 to 6"),
        ("supplies = 4", "supplies = -1", "supplies: must be a whole number from 0 to 100"),
        ("supplies = 4", "version = 2\nnovelty = 1", "from a newer game"),
        ('"cellar.tmx"', '"attic.tmx"', r"battles\[2\].map: 'attic.tmx': no such map"),
        ("of-regenerate", "of-regeneration", r"battles\[1\].loot: unknown item"),
        ("scroll-of-regenerate", "bite", "natural weapon"),
        ("story =", "storey =", "did you mean 'story'"),
    ],
)
def test_a_mistake_is_named(tmp_path, old, new, message):
    with pytest.raises(FileError, match=message):
        load_campaign(tiny.write(tmp_path, tiny.CAMPAIGN.replace(old, new)))


def test_the_manuals_examples_load(tmp_path):
    manual = (MAPS.parent / "docs" / "campaigns.md").read_text(encoding="utf-8")
    campaign, descent, lesson = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    (tmp_path / "campaign.toml").write_text(campaign, encoding="utf-8")
    (tmp_path / "lesson.toml").write_text(
        lesson.replace("1-actions.tmx", (MAPS / "lessons" / "1-actions.tmx").as_posix()), encoding="utf-8"
    )
    assert load_campaign(tmp_path / "campaign.toml").prices.long_rest == 2
    (tmp_path / "descent.toml").write_text(descent, encoding="utf-8")
    assert len(load_campaign(tmp_path / "descent.toml").descent.by_depth) == 3
    assert len(load_lesson(tmp_path / "lesson.toml").script) == 2
