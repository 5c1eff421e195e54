"""A command's log, cut into the moments at which something could interrupt it or a rule has a say."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from game.engine import events
from game.engine.checks import Reason
from game.engine.commands import Attack, Charge, Command, End
from game.engine.events import Entry
from game.engine.grid import Path, Square
from game.engine.queries.previews import path_of
from game.engine.queries.why import AT_CHECKPOINTS, Topic, Verdict
from game.engine.rules import movement, pushes
from game.engine.rules.strike import PLAIN, Situation
from game.engine.state import State

_BEGINS = events.Declared | events.TurnStarted | events.Provoked | events.Triggered
_GOES_ON = events.Foiled | events.AttackRolled | events.Pushed | events.Collided


@dataclass(frozen=True)
class Moment:
    """One square of a movement or a push, one action, one more blow, or the start of a turn."""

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
    depth: int = 0
    stop: int = 0
    """Where what follows from it ends, such as the zones of the square entered."""
    gait: str = ""
    safe: bool = False
    """Leaving this square provokes nobody."""
    pusher: str | None = None
    blow: int | None = None
    """The entry of its attack roll."""
    manner: Situation = PLAIN
    # The verdicts, which `moments` adds. A section may not apply.
    exempt: Reason | None = None
    """Why it provokes nobody, if it does not."""
    opportunity: tuple[Verdict, ...] | None = None
    prepared: tuple[Verdict, ...] = ()
    flanking: tuple[Verdict, ...] | None = None
    cover: Verdict | None = None
    topics: tuple[Topic, ...] = ()

    @property
    def starts_turn(self) -> bool:
        return not (self.command or self.to or self.target)

    def covers(self, index: int) -> bool:
        return self.start <= index < max(self.end, self.stop)


def cut(log: Sequence[Entry], *, unfinished: bool) -> list[Moment]:
    found: list[Moment] = []
    walks: dict[int, tuple[str, Command, Path]] = {}
    for index, entry in enumerate(log):
        event, depth = entry.event, entry.depth
        who, command, path = walks.get(depth, ("", End(), ()))
        taken = len(path_of(command)) - len(path)
        if isinstance(event, events.Declared):
            walks[depth] = event.who, event.command, path_of(event.command)
            if not path_of(event.command):
                found.append(_action(log, index, event.who, event.command))
        elif isinstance(event, events.Prepared) and event.plan:
            found.append(_action(log, index, event.who, event.plan))
        elif isinstance(event, events.Moved) and event.gait not in ("displaced", "pushed", "traded"):
            planned = path if event.who == who and event.gait != "roll" else ()
            found.append(_square(log, index, depth, event.who, event.gait, planned or (event.to,), taken))
            walks[depth] = who, command, planned[1:]
            if isinstance(command, Charge) and len(planned) == 1:
                blow = _action(log, index, who, Attack(command.target, unarmed=command.unarmed))
                found.append(replace(blow, manner=Situation(charging=True)))
        elif isinstance(event, events.Foiled) and event.who == who and path:
            found.append(_square(log, index, depth, who, command.do, path, taken))
            del walks[depth]
        elif isinstance(event, events.Foiled) and _is_rolling(log[:index], depth, event.who):
            here = entry.state.creatures[event.who].at
            found.append(_square(log, index, depth, event.who, "roll", (here,)))
        elif isinstance(event, events.AttackRolled):
            _add_blow(found, log, index, event)
        elif isinstance(event, events.Pushed):
            found += _push(log, index, event, unfinished)
        elif isinstance(event, events.TurnStarted):
            end = _next(log, index, depth, _BEGINS)
            found.append(Moment(entry.state, event.who, index, end, stop=end))
    for depth, (who, command, path) in walks.items():
        if unfinished and path:
            taken = len(path_of(command)) - len(path)
            found.append(_square(log, len(log), depth, who, command.do, path, taken))
    return sorted(found, key=lambda moment: (moment.start, not moment.to, -moment.end))


def _next(log: Sequence[Entry], index: int, depth: int, kinds: object, *, steps: bool = False) -> int:
    """The first entry after `index` that is shallower, or is as deep and of those kinds or a step."""
    for at in range(index + 1, len(log)):
        event = log[at].event
        stepped = steps and isinstance(event, events.Moved) and event.gait != "displaced"
        if log[at].depth < depth or (log[at].depth == depth and (stepped or isinstance(event, kinds))):  # type: ignore[arg-type]
            return at
    return len(log)


def _is_rolling(log: Sequence[Entry], depth: int, who: str) -> bool:
    """A Dodge & Roll declares no path, so one that is stopped shows only in the attack that it provoked."""
    for entry in takewhile(lambda entry: entry.depth > depth, reversed(log)):
        if isinstance(event := entry.event, events.Provoked) and entry.depth == depth + 1:
            return (event.target, event.provocation) == (who, "moving")
    return False


def _square(
    log: Sequence[Entry], index: int, depth: int, who: str, gait: str, onward: Path, taken: int = 0
) -> Moment:
    """Entry `index` is the step, or what foiled it. The interrupts lie just before it, deeper."""
    start = next(i for i in range(index, 0, -1) if log[i - 1].depth <= depth)
    # What fired at the checkpoint of the square before lies there too, and is skipped.
    start = next((i for i in range(start, index) if _opens(log[i], depth, who)), index)
    state, stop = log[start - 1].state, _next(log, index, depth, _BEGINS | _GOES_ON, steps=True)
    if gait == "roll":
        defences = (it.event for it in reversed(log[:index]) if isinstance(it.event, events.Defended))
        safe = next(it for it in defences if it.who == who).roll.success
    else:
        safe = (squares := movement.safe_squares(state, gait)) is None or taken < squares
    return Moment(state, who, start, index + 1, None, onward[0], onward, None, depth, stop, gait, safe)


def _opens(entry: Entry, depth: int, who: str) -> bool:
    event = entry.event
    if isinstance(event, events.Triggered):
        return entry.depth == depth + 1 and event.plan.when.event not in AT_CHECKPOINTS
    return isinstance(event, events.Provoked) and (event.target, entry.depth) == (who, depth + 1)


def _push(log: Sequence[Entry], index: int, push: events.Pushed, unfinished: bool) -> Iterator[Moment]:
    depth, at = log[index].depth, log[index].state.creatures[push.who].at
    for _ in range(push.squares):
        at, after = (
            pushes.beyond(at, push.direction),
            _next(log, index, depth, _BEGINS | _GOES_ON, steps=True),
        )
        event = log[after].event if after < len(log) and log[after].depth == depth else None
        if isinstance(event, events.Moved | events.Collided) and event.who == push.who:
            yield replace(_square(log, after, depth, push.who, "pushed", (at,)), pusher=push.by)
            if isinstance(event, events.Moved):
                index = after
                continue
        else:
            # No event marks a push that a blow cut short, or that waits for an answer.
            struck = (i for i in range(index + 1, after) if _opens(log[i], depth, push.who))
            start = next((i for i in struck if isinstance(log[i].event, events.Provoked)), after)
            if start < after or (unfinished and after == len(log)):
                end = max(after, start + 1)
                moment = Moment(
                    log[start - 1].state, push.who, start, end, None, at, (at,), None, depth, after
                )
                yield replace(moment, gait="pushed", pusher=push.by)
        return


def _action(log: Sequence[Entry], index: int, who: str, command: Command) -> Moment:
    depth, target = log[index].depth, getattr(command, "target", None)
    end = _next(log, index, depth, _BEGINS)
    # Only a prepared action is declared within another.
    manner = Situation(prepared=depth > 0 and isinstance(command, Attack))
    return Moment(log[index].state, who, index, end, command, None, (), target, depth, end, manner=manner)


def _add_blow(found: list[Moment], log: Sequence[Entry], index: int, roll: events.AttackRolled) -> None:
    """An action's first attack roll is part of its moment, and any other is a moment by itself."""
    depth, before = log[index].depth, log[index - 1]
    for place, it in enumerate(found):
        if (
            it.command
            and it.blow is None
            and it.depth == depth
            and it.end > index
            and it.target == roll.target
        ):
            found[place] = replace(it, blow=index)
            return
    manner = PLAIN
    if isinstance(before.event, events.Provoked) and before.depth == depth:
        manner = Situation(opportunity=True, leaving=before.event.provocation == "moving")
    end = _next(log, index, depth, _BEGINS | events.AttackRolled)
    moment = Moment(before.state, roll.who, index, end, target=roll.target, depth=depth, stop=end)
    found.append(replace(moment, blow=index, manner=manner))
