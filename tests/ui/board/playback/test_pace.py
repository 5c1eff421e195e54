import pytest

from game.engine import events
from game.engine.battle import Battle
from game.engine.commands import Attack, End, FullDefence, Move
from game.engine.questions import Answer
from game.ui.board.playback.pace import STRIDE_MS
from tests.ui.board.playback.watching import frames, playback_of
from tests.ui.fought import BATTLES, fought
from tests.ui.sketches import Loaded, duel, field


def marching():
    """Three orcs, each of which has walked five squares and taken full defence."""
    orcs = [(f"o{y}", "red", (0, y), {}) for y in range(3)]
    battle = Battle(field(*orcs, ("ann", "blue", (11, 7), {})), Loaded())
    playback = playback_of(battle.state, len(battle.log))
    for y in range(3):
        for command in Move(tuple((x, y) for x in range(1, 6))), FullDefence(), End():
            battle.send(command)
    playback.follow(battle.log)
    return playback


def test_quiet_turns_are_played_together():
    playback = marching()
    assert sum(frames(playback)) < 5 * STRIDE_MS["move"]
    poses = playback.animator.poses()
    assert poses["o2"].slide.x < poses["o1"].slide.x < poses["o0"].slide.x < 0


@pytest.mark.parametrize("last_action", [False, True])
def test_the_next_command_waits_for_a_walk_only_if_the_walker_has_an_action_left(last_action):
    battle = Battle(field(("o", "red", (0, 0), {}), ("ann", "blue", (11, 7), {})), Loaded())
    if last_action:
        battle.send(FullDefence())
    playback = playback_of(battle.state, len(battle.log))
    battle.send(Move(((1, 0), (2, 0))))
    playback.follow(battle.log)
    list(frames(playback))
    assert playback.animator.is_walking("o") == last_action


def test_a_walker_is_seen_to_go_all_the_way_without_a_jump():
    playback, seen = marching(), [0]
    while playback.busy or playback.animator.active:
        playback.advance(10)
        pose = playback.animator.poses().get("o1")
        seen.append(playback.view.creatures["o1"].at[0] + (pose.slide.x if pose else 0))
        assert -1e-6 <= seen[-1] - seen[-2] < 0.2
    assert seen[-1] == 5


@pytest.mark.slow
@pytest.mark.parametrize("battle", BATTLES)
def test_nobody_strikes_or_is_hurt_until_every_walker_has_arrived(battle):
    match = fought(*battle)
    playback, seen = playback_of(match.setup), []
    playback.viewed = lambda state: seen.append(playback.animator.walking_ms) or state
    playback.follow(match.log)
    playback.advance(1e7)
    assert any(seen)
    for entry, walking in zip(match.log, seen, strict=True):
        if isinstance(entry.event, events.AttackRolled | events.Provoked | events.SpellReleased):
            assert not walking


def test_bleeding_and_dying_of_it_take_no_time():
    battle = Battle(
        field(("ann", "blue", (1, 1), {}), ("bo", "red", (2, 1), {}), ("cy", "red", (9, 1), {})), Loaded(100)
    )
    bo = battle.state.creatures["bo"]
    bo.hp = 1 - bo.sheet.stamina
    start = len(battle.log)
    playback = playback_of(battle.state, start)
    battle.send(End())
    assert isinstance(battle.log[start + 1].event, events.Bled) and not battle.state.creatures["bo"].alive
    playback.follow(battle.log)
    playback.advance(0.001)
    assert playback.view.turn.who == "cy"


def test_the_same_blow_takes_longer_as_an_interrupt_and_stays_lit_through_its_question():
    def blow_ms(*inputs):
        battle = duel(15, 4)
        playback, ms, lit = playback_of(battle.state, len(battle.log)), 0, []
        for it in inputs:
            (battle.answer if isinstance(it, Answer) else battle.send)(it)
            playback.follow(battle.log)
            for frame in frames(playback):
                last = battle.log[playback.shown - 1].event
                if isinstance(last, events.Damaged):
                    ms += frame
                    lit.append(playback.animator.spotlight is not None)
        return ms, set(lit)

    plain_ms, plain_lit = blow_ms(Attack("bo"), Answer("take"))
    slow_ms, slow_lit = blow_ms(Move(((0, 1),)), Answer("attack"), Answer("take"))
    assert slow_ms > 1.15 * plain_ms and (plain_lit, slow_lit) == ({False}, {True})
