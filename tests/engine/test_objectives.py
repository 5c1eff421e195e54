"""Objectives, conceding and the draw apply only on a map, so no drill can show them."""

from game.engine.battle import Battle
from game.engine.commands import IT, Attack, Cast, Concede, End, Move, Prepare, Trigger
from game.engine.state import Objective, Outcome
from tests.engine.positions import position


class Highest:
    def roll(self, sides, purpose, need):
        return min(sides, 18)


def battle(picture, rest="", *objectives):
    state = position(picture, "rules.active_defence = false\n" + rest)
    state.on_map, state.objectives, state.round = True, objectives, 0
    return Battle(state, Highest())


def pass_turns(it, count):
    for _ in range(count):
        it.send(End())


def test_slay():
    it = battle("Ao.p", "creatures.o.hp = 7", Objective("blue", "slay", "o"))
    it.send(Attack("o"))
    assert it.state.outcome == Outcome("blue", "slay")


def test_a_marked_creature_has_fallen_even_if_it_is_healed_at_once():
    healer = 'creatures.p.caster = { level = 5, slots = [1], spells = ["cure-light-wounds"] }'
    rest = f'order = ["p", "A", "o"]\ncreatures.o.hp = 7\n{healer}'
    it = battle("Aop", rest, Objective("blue", "slay", "o"))
    for command in (Prepare(Trigger("falls", "ally"), Cast("cure-light-wounds", IT)), End(), Attack("o")):
        it.send(command)
    assert it.state.creatures["o"].conscious
    assert it.state.outcome == Outcome("blue", "slay")


def test_a_marked_creature_at_0_hp_has_not_fallen():
    it = battle("Ao.p", "creatures.o.hp = 8", Objective("blue", "slay", "o"))
    it.send(Attack("o"))
    assert it.state.outcome is None


def test_carry_needs_the_item_and_a_command_that_ends_on_the_goal():
    goal = Objective("blue", "carry", "ore-sack", ((2, 0),))
    it = battle("A.....o", 'creatures.A.pack = ["ore-sack"]', goal)
    it.send(Move(((1, 0), (2, 0), (3, 0))))
    assert it.state.outcome is None
    it.send(Move(((2, 0),)))
    assert it.state.outcome == Outcome("blue", "carry")
    empty_handed = battle("A.....o", "", goal)
    empty_handed.send(Move(((1, 0), (2, 0))))
    assert empty_handed.state.outcome is None


def test_hold_counts_rounds_in_a_row_and_an_enemy_resets_it():
    it = battle("A...o", "", Objective("blue", "hold", squares=((0, 0), (3, 0)), rounds=2))
    pass_turns(it, 3)
    assert it.state.objectives[0].held == 1
    it.send(Move(((3, 0),)))
    pass_turns(it, 2)
    assert it.state.objectives[0].held == 0
    it.send(Move(((4, 0),)))
    pass_turns(it, 2)
    assert it.state.outcome is None
    pass_turns(it, 1)
    assert it.state.outcome == Outcome("blue", "hold")


def test_ten_rounds_in_a_row_with_no_damage_are_a_draw():
    it = battle("Ao")
    it.send(Attack("o"))
    pass_turns(it, 21)
    assert it.state.outcome is None
    pass_turns(it, 1)
    assert it.state.outcome == Outcome(None, "stalemate")


def test_the_others_fight_on_when_one_of_three_teams_concedes():
    it = battle("A.o.p", 'creatures.p.team = "green"')
    it.send(Concede())
    assert (it.state.outcome, it.waiting_for) == (None, "o")
    it.send(Concede())
    assert it.state.outcome == Outcome("green", "concession")


def test_none_of_it_applies_off_a_map():
    it = Battle(position("Ao"))
    pass_turns(it, 30)
    assert it.state.outcome is None and it.refusal(Concede()).rule == "objective"
