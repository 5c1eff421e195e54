import pytest

from game.generator import Recipe
from game.generator.sharing import code_of, read_code

PRESENT = Recipe(1, "crypt", 2, versus=True)


@pytest.mark.parametrize(
    "typed", ["4821", " 4821 ", "4 821", "4,821", "4\u202f821", "04821", "#4821", "４８２１", "4821\n"]
)
def test_a_number_as_people_type_it_changes_only_the_seed(typed):
    assert read_code(typed, PRESENT) == Recipe(4821, "crypt", 2, versus=True)


@pytest.mark.parametrize(
    ("typed", "recipe"),
    [
        ("Seed: 4821.", Recipe(4821)),
        ("“seed 0, mine”", Recipe(0, "mine")),
        ("4821 Depth3 FOREST", Recipe(4821, "forest", 3)),
        ("--seed=-5 --theme mine --depth 7 --versus", Recipe(-5, "mine", 7, versus=True)),
        ("seed " + "9" * 20, Recipe(10**20 - 1)),
    ],
)
def test_a_code_sets_every_option(typed, recipe):
    assert read_code(typed, PRESENT) == recipe == read_code(code_of(recipe), PRESENT)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        *(
            (it, "whole number")
            for it in ("", "  ", "dragon", "12 34", "1.5", "1e9", "0x10", "12-34", "seed")
        ),
        ("2²", "whole number"),
        ("9" * 5000, "20 digits"),
        ("7 depth 8", "from 1 to 7"),
        ("7 depth", "from 1 to 7"),
        ("7 mine crypt", "“crypt”"),
        ("7 mine 3", "“3”"),
        ("7 dragons", "“dragons”"),
    ],
    ids=lambda it: it[:20],
)
def test_anything_else_is_refused_with_its_cause(typed, why):
    with pytest.raises(ValueError, match=why):
        read_code(typed, PRESENT)
