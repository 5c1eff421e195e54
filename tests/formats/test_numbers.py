import pytest

from game.content import load_catalogue
from game.drills import load_drill
from game.formats.files import FileError
from game.formats.schema import parse_as, read_toml
from game.scenario import load_scenario
from game.tiled import load
from tests.scenario.field import DUEL, creature, field, thing


def max_hp(folder, written):
    (folder / "c.toml").write_text(f"[creatures.troll]\nmax_hp = {written}\n", "utf-8")
    return load_catalogue(folder).entry("troll").max_hp


@pytest.mark.parametrize("written", ["1.000", "+1.000", '"1.000"', '"1,000"', '"1 000"', "1,000", "1 000"])
def test_a_thousands_separator_is_refused_with_its_cure(tmp_path, written):
    with pytest.raises(FileError, match=r"max_hp.*1000"):
        max_hp(tmp_path, written)


@pytest.mark.parametrize("written", ["1000", "1_000", "1000.0", "1000.000", '"1000"', "1e3"])
def test_a_number_that_can_mean_one_thing_is_read(tmp_path, written):
    assert max_hp(tmp_path, written) == 1000


def test_three_decimals_will_do_where_a_fraction_is_wanted(tmp_path):
    (path := tmp_path / "a.toml").write_text("damage = 4.125", "utf-8")
    assert parse_as(read_toml(path), dict[str, float]) == {"damage": 4.125}


def test_in_a_drill(tmp_path):
    (path := tmp_path / "a.toml").write_text('map = "Aa"\n[creatures.A]\nhp = 2.000', "utf-8")
    with pytest.raises(FileError, match=r"A\.hp.*2000"):
        load_drill(path)


def test_in_a_map(tmp_path):
    def orc(written):
        path = field(tmp_path, DUEL[0], creature("orc", "red", "c3", max_hp=written))
        return load_scenario(path).setup.creatures["orc"]

    assert [orc(written).hp for written in ("30", "30.0", "30.000000")] == [30] * 3
    with pytest.raises(FileError, match=r"max_hp.*1000"):
        orc("1.000")


def test_a_json_map_keeps_the_doubt(tmp_path):
    (path := tmp_path / "a.tmj").write_text(
        '{"width": 1, "height": 1, "tilewidth": 2, "tileheight": 2, "properties": {"points": 1.000}}', "utf-8"
    )
    assert load(path).properties == {"points": "1.000"}


@pytest.mark.parametrize("rounds", ["1.500", "1,500", "2.5"])
def test_in_an_objective(tmp_path, rounds):
    with pytest.raises(FileError, match="say for how long"):
        load_scenario(field(tmp_path, *DUEL, thing("goal", "c3"), objective=f"hold for {rounds} rounds"))
