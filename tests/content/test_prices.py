from statistics import median

import pytest

from game.content import load_catalogue, shipped_catalogue
from game.content.prices import guessed_price


def price(folder, keys):
    (folder / "x.toml").write_text(f"[creatures.x]\n{keys}\n", "utf-8")
    return load_catalogue(folder).points["x"]


def test_the_guess_is_near_the_games_own_prices():
    catalogue = shipped_catalogue()
    errors = [abs(guessed_price(catalogue.creatures[k]) / it - 1) for k, it in catalogue.points.items()]
    assert median(errors) < 0.12
    assert sum(error <= 0.25 for error in errors) >= 0.85 * len(errors)


@pytest.mark.parametrize("base", ['like = "headsman"', "max_hp = 60"])
@pytest.mark.parametrize(
    ("less", "more"),
    [
        ("", "natural_armour = 5"),
        ("", 'armour = "full-plate"\nspeed = 9'),
        ("", "base_attack = 12"),
        ("", "strength = 30"),
        ('hands = ["dagger"]', 'hands = ["greataxe"]'),
        ("", 'traits = ["regeneration"]'),
        ("", 'traits = ["breath"]'),
        ("", 'traits = ["second-attack"]'),
        (
            'caster = { level = 5, slots = [1, 1, 2], spells = ["gust"] }',
            'caster = { level = 5, slots = [1, 1, 2], spells = ["fireball"] }',
        ),
    ],
)
def test_a_better_creature_costs_more(tmp_path, base, less, more):
    assert price(tmp_path, f"{base}\n{less}") < price(tmp_path, f"{base}\n{more}")


def test_a_plain_copy_costs_what_its_model_does(tmp_path):
    assert price(tmp_path, 'like = "crypt-warden"') == shipped_catalogue().points["crypt-warden"]
    assert price(tmp_path, 'like = "ogre"\npoints = 3') == 3


def test_the_extremes_have_a_price(tmp_path):
    assert price(tmp_path, "max_hp = 1\nbase_attack = -100\nnatural_armour = -100\nspeed = 0") == 1
    assert (
        2 * max(shipped_catalogue().points.values())
        < price(tmp_path, "max_hp = 9999\nbase_attack = 100\nnatural_armour = 100")
        <= 9999
    )
