"""Plans that prepare an attack, for a foe who comes on, for one who starts a spell, or to hit harder."""

import math
from dataclasses import replace

from game.ai.veteran import attacks, weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.moves import MoveOption
from game.ai.veteran.plans import Plan, Planner, ScoredAction
from game.ai.veteran.square_values import either
from game.ai.veteran.threats import NO_HELP
from game.engine.commands import IT, Attack, Cast, Heading, Prepare, Trigger, TriggerEvent
from game.engine.gear import UNARMED
from game.engine.rules import rolls, space
from game.engine.rules.strike import Situation

_STIRRING: tuple[TriggerEvent, ...] = ("moves", "attacks", "casts")
_PREPARED = Situation(prepared=True)


def preparations(planner: Planner) -> None:
    me = planner.me.creature
    if planner.may_move and planner.survey.patience and not me.blinded and not me.prone:
        for plan in list(planner.plans):
            if not plan.opening and plan.before.gait in ("", "step") and not plan.action.armour:
                _against_casting(planner, plan)
                _watching(planner, plan)
        for way in (planner.stay, *planner.steps):
            _against_approach(planner, way)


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
    spell = max(on_me, squares.otherwise[caster])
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


def _against_approach(planner: Planner, way: MoveOption) -> None:
    me = planner.me
    option = me.loadout.weapons[0] if me.loadout.weapons else None
    if option is None or option.means is UNARMED or not all(it.loaded for it in me.creature.weapons):
        return
    # The first foe to come within a throw would take its weapon with it.
    if any(it.gives_up_its_blade for it in me.loadout.weapons):
        return
    nobody, value, likeliest = 1.0, 0.0, None
    for foe in planner.survey.combatants:
        if foe.team == me.team or space.hidden_from(me.creature, foe.creature):
            continue
        steps = planner.squares.threats[foe].access(way.at, me.span)[0]
        if planner.has_line(way.at, foe) and (not option.melee or steps <= option.reach[-1] + 1):
            continue
        comes = nobody * _comes(planner, foe, way) * weights.PREPARED * planner.survey.patience
        if comes:
            nobody, value = nobody - comes, value + comes * foe.suffers(option, _PREPARED)
            likeliest = max(likeliest or (comes, foe), (comes, foe), key=lambda pair: pair[0])
    if likeliest:
        chance, foe = likeliest
        prepare = Prepare(Trigger("in-range", "enemy"), Attack(IT), "toward")
        words = f"waits to {'strike' if option.melee else 'shoot'} first as {foe.name} comes on"
        action = ScoredAction(
            prepare, value, words, harms=((foe, foe.harm(option, _PREPARED).times(chance)),)
        )
        planner.add(way, action, whole_turn=True)


def _comes(planner: Planner, foe: Combatant, way: MoveOption) -> float:
    """The chance that a foe's next turn brings it into reach, or for a shooter into sight."""
    me, next_turn = planner.me, planner.squares.threats[foe]
    access = next_turn.access(way.at, me.span)[1]
    if not me.loadout.weapons[0].melee:
        return 0.6 if way.at in next_turn.walks else 0.0
    reply = next_turn.reply(me, access, NO_HELP, 0, me.hp, me.reacts)
    if not (reply.option and reply.option.melee):
        return 0.0
    return math.pow(reply.value / either(reply.value, planner.squares.otherwise[foe]), weights.CHOOSINESS)
