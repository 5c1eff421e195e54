import re

import pytest

from game.content import load_catalogue, shipped_catalogue
from game.formats.files import ASSETS, FileError


def beside(folder, text):
    (folder / "c.toml").write_text(text, "utf-8")
    return load_catalogue(folder)


@pytest.mark.parametrize(
    ("text", "heading"),
    [
        ('[orc]\nname = "Big Orc"\nmax_hp = 50', "creatures.orc"),
        ("[orc]\nspeed = 8", "creatures.orc"),
        ("[monsters.orc]\nhp = 50", "creatures.orc"),
        ("[Enemies.troll]\nstrength = 20", "creatures.troll"),
        ("[creatres.troll]\nSpeed = 4", "creatures.troll"),
        ('[troll]\nname = "Troll"\nsize = "large"', "creatures.troll"),
        ("[mod.creatures.troll]\nspeed = 4", "creatures.troll"),
        ('[[monsters]]\nname = "Cave Troll"\nspeed = 4', "creatures.cave-troll"),
        ('[[creatures]]\nname = "Troll"', "creatures.its-name"),
        ('[creature]\nname = "Troll"\nmax_hp = 9', "creatures.its-name"),
        ('name = "Troll"\nmax_hp = 9', "creatures.troll"),
        ('[weapons.x]\ndamage = "1d8"', "items.x"),
        ("[longsword]\nthreat = 18", "items.longsword"),
        ('[zap]\nlevel = 1\nshape = "cone"', "spells.zap"),
        ('[feats.tough]\nadds = [{ to = "ac", value = 1 }]', "traits.tough"),
    ],
)
def test_content_under_the_wrong_heading_is_given_the_right_one(tmp_path, text, heading):
    with pytest.raises(FileError, match=rf"c\.toml: .*{re.escape(f'[{heading}]')}"):
        beside(tmp_path, text)


@pytest.mark.parametrize(
    "text",
    [
        (ASSETS.parent / "pyproject.toml").read_text("utf-8"),
        "[tool.mine]\ndamage = 3",
        "[project]\nname = ",
        '[package]\nname = "x"\n[dependencies]\nac = "1"',
        'line-length = 100\n[lint]\nselect = ["E"]',
        '[logging]\nlevel = "debug"\n[window]\nname = "Main"\nsize = [800, 600]\n[camera]\nspeed = 3',
        'name = "My site"\n[[menu]]\nname = "Home"\nicon = "house"\nweight = 1',
        "",
    ],
    ids=lambda text: text[:12],
)
def test_another_programs_file_is_left_alone(tmp_path, text):
    assert beside(tmp_path, text) is shipped_catalogue()
