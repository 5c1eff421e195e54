"""What holds in any battle, whatever is played."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine.battle import Battle, answers_to
from game.engine.checks import Refusal
from game.engine.commands import Move
from game.engine.events import Defended, Provoked, TurnStarted
from game.engine.queries import legal
from game.engine.rules import actions, movement, space
from tests.engine.positions import random_command, random_setup

seeded = settings(max_examples=20, derandomize=True, deadline=None, database=None)
seeds = st.integers(0, 2**32)


def turns(seed, most=50):
    """Plays at random. Yields the battle, the command about to be sent, and whether it was listed."""
    rng = Random(seed)
    battle = Battle(random_setup(rng), seed)
    battle.inputs = []
    while battle.waiting_for and len(battle.inputs) < most:
        command, listed = random_command(rng, battle.state)
        yield battle, command, listed
        if not battle.refusal(command):
            battle.send(command)
            battle.inputs.append(command)
        while battle.question:
            answers = answers_to(battle.question)
            choice = rng.choice(sorted({answer.choice for answer in answers}))
            battle.inputs.append(rng.choice([answer for answer in answers if answer.choice == choice]))
            battle.answer(battle.inputs[-1])


def played(seed):
    return list(turns(seed))[-1][0]


@seeded
@given(seeds)
def test_every_listed_command_is_accepted_and_a_refused_one_changes_nothing(seed):
    for battle, command, listed in turns(seed):
        if battle.refusal(command):
            assert not listed
            before = battle.state.copy(), len(battle.log), battle.dice.state
            with pytest.raises(Refusal):
                battle.send(command)
            assert (battle.state, len(battle.log), battle.dice.state) == before


@seeded
@given(seeds)
def test_an_action_is_unavailable_exactly_when_none_of_its_kind_is_listed(seed):
    for battle, _, _ in turns(seed, 10):
        listed = {command.do for command in legal.legal_commands(battle.state)}
        for kind in (
            "attack",
            "cast",
            "use",
            "move",
            "run",
            "charge",
            "withdraw",
            "step",
            "load",
            "treat",
            "aid",
        ):
            assert (legal.unavailable(battle.state, battle.state.active, kind) is None) == (kind in listed)


@seeded
@given(seeds)
def test_no_turn_overspends(seed):
    spent = {}
    for battle, command, _ in turns(seed):
        if battle.refusal(command):
            continue
        state, cost = battle.state, actions.cost_of(command.do)
        turn = spent.setdefault((state.turn.who, state.active.turns), [])
        double = (
            isinstance(command, Move)
            and movement.path_cost(state, state.active, command.path) > state.active.speed
        )
        turn += ["move", "move"] if double else ["standard", "move"] if cost == "full-round" else [cost]
        turn += ["stepped"] if command.do == "step" else ["moved"] * (command.do in actions.MOVEMENTS)
        assert turn.count("standard") <= 1 and turn.count("standard") + turn.count("move") <= 2
        assert "stepped" not in turn or turn.count("stepped") + turn.count("moved") == 1


@seeded
@given(seeds)
def test_nobody_reacts_or_strikes_more_often_than_allowed(seed):
    used = {}
    for entry in played(seed).log:
        event = entry.event
        if isinstance(event, TurnStarted):
            used[event.who] = []
        for id, creature in entry.state.creatures.items():
            if not creature.conscious:
                used[id] = []
        if isinstance(event, Defended) or (isinstance(event, Provoked) and event.taken):
            used.setdefault(event.who, []).append(type(event))
            assert used[event.who].count(Defended) <= 1
            assert used[event.who].count(Provoked) <= entry.state.creatures[event.who].most_opportunities


@seeded
@given(seeds)
def test_between_commands_every_creature_is_in_a_possible_state(seed):
    for battle, _, _ in turns(seed):
        for creature in battle.state.creatures.values():
            assert not creature.conscious or space.can_stop(battle.state, creature, creature.at)
            assert creature.conscious or (creature.prone and not creature.prepared)
            assert creature.hp <= creature.sheet.max_hp and creature.free_hands >= 0
            assert min((0, *creature.slots, creature.weavestrain)) == 0
            assert not set(creature.wounded) & set(creature.disabled)


@seeded
@given(seeds)
def test_the_same_seed_and_inputs_give_the_same_battle(seed):
    first = played(seed)
    again = Battle(random_setup(Random(seed)), seed)
    for sent in first.inputs:
        again.answer(sent) if again.question else again.send(sent)
    assert (again.state, again.log) == (first.state, first.log)
    assert first.log[-1].state == first.state
