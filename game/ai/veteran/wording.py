"""A plan in one line."""

from typing import NamedTuple

from game.ai.decision import MoveReason
from game.ai.veteran.ambush import Ambush
from game.ai.veteran.moves import MoveOption
from game.ai.veteran.plans import NOTHING, Plan, Planner
from game.ai.veteran.square_values import SquareValues
from game.ai.veteran.team import Stance
from game.engine.commands import Command, Escape, Prepare
from game.engine.grid import square_name
from game.engine.traits import Zone

_VERBS = {"step": "steps", "move": "moves", "run": "runs", "withdraw": "withdraws"}
_DRAWING = "drawing an attack to spare a friend"
_WORTH_SAYING = 0.5
_PURPOSES: dict[Stance, str] = {
    "hold": "to hold there and let the enemy come",
    "advance": "to advance with the others",
    "focus": "to be ready to attack",
    "fall back": "to fall back and shoot",
    "contest": "to stop the enemy winning",
}


class Choice(NamedTuple):
    """One command, with what to say of it."""

    command: Command
    words: str = ""
    """As a clause in an earlier command's reason."""
    reason: str = ""
    """If nothing that can be told comes after it."""
    leads_on: bool = False
    """It is for the sake of a later command, and no die stands between."""
    heeded: tuple[str, ...] | None = None
    """For a movement, what made it go that way."""


def choice_of(planner: Planner, plan: Plan) -> Choice:
    action, opening, command = plan.action, plan.opening, plan.first
    if opening and command is opening.commands[0]:
        certain = not isinstance(command, Escape) and not opening.weakens
        return Choice(command, opening.words, sentence(opening.words), leads_on=certain)
    if command is action.command:
        skirting = [f"going {it}" for it in _skirting(planner, plan.before)] if action.why else []
        return Choice(command, action.words, sentence(", ".join([action.why or action.words, *skirting])))
    way = plan.before if plan.before.gait else plan.after
    heeded = _heeded(planner, way)
    reason = _after_going(_going(way), heeded or [_purpose(planner.squares, way)])
    return Choice(command, _going(way), reason, action is not NOTHING, tuple(heeded))


def explain(choices: list[Choice]) -> str:
    """The reason for the first of some commands in a row."""
    first = choices[0]
    # What it does now is there for all to see, so its reason must not give a prepared action away.
    told = [it.words for it in choices[1:] if it.words and not isinstance(it.command, Prepare)]
    later = [f"then {words}" for words in dict.fromkeys(told) if words != first.words]
    if not later:
        return first.reason
    if first.heeded is None:
        return sentence(", ".join([first.words, *later]))
    return _after_going(first.words, [*first.heeded, *later])


def sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}." if words else ""


def _going(way: MoveOption) -> str:
    return way.words or f"{_VERBS[way.gait]} to {square_name(way.at)}"


def _after_going(going: str, rest: list[str]) -> MoveReason:
    reason = MoveReason(sentence(", ".join([going, *rest])))
    reason.purpose = sentence(", ".join(rest))
    return reason


def _heeded(planner: Planner, way: MoveOption) -> list[str]:
    """What on the board, besides blows, made it go this way."""
    if way.why or way.toll < 0:
        return [way.why or _DRAWING]
    squares, start = planner.squares, planner.me.at
    here, there = (squares.footing.get(at, {}) for at in (start, way.at))
    gains = {reason: there.get(reason, 0) - here.get(reason, 0) for reason in here | there}
    best = max(gains, key=gains.__getitem__, default="")
    found = [best] if best and gains[best] > _WORTH_SAYING else []
    if squares.dangers.on_a_brink(start) and not squares.dangers.on_a_brink(way.at):
        found.append("where no push can send it into harm")
    if way.lead and way.gait == "move":
        found.append("slipping out of reach first")
    return (found + _skirting(planner, way))[:2]


def _skirting(planner: Planner, way: MoveOption) -> list[str]:
    found = []
    for it in planner.move_options.skirted(way):
        if isinstance(it, Zone):
            found.append(f"round the {it.name.lower()}")
        elif isinstance(it, Ambush):
            found.append(f"wide of {it.foe.name}, who is waiting for it")
        elif it.creature.allowed("halt-movers"):
            found.append(f"wide of {it.name}, who would stop it")
    return found


def _purpose(squares: SquareValues, way: MoveOption) -> str:
    here = squares.survey.me.at
    safer = squares.caution * (squares.dangers.at(here, 0) - squares.dangers.at(way.at, 0))
    nearer = squares.prospects.of(way.at) - squares.prospects.of(here)
    pressing = squares.value(way.at) - squares.value(here) - safer - nearer
    rest = "to keep out of reach" if squares.aloof else "to threaten a foe"
    stance = squares.team.stance
    safety, errand = "falling back" if stance == "fall back" else "where it is safer", squares.errand.purpose
    if not errand:
        errand = (
            _PURPOSES[stance] if squares.survey.allies and squares.survey.patience else _PURPOSES["focus"]
        )
    reasons = {safety: safer, errand: nearer, rest: pressing}
    return max(reasons, key=reasons.__getitem__)
