import pytest

from game.content import shipped_catalogue
from game.drills import drill_files, load_drill
from game.engine.commands import IT, Attack, Call, Cast, End, Move, Prepare, Step, Stow, Trigger, Withdraw
from game.engine.events import AttackRolled, Provoked, Triggered
from game.engine.queries.moments import foreseen
from game.formats.files import ASSETS
from game.lab import LabSession, editing
from game.lab.dice import typed
from tests.lab.scenes import scene, squares

SPEAR, BOW = {"hands": ["longspear"]}, {"hands": ["shortbow"]}
MAGE = {"caster": {"level": 1, "spells": ["ray-of-frost"]}}


def reasons(verdicts):
    return {verdict.who: verdict.reason.text for verdict in verdicts}


def test_leaving_a_crowd_gives_each_enemy_its_own_reason():
    session = scene(A="e3", o="d2", p=("f2", SPEAR), q="d4", r=("f4", BOW), s="j2", t="e2")
    session.edit(editing.assign("q", opportunities=0))
    session.edit(editing.afflict("t", shipped_catalogue().trait("blinded"), True))
    assert reasons(foreseen(session.state, [Move(squares("f3"))])[0].opportunity) == {
        "o": "A leaves a square it threatens.",
        "p": "Too close: its longspear strikes at 2 squares.",
        "q": "Has no attack of opportunity left this round.",
        "r": "Its shortbow is not a melee weapon.",
        "s": "5 squares away; its longsword reaches 1.",
        "t": "t is blinded.",
    }


def test_walking_diagonally_up_to_a_longspear_provokes_on_the_last_square():
    found = foreseen(scene(A="a1", o=("e5", SPEAR)).state, [Move(squares("b2 c3 d4"))])
    assert [moment.opportunity[0].holds for moment in found if moment.to] == [False, False, True]


@pytest.mark.parametrize(
    ("command", "rule", "holds"),
    [
        (Step((3, 2)), "step", False),
        (Withdraw(squares("d3")), "withdraw", False),
        (Cast("ray-of-frost", "o", defensive=True), "cast-defensively", False),
        (Attack("o"), "opportunity", False),
        (Cast("ray-of-frost", "o"), "opportunity", True),
        (Attack("o", unarmed=True), "opportunity", True),
        (Stow("longsword"), "opportunity", True),
    ],
)
def test_whether_the_act_itself_provokes(command, rule, holds):
    [verdict] = foreseen(scene(A=("c3", MAGE), o="b3").state, [command])[0].opportunity
    assert (verdict.holds, verdict.reason.rule) == (holds, rule)


def test_an_enemy_whose_target_has_already_fallen_is_told_so():
    session = scene(A=("c3", {"max_hp": 1}), o="b3", p="b2")
    session.force(typed("15 8"))
    session.send(Move(squares("d3")), "A")
    assert (
        reasons(session.current.moments[0].opportunity)["p"] == "An earlier interrupt took its chance away."
    )


@pytest.mark.parametrize(("switch", "flanks"), [("any-part", True), ("opposite", False)])
def test_flanking_follows_the_switch(switch, flanks):
    state = scene(rules={"flanking": switch}, A="c2", B="d4", C="h1", o="c3").state
    verdicts = foreseen(state, [Attack("o")])[0].flanking
    assert [(verdict.who, verdict.holds) for verdict in verdicts] == [("B", flanks), ("C", False)]


def test_cover_names_what_is_in_the_way():
    [moment] = foreseen(scene(A=("a3", BOW), B="c3", o="f3").state, [Attack("o")])
    assert (moment.cover.holds, moment.cover.reason.text) == (True, "The line crosses B at c3.")


def test_a_prepared_action_is_explained_square_by_square():
    session = scene(o="e3", A="a3")
    session.send(Prepare(Trigger("in-range", "enemy"), Attack(IT)), "o")
    session.send(End(), "o")
    found = foreseen(session.state, [Move(squares("b3 c3 d3"))])
    assert [moment.prepared[0].reason.text for moment in found if moment.to] == [
        *["A is out of reach."] * 2,
        "Its condition came true.",
    ]


def test_in_every_drill_the_verdicts_are_what_happened():
    for path in drill_files([ASSETS / "drills"]):
        for played in LabSession.of_drill(load_drill(path)).history.played:
            found, events = played.moments, [entry.event for entry in played.log]
            strikers = [(v.who, m.who) for m in found for v in m.opportunity or () if v.holds]
            assert sorted(strikers) == sorted((e.who, e.target) for e in events if isinstance(e, Provoked)), (
                path
            )
            fired = [v.who for m in found for v in m.prepared if v.holds]
            if not isinstance(played.step.command, End | Call):
                assert sorted(fired) == sorted(e.who for e in events if isinstance(e, Triggered)), path
            bonuses = [
                it.rule
                for e in events
                if isinstance(e, AttackRolled)
                for it in e.roll.check.modifiers + e.armour
            ]
            assert sum(any(v.holds for v in m.flanking or ()) for m in found) == bonuses.count("flanking"), (
                path
            )
            assert sum(bool(m.cover and m.cover.holds) for m in found) == bonuses.count("cover"), path
