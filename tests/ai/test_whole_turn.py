from dataclasses import replace

from game import ai
from game.ai import whole_turn
from game.engine.battle import Battle
from game.engine.commands import Attack, End, FullDefence, Move, Prepare, Step, Trigger
from tests.ui.sketches import duel, field

AMBUSH = Prepare(Trigger("moves", "enemy"), Attack("it"))


def plan(bot, state):
    planning = whole_turn.plan(bot, state)
    try:
        while True:
            next(planning)
    except StopIteration as done:
        return done.value


def scripted(*commands, seen=None):
    left = iter(commands)

    def choose(state):
        if seen is not None:
            seen.append(state)
        return next(left, End())

    return ai.Bot(choose)


def test_the_master_plans_to_the_end_of_its_turn_and_changes_nothing():
    battle = Battle(field(("ann", "blue", (1, 1), {"hands": ["longsword"]}), ("bo", "red", (3, 1), {})))
    before = battle.state.copy()
    stages = plan(ai.HINTER, battle.state)
    assert battle.state == before
    assert len(stages) > 1 and stages[-1].command == End()
    assert all(it.command == ai.decide("master", it.before).command for it in stages)


def test_each_stage_has_its_position_and_what_it_provokes():
    attack, move, end = plan(scripted(Attack("bo"), Move(((0, 1),))), duel().state)
    assert (attack.exposures, [it.enemy for it in move.exposures]) == ((), ["bo"])
    assert (move.before.turn.standard, move.before.creatures["bo"].hp) == (False, 10)
    assert end.before.active.at == (0, 1)


def test_the_bot_goes_on_knowing_that_a_foe_has_prepared_but_never_what():
    battle, seen = duel(), []
    for command in (End(), AMBUSH, End()):
        battle.send(command)
    stages = plan(scripted(Step((1, 2)), FullDefence(), seen=seen), replace(battle.state, on_map=True))
    known = [*seen, *(it.before for it in stages)]
    assert [(it.creatures["bo"].prepared.plan, it.on_map) for it in known] == [(None, True)] * 6


def test_its_own_prepared_action_is_kept():
    assert plan(scripted(AMBUSH), duel().state)[-1].before.active.prepared.plan == AMBUSH


def test_a_refused_command_ends_the_plan():
    stages = plan(scripted(FullDefence(), Attack("bo")), duel().state)
    assert [it.command for it in stages] == [FullDefence(), End()]


def test_the_bots_pauses_are_passed_on():
    def slow(state):
        yield from [None] * 5
        return ai.Decision(End())

    assert len(list(whole_turn.plan(ai.Bot(slow), duel().state))) == 5
