import pytest

from game.content import shipped_catalogue
from game.drills.notation import attacks_in
from game.engine.checks import Refusal
from game.engine.commands import IT, Aid, Attack, Call, End, Move, Prepare, Trigger
from game.engine.events import AttackRolled
from game.engine.grid import Terrain
from game.engine.queries.previews import preview
from game.engine.questions import Answer
from game.lab import editing, painting, saving
from game.lab.dice import PRESETS, Forced, typed
from tests.lab.scenes import scene, squares

NATURAL_20, NATURAL_1, JUST_HITS, JUST_MISSES = PRESETS
LEAVE = Move(squares("d3 e3"))


def rolls(session):
    return [entry.event.roll.dice for entry in session.log if isinstance(entry.event, AttackRolled)]


def left_under_a_blow(dice="15 6", **keys):
    session = scene(A="c3", o="b3", **keys)
    session.force(typed(dice))
    session.send(LEAVE, "A")
    return session


def test_typed_dice_go_to_the_next_die_that_fits():
    session = left_under_a_blow("d8=6, 15 D4 = 2")
    assert (rolls(session), session.state.creatures["A"].hp, session.forced) == (
        [(15,)],
        14,
        (*typed("d4=2"),),
    )


@pytest.mark.parametrize("words", ["d6=7", "0", "101", "six", "d0=0", "d20="])
def test_what_is_no_roll_is_refused(words):
    with pytest.raises(ValueError, match="is not a roll"):
        typed(words)


@pytest.mark.parametrize(("preset", "face"), [*zip(PRESETS, (20, 1, 7, 6), strict=True)])
def test_a_preset_holds_for_both_dice_of_a_roll_with_disadvantage(preset, face):
    session = scene(A=("c3", {"base_attack": 3}), o="b3")
    session.edit(editing.afflict("A", shipped_catalogue().trait("blinded"), True))
    session.force([preset])
    session.send(Attack("o"), "A")
    assert rolls(session) == [(face, face)]


def test_forcing_dice_in_the_past_replaces_those_rolled_there():
    session = left_under_a_blow()
    session.cursor = 1
    session.force([NATURAL_20])
    session.force([JUST_HITS])
    assert (session.cursor, attacks_in(session.log)[0].result) == (1, "critical")
    session.undo()
    session.undo()
    assert rolls(session) == [(15,)]


def test_an_edit_after_rewinding_plays_the_later_steps_again_with_the_same_dice():
    session, items = left_under_a_blow(), shipped_catalogue().items
    session.cursor = 0
    session.edit(editing.restat("o", strength=14))
    assert (rolls(session), session.log[-1].state.creatures["A"].hp) == ([(15,)], 12)
    session.edit(editing.hold("o", items["longsword"], items["shortbow"]))
    assert (rolls(session), session.log[-1].state.creatures["A"].at) == ([], (4, 2))
    session.edit(painting.paint([(3, 2)], Terrain.WALL))
    assert session.history.played[0].refusal.rule == "terrain"


def test_an_edit_between_steps_stays_on_the_timeline():
    session = left_under_a_blow()
    session.edit(editing.remove("o"))
    assert list(session.state.creatures) == ["A"]
    session.cursor = 0
    assert list(session.state.creatures) == ["A", "o"]


def test_edits_in_a_row_are_one_step_with_one_label():
    session = left_under_a_blow()
    for square in ((0, 0), (1, 0)):
        session.edit(painting.paint([square], Terrain.WALL))
    assert session.current.step.edit.label == "Paint"
    session.edit(editing.remove("o"))
    assert (len(session.history.played), session.current.step.edit.label) == (2, "Changes")
    assert (session.state.grid.rows[0][:3], list(session.state.creatures)) == ("##.", ["A"])


def test_acting_after_rewinding_drops_what_came_later():
    session = left_under_a_blow()
    session.cursor = 0
    session.send(End(), "A")
    assert (rolls(session), session.state.turn.who) == ([], "o")


def test_a_choice_can_be_made_again_and_the_dice_stay():
    session = left_under_a_blow(asks=True)
    for choice in ("attack", "take"):
        session.answer(Answer(choice))
    session.cursor = 1
    session.choose_again()
    assert session.question.who == "o"
    session.answer(Answer("attack"))
    assert (rolls(session), session.question.who) == ([(15,)], "A")


def test_anyone_can_act_and_nobody_else_gets_a_new_turn():
    session = left_under_a_blow(p="h5")
    session.send(Move(squares("h4")), "p")
    state = session.state
    assert (state.turn.who, state.creatures["p"].at, state.creatures["o"].opportunities) == ("p", (7, 3), 0)


def test_a_free_text_condition_is_fired_by_hand():
    session = scene(A="c3", o="b3")
    session.send(Prepare(Trigger("called", text="the bell rings"), Attack(IT)), "A")
    session.send(End(), "A")
    session.send(Call("o"), "A")
    assert [(attack.by, attack.target) for attack in attacks_in(session.log)] == [("A", "o")]


@pytest.mark.parametrize(
    "edit",
    [
        editing.assign("A", at=(1, 2)),
        editing.assign("A", at=(-1, 2)),
        painting.paint([(2, 2)], Terrain.PIT),
        painting.paint([(40, 2)], Terrain.PIT),
        painting.resize(2, 2),
        editing.restat("o", size="large"),
    ],
)
def test_an_edit_that_would_leave_nonsense_changes_nothing(edit):
    session = scene(A="c3", o="b3")
    before = session.state.copy()
    with pytest.raises(Refusal):
        session.edit(edit)
    assert session.state == before


def test_a_won_battle_goes_on_once_the_fallen_is_healed():
    session = scene(A="c3", o=("b3", {"max_hp": 1}))
    session.force(typed("15 8"))
    session.send(Attack("o"), "A")
    assert session.state.outcome
    session.edit(editing.set_hp("o", 1))
    session.send(End(), "A")
    assert session.state.turn.who == "o"


def test_a_turn_handed_over_is_previewed_as_it_will_be_played():
    session = scene(A="a1", B="b1", o="c1")
    session.force([Forced(20, 20)])
    session.send(Aid("B", "attack"), "A")
    shown = preview(session.as_turn_of("B"), [Attack("o")]).strike.check
    session.send(Attack("o"), "B")
    assert [it.event.roll.check for it in session.log if isinstance(it.event, AttackRolled)] == [shown]
    assert shown.bonus == 2


def test_an_edit_that_fells_or_disables_drops_what_the_rules_drop():
    armed = {"hands": ["mace", "shield"]}
    session = scene(A=("a1", armed), B=("b1", armed), o="c1")
    session.edit(editing.injure("A", "off-arm", "disabled"))
    session.edit(editing.set_hp("B", -1))
    assert [[item.id for item in session.state.creatures[id].hands] for id in "AB"] == [["mace"], ["shield"]]
    session.send(Attack("B"), "o")
    assert saving.save_drill(session, "Fallen behind a shield", "attack").exists()


def test_handing_over_the_first_turn_leaves_the_setup_as_it_was_set():
    session = scene(A="a1", o="d1")
    session.edit(editing.assign("o", reaction=False))
    session.send(Move(squares("e1")), "o")
    session.reset()
    assert not session.state.creatures["o"].reaction
