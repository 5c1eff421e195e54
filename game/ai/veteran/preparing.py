"""Plans that prepare: to meet or to slip a foe who comes on, to spoil a spell, to heal, or to hit harder."""

import math
from collections.abc import Iterator
from dataclasses import replace

from game.ai.matchups import AttackOption
from game.ai.veteran import attacks, spell_values, weights
from game.ai.veteran.ambush import AS_PREPARED
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.dangers import either
from game.ai.veteran.moves import MoveOption
from game.ai.veteran.plans import Plan, Planner, ScoredAction
from game.ai.veteran.threats import CHARGE, MOVE, NO_HELP
from game.engine.commands import (
    IT,
    Attack,
    Cast,
    Heading,
    Prepare,
    PreparedMove,
    Trigger,
    TriggerEvent,
    UsePower,
)
from game.engine.gear import UNARMED
from game.engine.grid import gap
from game.engine.queries.next_turn import mobility
from game.engine.rules import powers, prepared, rolls, space, spells, threat

_STIRRING: tuple[TriggerEvent, ...] = ("moves", "attacks", "casts")


def preparations(planner: Planner) -> None:
    me = planner.me.creature
    if planner.may_move and planner.survey.patience and not me.blinded and not me.prone:
        # A friend's aid would lapse while it held its attack.
        for plan in () if rolls.aided(me, "attack").value else list(planner.plans):
            if not plan.opening and plan.before.gait in ("", "step") and not plan.action.armour:
                _against_casting(planner, plan)
                _watching(planner, plan)
        ways = sorted(planner.steps, key=lambda way: way.toll - planner.squares.value(way.at))
        for way in (planner.stay, *ways[: planner.effort.tries]):
            for option, prepare, price in _answers_to_approach(planner):
                _against_approach(planner, way, option, prepare, price)
        _slipping_away(planner)
        _healing(planner)


def _against_casting(planner: Planner, plan: Plan) -> None:
    """The same attack, held until it may break a spell too."""
    action, command = plan.action, plan.action.command
    if not (isinstance(command, Attack | Cast) and command.target and action.harms):
        return
    caster, harm = action.harms[0]
    if not (harm.damage and harm.hit and caster.favourite and caster.favourite.cast_spell):
        return
    me, squares = planner.me, planner.squares
    next_turn = squares.threats[caster]
    on_me = next_turn.reply(
        me, next_turn.access(plan.before.at, me.span)[1], NO_HELP, 0, me.hp, me.reacts
    ).value
    spell = max(on_me, squares.dangers.elsewhere(caster))
    if not spell or not space.sees(planner.state, me.creature.placed(plan.before.at), caster.creature):
        return
    dc = rolls.concentration_dc(round(harm.damage / harm.hit), caster.favourite.cast_spell.spell.level)
    spoils = (harm.hit - harm.drops) * (1 - rolls.concentration_check(caster.creature).chance(dc))
    chance = weights.PREPARED * planner.survey.patience
    prepare = Prepare(Trigger("casts", caster.id), replace(command, target=IT), _step(command))
    words = f"waits to spoil {caster.name}'s next spell"
    held = ScoredAction(
        prepare, chance * (action.value + spoils * spell), words, harms=((caster, harm.times(chance)),)
    )
    planner.add(plan.before, held, whole_turn=True)


def _watching(planner: Planner, plan: Plan) -> None:
    """The same attack, held until its target stirs, by one whose prepared attacks are better."""
    action, me = plan.action, planner.me
    if not (isinstance(action.command, Attack) and me.creature.has_traits):
        return
    (foe, plain), (harm,) = action.harms[0], attacks.blows_of(planner, me, plan, prepared=True)
    seen = space.sees(planner.state, me.creature.placed(plan.before.at), foe.creature)
    if harm.damage > plain.damage + 0.01 and seen and foe.acting.can_act:
        moves, *others = (Trigger(event, foe.id) for event in _STIRRING)
        prepare = Prepare(moves, replace(action.command, target=IT), or_when=tuple(others))
        value = action.value - foe.loss(plain) + weights.WATCHED * planner.survey.patience * foe.loss(harm)
        words = f"holds its attack until {foe.name} stirs, to hit harder ({attacks.odds_in_words(harm)})"
        held = ScoredAction(prepare, value, words, harms=((foe, harm.times(weights.WATCHED)),))
        planner.add(plan.before, held, whole_turn=True)


def _step(command: Attack | Cast) -> Heading | None:
    return "toward" if isinstance(command, Attack) else None


def _answers_to_approach(planner: Planner) -> Iterator[tuple[AttackOption, Prepare, float]]:
    """Its weapon and its best spell, each with how to prepare it and what using it would cost."""
    me, in_range = planner.me, Trigger("in-range", "enemy")
    weapons, option = me.loadout.weapons, me.favourite
    # The first foe to come within a throw would take its weapon with it.
    armed = weapons and weapons[0].means is not UNARMED and not any(it.gives_up_its_blade for it in weapons)
    if armed and all(it.loaded for it in me.creature.weapons):
        yield weapons[0], Prepare(in_range, Attack(IT), "toward"), 0.0
    if option and (cast := option.cast_spell) and cast.damage and not cast.spell.is_centred:
        power, spell = option.power, cast.spell
        if power and (power.cost != "standard" or powers.turns_to_recharge(me.creature, spell.id)):
            return
        command = (UsePower if power else Cast)(spell.id, None if option.area else IT)
        price = spell_values.power_price(power) if power else weights.SLOT * spell.level
        yield option, Prepare(Trigger("clear-area") if option.area else in_range, command), price


def _against_approach(
    planner: Planner, way: MoveOption, option: AttackOption, prepare: Prepare, price: float
) -> None:
    me, nobody, value, likeliest = planner.me, 1.0, 0.0, None
    # It fires only for one who was out of range.
    far = option.reach[-1] + option.melee if option.melee or option.cast_spell else math.inf
    for foe in planner.survey.combatants:
        if foe.team == me.team or space.hidden_from(me.creature, foe.creature):
            continue
        steps = max(gap(way.at, me.span, foe.at, foe.span))
        if steps <= far and planner.has_line(way.at, foe):
            if option.area:
                return
            continue
        comes = nobody * _comes(planner, foe, way, option) * weights.PREPARED * planner.survey.patience
        if comes:
            nobody, value = nobody - comes, value + comes * (foe.suffers(option, AS_PREPARED) - price)
            likeliest = max(likeliest or (comes, foe), (comes, foe), key=lambda pair: pair[0])
    if likeliest:
        chance, foe = likeliest
        deed = f"use {option.means.name}" if option.cast_spell else "strike" if option.melee else "shoot"
        harms = ((foe, foe.harm(option, AS_PREPARED).times(chance)),)
        words = f"waits to {deed} first as {foe.name} comes on"
        planner.add(way, ScoredAction(prepare, value, words, harms=harms), whole_turn=True)


def _slipping_away(planner: Planner) -> None:
    """A foe who must come a long way to strike spends its turn on an empty square."""
    me, squares = planner.me, planner.squares
    if not mobility(me.creature).move or squares.task or squares.errand.station:
        return
    if me.at in planner.move_options.strikers or me.fights:
        return
    for foe in planner.survey.foes:
        melee = squares.threats[foe].access(me.at, me.span)[1][0]
        seen = space.makes_out(me.creature, foe.creature)
        if seen and foe.fights and foe.guard and melee in (CHARGE, MOVE) and _has_room(planner, foe):
            comes = _comes(planner, foe, planner.stay, foe.guard) * weights.PREPARED
            near = Trigger("approaches", foe.id, within=foe.guard.reach[-1] + 1)
            value = comes * squares.caution * me.suffers(foe.guard)
            words = f"waits to slip away as {foe.name} comes on"
            action = ScoredAction(Prepare(near, PreparedMove("away")), value, words)
            planner.add(planner.stay, action, whole_turn=True)


def _has_room(planner: Planner, foe: Combatant) -> bool:
    apart = space.steps_between(planner.me.creature, foe.creature)
    return any(space.steps_to(foe.creature, at) > apart + 2 for at in planner.reachable)


def _healing(planner: Planner) -> None:
    """For a friend at hand who is about to be struck, so that the cure comes between two blows."""
    survey, me = planner.survey, planner.me.creature
    cures = [it for it in spells.castable(me) if it.healing and it.is_friendly and it.shape == "touch"]
    if not cures or me.at in planner.move_options.strikers or cures[0].id not in planner.me.loadout.spells:
        return
    cure = Cast(cures[0].id, IT)
    amount = spells.cast_spell_of(me, cure).payload.healing
    for ally in survey.allies:
        if not (amount and space.steps_between(me, ally.creature) <= 2 and planner.has_line(me.at, ally)):
            continue
        unhurt, worst = 1.0, 0.0
        for foe in survey.foes:
            if foe.guard and foe.fights and threat.threatens(planner.state, foe.creature, ally.creature):
                harm = ally.harm(foe.guard)
                unhurt, worst = unhurt * (1 - harm.hit), max(worst, harm.damage / max(0.05, harm.hit))
        hurt = ally.creature.changed(hp=max(0, ally.hp - round(worst)))
        value = spell_values.healing(survey, hurt, amount) - weights.SLOT * cures[0].level
        if unhurt < 1 and value > 0:
            prepare = Prepare(Trigger("damaged", ally.id, over=round(amount.mean / 2)), cure, "toward")
            words = f"waits to heal {ally.name} as soon as it is hurt"
            action = ScoredAction(prepare, (1 - unhurt) * weights.PREPARED * value, words)
            if _would_be_done(planner, prepare, ally):
                planner.add(planner.stay, action, whole_turn=True)


def _would_be_done(planner: Planner, prepare: Prepare, subject: Combatant) -> bool:
    """If it were set off now, and with no step into a foe's reach."""
    situation = planner.state, planner.me.creature, prepare, subject.creature
    response = prepared.notices(*situation) and prepared.response_if_possible(*situation)
    return bool(response and response.step not in planner.move_options.strikers)


def _comes(planner: Planner, foe: Combatant, way: MoveOption, option: AttackOption) -> float:
    """The chance that a foe's next turn brings it into reach, or for a shooter into sight."""
    me, next_turn = planner.me, planner.squares.threats[foe]
    if not option.melee and not option.cast_spell:
        return 0.6 * _leaves_its_place(planner, foe) if way.at in next_turn.walks else 0.0
    access = next_turn.access(way.at, me.span)[1]
    reply = next_turn.reply(me, access, NO_HELP, 0, me.hp, me.reacts)
    if not (reply.option and reply.option.melee):
        return 0.0
    chosen = math.pow(
        reply.value / either(reply.value, planner.squares.dangers.elsewhere(foe)), weights.CHOOSINESS
    )
    return chosen * _leaves_its_place(planner, foe)


def _leaves_its_place(planner: Planner, foe: Combatant) -> float:
    """A side that has gathered to advance does not go on waiting for one who waits."""
    team = planner.squares.team
    if not foe.creature.prepared:
        return 1.0
    return weights.STANDS**2 * (1 - team.gathered if team.stance == "advance" else 1)
