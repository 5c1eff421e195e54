from dataclasses import replace

import pytest

from game.campaign import advancement, battles
from game.content import shipped_catalogue
from game.engine.battle import Battle
from game.engine.commands import Concede, Drop, End, PickUp, Step
from game.engine.creature import WindUp
from game.engine.traits import Effect
from game.tiled.writer import Marker
from tests.campaign import tiny
from tests.engine.positions import position


@pytest.fixture
def journey(tmp_path):
    return tiny.journey(tmp_path)


def ids(items):
    return [item.id for item in items]


def turn_of(match, id):
    while match.state.turn.who != id:
        match.send(End())
    return match.state.active


def test_a_new_party_has_its_tricks_and_takes_nothing_of_them_to_the_next_battle(journey):
    fresh = tiny.engage(journey).setup.creatures["brenna"]
    assert fresh.allowed("guard")
    match, catalogue = tiny.win(tiny.engage(journey)), shipped_catalogue()
    brenna = match.state.creatures["brenna"]
    brenna.hp, brenna.wounded = fresh.hp, ()
    brenna.effects = Effect(catalogue.trait("held"), holder="miner"), Effect(catalogue.trait("poisoned"))
    brenna.recharging, brenna.wind_up = (("rage", 99),), WindUp(catalogue.trait("smash"), ((1, 1),))
    brenna.stuns, brenna.cleaved, brenna.suffered = 1, True, ("fire",)
    assert battles.conclude(journey, match)
    assert tiny.engage(journey).setup.creatures["brenna"] == fresh


def test_a_surrender_is_a_victory_that_saves_the_dying(journey):
    match = tiny.engage(journey)
    match.state.creatures["maren"].hp = -4
    match.send(Concede(), next(it.id for it in match.state.creatures.values() if it.team != "blue"))
    assert battles.conclude(journey, match)
    assert journey.progress.won == 1 and journey.progress.hero("cleric").stable


def test_hurts_carry_over_and_passing_effects_do_not(journey):
    match = tiny.win(tiny.engage(journey))
    maren = match.state.creatures["maren"]
    maren.hp, maren.slots, maren.weavestrain = 5, (1, 0), 2
    maren.wounded, maren.disabled, maren.prone, maren.effects = (
        ("head",),
        ("legs",),
        True,
        (Effect(shipped_catalogue().trait("blinded")),),
    )
    maren.pack = (replace(maren.pack[1], uses=3),)
    assert battles.conclude(journey, match)
    maren = tiny.engage(journey).setup.creatures["maren"]
    assert (maren.hp, maren.slots, maren.weavestrain) == (5, (1, 0), 2)
    assert (maren.wounded, maren.disabled, maren.conditions) == (("head",), ("legs",), ())
    assert [item.uses for item in maren.pack] == [3]
    assert (journey.progress.won, journey.progress.supplies) == (1, 5)
    assert ids(journey.progress.loot) == ["scroll-of-regenerate"]


def test_the_bleeding_are_made_stable(journey):
    match = tiny.win(tiny.engage(journey))
    match.state.creatures["maren"].hp = -4
    battles.conclude(journey, match)
    assert journey.progress.hero("cleric").hp == -4
    assert journey.progress.hero("cleric").conditions == ("prone", "stable")


def test_the_dead_leave_their_things_and_are_replaced_once(journey):
    match = tiny.win(tiny.engage(journey))
    match.state.creatures["maren"].hp = -30
    battles.conclude(journey, match)
    assert {"mace", "healers-kit"} <= set(ids(journey.progress.loot))
    assert journey.reserves == ["mage"]
    advancement.enlist(journey, "mage")
    assert ids(journey.progress.party) == ["guardian", "mage"]
    assert journey.reserves == []


@pytest.mark.parametrize("picked_up", [False, True])
def test_a_dropped_weapon_comes_back_exactly_once(journey, picked_up):
    match = tiny.engage(journey)
    brenna = turn_of(match, "brenna")
    match.send(Drop("warhammer"))
    if picked_up:
        match.send(PickUp("warhammer", brenna.at))
    battles.conclude(journey, tiny.win(match))
    brenna = journey.progress.hero("guardian")
    assert sorted(ids(brenna.hands)) == ["shield", "warhammer"]
    assert "warhammer" not in ids(brenna.pack)


def test_what_was_carried_out_is_handed_over(tmp_path):
    markers = [Marker("item", (1, 1), {"kind": "ore-sack"}), Marker("goal", (2, 1), {}, "exit", (1, 2))]
    journey = tiny.journey(tmp_path, markers=markers, objective="blue: carry ore-sack to exit")
    match = tiny.engage(journey)
    turn_of(match, "maren")
    match.send(PickUp("ore-sack", (1, 1)))
    assert battles.conclude(journey, match)
    maren = journey.progress.hero("cleric")
    assert "ore-sack" not in ids(maren.hands + maren.pack)


def test_a_lost_battle_is_retried_with_the_same_party_and_new_dice(journey):
    party, lost = journey.progress.party, tiny.engage(journey)
    assert tiny.engage(journey).seed == lost.seed
    turn_of(lost, "maren").hp = 1
    lost.send(Concede())
    assert not battles.conclude(journey, lost)
    assert (journey.progress.party, journey.progress.won) == (party, 0)
    assert tiny.engage(journey).seed != lost.seed


@pytest.mark.parametrize("level", ["recruit", "master"])
def test_the_foes_are_veterans_unless_another_level_is_chosen(journey, level):
    assert tiny.engage(journey).ai_of("miner") == "veteran"
    journey.progress.foes = level
    assert tiny.engage(journey).ai_of("miner") == level


def test_picking_up_one_dagger_does_not_lose_another():
    battle = Battle(position("A..B....o", 'ground.e1 = ["dagger"]\ncreatures.A.hands = ["dagger"]'))
    for command in (Drop("dagger"), End(), PickUp("dagger", (4, 0))):
        battle.send(command)
    assert [item.id for item in battles._left_behind(battle.log, "AB")["A"]] == ["dagger"]


def test_a_dagger_that_an_enemy_borrowed_is_not_found_twice():
    rest = 'order = ["A", "o", "B"]\ncreatures.A.hands = ["dagger"]\ncreatures.B.hands = []'
    battle = Battle(position("Ao.B", rest + "\ncreatures.o.hands = []"))
    borrowing = Drop("dagger"), End(), PickUp("dagger", (0, 0)), Step((2, 0)), Drop("dagger"), End()
    for command in (*borrowing, PickUp("dagger", (2, 0))):
        battle.send(command)
    assert battles._left_behind(battle.log, "AB") == {"A": (), "B": ()}
