"""Each side is briefed in its own words, and the battle follows its map's file."""

import pytest

from game.match.match import Side
from game.scenario import load_scenario
from tests.scenario.field import creature, field, line, thing, wall
from tests.ui.battle_driver import HOT_SEAT, SOLO, BattleDriver

BRIEFINGS = {"briefing": "For the rest.", "briefing.red": "Hold the hall."}
FOES = creature("guardian", "blue", "a1", initiative=30), creature("orc", "red", "l6")


@pytest.mark.parametrize("team", ["blue", "red"])
def test_a_solo_player_is_briefed_for_their_side(tmp_path, team):
    sides = {"blue": Side("recruit"), "red": Side("recruit"), team: Side(humans=("Ann",))}
    player = BattleDriver(load_scenario(field(tmp_path, *FOES, **BRIEFINGS)).match(sides, 1), begin=False)
    assert (player.sees("For the rest."), player.sees("Hold the hall.")) == (team == "blue", team == "red")
    player.close()


@pytest.mark.parametrize("key", ["enter", "space"])
def test_a_battle_waits_behind_its_briefing(tmp_path, key):
    foes = creature("guardian", "blue", "a1"), creature("orc", "red", "l6", initiative=30)
    player = BattleDriver(load_scenario(field(tmp_path, *foes, **BRIEFINGS)).match(SOLO, 1), begin=False)
    player.pick("c3")
    player.point("l6")
    for _ in range(50):
        player.app.frame(0.1, draw=False)
    assert player.spot("sheet") and not player.match.inputs
    player.press(key)
    assert player.match.inputs and not player.sent and not player.sees("For the rest.")
    player.hover("objective")
    assert player.sees("For the rest.")
    player.close()


def test_the_longest_briefing_scrolls_to_its_last_word(tmp_path):
    words = "Hold the hall. " * 132 + "Farewell."
    player = BattleDriver(
        load_scenario(field(tmp_path, *FOES, briefing=words)).match(HOT_SEAT, 1), begin=False
    )
    assert player.sees("Farewell.")
    assert player.app.surface.get_rect().contains(player.spot("begin").rect)
    player.close()


def test_hot_seat_players_are_each_briefed_on_their_first_turn_alone(tmp_path):
    player = BattleDriver(load_scenario(field(tmp_path, *FOES, **BRIEFINGS)).match(HOT_SEAT, 1), begin=False)
    seen = []
    for _ in range(4):
        seen.append([words for words in BRIEFINGS.values() if player.sees(words)])
        player.press(*["enter"] * player.battle.briefing, "space")
    assert seen == [["For the rest."], ["Hold the hall."], [], []]
    player.close()


@pytest.mark.parametrize(
    "added",
    [thing("door", "c3"), line("door", "c3", "c4"), wall("c1", "c3"), thing("zone", "c3", kind="web")],
)
def test_a_changed_door_wall_or_zone_restarts_the_battle(tmp_path, added):
    before = load_scenario(field(tmp_path, *FOES))
    player = BattleDriver(before.match(HOT_SEAT, 1))
    after = load_scenario(field(tmp_path, *FOES, added))
    for _ in range(2):
        player.screen.tick()
    assert player.screen.match.setup == after.setup != before.setup
    player.close()
