from dataclasses import replace

import pytest

from game.engine.battle import Battle
from game.engine.commands import Attack, FullDefence, Move, Prepare, Step, Trigger
from game.engine.queries.spent_turn import anything_worth_doing
from game.engine.state import Turn
from tests.engine.positions import position
from tests.ui.sketches import Loaded

FIELD = "A.o.....\n........"
CLOSE_AND_STRIKE = Move(((1, 0),)), Attack("o")
STEP_AND_STRIKE = Step((1, 0)), Attack("o")


@pytest.mark.parametrize(
    ("picture", "rest", "commands", "worth"),
    [
        (FIELD, "", (), True),
        (FIELD, "", CLOSE_AND_STRIKE[:1], True),
        (FIELD, "", CLOSE_AND_STRIKE, False),
        (FIELD, "", (FullDefence(),), True),
        (FIELD, "", STEP_AND_STRIKE, False),
        (FIELD, 'creatures.A.pack = ["healing-potion"]', STEP_AND_STRIKE, True),
        (FIELD, 'creatures.A.traits = ["mark"]', STEP_AND_STRIKE, True),
        (FIELD, 'creatures.A.hands = ["light-crossbow"]', (Step((0, 1)), Attack("o")), True),
        (FIELD, 'creatures.A.traits = ["rage"]', CLOSE_AND_STRIKE, True),
        (FIELD, 'creatures.A.traits = ["shifty"]', CLOSE_AND_STRIKE, True),
        (FIELD, "", (Step((0, 1)), Prepare(Trigger("in-range", "enemy"), Attack("o"))), True),
    ],
)
def test_what_is_left(picture, rest, commands, worth):
    battle = Battle(position(picture, rest), Loaded())
    for command in commands:
        battle.send(command)
    assert anything_worth_doing(battle.state) == worth


@pytest.mark.parametrize(
    ("picture", "worth"),
    [
        ("A....o\n......", False),
        (".A......o\n.........", True),
        ("A.o\n...", True),
        ("Ao.\n...", False),
        ("AoB\n...", True),
        (".Ao", True),
        ("A#...o\n......", True),
    ],
)
def test_a_step_counts_if_it_changes_threat_flanking_or_sight(picture, worth):
    assert anything_worth_doing(replace(position(picture), turn=Turn("A", 0, False))) == worth
