"""The recruit: it goes the shortest way to the enemy it can best hurt, and heeds no threat."""

from collections.abc import Iterator

from game.ai import arming, doorways, objective_tasks, orders, reaching
from game.ai.decision import Decision
from game.ai.matchups import AttackOption, has_spare_weapon, loadout_of, matchup, option_for, stance_of
from game.ai.recruit import habits, hiding, obeying, tricks
from game.ai.routes import NO_WAY, RouteSearch, within_budget, zoned
from game.engine.battle import refusal
from game.engine.commands import (
    Aim,
    Attack,
    Cast,
    Charge,
    Command,
    End,
    Escape,
    FullDefence,
    Load,
    Move,
    Stand,
    UsePower,
)
from game.engine.creature import Creature
from game.engine.gear import UNARMED, Item
from game.engine.grid import DIRECTIONS, Path, Square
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

_DONE = Decision(End())
_WITHIN_A_POST = 6
"""The longest walk from one square of a post to another."""
_HINDERING = 4.0
"""The damage that an area which deals none is as good as."""


def choose(state: State) -> Decision:
    """The first choice that the rules allow."""
    if state.turn.actions and not orders.is_idle(state, state.active):
        for decision in _choices(state, state.active):
            spoils = state.active.wind_up and isinstance(decision.command, Move)
            if not spoils and not refusal(state, decision.command):
                return orders.with_orders_noted(state, decision)
    return _DONE


def _choices(state: State, me: Creature) -> Iterator[Decision]:
    if me.prone:
        yield Decision(Stand(), "Gets back up.")
    escape = [Decision(Escape(), "Struggles to get free.")] if me.effects else []
    if state.turn.actions == 2:
        yield from escape
    task = objective_tasks.task(state, me)
    # A move to attack may have made it the nearest to a goal. It strikes first, unless the enemy holds it.
    midway = task and task.objective.team == me.team and state.turn.moved and state.turn.standard
    if task and me.at not in task.places:
        if midway and not me.carries(task.objective.target):
            yield from _attack(state, me, orders.quarry(state, me), may_move=False)
        yield from _go(state, me, task.places, task.reason)
    elif task and task.fetch:
        yield Decision(task.fetch, task.reason)
    post = None if task else orders.station(state, me)
    if post and me.at not in post.places and (state.turn.actions == 2 or not state.turn.standard):
        yield from _return(state, me, post)
    kept = task.places if task and me.at in task.places else post.places if post else None
    if orders.keeps_distance(me) and not kept:
        yield from obeying.keep_away(state, me, max(_reach_of(me, it) for it in _means(me)))
    if state.turn.standard:
        yield from habits.heal(state, me, may_move=not post)
        yield from habits.drink(state, me)
    yield from habits.arm(state, me)
    foes = orders.quarry(state, me)
    if state.turn.standard:
        yield from _attack(state, me, foes, may_move=not kept)
        if me.orders.do == "rush" and not kept:
            yield from _charge(state, me, foes)
        yield from habits.fight_close(state, me, kept)
    yield from escape
    if (weapon := me.held_weapon) and not weapon.loaded:
        yield Decision(Load(), "Loads for the next shot.")
    if state.turn.standard and foes:
        yield from _advance(state, me, foes, kept)
        if post:
            if me.at not in (resting := obeying.resting_places(state, me, post)):
                yield from _go(state, me, resting, f"Moves {post.purpose}.")
            yield obeying.stand_ready()
        yield Decision(FullDefence(), "Can reach nobody, so stands on guard.")


def _attack(state: State, me: Creature, foes: list[Creature], *, may_move: bool) -> Iterator[Decision]:
    wanted = objective_tasks.key_targets(state, me)
    for means in _means(me):
        yield from _hurt(state, me, means, foes, wanted, may_move=may_move)


def _return(state: State, me: Creature, post: orders.Station) -> Iterator[Decision]:
    places = obeying.resting_places(state, me, post) or post.places
    yield from _go(state, me, places, f"Moves {post.purpose}.")


def _charge(state: State, me: Creature, foes: list[Creature]) -> Iterator[Decision]:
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


def _reach_of(me: Creature, means: Item | CastSpell) -> int:
    return _longest_range(me, means if isinstance(means, Item) else means.spell)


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
                RouteSearch(state, me, places - it, barred | it).path(speed) for it in _shunned(state, me)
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


def _advance(
    state: State, me: Creature, foes: list[Creature], post: frozenset[Square] | None
) -> Iterator[Decision]:
    """One who holds a post moves only within it."""
    weapon = next((weapon for weapon in me.weapons if not weapon.is_ranged), UNARMED)
    places = frozenset().union(*[reaching.striking_places(state, me, foe, weapon) for foe in foes])
    if me.at in places:
        return
    if post:
        yield from _walk(state, me, places & post, "Closes on the nearest enemy.", near_will_do=False)
    elif door := doorways.to_foes(state, me, foes):
        yield from _through(state, me, door)
        return
    else:
        yield from _walk(state, me, places, "Closes on the nearest enemy.")
    if post:
        return
    # One who is only waiting its turn in a queue keeps its place, and its weapon.
    cut_off = RouteSearch(state, me, places, zoned(state, me, deadly=True)).cost(me.at) == NO_WAY
    if cut_off:
        yield from habits.take_a_missile(state, me)
    shoots = any(_reach_of(me, it) > threat.longest_reach(me) for it in _means(me))
    if shoots or (cut_off and any(map(arming.is_missile, me.pack))):
        yield from _look_for_a_shot(state, me, foes)
    elif cut_off:
        yield from hiding.hide(state, me)


def _look_for_a_shot(state: State, me: Creature, foes: list[Creature]) -> Iterator[Decision]:
    """No way leads there, but a shot across a chasm may still come with getting nearer."""
    reach = paths.flood(state, me, me.speed, avoid=(shunned := zoned(state, me)))
    stops = [at for at in reach.stops() if at not in shunned]
    best = min([me.at, *stops], key=lambda at: min(space.steps_to(foe, at) for foe in foes))
    yield Decision(Move(reach.path(best)), "Looks for a shot.")


def _shunned(state: State, me: Creature) -> list[frozenset[Square]]:
    """What to keep out of, for each try at a route: every zone, then those that would fell it."""
    return list(dict.fromkeys([zoned(state, me), zoned(state, me, deadly=True)]))


def _go(state: State, me: Creature, places: frozenset[Square], reason: str) -> Iterator[Decision]:
    door = doorways.doorway(state, me, places)
    return _through(state, me, door) if door else _walk(state, me, places, reason)


def _through(state: State, me: Creature, door: doorways.Doorway) -> Iterator[Decision]:
    if me.at not in door.places:
        yield from _walk(state, me, door.places, f"Moves {door.purpose}.")
    elif door.opening:
        yield Decision(door.opening, "The way lies through this door.")


def _walk(
    state: State, me: Creature, places: frozenset[Square], reason: str, *, near_will_do: bool = True
) -> Iterator[Decision]:
    """Head for a free place, round any zone if it can, or failing that get as near as the crowd allows."""
    barred, taken = movement.obstructions(state, me)
    budget, shunned = me.speed * state.turn.actions, _shunned(state, me)
    tries = [(places - taken - it, barred | it) for it in shunned]
    for goals, closed in (*tries, (places - shunned[-1], set(shunned[-1]))) if near_will_do else tries:
        route = RouteSearch(state, me, goals, closed).path(NO_WAY if near_will_do else _WITHIN_A_POST)
        if path := within_budget(state, me, route, budget):
            yield Decision(Move(path), reason)
