import pytest

from game.engine.checks import Refusal
from game.engine.queries.doorways import Doorways
from game.engine.queries.free_attacks import best_free_attack
from game.engine.queries.routes import Router
from tests.engine.positions import position


def plan(picture, hero='kind = "mage"', via=(), rest=""):
    state = position(picture, f"creatures.A = {{ {hero} }}\n{rest}")
    router = Router(state, state.active)
    return best_free_attack(router, Doorways(router), state.creatures["o"], via).plan


def deeds(*arguments, **options):
    return [getattr(it, "spell", it.do) for it in plan(*arguments, **options).commands]


@pytest.mark.parametrize(
    ("picture", "wanted"),
    [
        ("A...o", ["ray-of-frost"]),
        ("A......o", ["step", "ray-of-frost"]),
        ("A.........o", ["move", "ray-of-frost"]),
        (".Ao", ["step", "ray-of-frost"]),
    ],
)
def test_a_mage_uses_her_cantrip_and_provokes_nothing(picture, wanted):
    assert deeds(picture) == wanted and not plan(picture).exposures


def test_only_one_with_no_cantrip_charges_unasked():
    assert deeds("A............o", 'kind = "rogue", hands = ["rapier"], pack = []') == ["charge"]
    with pytest.raises(Refusal, match=r"Ray of Frost cannot reach .* Only a charge"):
        plan("A............o")


def test_a_cornered_mage_uses_her_staff():
    assert deeds("Ao") == ["attack"]


def test_a_cleric_uses_her_mace_if_it_gets_there():
    assert deeds("A..o", 'kind = "cleric"') == ["move", "attack"]
    assert deeds("A~~o", 'kind = "cleric"') == ["candle-dart"]


def test_a_cantrip_that_would_be_overcast_is_not_free():
    assert deeds("A...o", 'kind = "mage", weavestrain = 3') == ["move", "attack"]


def test_a_waypoint_says_where_to_cast_from():
    assert plan("A....o\n......", via=[(2, 1)]).path[-1] == (2, 1)
    assert deeds("A....o", via=[(0, 0)]) == ["ray-of-frost"]


def test_with_no_way_at_all_it_is_refused():
    with pytest.raises(Refusal):
        plan("A#o")
