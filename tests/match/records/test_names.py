import json
from dataclasses import MISSING, dataclass, fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from game.campaign.progress import Progress
from game.campaign.saves import JOURNEY_NAMES
from game.engine.checks import Modifier
from game.engine.commands import Command
from game.engine.dice import Formula
from game.engine.events import Event
from game.engine.rulings import Ruling
from game.engine.state import State
from game.formats.settings import SETTINGS_KEYS, Settings
from game.match.inputs import Input, Note
from game.match.match import Side, Stances
from game.match.records import upgrades
from game.match.records.names import NAMES, stored
from game.match.records.values import Packer, Unpacker, defaults
from game.scenario.skirmish import SKIRMISH_KEYS, Skirmish, TeamSetup


def attributes(kind):
    return [field.name for field in fields(kind) if field.init] if is_dataclass(kind) else kind._fields


def test_the_table_has_every_class_and_field_that_can_be_stored():
    waiting = [
        State,
        Progress,
        Input,
        Note,
        Side,
        Stances,
        *Event.__subclasses__(),
        *Command.__subclasses__(),
        *Ruling.__subclasses__(),
    ]
    found = {}
    while waiting:
        kind = waiting.pop()
        if args := get_args(kind):
            waiting += args
        elif (is_dataclass(kind) or hasattr(kind, "_fields")) and kind not in found:
            found[kind] = set(attributes(kind))
            waiting += get_type_hints(kind).values()
    assert {kind: set(row.keys) for kind, row in JOURNEY_NAMES.items()} == found


def test_no_name_on_disk_is_used_twice():
    rows = JOURNEY_NAMES.values()
    assert len({row.name for row in rows}) == len(rows)
    assert [row.name for row in rows if len(set(row.keys.values())) < len(row.keys)] == []


def test_every_setting_has_its_key():
    assert set(SETTINGS_KEYS) == set(Settings.__struct_fields__)
    assert set(SKIRMISH_KEYS) == {*Skirmish.__struct_fields__, *TeamSetup.__struct_fields__}


def written_defaults():
    packer = Packer()
    return {
        f"{row.name}.{key}": packer.pack(defaults(kind)[attribute])
        for kind, row in JOURNEY_NAMES.items()
        if is_dataclass(kind)
        for attribute, key in row.keys.items()
        if defaults(kind)[attribute] is not MISSING
    }


def test_no_default_has_changed():
    """Files leave defaults out. Add a new field's to the list, but change one only with an upgrade step."""
    assert written_defaults() == json.loads(Path(__file__).with_name("defaults.json").read_bytes())


def test_a_renamed_class_and_field_keep_their_names_on_disk():
    @dataclass(frozen=True)
    class DiceSum:
        sides: tuple[int, ...] = ()
        bonus: int = 0

    names = {DiceSum: stored("Formula", "sides=dice bonus")}
    plain = Packer().pack(Formula((6,), 1))
    assert Packer(names).pack(DiceSum((6,), 1)) == plain
    assert Unpacker(1, [], names).unpack(plain, DiceSum) == DiceSum((6,), 1)


def test_a_named_tuple_is_written_in_the_order_of_the_table():
    names, bonus = (
        NAMES | {Modifier: stored("Modifier", "rule value label")},
        Modifier(2, "Flank", "flanking"),
    )
    assert Packer(names).pack(bonus) == ["flanking", 2, "Flank"]
    assert Unpacker(1, [], names).unpack(["flanking", 2, "Flank"], Modifier) == bonus


@pytest.mark.parametrize(("version", "plain"), [(1, {"add": 1}), (2, {"plus": 2}), (3, {"bonus": 2})])
def test_a_value_takes_the_upgrade_steps_from_its_own_version_on(monkeypatch, version, plain):
    steps = {1: lambda old: {"plus": 2 * old["add"]}, 2: lambda old: {"bonus": old["plus"]}}
    monkeypatch.setitem(upgrades.STEPS, "Formula", steps)
    assert Unpacker(version, []).unpack([plain], tuple[Formula, ...]) == (Formula(bonus=2),)
