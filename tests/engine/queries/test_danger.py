"""The danger query, held to the commands that the engine allows."""

from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from game.engine.battle import Battle
from game.engine.commands import Attack, Drop, Move, Step, UsePower
from game.engine.events import TurnStarted
from game.engine.grid import parse_square
from game.engine.queries.bitboard import bitboard
from game.engine.queries.danger import DangerSurvey, foes_next_turn
from game.engine.queries.legal import legal
from game.engine.queries.what_if import turn_handed_to
from game.engine.rules import actions, attacks, effects, powers, space, spells
from game.scenario import load_scenario
from game.simulation.runner import fight
from tests.engine.positions import position, random_answer, random_command, tricky_setup
from tests.sweeps import sweep

OPENINGS = "stand", "escape", "load", "ready", "pick-up", "open"


class Lucky:
    def roll(self, sides, purpose, need):
        return sides


def danger(state, viewer, *enemies):
    survey = DangerSurvey(state, state.creatures[viewer])
    list(survey.work(enemies))
    return survey.danger(enemies)


def squares(names):
    return set(map(parse_square, names.split()))


def walked(state, command):
    """As the command leaves things if nothing stops it on the way."""
    state, stepping = state.copy(), isinstance(command, Step)
    mover = state.active
    actions.pay(state, mover, command)
    to = command.to if stepping else command.path[-1]
    mover.diagonals += stepping and to[0] != mover.at[0] and to[1] != mover.at[1]
    mover.at = to
    state.turn = state.turn._replace(moved=True, stepped=state.turn.stepped or stepping)
    return state


def done(state, *commands):
    battle = Battle(state, Lucky(), snapshots=False)
    for it in battle.state.creatures.values():
        it.opportunities, it.prepared = 0, None
    for command in commands:
        battle.send(command)
    return battle.state


def turns_so_far(state):
    """Each state that it can reach by a step and one move action, with what it has taken in hand."""
    waiting, seen = [(state, None)], set()
    for state, item in waiting:
        yield state, item
        actor = state.active
        walks = list(legal(state, actor, "step"))
        if state.turn.actions == 2:
            walks += [
                it for it in legal(state, actor, "move") if actions.actions_needed(state, actor, it) == 1
            ]
            emptied = done(state, *(Drop(it.id) for it in actor.hands if not it.is_natural))
            for do in OPENINGS:
                before = emptied if do in ("ready", "pick-up") else state
                for it in legal(before, before.active, do):
                    waiting.append((done(before, it), getattr(it, "item", None)))
        for it in walks:
            key = it.path[-1] if isinstance(it, Move) else it.to, it.do, state.turn[1:5], id(state.grid), item
            key += actor.prone, actor.hands, actor.effects
            if key not in seen or (isinstance(it, Step) and not state.turn.moved):
                seen.add(key)
                waiting.append((walked(state, it), item))


def kinds_from(state, item, viewer):
    actor, target = state.active, state.creatures[viewer]
    if Attack(viewer) in legal(state, actor, "attack"):
        weapon = attacks.check_attack(state, actor, Attack(viewer))
        if item in (None, weapon.id):
            yield "shot" if weapon.is_ranged else "strike"
    # A held bow is used before claws, but dropping it is free.
    bare = actor.changed(hands=tuple(it for it in actor.hands if it.is_natural and not it.is_ranged))
    if bare.hands and state.turn.standard and not item and actions.is_possible(state, bare, Attack(viewer)):
        yield "strike"
    if any(it.target == viewer for it in legal(state, actor, "charge")):
        yield "charge"
    for it in (it for do in ("cast", "use", "power") for it in legal(state, actor, do)):
        spell = spells.spell_of(actor, it)
        late = isinstance(it, UsePower) and powers.power_of(actor, it.power)[1].winds_up
        fitting = spell and not late and item in (None, getattr(it, "item", ""))
        if fitting and target in spells.victims(state, actor, spell, it):
            yield "shot"


def by_the_rules(state, viewer, enemy, at):
    lapsing = effects.lapsing_first(state, state.creatures[enemy])
    state = replace(turn_handed_to(state, enemy), on_map=False)
    state.active.effects = tuple(it for it in state.active.effects if it not in lapsing)
    state.creatures[viewer].at = at
    found = set()
    for then, item in turns_so_far(state) if state.active.can_act else ():
        found.update(kinds_from(then, item, viewer))
        if "strike" in found:
            return "strike"
    return min(found, default=None)


def check(state, rng, each):
    """For one pair of enemies, `each` squares of every kind, and of none. Returns the kinds met."""
    viewer = rng.choice([it for it in state.creatures.values() if it.conscious and state.enemies(it)])
    enemy = rng.choice(state.enemies(viewer))
    found = danger(state, viewer.id, enemy.id)
    marked = {at: kind for kind in ("strike", "charge", "shot") for at in getattr(found, kind)}
    room = [at for at in sorted(state.grid.walkable) if space.can_stop(state, viewer, at)]
    rng.shuffle(room)
    # Mistakes are likeliest where one kind meets another.
    room.sort(key=lambda at: len({marked.get(it) for it in state.grid.around(at, 1) if it in room}) == 1)
    for kind in "strike", "charge", "shot", None:
        for at in islice((at for at in room if marked.get(at) == kind), each):
            assert by_the_rules(state, viewer.id, enemy.id, at) == kind, (viewer.id, enemy.id, at)
    return set(marked.values())


def random_position(rng):
    battle = Battle(tricky_setup(rng), rng.getrandbits(32))
    state = battle.state.copy()
    for _ in range(rng.randrange(12)):
        if battle.waiting_for and not battle.refusal(command := random_command(rng, battle.state)[0]):
            battle.send(command)
        while battle.question:
            battle.answer(random_answer(rng, battle.question))
        state = state if battle.state.outcome else battle.state.copy()
    for it in state.creatures.values():
        it.sheet = replace(it.sheet, speed=rng.randint(1, 3))
    return state


@pytest.mark.parametrize("seed", sweep(range(25), quick=4))
def test_a_square_is_marked_just_when_the_attack_would_be_legal_in_odd_positions(seed):
    rng = Random(seed)
    check(random_position(rng), rng, 3)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["bridge", "ogre", "pikes", "undercroft"])
def test_the_same_holds_in_real_battles(name):
    rng, setup = Random(name), load_scenario(name).setup
    match, _ = fight(setup, dict.fromkeys(setup.teams, "recruit"))
    turns = [it.state for it in match.log if isinstance(it.event, TurnStarted)]
    assert set().union(*(check(state, rng, 2) for state in rng.sample(turns, 4)))


@pytest.mark.parametrize("seed", range(12))
def test_lines_from_many_squares_are_those_of_the_grid(seed):
    rng = Random(seed)
    grid = tricky_setup(rng).grid if seed else load_scenario("undercroft").setup.grid
    board = bitboard(grid)
    for start in rng.sample(sorted(grid.walkable), 12):
        with pytest.raises(StopIteration) as ended:
            job = board.lines(board.of([start]), 99, lambda dx, dy: True)
            while True:
                next(job)
        assert set(board.squares(ended.value.value)) == {
            at for at in grid.around(start, 99) if grid.has_line(start, at)
        }


def test_a_move_reaches_less_far_than_a_charge_and_the_prone_only_step():
    state = position("o...........A", "creatures.o.speed = 3")
    assert danger(state, "A", "o")[:3] == (squares("b1 c1 d1 e1"), squares("f1 g1 h1"), set())
    state.creatures["o"].prone = True
    assert danger(state, "A", "o")[:3] == (squares("b1 c1"), set(), set())


def test_whoever_plugs_a_corridor_cannot_be_struck_from_behind():
    state = position("op....A", "creatures.o.speed = 3")
    assert danger(state, "A", "o").strike == squares("d1 e1")


def test_it_counts_how_many_could_reach_each_square():
    state = position("o...A..p", "creatures.o.speed = 2\ncreatures.p.speed = 1")
    assert danger(state, "A", "o", "p").several == (squares("e1 f1"), set())


def test_work_that_is_dropped_is_taken_up_again_and_never_done_twice():
    state = Battle(load_scenario("bridge").setup).state
    viewer = state.creatures["brenna"]
    survey, enemies = DangerSurvey(state, viewer), [it.id for it in state.enemies(viewer)]
    slices = 0
    while list(islice(survey.work(enemies), 1)):
        slices += 1
    assert slices > len(enemies) and not list(survey.work(enemies[:1]))
    assert survey.danger(enemies) == danger(state, "brenna", *enemies)


@pytest.mark.parametrize(
    ("order", "arrives", "counted"),
    [("Aop", 1, True), ("Aop", 2, False), ("pAo", 2, True), ("pAo", 3, False)],
)
def test_a_latecomer_counts_once_its_next_turn_brings_it(order, arrives, counted):
    state = position("A...p" + "." * 30 + "o", f"creatures.p.arrives = {arrives}")
    state.order, state.round, state.turn = tuple(order), 1, state.turn._replace(who="A")
    foes = [it.id for it in foes_next_turn(state, state.creatures["A"])]
    assert ((0, 0) in danger(state, "A", *foes).strike) == counted
    assert state.creatures["p"].absent
