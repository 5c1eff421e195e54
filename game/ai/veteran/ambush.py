"""Plans that prepare an attack, for a foe who comes on or for one who starts a spell."""

import math
from dataclasses import replace

from game.ai.veteran import weights
from game.ai.veteran.duels import Blow
from game.ai.veteran.ground import either
from game.ai.veteran.plans import Deed, Plan, Planner
from game.ai.veteran.survey import Piece
from game.ai.veteran.terrain import lookout
from game.ai.veteran.ways import Way
from game.engine.commands import IT, Attack, Cast, Heading, Prepare, Trigger
from game.engine.rules import rolls, space


def ambushes(planner: Planner) -> None:
    me = planner.me.creature
    if planner.may_move and planner.survey.patience and not me.blinded and not me.prone:
        for plan in list(planner.plans):
            _against_casting(planner, plan)
        for way in (planner.stay, *planner.steps):
            _against_approach(planner, way)


def _scaled(blow: Blow, chance: float) -> Blow:
    return Blow(*[chance * part for part in blow])


def _against_casting(planner: Planner, plan: Plan) -> None:
    """The same attack, held until it may break a spell too."""
    deed, command = plan.deed, plan.deed.command
    if plan.chore or plan.before.gait not in ("", "step") or not isinstance(command, Attack | Cast):
        return
    if not command.target or not deed.harms or deed.armour:
        return
    caster, blow = deed.harms[0]
    if not (blow.damage and caster.favourite and caster.favourite.cast_spell):
        return
    me, ground = planner.me, planner.ground
    menace = ground.menaces[caster]
    on_me = menace.reply(me, menace.access(plan.before.at, me.span)[1], False, 0, me.hp, me.reacts).value
    spell = max(on_me, ground.otherwise[caster])
    if not spell or not space.sees(planner.state, me.creature.placed(plan.before.at), caster.creature):
        return
    dc = rolls.concentration_dc(round(blow.damage / blow.hit), caster.favourite.cast_spell.spell.level)
    spoils = (blow.hit - blow.drops) * (1 - rolls.concentration_check(caster.creature).chance(dc))
    chance = weights.AMBUSH * planner.survey.patience
    prepare = Prepare(Trigger("casts", caster.id), replace(command, target=IT), _step(command))
    words = f"waits to spoil {caster.name}'s next spell"
    held = Deed(
        prepare, chance * (deed.value + spoils * spell), words, harms=((caster, _scaled(blow, chance)),)
    )
    planner.add(plan.before, held, whole_turn=True)


def _step(command: Attack | Cast) -> Heading | None:
    return "toward" if isinstance(command, Attack) else None


def _against_approach(planner: Planner, way: Way) -> None:
    me, state = planner.me, planner.state
    means = me.build.weapons[0] if me.build.weapons else None
    if means is None or means.melee == means.provokes or not all(it.loaded for it in me.creature.weapons):
        return
    nobody, value, likeliest = 1.0, 0.0, None
    for foe in planner.survey.pieces:
        if foe.team == me.team or space.hidden_from(me.creature, foe.creature):
            continue
        steps = planner.ground.menaces[foe].access(way.at, me.span)[0]
        if lookout(state.grid, foe.at)[way.at] and (not means.melee or steps <= means.reach[-1] + 1):
            continue
        comes = nobody * _comes(planner, foe, way) * weights.AMBUSH * planner.survey.patience
        if comes:
            nobody, value = nobody - comes, value + comes * foe.suffers(means)
            likeliest = max(likeliest or (comes, foe), (comes, foe), key=lambda pair: pair[0])
    if likeliest:
        chance, foe = likeliest
        prepare = Prepare(Trigger("in-range", "enemy"), Attack(IT), "toward")
        words = f"waits to {'strike' if means.melee else 'shoot'} first as {foe.name} comes on"
        deed = Deed(prepare, value, words, harms=((foe, _scaled(foe.blow(means), chance)),))
        planner.add(way, deed, whole_turn=True)


def _comes(planner: Planner, foe: Piece, way: Way) -> float:
    """The chance that a foe's next turn brings it into reach, or for a shooter into sight."""
    me, menace = planner.me, planner.ground.menaces[foe]
    access = menace.access(way.at, me.span)[1]
    if not me.build.weapons[0].melee:
        return 0.6 * (menace.walks.get(way.at, 999) < 999)
    reply = menace.reply(me, access, False, 0, me.hp, me.reacts)
    if not (reply.means and reply.means.melee):
        return 0.0
    return math.pow(reply.value / either(reply.value, planner.ground.otherwise[foe]), weights.CHOOSINESS)
