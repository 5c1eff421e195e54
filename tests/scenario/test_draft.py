from collections import Counter

import pytest

from game.engine.creature import TEAMS
from game.scenario import armies, load_scenario
from game.scenario.draft import Draft
from game.scenario.skirmish import Skirmish, TeamSetup


@pytest.fixture(scope="module")
def arena():
    return load_scenario("arena")


def drafting(arena, *people, points=110, seed=1):
    teams = [TeamSetup(team, tuple(names)) for team, names in zip(TEAMS, people, strict=False)]
    return Draft(Skirmish(contenders=tuple(teams), points=points), arena, seed)


def test_the_order_goes_there_and_back_and_skips_whoever_has_passed(arena):
    assert drafting(arena, "A", "B").coming(6) == ["blue", "red", "red", "blue", "blue", "red"]
    draft = drafting(arena, "A", "B", "C")
    assert draft.coming(7) == ["blue", "red", "green", "green", "red", "blue", "blue"]
    for kind in "rogue", "mage", "cleric", "":
        draft.pick(kind)
    assert draft.coming(5) == ["red", "blue", "blue", "red", "red"]


def test_allies_pick_in_turn_and_must_each_get_a_creature(arena):
    draft = drafting(arena, "ABC", "D", points=30)
    assert "each player" in draft.why_not("blue", "guardian") and not draft.why_not("red", "guardian")
    pickers = []
    for kind in ("kobold-sapper",) * 2 + ("", "kobold-sapper"):
        assert draft.why_not_pass("blue")
        pickers.append(draft.picker(draft.turn))
        draft.pick(kind)
    assert pickers == ["A", "D", "D", "B"]


@pytest.mark.parametrize("points", [30, 110, 500])
def test_the_computers_pick_within_their_points_from_the_same_pool(arena, points):
    for seed in range(3):
        draft = drafting(arena, "", "", "", "", points=points, seed=seed)
        assert draft.turn is None and draft.result().problem(arena) == ""
        taken = Counter(kind for _, kind in draft.picks)
        assert max(taken.values()) <= 4 and all(taken[hero] <= 1 for hero in arena.catalogue.heroes)
        if points == 110:
            assert all(armies.cost(arena.catalogue, draft.army(team)) > 95 for team in TEAMS)


def test_taking_back_undoes_the_computers_picks_too_and_rerolls_none(arena):
    draft = drafting(arena, "", "A", "")
    opening = draft.picks
    assert len(opening) == 1 and not draft.can_take_back
    draft.pick("kobold-sapper")
    after = draft.picks
    assert [team for team, _ in after] == ["blue", "red", "green", "green"]
    draft.take_back()
    assert draft.picks == opening
    draft.pick("kobold-sapper")
    assert draft.picks == after
