from functools import cache

import pytest

from game.content.rulebook import pages
from game.engine import commands as do
from game.engine import events
from game.engine.commands import IT, Trigger
from game.engine.questions import Answer, RiderOdds
from game.engine.rulings import Ruled, SetHp
from game.engine.state import Objective, Outcome
from game.engine.traits import Payload, Trait
from game.ui.widgets.rich import plain
from game.ui.words import phrasing
from game.ui.words.narration import narrate
from game.ui.words.objectives import objective
from game.ui.words.traits import rider_chances
from tests.ui.drilled import drilled
from tests.ui.fought import told
from tests.ui.sketches import duel, field


def test_every_kind_of_event_is_told_and_every_reason_has_a_page():
    state = duel().state
    on_maps = (
        events.Held(Objective("red", "hold", rounds=3, held=1)),
        events.BattleEnded(Outcome(None, "stalemate")),
        events.Roused("bo", "seen", ("ann",)),
        events.PostLeft("bo", "draw"),
        Ruled(SetHp("bo", 3), "bo"),
    )
    entries = [entry for _, battle in drilled() for entry in battle.log]
    entries += [events.Entry(event, 0, state) for event in on_maps]
    assert {type(entry.event) for entry in entries} == set(events.Event.__subclasses__())
    book = pages(trait for setup, _ in drilled() for trait in setup.traits())
    for entry in entries:
        line = narrate(entry, ["blue", "red"])
        assert bool(plain(line.parts)) != isinstance(entry.event, events.Settled)
        assert {detail.rule for detail in line.details} <= set(book)


def test_an_attack_reads_as_its_sums():
    battle = duel(15, 3, 4)
    battle.send(do.Attack("bo"))
    battle.answer(Answer("dodge"))
    assert [plain(narrate(entry).parts) for entry in battle.log[2:6]] == [
        "Ann attacks Bo",
        "[15] + 5 = 20 vs AC 10  Hit",
        " Dodge [3] + 2 = 5 vs 20  fails",
        "[4] + 2 = 6 damage  Bo: 10\xa0→\xa04\xa0HP",
    ]


def test_a_blow_to_exactly_0_says_that_its_victim_is_still_up():
    battle = duel(15, 8)
    battle.send(do.Attack("bo"))
    battle.answer(Answer("take"))
    assert "[8] + 2 = 10 damage  Bo: 10\xa0→\xa00\xa0HP, and fights on" in [
        plain(narrate(entry).parts) for entry in battle.log
    ]
    assert (
        objective(battle.state, Objective("blue", "slay", target="bo")) == "Bring down Bo, still up at 0 HP"
    )


@pytest.mark.parametrize(("die", "words"), [(61, "Bo bleeds: 9\xa0→\xa08\xa0HP"), (7, "Bo stops bleeding")])
def test_the_roll_to_stop_bleeding_is_only_in_the_details(die, words):
    state = duel().state
    state.creatures["bo"].hp = 8
    line = narrate(events.Entry(events.Bled("bo", die, 10, die <= 10), 0, state))
    assert plain(line.parts) == words and [it[0] for it in line.details] == [str(die), "10"]


@pytest.mark.parametrize(
    ("plan", "words"),
    [
        (
            do.Prepare(Trigger("unengaged", "enemy"), do.Attack(IT)),
            "When an enemy becomes unengaged, I will shoot it.",
        ),
        (
            do.Prepare(
                Trigger("damaged", "ally", 1, over=5), do.Cast("cure-light-wounds", IT, defensive=True)
            ),
            "When an ally within 1 square takes more than 5 damage, "
            "I will cast Cure Light Wounds on it, defensively.",
        ),
        (
            do.Prepare(Trigger("clear-area", count=2), do.Cast("burning-hands", aim="ne")),
            "When I can catch 2 enemies and no friend, I will cast Burning Hands to the north-east.",
        ),
        (
            do.Prepare(Trigger("approaches", "bo"), do.PreparedMove("away")),
            "When Bo moves towards me, I will move away from it.",
        ),
        (
            do.Prepare(Trigger("called", text="the door opens"), do.Attack("bo", part="legs"), "away"),
            "When the door opens, I will shoot Bo, aiming at the legs, then step away.",
        ),
        (
            do.Prepare(
                Trigger("does", "enemy", action="stand"),
                do.Trip(IT),
                (1, 1),
                (Trigger("attacks", "enemy"), Trigger("falls", "ally")),
            ),
            "When an enemy stands up or attacks, or an ally falls, I will trip it, with a step to b2.",
        ),
        (
            do.Prepare(Trigger("casts", "bo"), do.PreparedMove(to=(2, 0))),
            "When Bo starts a spell, I will move to c1.",
        ),
    ],
)
def test_a_plan_is_a_sentence(plan, words):
    state = field(("ann", "blue", (0, 0), {"hands": ["shortbow"]}), ("bo", "red", (5, 5), {}))
    assert plain(phrasing.plan(state, state.creatures["ann"], plan)) == words


@pytest.mark.parametrize(
    "words",
    [
        "o is pushed 2 squares east",
        "o is pushed 2 squares east and goes over the edge of the pit, but clings on",
        "A trades places with B",
        "Smash: A’s blow lands",
        "Cleave: A swings on at q",
        "B shields A: Block [11] + 4 = 15 vs 15  succeeds",
        "[5] 5, cut by Hollow to 2 damage  o: 20 → 18 HP",
        "Fire: A takes [3] 3 damage: 20 → 17 HP",
        "Leader: o’s fall is felt by its allies",
        "o falls unconscious and drops the longsword",
        "o is pushed 1 square east and slams into the wall",
        "B is held and stopped short",
        "A and B are blessed",
        "A winds up Smash to the east: it lands on 4 marked squares next turn",
    ],
)
def test_the_log_names_the_cause(words):
    assert words in logged()


@cache
def logged():
    lines = (it.line for _, battle in drilled() for turn in told(battle.log) for it in turn)
    return {plain(line.parts).replace("\xa0", " ").strip() for line in lines}


def test_only_what_is_certain_reads_as_certain():
    assert [phrasing.percent(p) for p in (0, 0.0025, 0.65, 0.9975, 1)] == ["0%", "<1%", "65%", ">99%", "100%"]


def test_what_cannot_happen_is_not_listed():
    trip, payload = Trait("trip", "Trip"), Payload("Trip", knocks_prone=True)
    shown = rider_chances([RiderOdds(trip, payload, 0), RiderOdds(trip, payload, 0.25)])
    assert [plain(it).strip() for it in shown] == ["Prone 25%"]


def test_what_spreads_is_said_to_spread():
    entry = events.Entry(events.TraitSpread("ann", Trait("glow", "Glow"), ()), 0, duel().state)
    assert plain(narrate(entry).parts).endswith("Glow: spreads from Ann to nearby allies")
