"""Checks the types in a command, an answer or a ruling, so that what the rules are given can be saved.

Each field is checked against its annotation. What plainly stands for the right type, such as a list for
a tuple or an enum for its value, is converted.
"""

import re
from collections.abc import Callable
from dataclasses import fields, replace
from enum import Enum
from functools import partial
from operator import is_
from types import NoneType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from game.engine.checks import Refusal
from game.engine.commands import COMMANDS, Aim, Command, Heading, Prepare, Trigger
from game.engine.grid import MAX_SIDE, Path, Square
from game.engine.questions import Answer
from game.engine.rules.rulings import RULE
from game.engine.rulings import RULINGS, Ruling
from game.engine.sheet import Sheet
from game.engine.traits import Trait

MAX_TEXT = 10_000
_MAX_NUMBER = 2**63 - 1
_MAX_COORDINATE = 10**6
_MAX_SQUARES = MAX_SIDE**2
# Half a character cannot be saved, and a null cannot be drawn.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")

_Converter = Callable[[Any], Any]


class _Malformed(Exception):
    def __init__(self, wanted: str, value: object) -> None:
        super().__init__(f"must be {wanted}, and is {described(value)}")


def well_formed_command(command: object) -> Command:
    """The command with exactly the types that it declares, or a `Refusal`."""
    try:
        return _command(command)
    except _Malformed as fault:
        raise Refusal("actions", f"What is sent {fault}.") from None


def well_formed_answer(answer: object) -> Answer:
    try:
        checked: Answer = _instance(Answer, answer, "reaction")
    except _Malformed as fault:
        raise Refusal("reaction", f"What is answered {fault}.") from None
    return checked


def well_formed_ruling(ruling: object) -> Ruling:
    if type(ruling) not in RULINGS:
        raise Refusal(RULE, f"What is ruled must be a ruling, and is {described(ruling)}.")
    checked: Ruling = _instance(type(ruling), ruling, RULE)
    return checked


def is_text(value: object) -> bool:
    return isinstance(value, str) and not _NOT_TEXT.search(value)


def described(value: object) -> str:
    """For a message. Only small plain values are quoted, since `repr` may be endless or may raise."""
    small = (type(value) is str and len(value) <= 40) or (type(value) is int and abs(value) <= _MAX_NUMBER)
    return (
        repr(value) if small or type(value) in (NoneType, bool, float) else f"of type {type(value).__name__}"
    )


def _command(value: Any) -> Command:
    do = getattr(value, "do", None) if isinstance(value, Command) else None
    if type(do) is not str or do not in COMMANDS:
        raise _Malformed("a command, such as End()", value)
    command: Command = _instance(COMMANDS[do], value)
    return command


def _prepared_command(value: object) -> Command:
    if isinstance(value, Prepare):
        raise Refusal("prepare", "Preparing cannot itself be prepared: it is a full-round action.")
    return _command(value)


def _instance(kind: type, value: Any, rule: str = "actions") -> Any:
    """The value itself if nothing in it needs converting, as is usual."""
    if type(value) is not kind:
        # A subclass that adds fields would lose them in a save.
        if not isinstance(value, kind) or len(fields(value)) != len(fields(kind)):  # type: ignore[arg-type]
            raise _Malformed(f"a plain {kind.__name__}", value)
        value = kind(**{name: getattr(value, name, ...) for name, _ in _FIELDS[kind]})
    for name, convert in _FIELDS[kind]:
        held = getattr(value, name, ...)
        try:
            converted = convert(held)
        except _Malformed as fault:
            raise Refusal(rule, f"{kind.__name__}'s {name} {fault}.") from None
        if converted is not held:
            value = replace(value, **{name: converted})
    return value


def _whole(kind: type, value: object) -> object:
    """What comes from the game's own content, which checked it."""
    if type(value) is not kind:
        raise _Malformed(f"a {kind.__name__}", value)
    return value


def _plain(value: object) -> object:
    return value.value if isinstance(value, Enum) else value


def _text(value: Any) -> str:
    text = value if type(value) is str else _plain(value)
    if type(text) is not str or len(text) > MAX_TEXT or _NOT_TEXT.search(text):
        raise _Malformed(f"plain text of at most {MAX_TEXT:,} characters", value)
    return text


def _word(words: tuple[str, ...], value: object) -> str:
    word = _plain(value)
    if type(word) is not str or word not in words:
        raise _Malformed(f"one of {', '.join(words)}", value)
    return word


def _flag(value: object) -> bool:
    # Bots have always been able to pass 0, which is saved as the default is.
    if value is True or value is False or (type(value) is int and value == 0):
        return bool(value)
    raise _Malformed("True or False", value)


def _number(value: object, most: int = _MAX_NUMBER) -> int:
    number = _plain(value)
    if type(number) is not int or abs(number) > most:
        raise _Malformed(f"a whole number no larger than {most:,}", value)
    return number


def _is_square(value: Any) -> bool:
    if type(value) is not tuple or len(value) != 2:
        return False
    x, y = value
    return type(x) is int and type(y) is int and 0 <= x < MAX_SIDE and 0 <= y < MAX_SIDE


def _square(value: Any) -> Any:
    if _is_square(value):
        return value
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise _Malformed("given as (column, row)", value)
    return _number(value[0], _MAX_COORDINATE), _number(value[1], _MAX_COORDINATE)


def _squares(value: Any) -> Path:
    if not isinstance(value, (tuple, list, set, frozenset)) or len(value) > _MAX_SQUARES:
        raise _Malformed(f"a tuple of at most {_MAX_SQUARES:,} squares", value)
    return value if type(value) is tuple and all(map(_is_square, value)) else tuple(map(_square, value))


def _aim(value: object) -> Any:
    return None if value is None else _text(value) if isinstance(value, str) else _square(value)


def _step(value: object) -> Any:
    named = isinstance(value, str | Enum)
    return None if value is None else _word(get_args(Heading), value) if named else _square(value)


def _triggers(value: Any) -> tuple[Trigger, ...]:
    if not isinstance(value, tuple | list) or len(value) > MAX_SIDE:
        raise _Malformed("a short tuple of triggers", value)
    checked = tuple(_instance(Trigger, it) for it in value)
    return value if type(value) is tuple and all(map(is_, checked, value)) else checked


_CONVERTERS: dict[object, _Converter] = {
    str: _text,
    bool: _flag,
    int: _number,
    Square: _square,
    Square | None: lambda value: None if value is None else _square(value),
    Path: _squares,
    Aim | None: _aim,
    Trigger: partial(_instance, Trigger),
    Heading | Square | None: _step,
    tuple[Trigger, ...]: _triggers,
    Command: _prepared_command,
    Sheet: partial(_whole, Sheet),
    Trait: partial(_whole, Trait),
}


def _converter(hint: Any) -> _Converter:
    if hint in _CONVERTERS:
        return _CONVERTERS[hint]
    members = get_args(hint)
    if get_origin(hint) is Literal:
        return partial(_word, members)
    if NoneType not in members:
        return partial(_word, tuple(word for literal in members for word in get_args(literal)))
    (convert,) = (_converter(member) for member in members if member is not NoneType)
    return lambda value: None if value is None else convert(value)


_FIELDS: dict[type, list[tuple[str, _Converter]]] = {
    kind: [(name, _converter(hint)) for name, hint in get_type_hints(kind).items() if name != "do"]
    for kind in (*COMMANDS.values(), *RULINGS, Trigger, Answer)
}
