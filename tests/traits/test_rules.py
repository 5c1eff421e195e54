"""A player's own traits, through the engine, drills, the rulebook and saves."""

from dataclasses import replace
from random import Random

import pytest

import game
from game.content import rulebook
from game.content.rulebook.page import plain
from game.drills import drill_files, failures, load_drill
from game.engine.battle import Battle, answers_to
from game.engine.checks import total
from game.engine.commands import Attack, End, Move, Stand, Step, UsePower
from game.engine.events import Damaged, TraitActed
from game.engine.rules import defence, strike
from game.match import records
from game.match.match import Match, Side
from tests.engine.positions import random_command
from tests.sweeps import sweep
from tests.traits.player import FOLDER, catalogue, random_trait_setup, scene


@pytest.mark.parametrize(
    "name", sweep(["sneak-attack", "stunned", "poison", "regeneration", "powers"], quick=2)
)
def test_a_drill_uses_the_traits_beside_it(name):
    assert failures(load_drill(FOLDER / f"{name}.toml")) == []


def test_a_folder_of_drills_may_hold_their_content():
    assert FOLDER / "traits.toml" not in drill_files([FOLDER])
    assert FOLDER / "poison.toml" in drill_files([FOLDER])


class Highest:
    def roll(self, sides, purpose, need):
        return sides - 1


def test_added_dice_are_named_in_the_preview_and_in_the_roll():
    state = scene("AoB", "rules.active_defence = false", A='hands = ["mace"], traits = ["sneak-attack"]')
    (added,) = game.preview(state, [Attack("o")]).strike.added_dice
    assert (str(added.formula), added.label, added.rule) == ("2d6", "Sneak Attack", "sneak-attack")
    battle = Battle(state, Highest())
    battle.send(Attack("o"))
    (roll,) = [entry.event.roll for entry in battle.log if isinstance(entry.event, Damaged)]
    assert roll.sources == ("", "Sneak Attack", "Sneak Attack")


def test_a_weapons_traits_are_for_its_own_attacks_and_armours_for_its_wearer():
    state = scene("Ao", A='hands = ["fang"]', o='armour = "troll-hide", hp = 5')
    assert [rider.trait.id for rider in game.preview(state, [Attack("o")]).odds.riders] == ["venom"]
    assert game.preview(state, [Attack("o", unarmed=True)]).odds.riders == ()
    battle = Battle(state)
    battle.send(End())
    assert battle.state.creatures["o"].hp == 8


def test_additions_in_one_group_count_once():
    state = scene("Ao", o='conditions = ["stunned", "asleep", "marked"]')
    assert total(strike.armour_class(state.creatures["o"])) == 6


def test_parrying_power_counts_only_what_holds_of_every_blow():
    plain, raging, sneak = (
        defence.parrying_power(scene("AoB", A=keys).active)
        for keys in ("", 'conditions = ["raging"]', 'traits = ["sneak-attack"]')
    )
    assert (plain, raging, sneak) == (8, 10, 8)


@pytest.mark.parametrize(
    ("condition", "command", "allowed"),
    [("held", Move(((0, 1),)), False), ("slowed", Move(((0, 1),)), True), ("slowed", Step((0, 1)), False)],
)
def test_a_ban_refuses_under_the_rule_for_conditions(condition, command, allowed):
    refused = Battle(scene("A..o\n....", A=f'conditions = ["{condition}"]')).refusal(command)
    assert (refused and refused.rule) == (None if allowed else "condition")


@pytest.mark.parametrize(
    ("keys", "command", "trait"),
    [
        ('hands = ["dart"]', Attack("o"), "sharpshooter"),
        ("hands = []", Attack("o"), "unflappable"),
        ('conditions = ["prone"]', Stand(), "unflappable"),
    ],
)
def test_a_waiver_spares_the_attack_of_opportunity(keys, command, trait):
    assert game.preview(scene("Ao", A=keys), [command]).exposures
    assert not game.preview(scene("Ao", A=f'{keys}, traits = ["{trait}"]'), [command]).exposures


def test_a_sleeper_woken_by_poison_takes_its_turn():
    battle = Battle(scene("A.o", o='conditions = ["asleep", "poisoned"]'))
    battle.send(End())
    assert (battle.waiting_for, battle.state.active.conditions) == ("o", ("poisoned",))


def test_conditions_end_with_a_fall_and_poison_that_fells_brings_no_bleeding_roll():
    battle = Battle(scene("A.op", o='hp = 0, conditions = ["poisoned", "blinded"]'), Highest())
    battle.send(End())
    fallen = battle.state.creatures["o"]
    assert (fallen.hp, fallen.conditions, battle.waiting_for) == (-3, ("prone", "bleeding", "blinded"), "p")


def test_attacks_of_opportunity_come_and_go_with_the_condition_that_gives_them():
    content = """
    conditions.alert.adds = [{ to = "opportunities", value = 2 }]
    traits.watch.power = { cost = "free", shape = "self", effect = "alert", rounds = 1 }"""
    battle, counts = Battle(scene("A.o", content=content, A='traits = ["watch"]')), []
    for command in (UsePower("watch"), End(), End()):
        battle.send(command)
        counts.append(battle.state.creatures["A"].opportunities)
    assert counts == [3, 3, 1]


def test_a_bows_waiver_is_not_for_its_bearers_rays():
    content = 'items.true-bow = { damage = "1d6", hands = 2, increment = 9, traits = ["sharpshooter"] }'
    state = scene("A+o", content=content, A='hands = ["true-bow"]')
    archer, target, ray = state.active, state.creatures["o"], catalogue().spell("ray-of-frost")
    assert strike.strike(state, archer, target, archer.hands[0]).ac == 10
    assert strike.strike(state, archer, target, ray, ray_damage=ray.damage.dice).ac == 14


def test_a_condition_that_an_earlier_one_has_just_ended_does_not_act():
    content = """conditions.aching.sets_off = [{ on = "turn-start", damage = 2 }]
conditions.mending = { sets_off = [{ on = "turn-start", healing = 5 }], ends_on = ["damage"] }"""
    battle = Battle(scene("A.o", content=content, o='hp = 10, conditions = ["mending", "aching"]'))
    battle.send(End())
    assert (battle.state.active.hp, battle.state.active.conditions) == (8, ("aching",))


def test_regeneration_is_silent_at_full_health():
    battle = Battle(scene("A.o", o='traits = ["regeneration"]'))
    battle.send(End())
    assert not [entry for entry in battle.log if isinstance(entry.event, TraitActed)]


def test_a_battle_in_which_nobody_can_act_ends():
    state = scene("A.o", o='conditions = ["stunned"]')
    state.active.effects = state.creatures["o"].effects
    battle = Battle(replace(state, round=0), snapshots=False)
    assert (battle.state.outcome.how, battle.state.round) == ("stalemate", 200)


def test_a_power_is_listed_for_bots():
    listed = game.legal_commands(scene("A.o", A='traits = ["mark"]'))
    assert [command for command in listed if command.do == "power"] == [UsePower("mark", "o")]


def test_the_rulebook_has_a_page_for_each_trait_in_a_battle_and_for_what_it_gives():
    traits = scene("Ao", A='hands = ["stinger"], traits = ["backstab"]').traits()
    pages = rulebook.pages(traits)
    assert [plain(line) for line in pages["sickened"].lines[:3]] == [
        "The venom is at work.",
        "As its turn starts: 1d4 acid damage.",
        "Ends when it is healed.",
    ]
    assert pages["toxin"].summary == "On a hit in melee: Fortitude DC 12, or sickened for 3 rounds."
    assert rulebook.search("backstab", pages.values())[0].title == "Backstab"
    assert "backstab" not in rulebook.pages()


@pytest.mark.parametrize("seed", sweep(range(12), quick=2))
def test_a_battle_with_random_traits_plays_the_same_after_reloading_without_their_file(seed, tmp_path):
    rng = Random(seed)
    setup = random_trait_setup(rng)
    match, twin = (Match(setup, seed, dict.fromkeys(setup.teams, Side(ai="recruit"))) for _ in range(2))
    for count in range(40):
        if not match.battle.waiting_for:
            break
        if count % 13 == 0:
            (tmp_path / "save.json").write_bytes(records.encode(twin))
            twin = records.load(tmp_path / "save.json")
        if match.question:
            answer = rng.choice(answers_to(match.question))
            match.answer(answer), twin.answer(answer)
            continue
        assert match.state.active.can_act
        command, listed = random_command(rng, match.state)
        if listed or not match.battle.refusal(command):
            match.send(command), twin.send(command)
    assert (twin.state, twin.log) == (match.state, match.log)


def test_attacking_ends_what_a_zone_gave():
    state = scene("A.o", 'zones.b1 = "mist"', '[zones.mist]\neffect = "invisible"')
    battle = Battle(state, Highest())
    battle.send(Step((1, 0)))
    assert battle.state.active.invisible
    battle.send(Attack("o"))
    assert not battle.state.creatures["A"].invisible


def test_a_trap_that_only_stops_is_shown():
    state = scene("A..o", 'zones.b1 = "snare"', "[zones.snare]\ntrap = true")
    assert [it.zone.id for it in game.preview(state, [Move(((1, 0), (2, 0)))]).hazards] == ["snare"]


def test_a_wound_up_burst_is_not_shown_to_catch_its_owner():
    quake = (
        '[traits.quake]\npower = { shape = "burst", range = 1, radius = 1, winds_up = true, damage = "1d6" }'
    )
    state = scene("Ao", "", quake, A='traits = ["quake"]')
    assert [it.creature.id for it in game.preview(state, [UsePower("quake", aim=(1, 0))]).caught] == ["o"]
