"""What a person is advised to answer, and when they are asked."""

import pytest

from game import ai
from game.content import shipped_catalogue
from game.engine.battle import Battle
from game.engine.commands import Attack, Move
from game.engine.questions import Answer
from game.engine.traits import Effect
from game.formats.files import MAPS
from game.lessons import LessonRun, load_lesson
from tests.engine.positions import position
from tests.ui.sketches import Loaded

SHIELD = 'creatures.A.hands = ["longsword", "shield"]\n'


def hit(*faces, picture="oA", rest="", order="oA"):
    """o hits A."""
    battle = Battle(position(picture, f"order = {list(order)}\n{SHIELD}{rest}"), Loaded(*faces))
    battle.send(Attack("A"))
    return battle.state, battle.question


def opening(picture="oA.", rest="", order="oA"):
    """o walks away from A."""
    state = position(
        f"{'.' * len(picture)}\n{'.' * len(picture)}\n{picture}", f"order = {list(order)}\n{rest}"
    )
    battle, x = Battle(state), state.active.at[0]
    battle.send(Move(((x, 1), (x, 0))))
    return battle.state, battle.question


def test_a_light_blow_with_a_plain_best_defence_is_no_dilemma():
    assert ai.advise(*hit(15)) == (ai.automatic(hit(15)[1]), "")


def test_a_blow_that_could_fell_is_one():
    advice = ai.advise(*hit(15, rest="creatures.A.hp = 3"))
    assert (advice.answer.choice, advice.dilemma) == ("block", "It could fell A.")


@pytest.mark.parametrize("hp", [20, 0])
@pytest.mark.parametrize("may_roll", [True, False])
def test_a_defence_of_under_one_percent_is_never_advised(hp, may_roll):
    state, question = hit(20, 20, rest=f"creatures.o.base_attack = 4\ncreatures.A.hp = {hp}")
    assert 0 < max(it.chance for it in question.options) < 0.01
    assert ai.advise(state, question, may_roll=may_roll) == (ai.never(question), "")
    # Bots are as they were.
    assert ai.automatic(question).choice == "block"


def test_a_long_shot_is_tried_only_when_the_blow_would_fell():
    def advised(hp):
        state, question = hit(20, 20, rest=f"creatures.o.base_attack = 2\ncreatures.A.hp = {hp}")
        assert max(it.chance for it in question.options) == pytest.approx(0.0225)
        return ai.advise(state, question).answer.choice

    assert (advised(20), advised(0)) == ("take", "block")


def test_a_reaction_is_worth_saving_from_a_pinprick_for_a_great_blow():
    rest = 'creatures.o.hands = ["dagger"]\n'
    rest += 'creatures.p = { hands = ["greataxe"], strength = 22, base_attack = 2 }'
    advice = ai.advise(*hit(15, picture="oAp", rest=rest, order="opA"))
    assert (advice.answer.choice, advice.dilemma) == ("take", "The Reaction may be worth more later.")


def test_a_free_attack_of_opportunity_is_simply_taken():
    advice = ai.advise(*opening())
    assert (advice.answer.choice, advice.dilemma) == ("attack", "")


def test_one_that_would_end_a_boon_is_asked():
    state, question = opening()
    state.creatures["A"].effects = (Effect(shipped_catalogue().trait("invisible"), "", "A", 9),)
    assert ai.advise(state, question).dilemma == "Striking ends Invisible."


def test_one_that_would_burst_its_target_is_asked():
    advice = ai.advise(*opening(rest='creatures.o = { traits = ["death-burst"], hp = 1 }'))
    assert advice.dilemma.startswith("Felling it sets off")


@pytest.mark.parametrize(
    ("order", "spare", "asked"), [("opA", 0, True), ("oAp", 0, False), ("opA", 1, False)]
)
def test_the_last_one_may_be_wanted_for_a_caster_who_acts_first(order, spare, asked):
    rest = (
        'creatures.p.kind = "mage"\n' + spare * 'creatures.A = { feats = ["combat-reflexes"], agility = 14 }'
    )
    assert ("may yet provoke" in ai.advise(*opening("oAp", rest, order)).dilemma) == asked


@pytest.mark.parametrize("path", sorted((MAPS / "lessons").glob("*.toml")), ids=lambda it: it.stem)
def test_a_lesson_never_asks_for_one_answer_with_another_in_gold(path):
    run = LessonRun(load_lesson(path))
    while run.beat:
        if isinstance(run.wanted, Answer):
            assert ai.advise(run.match.state, run.match.question).answer == run.wanted
        run.advance()
