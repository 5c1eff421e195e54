"""Keys and values as TOML, each on one line."""

import re
from collections.abc import Sequence
from typing import Any

import tomli_w


def toml_key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z0-9_-]+", name) else inline(name)


def inline(value: Any) -> str:
    """tomli-w spreads lists and tables over many lines, so it is given only single values."""
    if isinstance(value, dict):
        pairs = ", ".join(f"{toml_key(key)} = {inline(it)}" for key, it in value.items())
        return f"{{ {pairs} }}" if value else "{}"
    if isinstance(value, Sequence) and not isinstance(value, str):
        return f"[{', '.join(map(inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").rstrip("\n")
