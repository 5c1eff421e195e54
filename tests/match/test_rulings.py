from dataclasses import replace

import pytest

from game.content import shipped_catalogue
from game.engine import events
from game.engine.checks import Refusal
from game.engine.commands import IT, Attack, Call, End, FullDefence, Prepare, Step, Trigger
from game.engine.creature import WindUp
from game.engine.grid import Grid
from game.engine.rules import attacks, odds, stalemate
from game.engine.rulings import (
    AddCreature,
    AddModifier,
    AskCheck,
    HandBack,
    MoveCreature,
    RemoveCreature,
    Ruling,
    SetCondition,
    SetDoor,
    SetHp,
    SetInitiative,
    SetProne,
    SetWound,
    TakeOver,
)
from game.engine.state import Objective, Outcome, Patch, State
from game.lab.opening import copy_of
from game.lab.saving import save_drill
from game.match import records, series
from game.match.battle_stats import battle_stats_of
from game.match.match import Match, Side
from game.match.undoing import undo

CATALOGUE = shipped_catalogue()
OGRE, STUNNED = CATALOGUE.sheet("ogre"), CATALOGUE.trait("stunned")


def table(*sent, objectives=(), game_master=True):
    """A, o, B and p go in that order, on 20, 15, 10 and 5. A is beside o."""
    places = {"A": ("blue", (1, 1)), "o": ("red", (2, 1)), "B": ("blue", (0, 3)), "p": ("red", (5, 3))}
    creatures = {id: CATALOGUE.creature(id, "", *place) for id, place in places.items()}
    for creature, initiative in zip(creatures.values(), (20, 15, 10, 5), strict=True):
        creature.initiative = initiative
    grid = Grid(("." * 8,) * 3 + (".......#",)).with_door((7, 0), is_open=False)
    setup = State(grid, creatures, objectives=objectives, order=tuple(creatures), on_map=True)
    sides = {"blue": Side(humans=("Ann",)), "red": Side(ai="veteran")}
    return then(Match(setup, 7, sides, game_master=game_master), *sent)


def then(match, *sent):
    for it in sent:
        (match.rule if isinstance(it, Ruling) else match.send)(it)
    return match


def test_only_a_game_master_rules():
    with pytest.raises(Refusal, match="no game master"):
        table(SetHp("o", 1), game_master=False)
    with pytest.raises(Refusal, match="must be a command"):
        table().send(SetHp("o", 1))


@pytest.mark.parametrize(
    ("ruling", "cause"),
    [
        (SetHp("o", 21), "−999 to 20"),
        (SetHp("o", "3"), "whole number"),
        (SetHp("z", 3), "nobody called z"),
        (MoveCreature("A", (2, 1)), "cannot share"),
        (MoveCreature("A", (7, 3)), "needs ground"),
        (MoveCreature("A", (-1, 0)), "off the map"),
        (AddCreature(OGRE, "green", (4, 2)), "cannot share"),
        (AddCreature(OGRE, "pink", (4, 0)), "one of blue"),
        (SetInitiative("B", 100), "−99 to 99"),
        (SetCondition("o", STUNNED, False), "does not have"),
        (AddModifier("A", "two\nlines", 2), "one line"),
        (AskCheck("A", "will", 100), "0 to 99"),
        (SetDoor((7, 0), False), "already closed"),
        (TakeOver("A"), "already played by Ann"),
        (HandBack("o"), "not been taken over"),
        (End(), "must be a ruling"),
    ],
)
def test_a_refused_ruling_changes_nothing(ruling, cause):
    match, fresh = table(), table()
    assert cause in match.ruling_refusal(ruling).reason
    with pytest.raises(Refusal, match=cause):
        match.rule(ruling)
    assert (match.state, match.log, match.inputs, match.sides) == (fresh.state, fresh.log, [], fresh.sides)


@pytest.mark.parametrize("ruling", [SetHp("B", -1), RemoveCreature("B"), SetCondition("B", STUNNED)])
def test_the_turn_passes_in_order_from_one_who_cannot_go_on(ruling):
    state = table(End(), End(), ruling).state
    assert (state.turn.who, state.round) == ("p", 1)


def test_victory_is_judged_and_can_be_undone():
    match = table(SetHp("o", -50), RemoveCreature("p"))
    assert match.state.outcome == Outcome("blue", "rout")
    assert "over" in match.ruling_refusal(SetHp("o", 5)).reason
    undo(match)
    assert match.battle.waiting_for == "A"


def test_the_dead_can_be_raised_and_find_room():
    match = table(SetHp("o", -50), MoveCreature("B", (2, 1)), SetHp("o", 3))
    raised = match.state.creatures["o"]
    assert (raised.hp, raised.prone, raised.at) == (3, True, (1, 0))
    assert not battle_stats_of(match.setup, match.log).creatures["o"].died


def test_prone_wounds_and_doors_are_set_either_way():
    match = table(SetProne("o"), SetWound("o", "legs", "disabled"), SetDoor((7, 0), True))
    it = match.state.creatures["o"]
    assert (it.prone, it.disabled, match.state.grid.doors[0].is_open) == (True, ("legs",), True)
    then(match, SetProne("o", False), SetWound("o", "legs", "wounded"), SetDoor((7, 0), False))
    assert (it.prone, it.disabled, it.wounded, match.state.grid) == (False, (), ("legs",), match.setup.grid)


def test_one_who_is_removed_is_no_longer_to_be_slain_and_leaves_the_prize():
    aims = Objective("blue", "slay", "o"), Objective("blue", "carry", "dagger", ((0, 0),))
    carrier = replace(CATALOGUE.sheet("ogre"), pack=(CATALOGUE.items["dagger"],), hands=())
    state = table(AddCreature(carrier, "red", (4, 0), 1), *map(RemoveCreature, "oa"), objectives=aims).state
    assert (state.outcome, state.objectives) == (None, aims[1:])
    assert [(it.square, it.item.id) for it in state.ground] == [((4, 0), "dagger")]


def test_a_prepared_action_ends_with_the_one_it_names_and_no_ruling_fires_it():
    watching = Prepare(Trigger("in-range", "p"), Attack(IT))
    match = table(watching, End(), MoveCreature("p", (0, 0)), End())
    assert match.state.creatures["A"].prepared
    assert then(match, RemoveCreature("p")).log[-1].event == events.Lapsed("A")


def test_a_newcomer_takes_its_place_and_a_new_team_gets_a_player_until_that_is_undone():
    match = table(
        AddCreature(OGRE, "green", (4, 0), 12), RemoveCreature("a"), AddCreature(OGRE, "green", (4, 0))
    )
    newcomer = match.state.creatures["b"]
    (rolled,) = (it.event for it in match.log if isinstance(it.event, events.InitiativeRolled))
    assert [id for id in match.state.order if id != "b"] == list("AoaBp")
    assert (newcomer.initiative, newcomer.name, match.ai_of("b")) == (rolled.roll.total, "Ogre 2", "veteran")
    assert list(battle_stats_of(match.setup, match.log).luck) == ["blue", "red", "green"]
    assert list(copy_of(match).session.state.creatures) == list("AoBpb")
    assert list(series.rematch(match, 1, swap=True).sides) == ["blue", "red"]
    for _ in range(3):
        undo(match)
    assert (match.state, list(match.sides)) == (table().state, ["blue", "red"])


def test_lowering_the_initiative_of_one_who_is_acting_delays_its_turn():
    match = table(SetInitiative("A", 7))
    assert (match.state.order, match.state.turn.who) == (tuple("oBAp"), "o")
    state = then(match, End(), End()).state
    assert (state.turn.who, state.active.turns, state.round) == ("A", 1, 1)
    assert "is acting" in match.ruling_refusal(SetInitiative("A", 30)).reason


@pytest.mark.parametrize("begun", [Step((0, 1)), FullDefence()])
def test_a_turn_that_has_begun_cannot_be_delayed_to_be_had_twice(begun):
    match = table(begun)
    assert "cannot be delayed" in match.ruling_refusal(SetInitiative("A", 12)).reason
    assert not match.ruling_refusal(SetInitiative("A", 16))


@pytest.mark.parametrize("who", "Ao")
def test_a_condition_that_hurts_does_so_once_for_each_of_its_rounds_and_is_nobodys_blow(who):
    match = table(SetCondition(who, CATALOGUE.trait("gashed"), rounds=2), *[End()] * 14)
    hurt = [it.event for it in match.log if isinstance(it.event, events.Damaged)]
    assert [(it.who, it.by) for it in hurt] == [(who, who)] * 2


def test_no_ruling_sets_off_a_zone_or_the_trait_of_one_who_falls():
    bomb = replace(CATALOGUE.sheet(""), traits=(CATALOGUE.trait("death-burst"),))
    match = table(AddCreature(bomb, "red", (0, 1), 1))
    match.state.zones = (Patch((3, 3), CATALOGUE.zones["spikes"]),)
    then(match, SetHp("a", -1), MoveCreature("p", (3, 3)), End())
    assert not any(isinstance(it.event, events.Damaged | events.Checked) for it in match.log)


@pytest.mark.parametrize("ruling", [RemoveCreature("p"), MoveCreature("p", (4, 3)), SetProne("p")])
def test_a_wind_up_is_called_off(ruling):
    match = table()
    breath = next(it for it in CATALOGUE.sheet("ember-drake").traits if it.power and it.power.winds_up)
    match.state.creatures["p"].sheet = replace(CATALOGUE.sheet(""), traits=(breath,))
    match.state.creatures["p"].wind_up = WindUp(breath, ((1, 1),))
    assert then(match, SetHp("p", 5)).state.creatures["p"].wind_up
    assert not then(match, ruling).state.creatures["p"].wind_up


def test_a_latecomer_cannot_be_hurt_but_can_be_kept_from_coming():
    match = table()
    match.state.creatures["p"].arrives = 2
    assert "has not arrived" in match.ruling_refusal(SetHp("p", 1)).reason
    then(match, RemoveCreature("p"), *[End()] * 7)
    assert not any(isinstance(it.event, events.Arrived) for it in match.log)


def test_a_creature_holds_thirty_modifiers():
    match = table(*(AddModifier("A", f"luck {n}", 1) for n in range(30)))
    assert "limit is 30" in match.ruling_refusal(AddModifier("A", "more", 1)).reason


def test_a_modifier_shows_in_the_odds_and_the_roll_and_lasts_its_rounds():
    def chance(state):
        return odds.odds(attacks.declared_strike(state, state.active, Attack("o"))).hit

    match = table(AddModifier("A", "High ground", 1), AddModifier("A", "high ground", 2, rounds=2))
    assert chance(match.state) == pytest.approx(chance(table().state) + 0.1)
    assert chance(then(match, AddModifier("o", "cover", 2, "ac")).state) == pytest.approx(
        chance(table().state)
    )
    assert then(match, *[End()] * 7).state.creatures["A"].effects
    assert not then(match, End()).state.creatures["A"].effects
    log = table(AddModifier("A", "high ground", 2), Attack("o")).log
    roll = next(it.event.roll for it in log if isinstance(it.event, events.AttackRolled))
    assert (2, "high ground") in [it[:2] for it in roll.check.modifiers]


def test_the_lab_keeps_a_modifier_and_says_that_a_drill_cannot():
    session = copy_of(table(AddModifier("A", "high ground", 2))).session
    with pytest.raises(Refusal, match=r"modifier \(high ground\)"):
        save_drill(session, "Hill", "attack")


def test_what_was_timed_from_the_turn_of_one_since_removed_still_runs_out():
    match = table(SetCondition("p", STUNNED, rounds=1), RemoveCreature("A"), End(), End())
    assert (match.state.round, match.state.creatures["p"].effects) == (2, ())


@pytest.mark.parametrize(("of", "bonus"), [("strength", 3), ("acrobatics", 3), ("heal", 3), ("will", -1)])
def test_a_check_takes_the_modifiers_to_its_kind(of, bonus):
    match = table(AddModifier("B", "rope", 3, "checks"), AddModifier("B", "curse", -1, "saves"))
    roll = then(match, AskCheck("B", of, 12)).log[-1].event.roll
    assert (roll.check.name, roll.check.bonus, roll.against) == (of.title(), bonus, 12)


def test_a_ruling_begins_the_count_towards_a_draw_again():
    match = table(*[End()] * 32)
    assert stalemate.quiet_rounds(match.state) == 9
    assert stalemate.quiet_rounds(then(match, SetHp("o", 5)).state) == 0


def test_who_plays_a_creature_follows_undo_and_loading(tmp_path):
    def seat(match):
        return match.ai_of("o"), match.human_of("o"), match.known_to(), match.may_surrender("p")

    taken, free = ("", "Game master", ("blue", "red"), False), ("veteran", "", ("blue",), True)
    match = table(TakeOver("o"), HandBack("o"))
    assert seat(match) == free
    undo(match)
    (path := tmp_path / "save.json").write_bytes(records.encode(match))
    assert seat(match) == seat(records.load(path)) == taken
    assert records.summary(path).game_master


def test_a_lone_player_calls_an_action_prepared_in_free_text():
    match = table(Prepare(Trigger("called", text="the bell rings"), Attack(IT)), End())
    assert match.allows_calls and not table(game_master=False).allows_calls
    match.send(Call("o"), "A")
    assert any(isinstance(it.event, events.AttackRolled) for it in match.log)


def test_undoing_a_roll_does_not_roll_it_anew():
    match = table(AskCheck("A", "will", 10))
    log = list(match.log)
    undo(match)
    assert match.log == table().log
    assert then(match, AskCheck("A", "will", 10)).log == log
