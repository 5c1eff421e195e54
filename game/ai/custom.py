"""People's own bots, from a function or from a Python file."""

import inspect
import os
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from game import ai
from game.engine.commands import Command
from game.engine.questions import Answer, Question
from game.engine.state import State
from game.engine.well_formed import MAX_TEXT, described, is_text
from game.formats.files import FileError
from game.formats.schema import SchemaError, slug, unknown

_RESERVED = ("", "human", "recruit", "veteran")
"""Never add to these: a program may already have given its own bot the name of a later level."""


def register(
    name: str,
    choose: Callable[[State], Command | ai.Decision],
    answer: Callable[[State, Question], Answer] | None = None,
) -> None:
    """Add an AI level. Without `answer` it takes every attack of opportunity and its best defence."""
    if name in _RESERVED:
        raise ValueError(f"a bot cannot be called {name!r}; choose another name")
    _add(name, _file_of(choose) or name, choose, answer)


def _file_of(function: Callable[..., object]) -> str | None:
    return inspect.getfile(function) if inspect.isfunction(function) else None


def _add(
    name: str,
    source: Path | str,
    choose: Callable[[State], object],
    answer: Callable[[State, Question], object] | None,
) -> None:
    """What is not a command or an answer is blamed on `source`. The engine judges what is in one."""

    def checked_choice(state: State) -> ai.Decision:
        chosen = choose(state)
        command, reason = chosen if isinstance(chosen, ai.Decision) else (chosen, "")
        if not isinstance(command, Command):
            cure = "choose must return a command, such as End()"
            raise FileError(source, f"{cure}, and what it returned is {described(command)}")
        # `wounded and "It is hurt."` is a fair way to give no reason.
        if reason is None or (isinstance(reason, int) and not reason):
            reason = ""
        if not is_text(reason):
            raise FileError(source, f"a Decision's reason must be text, and is {described(reason)}")
        return ai.Decision(command, reason if len(reason) <= MAX_TEXT else reason[:MAX_TEXT])

    def checked_answer(state: State, question: Question) -> Answer:
        given = answer(state, question) if answer else ai.automatic(question)
        if not isinstance(given, Answer):
            cure = 'answer must return an Answer, such as Answer("take")'
            raise FileError(source, f"{cure}, and what it returned is {described(given)}")
        return given

    ai.LEVELS[name] = ai.Bot(checked_choice, checked_answer)


def enlist(who: str) -> str:
    """The level that `who` names. A path that ends in .py is run, and its bot is registered under that path.

    Pass only what the user typed: a name that comes from a save must never run code.
    """
    if who in ai.LEVELS:
        return who
    if who.lower().endswith(".py"):
        _load(who)
        return who
    if slug(who) not in ai.LEVELS:
        raise SchemaError(
            f"{unknown('AI level', who, ai.LEVELS)} (a bot of your own is a file ending in .py)"
        )
    return slug(who)


def _load(who: str) -> None:
    path = Path(os.path.expanduser(who))  # noqa: PTH111 (pathlib raises for an unknown user)
    if not os.path.isfile(path):  # noqa: PTH113 (and for a name that is too long)
        raise FileError(path, "no such file")
    module = ModuleType(f"bot_{len(ai.LEVELS)}")
    module.__file__, sys.modules[module.__name__] = str(path), module
    sys.path.append(str(path.parent))
    loader = SourceFileLoader(module.__name__, str(path))
    _guarded(path, lambda: exec(loader.source_to_code(path.read_bytes(), str(path)), vars(module)))()
    choose, answer = getattr(module, "choose", None), getattr(module, "answer", None)
    if not callable(choose):
        raise FileError(path, "has no bot in it; define choose(state), which returns a command")
    _add(who, path, _guarded(path, choose), _guarded(path, answer) if callable(answer) else None)


def _guarded(path: Path, function: Callable[..., Any]) -> Callable[..., Any]:
    """The function, with its faults reported as the file's."""

    def guarded(*arguments: object) -> Any:
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            lines = [
                at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == str(path)
            ]
            place = f"line {lines[-1]}: " if lines else ""
            raise FileError(path, f"{place}{type(error).__name__}: {error}") from error

    return guarded
