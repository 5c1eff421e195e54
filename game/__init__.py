"""Five-Foot Step: a d20 tactics game. What is exported here is its API for scripts: see docs/scripting.md."""

# ruff: noqa: F403, F405
import os
from importlib import import_module
from typing import TYPE_CHECKING

# The map reader brings in pygame, whose greeting would spoil a script's output.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

__all__ = [
    "Answer",
    "Battle",
    "Decision",
    "FileError",
    "Refusal",
    "answer",
    "commands",
    "decide",
    "events",
    "legal_answers",
    "legal_commands",
    "load",
    "preview",
    "register",
    "simulate",
]

if TYPE_CHECKING:
    from game.api import *
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, as every part of the game imports this package.
        if name not in __all__:
            raise AttributeError(f"module 'game' has no attribute {name!r}")
        return getattr(import_module("game.api"), name)

    def __dir__() -> list[str]:
        return __all__
