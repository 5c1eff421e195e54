"""With random traits in random positions: the preview against every die, and the AI against the engine."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from game import ai
from game.ai.veteran.candidates import gather
from game.ai.veteran.threats import CLOSE
from game.engine.battle import Battle, refusal
from game.engine.checks import Refusal
from game.engine.commands import Attack, Cast, Charge, FullAttack
from game.engine.events import Checked, SpellReleased, TraitActed
from game.engine.grid import Grid
from game.engine.queries.forecasts import casting_odds, forecast
from game.engine.queries.legal import legal
from game.engine.queries.previews import preview
from game.engine.queries.rehearsal import rehearse
from game.engine.questions import plain_answer
from game.engine.rules import attacks, defence, odds, opportunity
from game.engine.sheet import PARTS
from game.engine.state import State
from tests.ai.turns import planner_for
from tests.engine.every_die import outcomes
from tests.sweeps import sweep
from tests.traits.player import catalogue, give_random_traits, random_trait_setup, scene

RIDERS = ["venom", "paralysis", "knockdown", "searing", "grab"]
WEAK = 'hands = ["thorn"], base_attack = -10'
OTHERS = ["finisher", "impale", "pack-tactics", "sharpshooter"]


def small_dice_attack(rng):
    """A position with few enough dice to try every face, and an attack in it that provokes nothing."""
    while True:
        squares = rng.sample([(x, y) for x in range(4) for y in range(3)], 4)
        traits = rng.sample(RIDERS, rng.randint(0, 2)) + rng.sample(OTHERS, 2)
        own = {
            "hands": [rng.choice(["thorn", "fang", "dart"])],
            "traits": traits,
            "base_attack": rng.randint(-9, 0),
        }
        target = {"hands": rng.choice([[], ["shield"], ["thorn"]]), "hp": rng.randint(0, 6)}
        target["wounded"] = rng.sample(PARTS, rng.randint(0, 1))
        target["conditions"] = rng.sample(
            ["prone", "asleep", "shaken", "blinded", "marked"], rng.randint(0, 1)
        )
        keys = {"A": ("blue", own), "B": ("blue", {}), "o": ("red", target), "p": ("red", {"hands": []})}
        creatures = {
            id: catalogue().creature(id, "", team, at, it)
            for (id, (team, it)), at in zip(keys.items(), squares, strict=True)
        }
        if rng.random() < 0.5:
            give_random_traits(rng, creatures["o"], ["p"])
        state = Battle(State(Grid(("....",) * 3), creatures, order=tuple(keys))).state
        attacks = [
            it for do in ("attack", "charge") for it in legal(state, state.active, do) if it.target == "o"
        ]
        attacks = [it for it in attacks if not preview(state, [it]).exposures]
        if attacks:
            return state, replace(rng.choice(attacks), part=rng.choice([None, None, "legs"]))


def took_hold(battle):
    """The traits whose payloads had their whole effect and left their target up."""
    log, found = battle.log, []
    starts = [index for index, entry in enumerate(log) if isinstance(entry.event, TraitActed)]
    for start, end in zip(starts, [*starts[1:], len(log)], strict=False):
        events = [entry.event for entry in log[start:end]]
        saved = any(isinstance(it, Checked) and it.roll.success for it in events)
        if not saved and not any(getattr(it, "felled", False) for it in events):
            found.append(events[0].trait.id)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("seed", sweep(range(40), quick=2))
def test_the_preview_equals_every_face_of_every_die(seed):
    state, attack = small_dice_attack(Random(seed))
    shown, hp = preview(state, [attack]), state.creatures["o"].hp
    expected, answer = (shown.defended, ai.automatic) if seed % 2 else (shown.odds, plain_answer)
    damage, drops, riders = 0, 0, Counter()
    for battle, chance in outcomes(state, attack, answer):
        left = battle.state.creatures["o"].hp
        damage, drops = damage + chance * (hp - left), drops + (chance if left < 0 else 0)
        riders.update(dict.fromkeys(took_hold(battle), chance))
    assert (expected.damage, expected.drops) == pytest.approx((damage, drops))
    assert {it.trait.id: it.chance for it in expected.riders if it.chance} == pytest.approx(dict(riders))


@pytest.mark.slow
@pytest.mark.parametrize("rider", ["paralysis", "searing", "knockdown"])
def test_the_chance_to_cast_counts_what_rides_on_the_blows_that_it_invites(rider):
    caster = 'hands = [], hp = 4, caster = { level = 1, slots = [1], spells = ["stone-ward"] }'
    state = scene("oAp", "rules.active_defence = false", A=caster, o=f'{WEAK}, traits = ["{rider}"]', p=WEAK)
    results = outcomes(state, Cast("stone-ward"))
    released = sum(
        chance for it, chance in results if any(isinstance(e.event, SpellReleased) for e in it.log)
    )
    assert casting_odds(state, state.active, Cast("stone-ward")).openly == pytest.approx(released)


def positions(seed):
    """The first few turns of a random battle, as each command finds it."""
    battle = Battle(random_trait_setup(Random(seed)), seed)
    for _ in range(10):
        if battle.waiting_for:
            yield battle.state.copy()
            battle.send(ai.decide("veteran", battle.state).command)
            while battle.question:
                battle.answer(ai.automatic(battle.question))


def assert_same(harm, state, blow):
    found = odds.defended_odds(state, blow)
    assert (harm.hit, harm.critical, harm.drops) == pytest.approx((found.hit, found.critical, found.drops))
    # The veteran leaves out damage beyond what fells its target.
    _, overkill = odds.summed(
        blow, odds.landings(blow, defence.defences(state, blow), defence.guards(state, blow).values())
    )
    assert harm.damage == pytest.approx(found.damage - overkill)
    if not any(blow.target.under(it.payload.effect.id) for it in found.riders if it.payload.effect):
        assert [chance for _, chance in harm.payloads] == pytest.approx([it.chance for it in found.riders])


def commands_of(plan):
    moves = plan.before.commands if plan.before.gait not in ("", "charge") else []
    opening = list(plan.opening.commands) if plan.opening else []
    first = opening + moves if plan.opening and plan.opening.comes_first else moves + opening
    return [*first, plan.action.command]


@pytest.mark.parametrize("seed", sweep(range(25)))
def test_every_plan_of_the_veterans_is_allowed_and_has_the_engines_odds(seed):
    for state in positions(seed):
        planner = planner_for(state)
        list(gather(planner))
        for plan in planner.plans:
            *first, last = commands = commands_of(plan)
            assert not refusal(state, plan.first), commands
            if any(it.do == "power" for it in first) or not plan.action.harms or last.do == "prepare":
                continue
            before = rehearse(state, first)[0] if first else state
            assert not refusal(before, last), commands
            if len(before.active.effects) < len(state.active.effects):
                # It does not foresee that walking away ends what a foe's threat keeps on it.
                continue
            if isinstance(last, Attack | Charge | FullAttack):
                assert_same(plan.action.harms[0][1], before, preview(before, [last]).strike)
                continue
            outlook = forecast(before, before.active, last)
            if outlook.ray:
                assert_same(plan.action.harms[0][1], before, outlook.ray)
            drops = {it.creature.id: it.drops for it in outlook.caught}
            for victim, harm in () if outlook.ray else plan.action.harms:
                assert harm.drops == pytest.approx(drops[victim.id])


@pytest.mark.parametrize("seed", sweep([*range(25), 162], quick=2))
def test_what_the_veteran_fears_from_where_a_foe_stands_is_what_the_engine_would_give_it(seed):
    for state in positions(seed):
        planner = planner_for(state)
        me, others = planner.me, [it for it in state.creatures.values() if it.conscious]
        for foe in planner.survey.foes:
            if foe.guard and opportunity.may_strike(state, foe.creature, me.creature):
                for moving in (False, True):
                    blow = attacks.opportunity_strike(state, foe.creature, me.creature, moving=moving)
                    if not blow.flanker and blow.means == foe.guard.means:
                        assert_same(foe.opportunity_on(me, moving=moving), state, blow)
            there = state.copy()
            there.creatures[foe.id] = attacker = foe.acting.copy()
            attacker.aided = ()
            try:
                blow = attacks.declared_strike(there, attacker, Attack(me.id))
            except Refusal:
                continue
            threat = planner.squares.threats[foe]
            access = threat.access(me.at, me.span)[1]
            help = threat.help_against(me.creature, others, access)
            if help.flanked and not blow.flanker:
                continue  # It expects this one to go round to a flank.
            feared = [
                it
                for it in threat.possible_attacks(access, help)
                if (it.option.means.id, it.option.melee) == (blow.means.id, not blow.ranged)
            ]
            assert feared[0].likelihood == 1 and (blow.ranged or access[0] == CLOSE)
            assert_same(me.harm(feared[0].option, feared[0].situation, guards=help.guards), there, blow)
