"""The kinds of silly turn. Each looks at one turn, and says what was silly about it, if anything.

They ask the engine and not the bots, so that they share no blind spot. What they find is worth reading,
but not always wrong.
"""

import re
from dataclasses import replace

from game.engine.commands import Aid, Attack
from game.engine.events import (
    AttackRolled,
    Damaged,
    Declared,
    Foiled,
    Handled,
    Held,
    Moved,
    Provoked,
    RoundStarted,
    Settled,
    SpellReleased,
    TurnStarted,
)
from game.engine.gear import UNARMED
from game.engine.grid import places_covering, square_name
from game.engine.rules import actions, movement, objectives, orders, paths, space, strike, threat

NEAR = 3
"""In steps. Beyond this, there is time to stow a weapon."""
LARGE_SHARE = 1 / 3
_GOING = {"move", "run", "withdraw", "step"}
_NOTHING = {*_GOING, "full-defence"}
_BLOWS = {"attack", "full-attack", "charge"}
_PROMISES = {
    **dict.fromkeys(["attacks", "shoots", "throws", "charges"], _BLOWS),
    "casts": {"cast", "use"},
    "aids": {"aid"},
    "shoves": {"shove"},
    "trips": {"trip"},
    "opens": {"open"},
    "stands on guard": {"full-defence"},
    "goes for": {*_BLOWS, "cast", "power"},
}
_PROMISE = re.compile(
    rf"(?:.*\bthen |(?:.*\. )?(?=goes for (?!the )))({'|'.join(_PROMISES)})\b(.*)", re.IGNORECASE
)


def wasted_aid(turn):
    for act in turn.acts:
        if isinstance(act.command, Aid) and act.command.kind == "attack":
            friend = act.command.target
            next_turn = next((it for it in turn.later if it.who == friend), None)
            if next_turn and not any(it.who == friend for it in next_turn.events(AttackRolled)):
                told = " ".join(f"[{it.command.do}] {it.reason}" for it in next_turn.acts)
                return f"{next_turn.me.name} then made no attack: {told}"
    return None


def needless_drop(turn):
    """To use a potion or a scroll in the same turn, stowing would not do."""
    for act in turn.acts if "use" not in turn.did else ():
        me = act.before.active
        if act.command.do == "drop" and me.held_weapon and me.held_weapon.id == act.command.item:
            nearest = min([space.steps_between(me, foe) for foe in act.before.enemies(me)], default=99)
            if nearest > NEAR:
                return f"dropped the {act.command.item}, {nearest} steps from any foe"
    return None


def juggling(turn):
    """It picks up what it dropped, but for a potion's sake, or readies what it stowed a turn ago or less."""
    own = [it for it in turn.earlier if it.who == turn.who]
    parted = {"pick-up": ("drop", [it for it in own if "use" not in it.did]), "ready": ("stow", own[:1])}
    for index, act in enumerate(turn.acts):
        undone = parted.get(act.command.do)
        if undone and any(isinstance(it, Handled) and it.item.weapon for it in act.events):
            do, turns = undone
            before = [it.command for it in turn.acts[:index] + [act for past in turns for act in past.acts]]
            if any(it.do == do and it.item == act.command.item for it in before):
                return f"took up the {act.command.item} again"
    return None


def punch(turn):
    """One who has just moved up could have drawn the weapon first."""
    spare = [it for it in turn.me.pack if it.weapon]
    punched = any(it.who == turn.who and it.means == UNARMED for it in turn.events(AttackRolled))
    if punched and spare and not turn.me.forbidden("handling"):
        return f"punched, with the {spare[0].id} in its pack"
    return None


def idle(turn):
    """It went nowhere and did nothing, though it could have struck after a move or a change of weapon."""
    state, me = turn.start, turn.me
    if not turn.did <= {"step", "full-defence"} or me.waiting or me.wind_up or not _played_out(turn):
        return None
    ways = [me.placed(at) for at in [me.at, *([] if _is_posted(state, me) else _stops(state, me))]]
    if not me.forbidden("handling"):
        ways += [replace(me, hands=(it,)) for it in me.pack if it.weapon and not it.is_ranged]
    for there in ways:
        for foe in state.enemies(me):
            if not foe.waiting and _can_strike(state, there, foe):
                return f"could have attacked {foe.name} from {square_name(there.at)}"
    return None


def dithering(turn):
    last = next((it for it in turn.earlier if it.who == turn.who), None)
    for turns in [turn], *([[last, turn]] if last else []):
        home = turns[0].me.at
        if (
            all(it.did <= _NOTHING and it.did & _GOING and _played_out(it) for it in turns)
            and turn.end.creatures[turn.who].at == home
            and (len(turns) == 1 or turn.me.at != home)
        ):
            told = " ".join(act.reason for act in turns[0].acts)
            return f"left {square_name(home)} and came back, having done nothing. On leaving: {told}"
    return None


def friendly_fire(turn):
    """What was wound up lands as a turn starts, and so is found in the turn before."""
    creatures, area = turn.start.creatures, None
    for event in turn.events((SpellReleased, Damaged, Declared, TurnStarted)):
        if not isinstance(event, Damaged):
            area = event if isinstance(event, SpellReleased) and event.squares else None
        elif area and event.by == area.who and event.hp + event.amount >= 0:
            caster, victim = creatures[event.by], creatures[event.who]
            if caster.team == victim.team and event.amount >= LARGE_SHARE * victim.max_hp:
                return (
                    f"{caster.name}'s {area.spell.name} dealt {victim.name} {event.amount} of {victim.max_hp}"
                )
    return None


def sitting_duck(turn):
    state, me = turn.start, turn.me
    if not turn.did <= {"step", "full-defence"} or not _played_out(turn) or _is_posted(state, me):
        return None
    shooters = [it for it in state.enemies(me) if not it.waiting and any(w.is_ranged for w in it.weapons[:1])]

    def seen_by(at):
        return [it for it in shooters if _can_strike(state, it, me.placed(at), loaded=True)]

    if (watching := seen_by(turn.end.creatures[me.id].at)) and not me.wind_up:
        for at in _stops(state, me):
            if not seen_by(at):
                return f"stood in {watching[0].name}'s sight, with shelter at {square_name(at)}"
    return None


def broken_word(turn):
    """A move's reason promises an act, nothing happens on the way, and it does something else."""
    for index, act in enumerate(turn.acts):
        promise = act.command.do in _GOING and _PROMISE.match(act.reason)
        if not promise:
            continue
        kept = _PROMISES[promise[1].lower()]
        named = {
            id
            for id, it in act.before.creatures.items()
            if re.search(rf"\b{re.escape(it.name)}\b", promise[2])
        }
        for previous, following in zip(turn.acts[index:], turn.acts[index + 1 :], strict=False):
            if not all(map(_is_uneventful, previous.events)):
                break
            command = following.command
            target = getattr(command, "target", None)
            if command.do in kept and (not named or not target or target in named):
                break
            if command.do == "end" or actions.cost_for(following.before.active, command) in (
                "standard",
                "full-round",
            ):
                return f'said "{act.reason}", and then chose {command.do} {target or ""}'.strip()
    return None


def goal_given_away(turn):
    """The enemy's hold counted at the end of the round, though this creature could have walked on to it."""
    state, me = turn.start, turn.me
    for objective in state.objectives if not orders.stays(state, me) and _played_out(turn) else ():
        if objective.kind != "hold" or objective.team == me.team:
            continue
        if {it.team for it in objectives.on_goal(turn.end, objective)} != {objective.team}:
            continue
        events = (event for it in (turn, *turn.later) for event in it.events((Held, RoundStarted)))
        for event in events:
            if isinstance(event, RoundStarted):
                break
            if event.objective == replace(objective, held=objective.held + 1) and (
                free := places_covering(objective.squares, me.span).intersection(_stops(state, me, 2))
            ):
                count = f"{event.objective.held} of {objective.rounds}"
                return f"let the hold count ({count}), with {square_name(min(free))} in reach"
    return None


def _played_out(turn):
    """Nobody felled it or stopped it on its way."""
    return turn.acts[-1].command.do == "end" and not turn.events(Foiled)


def _is_posted(state, me):
    return orders.stays(state, me) or any(me in objectives.on_goal(state, it) for it in state.objectives)


def _stops(state, me, moves=1):
    return [] if movement.hindrance(me, "move") else paths.flood(state, me, moves * me.speed).stops()


def _can_strike(state, attacker, target, *, loaded=False):
    """With a weapon, and at a range that leaves a fair chance."""
    if loaded:
        attacker = replace(attacker, hands=tuple(replace(it, loaded=True) for it in attacker.hands))
    distance = space.distance(state, attacker, target)
    if not attacker.weapons or strike.increments(attacker.weapons[0], distance) > 2:
        return False
    if not attacker.weapons[0].is_ranged and distance > threat.longest_reach(attacker):
        return False
    moved = replace(state, creatures=state.creatures | {target.id: target})
    return actions.is_possible(moved, attacker, Attack(target.id))


def _is_uneventful(event):
    return isinstance(event, Declared | Moved | Handled | Settled) or (
        isinstance(event, Provoked) and not event.taken
    )


KINDS = {
    it.__name__.replace("_", "-"): it
    for it in (
        wasted_aid,
        needless_drop,
        juggling,
        punch,
        idle,
        dithering,
        friendly_fire,
        sitting_duck,
        broken_word,
        goal_given_away,
    )
}
