"""A command's log, cut into the moments at which something could interrupt it, each with its verdicts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

from game.engine import events
from game.engine.battle import Battle
from game.engine.checks import Reason, Refusal
from game.engine.commands import Attack, Call, Cast, Charge, Command, End, Use
from game.engine.dice import Purpose
from game.engine.events import Entry
from game.engine.gear import Item
from game.engine.grid import Path, Square
from game.engine.queries import why
from game.engine.queries.previews import path_of
from game.engine.queries.why import Verdict
from game.engine.questions import plain_answer
from game.engine.rules import opportunity, prepared
from game.engine.state import State

_AT_CHECKPOINTS = ("in-range", "unengaged", "enters", "clear-area")
_SAFE = {
    "step": Reason("A 5-foot step provokes nothing.", "step"),
    "withdraw": Reason("No square of a withdrawal provokes.", "withdraw"),
    "roll": Reason("A successful Dodge & Roll provokes nothing.", "roll"),
    "cast": Reason("Casting defensively provokes nothing.", "cast-defensively"),
}


@dataclass(frozen=True)
class Moment:
    """One square of a movement, one action, or one attack of opportunity. A section may not apply."""

    state: State
    """The battle as the moment begins."""
    who: str
    start: int
    end: int
    """Its entries in the log, `end` left out."""
    command: Command | None = None
    to: Square | None = None
    onward: Path = ()
    """What is left of the path, `to` included."""
    target: str | None = None
    exempt: Reason | None = None
    """Why it provokes nobody, if it does not."""
    opportunity: tuple[Verdict, ...] | None = None
    prepared: tuple[Verdict, ...] = ()
    flanking: tuple[Verdict, ...] | None = None
    cover: Verdict | None = None


class _Harmless:
    """Attacks miss and checks succeed, so that nothing is cut short."""

    def roll(self, sides: int, purpose: str, need: int | None) -> int:
        return 1 if purpose == Purpose.ATTACK or sides != 20 else 20


def foreseen(state: State, commands: Sequence[Command]) -> list[Moment]:
    """The moments of commands not yet sent, if every attack is made and misses. Raises their `Refusal`."""
    battle = Battle(state, _Harmless())
    for command in commands:
        battle.send(command)
        while question := battle.question:
            battle.answer(plain_answer(question))
    return moments(battle.log)


def moments(log: Sequence[Entry], *, unfinished: bool = False) -> list[Moment]:
    """`log` begins with a command. It is `unfinished` if a question is waiting at its end."""
    found: list[Moment] = []
    walks: dict[int, tuple[str, Command, Path]] = {}
    for index, entry in enumerate(log):
        event, depth = entry.event, entry.depth
        who, command, path = walks.get(depth, ("", End(), ()))
        if isinstance(event, events.Declared):
            walks[depth] = event.who, event.command, path_of(event.command)
            if not (path_of(event.command) or isinstance(event.command, End | Call)):
                found.append(_action(log, index, event.who, event.command, unfinished))
        elif isinstance(event, events.Moved) and event.gait not in ("displaced", "pushed", "traded"):
            planned = path if event.who == who else ()
            found.append(_square(log, index, depth, event.who, event.gait, planned or (event.to,), False))
            walks[depth] = who, command, planned[1:]
            if isinstance(command, Charge) and len(planned) == 1:
                blow = Attack(command.target, unarmed=command.unarmed)
                found.append(_action(log, index, who, blow, unfinished))
        elif isinstance(event, events.Foiled) and event.who == who and path:
            found.append(_square(log, index, depth, who, command.do, path, False))
            del walks[depth]
        elif isinstance(event, events.Foiled) and _is_rolling(log[:index], depth, event.who):
            here = entry.state.creatures[event.who].at
            found.append(_square(log, index, depth, event.who, "roll", (here,), False))
        elif isinstance(event, events.AttackRolled):
            own = [
                i for i, m in enumerate(found) if m.command and m.end > index and log[m.start].depth == depth
            ]
            moment = found.pop(own[-1]) if own else Moment(log[index - 1].state, event.who, index, index + 1)
            found.append(_with_blow(moment, log[index - 1].state, event))
    for depth, (who, command, path) in walks.items():
        if unfinished and path:
            found.append(_square(log, len(log), depth, who, command.do, path, True))
    return sorted(found, key=lambda moment: (moment.start, -moment.end))


def _is_rolling(log: Sequence[Entry], depth: int, who: str) -> bool:
    """A Dodge & Roll declares no path, so one that is stopped shows only in the attack that it provoked."""
    for entry in takewhile(lambda entry: entry.depth > depth, reversed(log)):
        if isinstance(event := entry.event, events.Provoked) and entry.depth == depth + 1:
            return (event.target, event.provocation) == (who, "moving")
    return False


def _square(
    log: Sequence[Entry], index: int, depth: int, who: str, gait: str, onward: Path, unfinished: bool
) -> Moment:
    """Entry `index` is the step, or what foiled it. The interrupts lie just before it, deeper."""
    start = next(i for i in range(index, 0, -1) if log[i - 1].depth <= depth)
    end = next((i for i in range(index + 1, len(log)) if log[i].depth <= depth), len(log))
    # What fired at the checkpoint of the square before lies there too, and is skipped.
    start = next((i for i in range(start, index) if _opens(log[i], depth, who)), index)
    defences = (entry.event for entry in reversed(log[:index]) if isinstance(entry.event, events.Defended))
    safe = next(defences).roll.success if gait == "roll" else gait not in opportunity.PROVOCATIONS
    state = log[start - 1].state
    moment = Moment(
        state, who, start, index + 1, None, onward[0], onward, exempt=_SAFE[gait] if safe else None
    )
    after = log[min(index, len(log) - 1)].state
    fired = [*_fired(log[start:index], depth, False), *_fired(log[index:end], depth, True)]
    return replace(
        moment,
        opportunity=tuple(_offers(log, moment, depth, unfinished)),
        prepared=tuple(_watchers(moment, after, fired)),
    )


def _opens(entry: Entry, depth: int, who: str) -> bool:
    event = entry.event
    if isinstance(event, events.Triggered):
        return entry.depth == depth + 1 and event.plan.when.event not in _AT_CHECKPOINTS
    return isinstance(event, events.Provoked) and event.target == who


def _action(log: Sequence[Entry], index: int, who: str, command: Command, unfinished: bool) -> Moment:
    depth, state = log[index].depth, log[index].state
    begins = events.Declared | events.TurnStarted | events.Provoked | events.Triggered
    ends = (
        i
        for i in range(index + 1, len(log))
        if log[i].depth < depth or (log[i].depth == depth and isinstance(log[i].event, begins))
    )
    end = next(ends, len(log))
    harmless = (
        _SAFE["cast"]
        if isinstance(command, Cast | Use) and command.defensive
        else Reason("This action does not provoke.", "opportunity")
    )
    exempt = None if _provokes(state, who, command) else harmless
    moment = Moment(state, who, index, end, command, target=getattr(command, "target", None), exempt=exempt)
    fired = [*_fired(log[index:end], depth, False), *_fired(log[index:end], depth, True)]
    return replace(
        moment,
        opportunity=tuple(_offers(log, moment, depth, unfinished and end == len(log))),
        prepared=tuple(_watchers(moment, log[end - 1].state, fired)),
    )


def _provokes(state: State, who: str, command: Command) -> bool:
    # A charge may arrive to find that it has nobody to attack.
    with suppress(Refusal):
        return opportunity.provocation(state, state.creatures[who], command) is not None
    return False


def _offers(log: Sequence[Entry], moment: Moment, depth: int, unfinished: bool) -> Iterator[Verdict]:
    moving, inside = moment.to is not None, range(moment.start, min(moment.end, len(log)))
    offers = {
        event.who: (i, event)
        for i in inside
        if isinstance(event := log[i].event, events.Provoked)
        and (event.target, event.provocation == "moving", log[i].depth) == (moment.who, moving, depth + 1)
    }
    for id in moment.state.order:
        at, offer = offers.get(id, (0, None))
        state = log[at - 1].state if offer else moment.state
        enemy, actor = state.creatures[id], state.creatures[moment.who]
        if enemy.team == actor.team or not enemy.alive:
            continue
        verdict = why.attack_of_opportunity(state, enemy, actor, moving=moving, exempt=moment.exempt)
        if offer:
            yield replace(verdict, word="Attacks" if offer.taken else "Lets it go")
        elif verdict.holds and unfinished:
            yield replace(verdict, word="May attack")
        elif verdict.holds:
            late = Reason("An earlier interrupt took its chance away.", "opportunity")
            yield replace(verdict, holds=False, word="No attack", reason=late)
        else:
            yield verdict


def _fired(entries: Sequence[Entry], depth: int, at_checkpoint: bool) -> Iterator[str]:
    for entry in entries:
        if isinstance(event := entry.event, events.Triggered):
            kind = event.plan.when.event
            # The harm that it waited for may have come from an attack of opportunity, one level down.
            ours = entry.depth == depth + 1 or kind in ("damaged", "falls")
            if ours and (kind in _AT_CHECKPOINTS) == at_checkpoint:
                yield event.who


def _watchers(moment: Moment, after: State, fired: list[str]) -> Iterator[Verdict]:
    for owner in moment.state.in_order():
        if plan := prepared.armed_plan(owner):
            state = after if plan.when.event in _AT_CHECKPOINTS else moment.state
            creatures = state.creatures
            yield why.prepared_action(
                state, creatures[owner.id], plan, creatures[moment.who], owner.id in fired
            )


def _with_blow(moment: Moment, state: State, blow: events.AttackRolled) -> Moment:
    attacker, target = state.creatures[blow.who], state.creatures[blow.target]
    if isinstance(blow.means, Item) and not blow.means.is_ranged:
        return replace(moment, target=target.id, flanking=tuple(why.flanking(state, attacker, target)))
    return replace(moment, target=target.id, cover=why.cover(state, attacker, target))
