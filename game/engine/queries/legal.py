"""What a creature may do now."""

from collections.abc import Iterator
from typing import get_args

from game.engine.battle import refusal
from game.engine.checks import Refusal
from game.engine.commands import (
    COMMANDS,
    Aid,
    AidKind,
    Attack,
    Cast,
    Charge,
    Command,
    Drop,
    FirstAid,
    FullAttack,
    Give,
    Move,
    PickUp,
    Ready,
    Run,
    Shove,
    Step,
    Stow,
    Treat,
    Trip,
    Use,
    UsePower,
    Withdraw,
)
from game.engine.creature import Creature
from game.engine.grid import Path, Square
from game.engine.queries.routes import Router
from game.engine.rules import (
    actions,
    areas,
    attacks,
    care,
    doors,
    manoeuvres,
    movement,
    paths,
    powers,
    space,
    threat,
)
from game.engine.sheet import PARTS, Part
from game.engine.spell import Spell
from game.engine.state import State

_PLAIN = ("load", "stand", "full-defence", "escape", "end")
_NOTHING = {
    "attack": Refusal("attack", "There is no enemy to attack."),
    "full-attack": Refusal("full-attack", "There is no enemy to attack."),
    "shove": Refusal("shove", "No conscious enemy is adjacent."),
    "trip": Refusal("trip", "No conscious enemy is within reach."),
    "cast": Refusal("casting", "Only a caster has spells."),
    "use": Refusal("use", "No potion or scroll is carried."),
    "power": Refusal("power", "No trait grants a power."),
    "aid": Refusal("aid", f"No conscious ally is within {care.AID_STEPS} steps."),
    "first-aid": Refusal("first-aid", "Nobody adjacent is bleeding."),
    "treat": Refusal("treat", "Nobody adjacent has a wound."),
    "ready": Refusal("hands", "The pack is empty."),
    "stow": Refusal("hands", "Nothing is in hand."),
    "drop": Refusal("hands", "Nothing is in hand."),
    "pick-up": Refusal("hands", "Nothing lies within reach."),
    "give": Refusal("give", "No conscious ally is adjacent, or there is nothing to give."),
    "open": Refusal("door", "No closed door is adjacent."),
    "close": Refusal("door", "No open door is adjacent."),
    "step": Refusal("step", "No open square is adjacent."),
    "charge": Refusal("charge", "No enemy can be charged from here."),
    "move": Refusal("movement", "There is nowhere to go."),
    "run": Refusal("run", "There is nowhere to run."),
    "withdraw": Refusal("withdraw", "There is nowhere to go."),
}


def legal_commands(state: State) -> list[Command]:
    """What the creature whose turn it is may do, with one cheapest path to each square.

    Left out, as there are too many: `Prepare`, and the `defensive`, `depth`, `unarmed` and `part` options.
    """
    return [command for do in (*_NOTHING, *_PLAIN) for command in legal(state, state.active, do)]


def legal(state: State, actor: Creature, do: str) -> Iterator[Command]:
    if not untimely(state, actor, do):
        yield from (it for it in candidates(state, actor, do) if not refusal(state, it, actor.id))


def unavailable(state: State, actor: Creature, do: str, router: Router | None = None) -> Refusal | None:
    """Why no command of this kind is possible, if none is. The actor's `router` may spare a search."""
    if (refused := untimely(state, actor, do)) or do == "prepare":
        return refused
    if do == "charge" and router and router.stays:
        # It is for aiming, so that the way can be ruled on.
        return None
    if do == "charge":
        charges = _charges(router or Router(state, actor))
        return _NOTHING[do] if all(refusal(state, it, actor.id) for it in charges) else None
    # If any movement is open then a short one is, which saves a wide search.
    for command in candidates(state, actor, do, 3):
        if not (why := refusal(state, command, actor.id)):
            return None
        refused = refused or why
    if do in ("move", "run", "withdraw") and next(legal(state, actor, do), None):
        return None
    return refused or _NOTHING[do]


def untimely(state: State, actor: Creature, do: str) -> Refusal | None:
    """Why the turn, or the creature's own state, rules out this kind of command whatever its details."""
    try:
        actions.check_affordable(state, actor, do)
        if do in (*actions.MOVEMENTS, "step"):
            movement.check_able(actor, do)
        actions.check_handy(actor, do)
        if do == "withdraw":
            movement.check_withdrawal(state, actor)
        if do in ("shove", "trip"):
            manoeuvres.check_able(state, actor, do)
        if do == "full-attack":
            attacks.check_second_attack(actor)
        if do in ("attack", "charge", "full-attack"):
            attacks.check_able(actor)
    except Refusal as refused:
        return refused
    return None


def candidates(state: State, actor: Creature, do: str, within: int | None = None) -> Iterator[Command]:
    """Commands of one kind that are worth checking. `within` cuts a movement's search short."""
    near = [
        c for c in state.creatures.values() if c.alive and space.steps_between(actor, c) <= care.AID_STEPS
    ]
    touched = [c for c in near if space.steps_between(actor, c) <= 1]
    held = dict.fromkeys(item.id for item in actor.hands if not item.is_natural)
    match do:
        case "attack" | "full-attack":
            blow = Attack if do == "attack" else FullAttack
            yield from (blow(c.id) for c in state.creatures.values() if c.team != actor.team and c.alive)
        case "shove":
            yield from (Shove(c.id) for c in touched if c.team != actor.team and c.conscious)
        case "trip":
            foes = state.enemies(actor)
            yield from (Trip(c.id) for c in foes if c in touched or threat.threatens(state, actor, c))
        case "give":
            things = dict.fromkeys(item.id for item in actor.hands + actor.pack if not item.is_natural)
            yield from (Give(id, c.id) for c in touched if c in state.allies(actor) for id in things)
        case "open" | "close":
            for door in state.grid.doors:
                if door.is_open == (do == "close") and doors.within_reach(door, actor.at, actor.span):
                    yield doors.working(door)
        case "cast":
            for spell in actor.spells:
                yield from (Cast(spell.id, *it, part=_part(spell)) for it in _aims(state, actor, spell))
        case "use":
            for item in {item.id: item for item in actor.hands + actor.pack}.values():
                if item.scroll:
                    part = _part(item.scroll)
                    yield from (Use(item.id, *it, part=part) for it in _aims(state, actor, item.scroll))
                elif item.potion:
                    yield Use(item.id)
                    yield from (
                        Use(item.id, c.id) for c in touched if c.team == actor.team and not c.conscious
                    )
        case "power":
            for id in powers.granted(actor):
                spell = powers.as_spell(*powers.power_of(actor, id))
                yield from (UsePower(id, *it) for it in _aims(state, actor, spell))
        case "aid":
            allies = [c for c in near if c in state.allies(actor)]
            yield from (Aid(ally.id, kind) for ally in allies for kind in get_args(AidKind))
        case "first-aid":
            yield from (FirstAid(c.id) for c in touched if c.bleeding)
        case "treat":
            yield from (Treat(c.id, kit=kit) for c in touched if c.wounded for kit in (False, True))
        case "ready":
            yield from map(Ready, dict.fromkeys(item.id for item in actor.pack))
        case "stow":
            yield from map(Stow, held)
        case "drop":
            yield from map(Drop, held)
        case "pick-up":
            lying = [it for it in state.ground if space.steps_to(actor, it.square) <= 1]
            yield from dict.fromkeys(PickUp(it.item.id, it.square) for it in lying)
        case "step":
            yield from map(Step, movement.open_steps(state, actor))
        case "charge":
            yield from _charges(Router(state, actor))
        case "move" | "run" | "withdraw":
            yield from _movements(state, actor, do, within)
        case _ if do in _PLAIN:
            yield COMMANDS[do]()


def _part(spell: Spell) -> Part | None:
    return PARTS[1] if spell.wounds else None


def _aims(
    state: State, caster: Creature, spell: Spell
) -> list[tuple[str | None, str | tuple[int, int] | None]]:
    if spell.is_area:
        return [(None, aim) for aim in areas.promising_aims(state, caster, spell)]
    if spell.is_centred:
        return [(None, None)]
    friendly = spell.is_friendly
    return [(c.id, None) for c in state.creatures.values() if c.alive and (c.team == caster.team) == friendly]


def _movements(state: State, actor: Creature, do: str, within: int | None) -> Iterator[Command]:
    most = movement.budget(state, actor, do)
    reach = paths.flood(state, actor, min(most, within or most), headlong=do == "run")
    for to in reach.stops():
        path = _path(state, actor, reach, to, do)
        yield Run(path) if do == "run" else Move(path) if do == "move" else Withdraw(path)


def _charges(router: Router) -> Iterator[Command]:
    state, actor = router.state, router.mover
    if struck := _struck_from(state, actor, movement.budget(state, actor, "charge")):
        reach = router.reach("charge")
        for to in filter(struck.__contains__, reach.stops()):
            yield from (Charge(_path(state, actor, reach, to, "charge"), id) for id in struck[to])


def _path(state: State, actor: Creature, reach: paths.Flood, to: Square, do: str) -> Path:
    straight = do in ("run", "charge") and state.switches.straight_lines
    return paths.straight(state, actor, to, do) if straight else reach.path(to)


def _struck_from(state: State, actor: Creature, most: int) -> dict[Square, list[str]]:
    """Round each enemy that a charge of `most` squares might reach, the places that are near enough."""
    reach, found = threat.longest_reach(actor), dict[Square, list[str]]()
    for enemy in state.creatures.values():
        if enemy.team != actor.team and enemy.alive and space.steps_between(actor, enemy) <= most + reach:
            around = state.grid.around(enemy.at, reach + actor.span - 1, enemy.span)
            for at in space.within_steps(around, actor.span, enemy, reach):
                found.setdefault(at, []).append(enemy.id)
    return found
