"""A game master who rules at random, at a table that rolls its own dice."""

import random
from contextlib import suppress
from typing import get_args

from game import ai
from game.content import shipped_catalogue
from game.engine import rulings
from game.engine.checks import Refusal
from game.engine.commands import IT, Attack, Call, End, Prepare, Trigger
from game.engine.creature import TEAMS
from game.engine.sheet import PARTS
from tests.engine.positions import random_answer, random_command


def random_ruling(rng, state):
    catalogue = shipped_catalogue()
    it = state.active if rng.random() < 0.3 else rng.choice(list(state.creatures.values()))
    who, square = it.id, rng.choice(list(state.grid.around(it.at, 3)))
    sheet = catalogue.sheet(rng.choice(list(catalogue.creatures)))
    choices = [
        rulings.SetHp(who, rng.choice([it.max_hp, it.max_hp, 1, 0, -1, -40])),
        *[rulings.MoveCreature(who, square)] * 2,
        rulings.AddCreature(sheet, rng.choice(TEAMS[:3]), square, rng.choice([None, rng.randint(-2, 25)])),
        rulings.RemoveCreature(who),
        rulings.SetInitiative(who, rng.randint(-2, 25)),
        rulings.SetCondition(who, rng.choice(list(catalogue.conditions.values())), True, rng.randint(0, 2)),
        *(rulings.SetCondition(who, effect.trait, False) for effect in it.effects[:1]),
        rulings.SetProne(who, not it.prone),
        rulings.SetWound(who, rng.choice(PARTS), rng.choice(["wounded", "disabled", "sound"])),
        rulings.AddModifier(
            who,
            "{é} [b]",
            rng.choice([-9, -2, 2, 9]),
            rng.choice(get_args(rulings.Modified)),
            rng.randint(0, 3),
        ),
        rulings.AskCheck(who, rng.choice(get_args(rulings.Tested)), rng.randint(0, 25)),
        *(rulings.SetDoor(door.at, not door.is_open, door.beyond) for door in state.grid.doors[:1]),
        *[rulings.TakeOver(who)] * 2,
        *[rulings.HandBack(other.id) for other in state.creatures.values() if other.taken_by] * 3,
    ]
    return rng.choice(choices)


def play_one(match, number, rules=0.5):
    """One input, chosen by the match's seed and `number`. A bot's is never refused."""
    rng, state = random.Random(f"{match.seed} {number}"), match.state
    who = match.battle.waiting_for
    if rng.random() < 0.04:
        match.set_real_dice(rng.sample([*match.humans, rulings.GAME_MASTER], rng.randint(1, 2)))
    elif call := match.roll_wanted:
        faces = " ".join(str(rng.randint(1, sides)) for sides in call.sides)
        match.give_roll(faces if rng.random() < 0.8 and len(set(call.sides)) == 1 else None)
    elif match.question and match.human_of(who):
        match.answer(random_answer(rng, match.question))
    elif match.question:
        assert match.answer_for_bot(match.question)
    elif rng.random() < rules:
        ruling, before = random_ruling(rng, state), (state.copy(), len(match.log), dict(match.sides))
        try:
            match.rule(ruling)
        except Refusal:
            assert (match.state, len(match.log), match.sides) == before
    elif level := match.ai_of(who):
        assert match.send_for_bot(ai.decide(level, match.free_of_orders(state)))
    else:
        _send_for_person(match, rng)


def _send_for_person(match, rng):
    calls = [(Call(rng.choice(match.state.order)), it.id) for it in match.state.in_order() if it.prepared]
    free_text = Prepare(Trigger("called", text="the bell rings"), Attack(IT))
    wish = free_text if rng.random() < 0.1 else random_command(rng, match.state)[0]
    for command, by in (*calls, (wish, None), (End(), None)):
        with suppress(Refusal):
            return match.send(command, by)
    raise AssertionError("it cannot even end its turn")
