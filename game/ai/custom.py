"""People's own bots, from a function or from a Python file."""

import os
import sys
import traceback
from collections.abc import Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import Any

from game import ai
from game.engine.battle import refusal
from game.engine.commands import Command
from game.engine.questions import Answer, Question
from game.engine.state import State
from game.formats.files import FileError
from game.formats.schema import SchemaError, slug, unknown

_RESERVED = ("", "human", *ai.LEVELS)


def register(
    name: str,
    choose: Callable[[State], Command | ai.Decision],
    answer: Callable[[State, Question], Answer] | None = None,
) -> None:
    """Add an AI level. Without `answer` it takes every attack of opportunity and its best defence."""
    if name in _RESERVED:
        raise ValueError(f"a bot cannot be called {name!r}; choose another name")
    ai.LEVELS[name] = ai.Bot(choose, answer) if answer else ai.Bot(choose)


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

    def checked(state: State) -> object:
        """Asks the rules here, so that a malformed command is blamed on the file."""
        before, chosen = state.copy(), choose(state)
        command = chosen.command if isinstance(chosen, ai.Decision) else chosen
        if not isinstance(command, Command):
            return command
        refusal(before, command)
        return chosen

    register(
        who,
        _guarded(path, checked, (Command, ai.Decision), "choose must return a command, such as End()"),
        _guarded(path, answer, (Answer,), 'answer must return an Answer, such as Answer("take")')
        if callable(answer)
        else None,
    )


def _guarded(
    path: Path, function: Callable[..., Any], returns: tuple[type, ...] = (object,), cure: str = ""
) -> Callable[..., Any]:
    """The function, with its faults reported as the file's."""

    def guarded(*arguments: object) -> Any:
        try:
            result = function(*arguments)
        except (Exception, SystemExit) as error:
            lines = [
                at.lineno for at in traceback.extract_tb(error.__traceback__) if at.filename == str(path)
            ]
            place = f"line {lines[-1]}: " if lines else ""
            raise FileError(path, f"{place}{type(error).__name__}: {error}") from error
        if not isinstance(result, returns):
            raise FileError(path, f"{cure}, and returned {result!r:.60}")
        return result

    return guarded
