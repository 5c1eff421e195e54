"""The recruit's attacks, with a weapon, a spell or a power, and the one move that may come first."""

from collections.abc import Iterator

from game.ai import objective_tasks, reaching
from game.ai.decision import Decision
from game.ai.matchups import AttackOption, has_spare_weapon, loadout_of, matchup, option_for, stance_of
from game.ai.recruit import tricks
from game.ai.routes import RouteSearch, shunned_zones, within_budget, zoned
from game.engine.commands import (
    Aim,
    Attack,
    Cast,
    Charge,
    Command,
    Move,
    UsePower,
)
from game.engine.creature import Creature
from game.engine.gear import UNARMED, Item
from game.engine.grid import DIRECTIONS, Path
from game.engine.rules import (
    actions,
    areas,
    movement,
    paths,
    powers,
    rolls,
    space,
    spells,
    strike,
    threat,
    zones,
)
from game.engine.rules.spells import CastSpell, Magic
from game.engine.spell import Spell
from game.engine.state import State

_HINDERING = 4.0
"""The damage that an area which deals none is as good as."""


def attack(state: State, me: Creature, foes: list[Creature], *, may_move: bool) -> Iterator[Decision]:
    wanted = objective_tasks.key_targets(state, me)
    for means in _means(me):
        yield from _hurt(state, me, means, foes, wanted, may_move=may_move)


def charge(state: State, me: Creature, foes: list[Creature]) -> Iterator[Decision]:
    weapon = next((it for it in me.weapons if not it.is_ranged), None)
    far = movement.budget(state, me, "charge")
    near = [it for it in foes if space.steps_between(me, it) <= far + threat.longest_reach(me)]
    if not (weapon and near and state.turn.actions == 2):
        return
    shunned = zoned(state, me)
    reach = paths.flood(state, me, far, headlong=True, avoid=shunned)
    stops = set(reach.stops()) - shunned
    for foe in sorted(near, key=lambda it: space.steps_between(me, it)):
        for at in sorted(reaching.striking_places(state, me, foe, weapon) & stops, key=reach.cost)[:1]:
            yield Decision(Charge(reach.path(at), foe.id), f"Charges {foe.name}.")


def farthest(me: Creature) -> int:
    """The longest range of its ways to do harm."""
    return max(_longest_range(me, it if isinstance(it, Item) else it.spell) for it in _means(me))


def _means(me: Creature) -> list[Item | CastSpell]:
    """Its ways to do harm, the hardest-hitting first. It never Overcasts, nor throws its last blade."""
    weapons = [it for it in me.weapons if not it.is_thrown or it in me.hands or has_spare_weapon(me)]
    magic: list[Magic] = [Cast(spell.id) for spell in spells.castable(me)]
    magic += [UsePower(id) for id in powers.granted(me) if not powers.turns_to_recharge(me, id)]
    means: list[Item | CastSpell] = [*(weapons or [UNARMED])]
    if not magic:
        return means

    def force(means: Item | CastSpell) -> float:
        if isinstance(means, Item):
            return strike.weapon_damage(me, means)[0].mean / 2
        return means.damage.mean / (2 if means.spell.is_attack else 1) if means.damage else _HINDERING

    castings = [spells.cast_spell_of(me, it) for it in magic]
    means += [it for it in castings if (it.damage or it.spell.is_area) and not it.spell.is_friendly]
    return sorted(means, key=force, reverse=True)


def _aimed(me: Creature, spell: Spell, target: str | None = None, aim: Aim | None = None) -> Command:
    if spell not in me.spells:
        return UsePower(spell.id, target, aim)
    return Cast(spell.id, target, aim, defensive=True, part="weapon-arm" if spell.wounds else None)


def _catch(state: State, me: Creature, spell: Spell, foes: list[Creature]) -> Iterator[Decision]:
    """An area that deals no damage is kept for two or more, and for those whom nothing hinders yet."""
    near = [foe for foe in foes if space.steps_between(me, foe) <= spell.range]
    if not (spell.damage or any(not it.effects and not zones.under(state, it.squares) for it in near)):
        return
    if spell.is_centred:
        caught = areas.reached_from(state, me, spell.shape, spell.range)
        if near and all(it.team != me.team for it in caught):
            yield Decision(_aimed(me, spell), f"Catches {len(caught)} in the area.")
    elif near:
        aims: list[Aim] = [*DIRECTIONS] if spell.is_directed else [foe.at for foe in foes]
        catches = {aim: areas.clear_catch(state, me, spell, aim) for aim in aims}
        for aim in sorted(aims, key=lambda aim: -catches[aim]):
            if catches[aim] >= (1 if spell.damage else 2):
                yield Decision(_aimed(me, spell, aim=aim), f"Catches {catches[aim]} in the area.")


def _hurt(
    state: State,
    me: Creature,
    what: Item | CastSpell,
    foes: list[Creature],
    wanted: set[str],
    *,
    may_move: bool,
) -> Iterator[Decision]:
    """Strike from here, or else after one move."""
    means = what if isinstance(what, Item) else what.spell
    if isinstance(means, Spell) and (means.is_area or means.is_centred):
        yield from _catch(state, me, means, foes)
        return

    def command(foe: Creature) -> Command:
        return Attack(foe.id) if isinstance(means, Item) else _aimed(me, means, foe.id)

    def best_first(some: list[Creature]) -> list[Creature]:
        if len(some) < 2:
            return some
        option = option_for(loadout_of(me), what)
        return sorted(some, key=lambda foe: (foe.id not in wanted, -_harm(state, me, option, foe), foe.hp))

    melee = isinstance(means, Item) and not means.is_ranged
    longest = _longest_range(me, means)
    near = [foe for foe in foes if space.steps_between(me, foe) <= longest]
    # Ranking them is cheaper than asking of each whether it can be attacked, which `choose` does in turn.
    for foe in best_first(near):
        reason = f"{foe.name} is the easiest to hurt from here."
        if isinstance(means, Spell):
            yield Decision(command(foe), reason)
        elif not melee or me.at in reaching.striking_places(state, me, foe, means):
            yield from tricks.with_tricks(state, me, Attack(foe.id), reason)
    if not may_move or state.turn.actions < 2 or (isinstance(means, Item) and not means.loaded):
        return
    speed, (barred, taken) = me.speed, movement.obstructions(state, me)
    for foe in best_first([foe for foe in foes if space.steps_between(me, foe) <= speed + longest]):
        if isinstance(means, Item) and melee:
            places = reaching.striking_places(state, me, foe, means) - taken
            ways = (
                RouteSearch(state, me, places - it, barred | it).path(speed)
                for it in shunned_zones(state, me)
            )
            path = next(filter(None, ways), ())
        else:
            path = _until_possible(state, me, foe, command(foe))
        if path:
            # It will pick its target afresh from there, so it names one only if there is no other.
            there = me.placed(path[-1])
            alone = all(it is foe or space.steps_between(there, it) > longest for it in foes)
            yield Decision(Move(path), f"Goes for {foe.name}." if alone else "Moves to where it can attack.")


def _longest_range(me: Creature, means: Item | Spell) -> int:
    if isinstance(means, Spell):
        return max(1, means.range)
    return strike.longest_shot(means) if means.is_ranged else threat.longest_reach(me)


def _harm(state: State, me: Creature, option: AttackOption, foe: Creature) -> float:
    """The mean damage from here, with no thought of a defence."""
    if not option.rolled:
        return 0.0
    situation, target = strike.read_board(state, me, foe, option.means)[0], loadout_of(foe)
    aid = rolls.aided(me, "attack").value if me.aided else 0
    return matchup(option, target).unhurt(False, situation, aid, stance_of(foe, target)).damage


def _until_possible(state: State, me: Creature, foe: Creature, command: Command) -> Path:
    """The start of the way to an enemy, as far as the first square within one move where a shot works."""
    path = within_budget(state, me, RouteSearch(state, me, [foe.at], zoned(state, me)).path(), me.speed)
    for length, square in enumerate(path, 1):
        if actions.is_possible(state, me.placed(square), command) and space.can_stop(state, me, square):
            return path[:length]
    return ()
