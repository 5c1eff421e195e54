import re
from itertools import pairwise

import pytest

from game.engine import events
from game.ui.widgets.rich import plain
from game.ui.words.narration import narrate
from game.ui.words.reasons import reasons_in
from tests.sweeps import sweep
from tests.ui.drilled import drilled
from tests.ui.fought import BATTLES, fought, told

DEEDS = (
    "moves|steps|runs|withdraws|attacks|shoots|charges|casts|depthcasts|uses|readies|loads|shoves|trips|waits"
)
ECHOES = [
    (r"casts ([A-Z]\w+)", r"begins \1"),
    (r"(\w+) (falls unconscious|dies)", r"\1 (drops|is no longer|is stopped)"),
    (r"struggles to break free", r"free|Escape"),
    (r"= \d+ vs \d+  succeeds", r"is free"),
    (r" (shove|trip|aid)s ", r"(?i)\b\1 \["),
    (r" at ([a-z]\d+)$", r"covers \1$"),
    (r"winds up ([A-Z]\w+)", r"\1.* will land"),
    (r"uses Rage", r"is raging"),
    (r"gives the (\w+)", r"hands over the \1"),
    (r"healer's kit", r"healer's kit"),
    (r": \w+ stops (\w+)", r"\1 is stopped"),
    (r"(\w+) rolls to", r"\1 rolls to"),
    (r" is blessed", r" is blessed"),
]
"""What must not follow what."""


def turns_of_every_battle():
    logs = [(battle.log, ()) for _, battle in drilled()]
    logs += [(match.log, match.notes) for match in (fought(*it) for it in BATTLES)]
    return [turn for log, notes in logs for turn in told(log, notes)]


@pytest.mark.slow
def test_no_line_repeats_the_one_before():
    for turn in turns_of_every_battle():
        for first, second in pairwise(plain(it.line.parts).strip() for it in turn):
            for said, echo in ECHOES:
                if found := re.search(said, first):
                    again = echo.replace(r"\1", found[1]) if found.groups() else echo
                    assert not re.search(again, second), (first, second)


@pytest.mark.slow
def test_a_reason_never_restates_a_deed_or_itself():
    count = 0
    for turn in turns_of_every_battle():
        reasons = [reason for it in turn if it.reason for reason in it.reason.split(". ")]
        assert len(reasons) == len(set(reasons))
        assert not [it for it in reasons if re.search(rf"(?i)^({DEEDS})\b|, then |stands on guard", it)]
        count += len(reasons)
    assert count > 150


@pytest.mark.slow
@pytest.mark.parametrize("battle", sweep(zip(BATTLES), quick=1))
def test_every_roll_has_a_line_that_opens_into_all_its_reasons(battle):
    log = fought(*battle).log
    lines = {it.index: it.line for turn in told(log) for it in turn}
    for index, entry in enumerate(log):
        if hasattr(entry.event, "roll") or isinstance(entry.event, events.Bled):
            assert set(narrate(entry).details) <= set(lines[index].details)


def test_a_condition_with_no_line_of_its_own_is_reached_from_the_command():
    lines = [it.line for turn in told(fought("shrine", "veteran").log) for it in turn]
    rage = next(line for line in lines if "uses Rage" in plain(line.parts))
    assert [detail.label for detail in rage.details] == ["Raging"]


@pytest.mark.parametrize(
    ("note", "declaration", "reasons"),
    [
        (
            "Steps to k8, out of the fire, then attacks Bo.",
            "Ann takes a 5-foot step to k8",
            ["Out of the fire"],
        ),
        ("Rushing in. Its best blow: 45% to land.", "Ann charges Bo", ["Rushing in", "45% to land"]),
        ("Uses Breath to catch Bo.", "Ann uses Breath to the east", ["To catch Bo"]),
        ("Casts Bless on Red Cy and itself.", "Red Ann casts Bless", []),
        ("Shoves Bo into the pit (15%).", "Ann shoves Bo", ["Into the pit (15%)"]),
        ("Struggles to get free (75%).", "Ann struggles to break free", ["75%"]),
        ("Bo is badly hurt.", "Ann casts Cure Light Wounds on Bo", ["Badly hurt"]),
        ("Stands on guard.", "Ann takes full defence", []),
        ("The bridge first, then the tower", "Ann opens the door", ["The bridge first, then the tower"]),
        ("", "Ann moves to a1", []),
    ],
)
def test_a_note_keeps_only_what_it_adds(note, declaration, reasons):
    assert reasons_in(note, declaration) == reasons
