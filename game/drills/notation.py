"""How a drill writes commands, questions and answers."""

from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any, get_args

from game.drills.drill import AttackSeen, Result
from game.drills.steps import Answered
from game.engine.commands import COMMANDS, IT, Command, Heading, Prepare, PreparedMove, Trigger
from game.engine.events import AttackRolled, Confirmed, Defence, Defended, Entry
from game.engine.grid import DIRECTIONS, Square, parse_square
from game.engine.questions import Answer, OpportunityQuestion, Question
from game.engine.rules.actions import cost_of
from game.engine.rules.prepared import GROUPS
from game.formats.schema import SchemaError, at_key, parse_as, parse_dataclass, slug, table, unknown

KEYWORDS = {"pick-up": {"square": "from"}, "aid": {"kind": "with"}}
"""The fields whose key in a drill is a word that Python keeps for itself."""
_WRITTEN = [do for do in COMMANDS if do != PreparedMove.do]
_CHOICES = ("attack", "pass", "take", *get_args(Defence))
_DEFENDED: dict[Defence, Result] = {
    "block": "blocked",
    "dodge": "dodged",
    "roll": "dodged",
    "parry": "parried",
}


def read_command(data: object, *, prepared: bool = False, beside: Sequence[str] = ()) -> Command:
    """`beside` lists the keys that were allowed next to the command's own, to suggest for a misspelt one."""
    keys = table(data)
    with at_key("do"):
        if "do" not in keys:
            raise SchemaError("is missing; name a command")
        if (do := slug(parse_as(keys.pop("do"), str))) not in _WRITTEN:
            raise SchemaError(unknown("command", do, _WRITTEN))
    if do == "prepare" and not prepared:
        return _read_prepare(table(keys, ["when", "then", *beside]))
    kind = PreparedMove if prepared and do == "move" and "path" not in keys else COMMANDS[do]
    names = [KEYWORDS.get(do, {}).get(f.name, f.name) for f in fields(kind) if f.init]  # type: ignore[arg-type]
    if prepared and do != "power" and cost_of(do) not in ("standard", "move"):
        # Preparing it is against the rules, whatever its details, and that is for the engine to say.
        return _bare(kind)
    given = table(keys, [*names, *beside])
    aim = given.pop("aim", None)
    command = parse_dataclass(given, kind, KEYWORDS.get(do, {}))
    changes: dict[str, Any] = {key: slug(given[key]) for key in ("item", "spell", "power") if key in given}
    if "target" in given:
        changes["target"] = _named(given["target"], (IT,))
    if aim is not None:
        with at_key("aim"):
            changes["aim"] = word if (word := slug(parse_as(aim, str))) in DIRECTIONS else parse_square(word)
    return replace(command, **changes)  # type: ignore[type-var]


def _bare(kind: type[Command]) -> Command:
    blanks: dict[str, Any] = {
        "path": (),
        "target": IT,
        "to": (0, 0),
        "item": "",
        "length": "short",
        "part": "head",
        "when": Trigger("called"),
        "then": COMMANDS["end"](),
    }
    return kind(**{f.name: blanks[f.name] for f in fields(kind) if f.name in blanks})  # type: ignore[arg-type]


def _read_prepare(keys: dict[str, Any]) -> Prepare:
    for key in ("when", "then"):
        if key not in keys:
            raise SchemaError(f"the key {key!r} is missing; add it")
    with at_key("when"):
        listed = keys["when"] if isinstance(keys["when"], list) else [keys["when"]]
        if not listed:
            raise SchemaError("needs at least one condition")
        triggers = [parse_as(it, Trigger) for it in listed]
    with at_key("then"):
        then = table(keys["then"])
        with at_key("step"):
            step = _read_step(then.pop("step")) if "step" in then else None
        command = read_command(then, prepared=True, beside=["step"])
    when, *others = (replace(it, who=it.who and _named(it.who, GROUPS)) for it in triggers)
    return Prepare(when, command, step, tuple(others))


def _read_step(data: object) -> Heading | Square:
    if any(letter.isdigit() for letter in parse_as(data, str)):
        return parse_square(str(data))
    return parse_as(data, Heading)  # type: ignore[arg-type]


def _named(name: str, words: Sequence[str]) -> str:
    """A creature's letter keeps its case, but a word such as `enemy` need not."""
    return slug(name) if slug(name) in words else name.strip()


def read_answer(text: str) -> Answered:
    words = text.split()
    who, choice, *squares = words if len(words) > 1 else ["", ""]
    if slug(choice) not in _CHOICES or (squares and slug(choice) != "roll"):
        raise SchemaError(
            f"{text[:40]!r} is not an answer; write a creature and one of {', '.join(_CHOICES)}"
        )
    return Answered(who, Answer(slug(choice), tuple(map(parse_square, squares))))  # type: ignore[arg-type]


def question_words(question: Question) -> str:
    if isinstance(question, OpportunityQuestion):
        return f"{question.who} opportunity"
    return " ".join([question.who, *(option.defence for option in question.options)])


def attacks_in(log: Sequence[Entry]) -> list[AttackSeen]:
    seen: list[AttackSeen] = []
    for event in (entry.event for entry in log):
        if isinstance(event, AttackRolled):
            roll = event.roll
            result: Result = "hit" if roll.success else "miss"
            seen.append(AttackSeen(event.who, event.target, roll.check.bonus, roll.against, result))
        elif isinstance(event, Confirmed) and event.roll.success:
            seen[-1] = replace(seen[-1], result="critical")
        elif isinstance(event, Defended) and event.roll.success and seen[-1].result != "miss":
            seen[-1] = replace(seen[-1], result=_DEFENDED[event.defence])
    return seen
