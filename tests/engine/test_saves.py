import pytest

from game.engine.rules import rolls
from tests.engine.positions import position


@pytest.mark.parametrize(
    ("part", "hindered"), [("head", ["will"]), ("legs", ["reflex"]), ("weapon-arm", []), ("off-arm", [])]
)
def test_a_wound_hinders_only_the_save_that_relies_on_it(part, hindered):
    creature = position("Ao", f'creatures.A.wounded = ["{part}"]').active
    saves = "fortitude", "reflex", "will"
    assert [save for save in saves if rolls.saving_throw(creature, save).edge < 0] == hindered
