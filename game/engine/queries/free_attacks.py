"""The best attack that spends no slot, item, charge or Weavestrain: a weapon's, a cantrip or a power."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from game.engine.checks import Refusal, objection
from game.engine.commands import Attack, Cast, Charge, Command, Move, Step, UsePower
from game.engine.creature import Creature
from game.engine.grid import Square, steps
from game.engine.queries import legal
from game.engine.queries.doorways import Doorways, Way
from game.engine.queries.forecasts import casting_odds, forecast
from game.engine.queries.previews import FELLING, Preview, best_attack, previewed
from game.engine.queries.routes import Router
from game.engine.rules import actions, attacks, movement, odds, powers, space, spells, threat
from game.engine.state import State

FreeMagic = Cast | UsePower

_IN_REACH = 0.5
"""The share of a foe's blow that is put down to ending the turn in its reach."""
_EFFORT = 0.05
"""What a square of movement is worth, so that it stays put for a trifle."""
_SPOTS, _REHEARSALS = 8, 2
"""How many of the nearest squares a spell is judged from after a move, and the most ways to rehearse."""


def best_free_attack(router: Router, doorways: Doorways, target: Creature, via: Sequence[Square] = ()) -> Way:
    """The last of `via` is where to attack from. Raises `Refusal` if there is no way."""
    attack = Attack(target.id)
    via = via or ((router.mover.at,) if router.stays else ())
    magic = list(_free_magic(router, target))
    ways = [it for command in magic for it in _castings(router, command, via)]
    try:
        weapon = Way(best_attack(router, attack, via=via)) if via else doorways.to_attack(attack)
    except Refusal:
        if not ways:
            raise
    else:
        charges = not weapon.left and isinstance(weapon.plan.commands[-1], Charge)
        if charges and magic and not (ways or via):
            # A click that was meant as a spell must not throw the caster into melee.
            spell = spells.cast_spell_of(router.mover, magic[0]).spell
            raise Refusal(
                "casting", f"{spell.name} cannot reach {target.name} this turn. Only a charge would."
            )
        if not ways:
            return weapon
        if not (weapon.left or charges):
            plan, actor = weapon.plan, router.mover
            there = actor.placed(plan.path[-1]) if plan.path else actor
            ways.insert(0, (plan.worth - _danger(router.state, there), plan))
    return Way(max(ways, key=lambda it: it[0])[1])


def _free_magic(router: Router, target: Creature) -> Iterator[FreeMagic]:
    """What it could hurt one enemy with again and again, and has the action for now."""
    state, actor = router.state, router.mover
    commands: list[FreeMagic] = [Cast(it.id, target.id) for it in spells.castable(actor) if not it.level]
    for id in powers.granted(actor):
        power = powers.power_of(actor, id)[1]
        if power.at_will and power.cost == "standard" and not power.winds_up:
            commands.append(UsePower(id, target.id))
    for command in commands if not objection(actions.check_affordable, state, actor, "cast") else ():
        spell = spells.cast_spell_of(actor, command).spell
        single = not (spell.is_area or spell.is_centred or spell.is_friendly or spell.wounds)
        if spell.damage and single and not objection(spells.check_means, actor, command):
            yield command


def _danger(state: State, creature: Creature) -> float:
    """Without it, a mage would walk up to an ogre for the sake of her staff's one more point."""
    foes = [it for it in state.enemies(creature) if threat.threatens(state, it, creature)]
    return _IN_REACH * sum(odds.odds(attacks.opportunity_strike(state, it, creature)).damage for it in foes)


def _castings(router: Router, command: FreeMagic, via: Sequence[Square]) -> Iterator[tuple[float, Preview]]:
    """The likeliest ways to cast it, each with its worth."""
    state, actor = router.state, router.mover
    once = router.workings.once
    spots = once(("casting spots", command, *via), partial(_spots, router, command, via))
    hopes = {
        to: once(("casting", command, to), partial(_hope, state, actor.placed(to), command)) for to in spots
    }
    likeliest = sorted(hopes, key=lambda to: _EFFORT * steps(actor.at, to) - hopes[to][0])
    for to in likeliest[:_REHEARSALS]:
        worth, how = hopes[to]
        with suppress(Refusal):
            plan = previewed(router, [*_way_to(router, to, via), how])
            yield worth + plan.worth - _EFFORT * len(plan.path), plan
            if not (plan.exposures or plan.hazards):
                return


def _way_to(router: Router, to: Square, via: Sequence[Square]) -> list[Command]:
    state, actor = router.state, router.mover
    if tuple(via or (to,)) == (actor.at,):
        return []
    if via:
        return [router.go(via)]
    if actions.may_step(state, actor) and actions.is_possible(state, actor, Step(to)):
        return [Step(to)]
    return [Move(router.safest([to], actor.speed))]


def _spots(router: Router, command: FreeMagic, via: Sequence[Square]) -> list[Square]:
    """A move is looked at only if it cannot be cast from here or after a step."""
    state, actor = router.state, router.mover

    def serves(to: Square) -> bool:
        return actions.is_possible(state, actor.placed(to), command)

    if via:
        return list(filter(serves, via[-1:]))
    if serves(actor.at) and _is_well_placed(state, actor, command):
        return [actor.at]
    stepping = [] if legal.untimely(state, actor, "step") else movement.open_steps(state, actor)
    if near := list(filter(serves, [actor.at, *stepping])):
        return near
    if state.turn.actions < 2 or legal.untimely(state, actor, "move"):
        return []
    target, spell = state.creature(command.target, "casting"), spells.cast_spell_of(actor, command).spell
    most = max(1, spell.range) + actor.span - 1
    if space.steps_between(actor, target) > most + actor.speed:
        return []
    stops = space.within_steps(router.one_move, 1, target, most)
    return list(islice(filter(serves, sorted(stops, key=router.reach("move").cost)), _SPOTS))


def _is_well_placed(state: State, caster: Creature, command: FreeMagic) -> bool:
    """Whether no step could better it."""
    ray = forecast(state, caster, command).ray
    return not ((ray and (ray.cover or not ray.ranged)) or _danger(state, caster))


def _hope(state: State, caster: Creature, command: FreeMagic) -> tuple[float, FreeMagic]:
    """What casting it from there stands to gain, with the better way to cast it."""
    (caught,) = forecast(state, caster, command).everyone
    gain = caught.damage + FELLING * caught.drops
    if isinstance(command, Cast) and (ways := casting_odds(state, caster, command)):
        defensive = gain * ways.defensively >= gain * ways.openly - ways.damage
        command = replace(command, defensive=defensive)
        gain *= ways.defensively if defensive else ways.openly
    return gain - _danger(state, caster), command
