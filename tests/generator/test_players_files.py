import re

import pytest

from game.content import is_content, load_catalogue, shipped_catalogue
from game.formats.files import RULEBOOK, FileError
from game.generator import Recipe, bands, encounter, generated_scenario, layouts
from game.scenario.open_ground import spread
from game.scenario.skirmish import slay_targets
from tests.sweeps import sweep

EXAMPLE = re.findall(r"(?s)```toml\n(.*?)```", RULEBOOK.with_name("generating.md").read_text("utf-8"))[0]


@pytest.fixture
def own(data_folder):
    data_folder.mkdir()
    return data_folder / "mill.toml"


@pytest.mark.parametrize("encoding", sweep(["utf-8", "utf-8-sig", "utf-16", "cp1252"], quick=1))
def test_the_manuals_example_plays_however_it_is_saved(own, encoding):
    own.write_text(EXAMPLE, encoding, newline="\r\n")
    scenario = generated_scenario(Recipe(1))
    assert scenario.title in ("Trouble at the Mill", "Trouble at the Weir")
    assert scenario.summary.startswith("The miller’s men")
    assert {it.orders.ward for it in scenario.army("red")} == {"", "Dusty Ned"}
    assert generated_scenario(Recipe(1, versus=True)).setup.grid.width == 23


def test_content_leaves_them_alone_and_may_share_their_file(own):
    own.write_text(EXAMPLE, "utf-8")
    assert is_content(own)
    assert load_catalogue().creatures.keys() == shipped_catalogue().creatures.keys()
    own.write_text(EXAMPLE.replace('"poacher"', '"mouser"') + '[creatures.mouser]\nlike = "wolf"\n', "utf-8")
    assert "mouser" in [it.sheet.kind for it in generated_scenario(Recipe(1)).army("red")]


def test_a_new_entry_changes_only_the_seeds_that_choose_it(own):
    before = [encounter(Recipe(seed)).recipe for seed in range(100)]
    own.write_text(EXAMPLE.replace("always = true", ""), "utf-8")
    assert "mill" in layouts()
    assert "millers" in bands("crypt", 6)
    after = [encounter(Recipe(seed)).recipe for seed in range(100)]
    changed = [new for old, new in zip(before, after, strict=True) if old != new]
    assert changed
    assert all(it.band == "millers" or it.layout == "mill" for it in changed)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    sweep(
        [
            ("[layouts.mill]", "[layuots.mill]", "layuots"),
            ("[layouts.mill]", "[layouts]", r"\[layouts.its-name\]"),
            ("#BBB..?", "#BBB.?", "layouts.mill.plan: row 3 has 21 signs"),
            ("#BBB..?", "#BBB..x", "'x' at g3 is not a sign"),
            ("#BBB..?", "#BBB..2", "choices under 'either'"),
            ("#BBB", "#B..", "at least 6"),
            ("#BBB..?", "#BBB..?" + "." * 40, "1 to 40 squares"),
            ('"q4-r6"', '"q4-r16"', "goal: q10 is outside"),
            ('"q4-r6"', '"q4-zzzz999999"', "outside the plan"),
            ('"q4-r6"', '"a1"', "goal: has no ground"),
            ('"a3 v3"', '"a3 v4"', "add a turn"),
            ('roads = ["a3 v3"]', 'walls = ["c2|d2-d4|e4"]', "not a straight line"),
            ('[":", "="]', '["::"]', "one sign for each digit"),
            ('[":", "="]', '["~"]', "every way between the sides passes"),
            ("#.........===....a..$#", "#.........===....a.B$#", "Headsman has no room over 12"),
            ('"mill yard"', '"yard; red: slay"', "plain words"),
            ('"poacher"', '"pocher"', r"troops\[3\].kind: .*did you mean 'poacher'"),
            ('"grease"', '"greese"', "did you mean 'grease'"),
            ('orders = "hold"', 'orders = "hold c4"', "cannot name a square"),
            ('orders = "hold"', 'orders = "dance"', "not an order"),
            ('orders = "hold"', "arrives = 3", "only for post"),
            ('orders = "hold"', "stats = { max_hpp = 3 }", "did you mean 'max_hp'"),
            ('orders = "hold"', 'stats = { size = "huge" }', "cannot be changed here"),
            ('orders = "hold"', 'stats = { figure = "wolff" }', "figure: .*did you mean 'wolf'"),
            ("extra = 2", "extra = 12, count = 12", "limit of 16"),
            ("{leader} has", "{boss} has", "cannot fill in {boss}"),
            ('leaders = ["Dusty Ned"]', "", "'leaders'"),
            ("[layouts.mill]", "version = 99\n[layouts.mill]", "newer game"),
        ],
        quick=2,
    ),
)
def test_a_mistake_is_named_with_its_file(own, old, new, words):
    assert old in EXAMPLE
    own.write_text(EXAMPLE.replace(old, new), "utf-8")
    with pytest.raises(FileError, match=words) as caught:
        generated_scenario(Recipe(1))
    assert caught.value.path == own


BAND = '[bands.mine]\nalways = true\nname = "Mine"\n'
GIANT = '[creatures.giant]\nlike = "ogre"\nsize = "huge"\n'


@pytest.mark.parametrize("name", ["Pip", "Goblin"])
def test_a_leader_may_share_a_name_with_a_hero_or_a_follower(own, name):
    troops = 'troops = [{ kind = "orc" }, { kind = "goblin", count = 2 }]'
    own.write_text(f'{BAND}leaders = ["{name}"]\naims = ["slay"]\n{troops}')
    seed = next(it for it in range(20) if "rogue" in encounter(Recipe(it)).heroes)
    scenario = generated_scenario(Recipe(seed))
    for staged in scenario, scenario.with_armies({"blue": ["rogue"], "red": None}):
        assert [it.sheet.kind for it in slay_targets(staged, "red")] == ["orc"]


@pytest.mark.parametrize("layout", ["cavern", "nave"])
def test_a_huge_creature_that_walks_has_a_way_to_the_party(own, layout):
    own.write_text(GIANT + BAND + 'troops = [{ kind = "giant" }]')
    for seed in range(3):
        scenario = generated_scenario(Recipe(seed, layout=layout))
        (giant,), grid = scenario.army("red"), scenario.setup.grid.opened
        assert any(at in scenario.zones["blue"] for at, _ in spread(grid, [giant.at], 3))


@pytest.mark.slow
def test_a_band_too_big_for_the_games_layouts_is_blamed_in_its_own_file(own):
    own.write_text(GIANT + BAND + 'troops = [{ kind = "giant", count = 12, points = 1 }]')
    with pytest.raises(FileError, match=r"bands\.mine: has no room in the layout nave") as caught:
        generated_scenario(Recipe(1, layout="nave"))
    assert caught.value.path == own


@pytest.mark.parametrize("seed", sweep(range(4), quick=1))
def test_heroes_made_larger_stand_clear_of_one_another(own, seed):
    kinds = "guardian", "berserker", "pikeman"
    own.write_text("".join(f'[creatures.{it}]\nlike = "{it}"\nsize = "large"\n' for it in kinds))
    assert len(generated_scenario(Recipe(seed)).army("blue")) == 4
    mirrored = generated_scenario(Recipe(seed, versus=True))
    right = mirrored.setup.grid.width - 1
    for blue, red in zip(mirrored.army("blue"), mirrored.army("red"), strict=True):
        assert {(right - x, y) for x, y in blue.squares} == set(red.squares)
