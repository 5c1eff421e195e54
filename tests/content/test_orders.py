import pytest

from game.content import shipped_catalogue
from game.content.orders import describe_orders, orders_text, read_orders
from game.engine.orders import ANY_DISTANCE, NO_ORDERS, Orders
from game.formats.schema import SchemaError

WORDINGS = {
    NO_ORDERS: ["", " None "],
    Orders("rush"): ["rush", "Rush in!"],
    Orders("hold"): ["hold", "HOLD  this place", "hold position", "hold_ground", "guard this place"],
    Orders("hold", (2, 3)): ["hold c4", "Hold at C4", "hold: c4"],
    Orders("guard"): ["guard"],
    Orders("guard", ward="the Chief"): ["Guard the Chief", "protect: the Chief."],
    Orders("keep-distance"): ["keep distance", "keep-distance", "Keep your distance", "keep_distance"],
    Orders(wait=6): [
        *("wait", "wait 6", "wait until 6", "wait:6", "wait six squares", "wait 30 feet"),
        "wait until an enemy is seen within 6 squares",
        "wait until an enemy is seen within 6 squares or the band is hurt",
        "Wait until an enemy is seen within 6 squares or the band is hurt",
    ],
    Orders(wait=0): ["wait until the band is hurt"],
    Orders(wait=ANY_DISTANCE): ["wait until an enemy is seen"],
    Orders("hold", wait=4): ["wait 4 then hold", "wait 4, then hold", "wait 4; hold", "wait 4 and then hold"],
}


@pytest.mark.parametrize("orders", WORDINGS)
def test_orders_are_read_as_people_write_them_and_as_drills_do(orders):
    for text in *WORDINGS[orders], orders_text(orders):
        assert read_orders(text) == orders, text


@pytest.mark.parametrize(
    "text",
    [
        *("flee", "hold the bridge", "wait 3 rounds", "wait 6 then dance", "rush, hold"),
        *("wait -2", "wait –2", "wait 2.5", "wait .5"),
        *("wait for the band", "wait until the enemy is hurt", "wait until 3 are hurt"),
    ],
)
def test_anything_else_is_refused_with_the_cure(text):
    with pytest.raises(SchemaError, match=r"orders: .* is not an order; write rush, hold"):
        shipped_catalogue().sheet("orc", {"orders": text})


def test_a_kinds_own_orders_follow_a_wait_unless_others_do():
    def after(text):
        return shipped_catalogue().sheet("orc", {"orders": text}).orders.do

    assert [after(it) for it in ("wait 4", "wait 4 then hold", "wait 4 then none", "none")] == [
        "rush",
        "hold",
        "",
        "",
    ]


def test_no_hero_has_orders_and_no_kind_stands_still():
    catalogue = shipped_catalogue()
    for kind, sheet in catalogue.creatures.items():
        assert (sheet.orders.wait, sheet.orders.do == "hold") == (None, False)
        assert kind not in catalogue.heroes or sheet.orders == NO_ORDERS


def test_the_first_formats_creatures_have_none():
    assert shipped_catalogue(first_format=True).sheet("orc").orders == NO_ORDERS


def test_they_are_told_in_a_few_words():
    assert (
        describe_orders(read_orders("wait 6, hold"))
        == "Waits until it sees you within 6, then holds its ground"
    )
    assert describe_orders(read_orders("guard chief"), "Old Gristle") == "Guards Old Gristle"
