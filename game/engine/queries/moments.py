"""The moments of a command, each with its verdicts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from game.engine import events
from game.engine.battle import Battle
from game.engine.checks import Reason, Refusal
from game.engine.commands import Call, Cast, Command, End, Shove, Trip, Use
from game.engine.creature import Creature
from game.engine.dice import Purpose
from game.engine.events import Entry
from game.engine.queries import why, why_effects, why_paths, why_prepared, why_traits
from game.engine.queries.cuts import Moment, cut
from game.engine.queries.why import AT_CHECKPOINTS, Topic, Verdict
from game.engine.questions import plain_answer
from game.engine.rules import opportunity, prepared, strike
from game.engine.state import State

__all__ = ["Moment", "foreseen", "moments", "supposed"]

_SAFE = {
    "step": Reason("A 5-foot step provokes nothing.", "step"),
    "withdraw": Reason("No square of a withdrawal provokes.", "withdraw"),
    "roll": Reason("A successful Dodge & Roll provokes nothing.", "roll"),
}
_FIRST_SQUARE = Reason("By the switch, only the first square of a withdrawal is safe.", "withdraw")


class _Harmless:
    """Attacks miss and checks succeed, so that nothing is cut short."""

    def roll(self, sides: int, purpose: str, need: int | None) -> int:
        return 1 if purpose == Purpose.ATTACK or sides != 20 else 20


def supposed(state: State, commands: Sequence[Command], by: str | None = None) -> list[Entry]:
    """The log of commands not yet sent, if every attack is made and misses. Raises their `Refusal`.

    `by` gives the first, if that is out of turn.
    """
    battle = Battle(state, _Harmless())
    for index, command in enumerate(commands):
        battle.send(command, None if index else by)
        while question := battle.question:
            battle.answer(plain_answer(question))
    return battle.log


def foreseen(state: State, commands: Sequence[Command], by: str | None = None) -> list[Moment]:
    return moments(supposed(state, commands, by))


def moments(log: Sequence[Entry], *, unfinished: bool = False) -> list[Moment]:
    """`log` begins with a command. It is `unfinished` if a question is waiting at its end."""
    found = cut(log, unfinished=unfinished)
    fired: dict[int, dict[str, events.Triggered]] = defaultdict(dict)
    topics: dict[int, dict[str, list[Verdict]]] = defaultdict(lambda: defaultdict(list))
    for index, entry in enumerate(log):
        within = [place for place, it in enumerate(found) if it.covers(index)]
        if isinstance(event := entry.event, events.Triggered):
            causes = [place for place in within if _sets_off(found[place], index, entry.depth, event)]
            if causes:
                cause = max(causes, key=lambda place: (found[place].depth, bool(found[place].to)))
                fired[cause][event.who] = event
        elif within := [place for place in within if found[place].depth <= entry.depth]:
            # A charge's last square begins with its attack, but the ground belongs to the square.
            place = max(within, key=lambda it: (found[it].depth, found[it].end <= index + 1, found[it].start))
            for question, verdicts in _topics(log, index, found[place]):
                topics[place][question] += verdicts
    judged = []
    for place, moment in enumerate(found):
        said = tuple(Topic(question, tuple(it)) for question, it in topics[place].items() if it)
        said += tuple(why_paths.topics(log, moment))
        if moment.starts_turn and not (said or fired[place]):
            continue
        if isinstance(moment.command, Call):
            called = [it for it in _watchers(log, moment, fired[place]) if it.holds]
            moment = replace(moment, prepared=tuple(called))
        elif (moment.command or moment.to) and not isinstance(moment.command, End):
            moment = replace(moment, exempt=_exemption(log, moment))
            waiting = unfinished and moment.end >= len(log)
            moment = replace(moment, opportunity=tuple(_offers(log, moment, waiting)))
        if moment.opportunity is not None or moment.starts_turn:
            moment = replace(moment, prepared=tuple(_watchers(log, moment, fired[place])))
        judged.append(_with_blow(log, replace(moment, topics=said)))
    return _with_ending(log, judged)


def _with_ending(log: Sequence[Entry], judged: list[Moment]) -> list[Moment]:
    """The end of a turn is worth a page if it has a verdict, or if nothing else has."""
    telling = [it for it in judged if it.topics or not isinstance(it.command, End)]
    if telling or not judged:
        return telling
    state = log[-1].state
    if state.outcome or not state.active.can_act:
        next_up = Verdict(judged[0].who, False, "Nobody", Reason("The battle is over.", "initiative"))
    else:
        words = "It is the next in the order who can act."
        next_up = Verdict(state.turn.who, False, "Goes next", Reason(words, "initiative"))
    return [replace(judged[0], topics=(Topic("Whose turn is it?", (next_up,)),))]


def _topics(log: Sequence[Entry], index: int, moment: Moment) -> Iterator[Topic]:
    later = log[: max(moment.end, moment.stop)]
    yield from why_effects.topics(later, index)
    yield why_prepared.topic(log, index)
    if index == moment.blow:
        yield why_traits.of_blow(later, index, moment.manner, bool(moment.command))


def _sets_off(moment: Moment, index: int, depth: int, fired: events.Triggered) -> bool:
    """Whether the prepared action at `index`, which lies within the moment, could be its answer."""
    kind = fired.plan.when.event
    if moment.target and not moment.command:
        return False
    if moment.to and (kind in AT_CHECKPOINTS) != (index >= moment.end):
        return False
    # The harm that it waited for may have come from an attack of opportunity, one level down.
    return moment.depth == depth - 1 or (kind in ("damaged", "falls") and moment.depth < depth)


def _exemption(log: Sequence[Entry], moment: Moment) -> Reason | None:
    state, command = moment.state, moment.command
    if command is None:
        if moment.pusher and isinstance(log[min(moment.end, len(log)) - 1].event, events.Collided):
            return Reason("It does not leave its square, so it provokes nothing.", "push")
        first_only = moment.gait == "withdraw" and state.switches.withdraw == "first-square"
        return None if not moment.safe else _FIRST_SQUARE if first_only else _SAFE[moment.gait]
    # A charge may arrive to find that it has nobody to attack.
    with suppress(Refusal):
        if opportunity.provocation(state, state.creatures[moment.who], command):
            return None
        if trait := opportunity.waived_by(state, state.creatures[moment.who], command):
            return Reason(f"With {trait.name}, this does not provoke.", trait.id)
    if isinstance(command, Cast | Use) and command.defensive:
        return Reason("Casting defensively provokes nothing.", "cast-defensively")
    return Reason("This action does not provoke.", "opportunity")


def _left_out(moment: Moment, enemy: Creature) -> Reason | None:
    """Why what provokes others does not provoke this one."""
    if enemy.id == moment.pusher:
        return Reason("A push provokes from everyone but the pusher.", "push")
    if isinstance(moment.command, Shove | Trip) and enemy.id != moment.target:
        return Reason(f"A {moment.command.do} provokes from its target alone.", "manoeuvre")
    return None


def _offers(log: Sequence[Entry], moment: Moment, unfinished: bool) -> Iterator[Verdict]:
    moving = moment.to is not None
    offers: dict[str, list[tuple[State, events.Provoked | None]]] = defaultdict(list)
    for index in range(moment.start, min(moment.end, len(log))):
        event, ours = log[index].event, (moment.who, moving, moment.depth + 1)
        if (
            isinstance(event, events.Provoked)
            and (event.target, event.provocation == "moving", log[index].depth) == ours
        ):
            offers[event.who].append((log[index - 1].state, event))
    for id in moment.state.order:
        # Each shot of a full attack provokes.
        for state, offer in offers.get(id) or [(moment.state, None)]:
            enemy, actor = state.creatures[id], state.creatures[moment.who]
            if enemy.team == actor.team or not enemy.alive:
                continue
            exempt = None if offer else moment.exempt or _left_out(moment, enemy)
            verdict = why.attack_of_opportunity(state, enemy, actor, moving=moving, exempt=exempt)
            if verdict.holds and moment.gait == "withdraw":
                verdict = replace(verdict, reason=_FIRST_SQUARE)
            elif verdict.holds and moment.pusher:
                verdict = replace(
                    verdict, reason=Reason(f"{actor.name} is pushed out of a square it threatens.", "push")
                )
            if offer:
                yield replace(verdict, word="Attacks" if offer.taken else "Lets it go")
            elif verdict.holds and unfinished:
                yield replace(verdict, word="May attack")
            elif verdict.holds:
                late = Reason("An earlier interrupt took its chance away.", "opportunity")
                yield replace(verdict, holds=False, word="No attack", reason=late)
            else:
                yield verdict


def _watchers(log: Sequence[Entry], moment: Moment, fired: dict[str, events.Triggered]) -> Iterator[Verdict]:
    after = log[min(moment.end, len(log)) - 1].state
    doing = moment.command.do if moment.command else moment.gait
    for owner in moment.state.in_order():
        if plan := prepared.armed_plan(owner):
            if answer := fired.get(owner.id):
                yield why_prepared.fired(moment.state, owner, plan, answer)
            else:
                yield why_prepared.waiting(moment.state, after, owner.id, plan, moment.who, doing)


def _with_blow(log: Sequence[Entry], moment: Moment) -> Moment:
    state, flanks = moment.state, isinstance(moment.command, Shove | Trip)
    if moment.blow is not None and isinstance(roll := log[moment.blow].event, events.AttackRolled):
        state, flanks = log[moment.blow - 1].state, not strike.is_ranged(roll.means)
    elif not flanks:
        return moment
    attacker, target = state.creatures[moment.who], state.creature(moment.target, "attack")
    if flanks:
        return replace(moment, flanking=tuple(why.flanking(state, attacker, target)))
    return replace(moment, cover=why.cover(state, attacker, target))
