"""The samples in `every-field/` were written by the game of their version, and never change.

The first record's log begins with five spells really cast, and the rest is made up to hold one of everything.
The second holds what version 2 added. The third journey names its foes' level, and another is a run.
One record has a game master, and waits for a die.
"""

from dataclasses import MISSING, is_dataclass
from pathlib import Path

import pytest

from game.campaign import saves
from game.content import shipped_catalogue
from game.engine import commands as do
from game.engine import events
from game.engine.checks import Check, DiceRoll, Modifier, Reason, Roll
from game.engine.dice import Formula
from game.engine.gear import Shield, Weapon
from game.engine.questions import Answer
from game.engine.spell import Amount
from game.engine.state import Objective, Outcome, Switches, Turn
from game.engine.traits import Effect
from game.generator import Recipe
from game.match import records
from game.match.inputs import Note
from game.match.match import Side, Stances
from game.match.records.values import defaults
from tests.match.records.skirmish import play

SAMPLES = Path(__file__).with_name("every-field")
PATH = ((2, 1), (3, 1))


@pytest.fixture
def match():
    return records.load(SAMPLES / "record-1.json")


def first(match, kind):
    return next(entry for entry in match.log if isinstance(entry.event, kind))


def held_in(value):
    """Each stored class in a value, and each of their fields that is not at its default."""
    if stored := saves.JOURNEY_NAMES.get(type(value)):
        yield stored.name
        usual = defaults(type(value)) if is_dataclass(value) else value._field_defaults
        for attribute, key in stored.keys.items():
            if (held := getattr(value, attribute)) != usual.get(attribute, MISSING) and held != {}:
                yield f"{stored.name}.{key}"
            yield from held_in(held)
    elif isinstance(value, dict | list | tuple):
        for held in value.values() if isinstance(value, dict) else value:
            yield from held_in(held)


def test_the_samples_hold_every_class_and_field_in_the_table():
    values = [saves.load(path).progress for path in SAMPLES.glob("journey-*.json")]
    for match in map(records.load, SAMPLES.glob("record-*.json")):
        values += [match.setup, match.sides, match.stances, match.notes, match.inputs]
        values += [(entry.event, entry.state) for entry in match.log]
    rows = saves.JOURNEY_NAMES.values()
    wanted = {row.name for row in rows} | {f"{row.name}.{key}" for row in rows for key in row.keys.values()}
    assert set(held_in(values)) == wanted


def test_what_surrounds_the_battle_is_read(match):
    assert (match.id, match.title, match.briefing) == ("0123456789ab", "Everything", "One of each.")
    assert (match.seed, match.map.name, match.secrecy, match.owners) == (
        7,
        "bridge.tmx",
        False,
        {"mage": "Zoë"},
    )
    assert match.sides == {"blue": Side(humans=("Zoë", "Ann")), "red": Side(ai="recruit")}
    assert match.stances == {"guard": Stances(reaction="never", opportunity="automatic")}
    assert match.notes == [Note(2, "mage", "Warding first")]
    assert match.state.switches == Switches("alternating", "opposite", True, False)
    assert match.state.objectives == (Objective("red", "hold", "guard", ((0, 3),), 9, 0, "Gate"),)
    assert [(lying.square, lying.item.id) for lying in match.state.ground] == [((0, 0), "dagger")]


def test_feats_and_effects_are_read_as_traits(match):
    trait = shipped_catalogue().trait
    mage, guard, ogre, _ = match.state.creatures.values()
    assert mage.sheet.traits == tuple(map(trait, ("combat-casting", "tough")))
    assert guard.sheet.traits == tuple(map(trait, ("combat-reflexes", "happy-feet", "medium-armour-master")))
    assert [spell.effect.id for spell in mage.spells] == [
        "warded",
        "enchanted",
        "invisible",
        "see-invisible",
        "blinded",
    ]
    assert mage.effects == (
        Effect(trait("see-invisible"), "See Invisibility", "mage", 12),
        Effect(trait("warded"), "Stone Ward", "mage", 8, Formula(bonus=3)),
        Effect(trait("invisible"), "Invisibility", "mage", 15),
    )
    assert guard.hands[0].enchantment == Effect(
        trait("enchanted"), "Elemental Weapon", "mage", 11, Formula((4,))
    )
    assert (ogre.blinded, mage.invisible, guard.most_opportunities) == (True, True, 4)


def test_a_condition_that_comes_or_goes_carries_its_trait(match):
    changes = [entry.event for entry in match.log if isinstance(entry.event, events.ConditionChanged)]
    assert {it.trait.name for it in changes if it.condition == "warded"} == {"Warded"}


def test_traits_are_read_whole():
    match = records.load(SAMPLES / "record-2.json")
    rogue = match.state.creatures["A"]
    sneak, odd = rogue.sheet.traits
    assert (sneak.adds[0].value, sneak.adds[0].when) == (Formula((6, 6)), ("weapon",))
    assert (odd.power.recharge, odd.sets_off[0].payload.effect.forbids) == (2, ("actions", "reflex"))
    assert (rogue.recharging, rogue.hands[0].traits[0].name) == ((("odd", 3),), "Venom")
    assert first(match, events.Damaged).event.roll.sources == ("", "Sneak Attack", "Sneak Attack")


def test_a_heros_advances_are_read():
    sheet = records.load(SAMPLES / "record-3-advances.json").state.creatures["A"].sheet
    assert (sheet.advances, sheet.max_hp, sheet.traits[-1].name) == (("early-riser", "vanish"), 16, "Vanish")


def test_rulings_and_real_dice_are_read_and_the_die_is_still_waited_for():
    match = records.load(SAMPLES / "record-3-rulings.json")
    mine, taken, added = (match.state.creatures[id] for id in "Aoa")
    assert (match.game_master, match.real_dice, match.inputs[0].throws[0]) == (True, {"Zoë"}, ("A", (20,)))
    assert ([it.trait.name for it in mine.effects], taken.hp, taken.taken_by) == (["cover"], 3, "Zoë")
    assert (added.name, added.initiative, added.conceded) == ("Ogre", 12, True)
    assert (match.roll_wanted.who, match.roll_wanted.purpose, match.roll_wanted.against) == ("o", "Will", 12)


def test_sheets_items_and_spells_are_read(match):
    sheet = match.setup.creatures["ogre"].sheet
    assert (sheet.strength, sheet.agility, sheet.stamina, sheet.intellect, sheet.spirit) == (17, 8, 15, 6, 1)
    assert (sheet.speed, sheet.max_hp, sheet.base_attack, sheet.natural_armour) == (5, 60, 4, 2)
    assert (sheet.size, sheet.skills, sheet.saves) == ("large", {"heal": 2}, {"will": -9})
    (pike,), (spell,) = sheet.pack, sheet.caster.spells
    assert pike.weapon == Weapon(
        Formula((8,), 1), threat=19, finesse=True, reach=True, increment=4, loads=True
    )
    assert (pike.hands, pike.uses, pike.shield, pike.scroll) == (2, 3, Shield(ac=1, blocking=2), spell)
    assert (spell.level, spell.range, spell.radius, spell.save) == (3, 9, 2, "will")
    assert spell.damage == Amount(
        Formula((6,), 1), per_levels=2, at_most=5, plus_level=3, upcast=Formula((4,))
    )


def test_events_commands_and_changes_are_read(match):
    bonus = Modifier(5, "Happy Feet", "dodge")
    reasons = (
        (Reason("Unseen", "invisible"),),
        (Reason("Blinded", "blinded"),),
        Reason("Helpless", "unconscious"),
    )
    roll = Roll(Check("Attack", (bonus,), *reasons, is_attack=True), (19, 4), 19, 15, True)
    assert first(match, events.Defended).event == events.Defended("mage", "ogre", "parry", roll, 3)
    damage = DiceRoll(((8, 5),), (bonus,), 10)
    assert first(match, events.Damaged).event == events.Damaged("mage", "ogre", damage, 7, 16, True)
    charge = next(sent for sent in match.inputs if isinstance(sent.command, do.Charge))
    assert charge.command == do.Charge(PATH, "ogre", True, True, "legs")
    assert charge.answers == (Answer("roll", PATH),)
    end = first(match, events.BattleEnded).state
    assert end.turn == Turn("mage", 0, False, True, True, True, (("ogre", "mage"),), (("rat", "mage"),))
    assert (end.outcome, end.last_damage) == (Outcome("blue", "rout"), 4)
    rat, when = end.creatures["rat"], do.Trigger("enters", "enemy", 3, 1, PATH, 2, "the door opens")
    assert (rat.hp, rat.falls, rat.rolls, rat.wounded, rat.disabled) == (-2, 1, 2, ("head",), ("legs",))
    assert rat.prepared.plan == do.Prepare(when, do.PreparedMove("away"), "toward")


def test_the_journey_is_the_same_in_its_own_file_and_in_the_record(match):
    progress = saves.load(SAMPLES / "journey-1.json").progress
    assert progress == saves.journey_of(match).progress
    assert (progress.dice, progress.supplies, progress.foes, progress.won, progress.defeats) == (
        11,
        3,
        "recruit",
        1,
        2,
    )
    assert (progress.dead, progress.battle, progress.id) == (("rogue",), match.id, "ba9876543210")
    assert progress.party == (match.state.creatures["mage"], match.state.creatures["guard"])
    assert progress.loot == match.state.creatures["ogre"].pack


@pytest.mark.parametrize(
    ("file", "foes"),
    [
        ("every-field/journey-1.json", "recruit"),
        ("every-field/journey-2.json", "recruit"),
        ("every-field/journey-3.json", "master"),
        ("in-camp/campaigns/5bc18cf11b5e.json", "veteran"),
    ],
)
def test_a_journey_keeps_its_foes_and_is_saved_again_whole(file, foes):
    journey = saves.load(SAMPLES.parent / file)
    assert journey.progress.foes == foes
    saves.save(journey)
    assert saves.load(saves.path_of(journey.progress)).progress == journey.progress


def test_a_run_is_read_whole():
    journey = saves.load(SAMPLES / "journey-3-run.json")
    run, progress = journey.run, journey.progress
    assert (run.seed, run.difficulty, run.path, run.fate, run.score) == (
        7,
        "Candle",
        (0, 1),
        "abandoned",
        300,
    )
    fight, shrine = run.visited
    assert fight.recipe == Recipe(5, "mine", 2, True, "wolf-pack", "ford", "elite", 90)
    assert (fight.danger, fight.rewards[0].loot[0].name, shrine.rewards[1].restores) == (4, "Flail", True)
    assert (progress.owed, progress.people) == (("mage",), {"guardian": "Zoë", "mage": "Ann"})


def test_the_record_is_saved_again_whole_and_plays_on(match, tmp_path):
    (path := tmp_path / "again.json").write_bytes(records.encode(match))
    again = records.load(path)
    assert (again.setup, again.log, again.inputs) == (match.setup, match.log, match.inputs)
    assert play(again, 2000).state.outcome
