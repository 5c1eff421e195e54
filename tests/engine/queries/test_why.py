import re
from typing import get_args

import pytest

from game.content import shipped_catalogue
from game.drills import drill_files, load_drill
from game.engine import events as ev
from game.engine.commands import (
    IT,
    Attack,
    Cast,
    End,
    Move,
    Prepare,
    Shove,
    Step,
    Stow,
    Trigger,
    UsePower,
    Withdraw,
)
from game.engine.queries.moments import foreseen
from game.engine.queries.why_traits import FACTS
from game.engine.traits import Fact
from game.formats.files import ASSETS
from game.lab import LabSession, editing, painting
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
        "Its condition came true: A has come into range.",
    ]


@pytest.mark.slow
def test_in_every_drill_the_verdicts_are_what_happened():
    for path in drill_files([ASSETS / "drills"]):
        for played in LabSession.of_drill(load_drill(path)).history.played:
            for name, said, happened in said_and_happened(played):
                assert sorted(said) == sorted(happened), (path.name, played.step.number, name)


def said_and_happened(played):
    found = played.moments

    def logged(*kinds):
        return [entry.event for entry in played.log if isinstance(entry.event, kinds)]

    def saying(*words):
        return [v for m in found for topic in m.topics for v in topic.verdicts if v.word in words]

    strikers = [(v.who, m.who) for m in found for v in m.opportunity or () if v.holds]
    yield "strikers", strikers, [(it.who, it.target) for it in logged(ev.Provoked)]
    fired = [v.who for m in found for v in m.prepared if v.holds]
    yield "fired", fired, [it.who for it in logged(ev.Triggered)]
    yield "lapsed", [v.who for v in saying("Lapses")], [it.who for it in logged(ev.Lapsed)]
    rolls = logged(ev.AttackRolled)
    bonuses = [it.rule for roll in rolls for it in roll.roll.check.modifiers + roll.armour]
    flanks = ["flanking" for m in found if m.blow and any(v.holds for v in m.flanking or ())]
    yield "flanks", flanks, [it for it in bonuses if it == "flanking"]
    yield (
        "cover",
        ["cover" for m in found if m.cover and m.cover.holds],
        [it for it in bonuses if it == "cover"],
    )
    acts = [(it.who, it.trait.name) for it in logged(ev.TraitActed, ev.TraitSpread)]
    acts += [(it.who, it.zone.name) for it in logged(ev.ZoneActed)]
    yield "acts", [(v.who, v.about) for v in saying("Acts")], acts
    yield "called off", [v.who for v in saying("Called off")], [it.who for it in logged(ev.CalledOff)]
    yield "crashes", [v.who for v in saying("Stopped") if v.holds], [it.who for it in logged(ev.Collided)]
    traits = {it.id for it in played.before.traits()} if rolls else ()
    for moment in (it for it in found if it.blow):
        roll = played.log[moment.blow].event
        applied = [v.reason for topic in moment.topics for v in topic.verdicts if v.word == "Applies"]
        counted = {it.rule for it in roll.roll.check.modifiers + roll.armour if it.rule in traits}
        said = {it.rule for it in applied if "to hit" in it.text or " AC" in it.text}
        yield "sums", said, counted - {"blinded"}
        hurt = next(
            (
                it.event
                for it in played.log[moment.blow :]
                if it.depth == moment.depth
                and isinstance(it.event, ev.Damaged | ev.AttackRolled)
                and it.event is not roll
            ),
            None,
        )
        if isinstance(hurt, ev.Damaged) and roll.roll.success and hurt.by == roll.who:
            yield (
                "resisted",
                {it.rule for it in applied if "It takes" in it.text},
                {it.rule for it in hurt.changed_by},
            )
            dice = {it.rule for it in applied if re.search(r"d\d\S* damage", it.text)}
            yield "dice", [len(dice)], [len(set(hurt.roll.sources) - {""})]


def having(*traits, **more):
    return {"traits": list(traits), **more}


def said(found):
    return {v.about or v.who: (v.word, v.reason.text) for m in found for it in m.topics for v in it.verdicts}


@pytest.mark.parametrize(
    ("creatures", "about", "reason"),
    [
        ({"A": ("b2", having("venom", **BOW))}, "Venom", "It needs a melee attack."),
        ({"A": ("b2", having("knockback"))}, "Knockback", "It needs a target with less bulk."),
        ({"A": ("b2", having("gore"))}, "Gore", "It needs a charge."),
        ({"A": ("b2", having("overwatch"))}, "Overwatch", "It needs a prepared attack."),
        ({"A": ("b2", having("cleave"))}, "Cleave", "Only if the blow fells o."),
        ({"B": ("g2", having("leader"))}, "Leader", "A is 5 away, and it reaches 4."),
        ({"B": ("f2", having("leader"))}, "Leader", "+1 to hit: A is 4 away, and it reaches 4."),
        ({"o": ("c2", having("hollow"))}, "Hollow", "It needs a ranged attack."),
        ({"A": ("b2", BOW), "o": ("c2", having("hollow"))}, "Hollow", "It takes 3 less damage."),
        ({"p": ("e2", having("shield-ally"))}, "Shield Ally", "It is not adjacent to o."),
        ({"p": ("d2", having("shield-ally"))}, "Shield Ally", "It has no shield that it can Block with."),
    ],
)
def test_a_trait_says_what_it_depends_on(creatures, about, reason):
    state = scene(**{"A": "b2", "o": "c2"} | creatures).state
    assert said(foreseen(state, [Attack("o")]))[about][1] == reason


def test_a_shove_provokes_its_target_and_the_push_everyone_but_the_pusher():
    state = scene(A="b2", o="c2", p="a2", B="c1").state
    shove, first, _ = (it for it in foreseen(state, [Shove("o")]) if it.opportunity)
    assert reasons(shove.opportunity)["p"] == "A shove provokes from its target alone."
    assert [(it.who, it.holds) for it in first.opportunity] == [("A", False), ("B", True)]
    brawl = foreseen(scene(A=("b2", having("brawler")), o="c2").state, [Shove("o")])[0]
    assert brawl.exempt.text == "With Brawler, this does not provoke."


def test_fire_stops_regeneration_for_one_turn_and_acts_once_in_each():
    session = scene(o=("a1", having("regeneration")), A="k6")
    for square in squares("b1 c1"):
        session.edit(painting.spread([square], shipped_catalogue().zone("fire")))
    session.send(Move(squares("b1 c1 d1")), "o")
    assert [said([it]).get("Fire", "  ")[1] for it in session.current.moments] == [
        "It enters b1.",
        "It has acted on o once in this turn.",
        " ",
    ]
    for verdict in (
        ("Stopped", "It has taken fire damage since its last turn started."),
        ("Acts", "Its turn starts."),
    ):
        session.send(End(), "o")
        session.send(End(), "A")
        assert said(session.current.moments)["Regeneration"] == verdict


def test_a_push_calls_off_a_smash_and_breaks_its_targets_hold():
    session = scene(o=("c2", having("smash")), A="b2")
    session.edit(editing.afflict("A", shipped_catalogue().trait("held"), True, holder="o"))
    session.send(UsePower("smash", aim="w"), "o")
    found = said(foreseen(session.as_turn_of("A"), [Shove("o")]))
    assert found["Smash"] == ("Called off", "o has left its square.")
    assert found["Held"] == ("Ends", "o no longer threatens it. 2 squares away; its longsword reaches 1.")


def test_a_switch_is_named_but_the_rule_cited_is_the_one_that_it_changes():
    state = scene(rules={"withdraw": "first-square"}, A="b2", o="c1").state
    verdicts = [it.opportunity[0] for it in foreseen(state, [Withdraw(squares("c2 c3"))]) if it.to]
    assert [(it.holds, it.reason.rule) for it in verdicts] == [(False, "withdraw"), (True, "withdraw")]
    state = scene(rules={"reach_corners": False}, A="c3", o=("a1", SPEAR)).state
    assert "corners" in foreseen(state, [Move(squares("d4"))])[0].opportunity[0].reason.text


def test_each_condition_of_a_plan_has_its_reason():
    session = scene(o="b1", A="a1")
    stows = Trigger("does", "enemy", action="stow")
    session.send(Prepare(Trigger("casts", "enemy"), Attack(IT), or_when=(stows,)), "o")
    session.send(End(), "o")
    assert [
        foreseen(session.state, [it])[0].prepared[0].reason.text for it in (Attack("o"), Stow("longsword"))
    ] == [
        "First: No spell is being cast. Second: This is not the action that it waits for.",
        "Its second condition came true: A is about to do it.",
    ]


def test_every_fact_has_words():
    assert set(FACTS) == {fact for group in get_args(Fact) for fact in get_args(group) or [group]}
