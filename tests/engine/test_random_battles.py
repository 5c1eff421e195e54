"""What holds in any battle, whatever is played."""

from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from game.engine.battle import Battle
from game.engine.checks import Refusal
from game.engine.commands import Move
from game.engine.events import Defended, Provoked, TurnStarted
from game.engine.queries import legal
from game.engine.rules import actions, effects, movement, space
from tests.engine.positions import random_answer, random_command, random_setup, tricky_setup
from tests.sweeps import sweep

_TRICKS = ("full-attack", "shove", "trip", "escape", "give", "open", "close", "power")
pytestmark = pytest.mark.parametrize("seed", sweep(range(30)))


class Played(NamedTuple):
    battle: Battle
    inputs: list
    tried: list
    """For each command: the state before it, itself, whether it was listed, and whether it was refused."""


def setup_for(seed, rng):
    return tricky_setup(rng) if seed % 3 else random_setup(rng)


@cache
def played(seed):
    rng, inputs, tried = Random(seed), [], []
    battle = Battle(setup_for(seed, rng), seed)
    while battle.waiting_for and len(inputs) < 50:
        command, listed = random_command(rng, battle.state)
        tried.append((battle.state.copy(), command, listed, refused := bool(battle.refusal(command))))
        if not refused:
            battle.send(command)
            inputs.append(command)
        while battle.question:
            inputs.append(random_answer(rng, battle.question))
            battle.answer(inputs[-1])
    return Played(battle, inputs, tried)


def test_every_listed_command_is_accepted_and_a_refused_one_changes_nothing(seed):
    for state, command, listed, refused in played(seed).tried:
        if refused:
            assert not listed
            battle = Battle(state, seed)
            dice = battle.dice.state
            with pytest.raises(Refusal):
                battle.send(command)
            assert (battle.state, battle.log, battle.dice.state) == (state, [], dice)


def test_an_action_is_unavailable_exactly_when_none_of_its_kind_is_listed(seed):
    for state, *_ in played(seed).tried[:10]:
        listed = {command.do for command in legal.legal_commands(state)}
        for kind in ("attack", "cast", "use", *actions.MOVEMENTS, "step", "load", "treat", "aid", *_TRICKS):
            assert (legal.unavailable(state, state.active, kind) is None) == (kind in listed)


def test_no_turn_overspends(seed):
    spent = {}
    for state, command, _, refused in played(seed).tried:
        if refused:
            continue
        cost = actions.cost_for(state.active, command)
        turn = spent.setdefault((state.turn.who, state.active.turns), [])
        double = (
            isinstance(command, Move)
            and movement.path_cost(state, state.active, command.path) > state.active.speed
        )
        turn += ["move", "move"] if double else ["standard", "move"] if cost == "full-round" else [cost]
        turn += ["stepped"] if command.do == "step" else ["moved"] * (command.do in actions.MOVEMENTS)
        assert turn.count("standard") <= 1 and turn.count("standard") + turn.count("move") <= 2
        assert turn.count("stepped") <= 1
        assert not {"stepped", "moved"} <= set(turn) or state.active.allowed("step-and-move")


def test_nobody_reacts_or_strikes_more_often_than_allowed(seed):
    used = {}
    for entry in played(seed).battle.log:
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


def test_between_commands_every_creature_is_in_a_possible_state(seed):
    for state, *_ in played(seed).tried:
        for creature in state.creatures.values():
            assert not creature.conscious or space.can_stop(state, creature, creature.at)
            assert creature.conscious or creature.absent or (creature.prone and not creature.prepared)
            assert creature.hp <= creature.sheet.max_hp and creature.free_hands >= 0
            assert min((0, *creature.slots, creature.weavestrain)) == 0
            assert not set(creature.wounded) & set(creature.disabled)
            assert creature.absent or not effects.slipped(state, creature)
            assert not creature.wind_up or (creature.can_act and not creature.prone)
        assert len({patch.square for patch in state.zones}) == len(state.zones)


def test_the_same_seed_and_inputs_give_the_same_battle(seed):
    first, inputs, _ = played(seed)
    again = Battle(setup_for(seed, Random(seed)), seed)
    for sent in inputs:
        again.answer(sent) if again.question else again.send(sent)
    assert (again.state, again.log) == (first.state, first.log)
    assert first.log[-1].state == first.state
