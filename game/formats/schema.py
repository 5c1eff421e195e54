"""Reads what people write in TOML into typed values, forgiving how it is spelt but not what it means."""

import dataclasses
import difflib
import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import msgspec

from game.engine.dice import Formula
from game.engine.grid import Edge, Square, parse_edge, parse_square
from game.formats.files import FileError, read_text

T = TypeVar("T")
Id = Annotated[str, "slug"]
"""A name in which letter case, spacing and American spelling make no difference."""
Signed = Annotated[Formula, "signed"]
"""Dice or a number, which may begin with a plus or a minus."""
Doorway = Annotated[tuple[Square, ...], "doorway"]
"""The square that a door fills, or the edge that it stands on."""

MAX_TOML_BYTES = 2**20
MAX_NUMBER = 10**6
_MOST_CHOICES = 40
_SPELLINGS = {"armor": "armour", "defense": "defence", "dexterity": "agility", "towards": "toward"}
_OUR_WORDS = {
    **{"cold": "frost", "lightning": "storm", "necrotic": "shadow", "radiant": "light", "psychic": "mind"},
    **{"paralysed": "stunned", "paralyzed": "stunned", "frightened": "shaken", "grappled": "held"},
    **{"restrained": "held", "multiattack": "second-attack", "tiny": "small", "gargantuan": "huge"},
    **{"quarterstaff": "staff", "deals": "look", "description": "text", "range": "increment"},
}
"""The nearest that the game has to the words of other d20 games."""
_SLIPS = {
    r"^\s*```": "remove the lines that begin with ```",
    "[“”‘’]": 'use straight quotes (")',
    r"=\s*[-+]?\d+([,'’ ]\d+|(\.\d+){2,})\s*($|[#}])": "write numbers like 1000 or 0.5",
    r"=\s*(True|False|TRUE|FALSE)\b": "write true and false in lower case",
    r"=\s*(?!true|false)\d*[A-Za-z]": "put text and dice in quotes",
    r"^\s*\[[^\"']*\w \w": "join the words of a name with hyphens",
}
_THOUSANDS = re.compile(r"[-+]?[1-9][0-9]{0,2}([.,'’\s][0-9]{3})+")
_WANTED = {int: "a whole number", float: "a number", bool: "true or false", str: "text in quotes"}


class SchemaError(ValueError):
    """Something wrong in a file, with the keys that lead to it."""

    def __init__(self, cause: str, place: tuple[str, ...] = ()) -> None:
        super().__init__(cause)
        self.cause, self.place = cause, place

    def __str__(self) -> str:
        return f"{'.'.join(self.place).replace('.[', '[')}: {self.cause}" if self.place else self.cause


@contextmanager
def at_key(key: str) -> Iterator[None]:
    """Name `key` as the place of any ValueError raised within."""
    try:
        yield
    except SchemaError as error:
        error.place = (key, *error.place)
        raise
    except ValueError as error:
        raise SchemaError(str(error), (key,)) from None


@contextmanager
def in_file(path: Path) -> Iterator[None]:
    try:
        yield
    except SchemaError as error:
        raise FileError(path, str(error)) from None


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(path, read_text(path, MAX_TOML_BYTES))


def parse_toml(path: Path, text: str) -> dict[str, Any]:
    # Text pasted from a web page brings no-break spaces, which look like any other.
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        return tomllib.loads(text, parse_float=parse_float)
    except RecursionError:
        raise FileError(path, "is nested too deeply") from None
    except ValueError as error:
        at = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(at[1]) - 1][:200] if at else text.rstrip().rpartition("\n")[2][:200]
        cure = next((f"; {cure}" for slip, cure in _SLIPS.items() if re.search(slip, line)), "")
        raise FileError(path, f"is not valid TOML: {error}: {line[:60]!r}{cure}") from None


def parse_float(text: str) -> float | str:
    """1.000 is a thousand in much of the world, so it stays text, which no whole number accepts."""
    return text if _THOUSANDS.fullmatch(text) else float(text)


@lru_cache(maxsize=4096)
def slug(name: str) -> str:
    plain = re.sub("['’]", "", unicodedata.normalize("NFKC", name).casefold())
    return "-".join(_SPELLINGS.get(word, word) for word in re.split(r"[\s_‐-―-]+", plain) if word)


def usual_key(key: str) -> str:
    return slug(key).replace("-", "_")


def unknown(what: str, name: str, known: Collection[str]) -> str:
    close = difflib.get_close_matches(slug(name[:80]), known, 1, 0.6) if len(name) > 2 else []
    if (ours := _OUR_WORDS.get(slug(name[:80]), "")) and ours in known:
        close = [ours]
    names = ", ".join(known)
    if len(known) > _MOST_CHOICES:
        names = ", ".join(sorted(known, key=len)[:_MOST_CHOICES]) + " and more"
    cure = f"did you mean {close[0]!r}?" if close else f"choose from {names}"
    return f"unknown {what} {name[:80]!r}; {cure}" if known else f"unknown {what} {name[:80]!r}"


def table(data: object, keys: Collection[str] | None = None) -> dict[str, Any]:
    """A table with its keys in their usual spelling. With `keys`, any other is refused."""
    if not isinstance(data, dict):
        raise SchemaError(f"must be a table, such as {{ key = value }}, not {_shown(data)}")
    tidy: dict[str, Any] = {}
    for key, value in data.items():
        usual = usual_key(key)
        if keys is not None and usual not in keys:
            raise SchemaError(unknown("key", key, keys))
        if usual in tidy:
            raise SchemaError(f"{key!r} is given twice; remove one")
        tidy[usual] = value
    return tidy


def parse_as(data: object, kind: type[T]) -> T:
    """`data` as a dataclass or any other type, or a `SchemaError`."""
    return cast(T, _value(data, kind))


def parse_dataclass(data: object, kind: type[T], keys: Mapping[str, str]) -> T:
    """`keys` gives the key of each field that is written under another name."""
    values = fields_of(data, kind, keys)
    for field in dataclasses.fields(kind):  # type: ignore[arg-type]
        required = field.default is dataclasses.MISSING and field.default_factory is dataclasses.MISSING
        if required and field.name not in values:
            raise SchemaError(f"the key {keys.get(field.name, field.name)!r} is missing; add it")
    return kind(**values)


def fields_of(data: object, kind: type, keys: Mapping[str, str] | None = None) -> dict[str, Any]:
    """The fields of a dataclass that `data` gives, each checked."""
    hints, values = _hints(kind), {}
    names = {(keys or {}).get(name, name): name for name in hints}
    for key, value in table(data, names).items():
        with at_key(key):
            values[names[key]] = _value(value, hints[names[key]])
    return values


def bounds_of(kind: type, name: str) -> tuple[int, int]:
    """The least and the most of a dataclass's number, or of each number in a list or a table."""
    hint = _hints(kind)[name]
    while not isinstance(hint, msgspec.Meta):
        hint = [it for it in get_args(hint) if it not in (NoneType, ...)][-1]
    return int(hint.ge or 0), int(hint.le or 0)


@cache
def _hints(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(kind) if field.init}


def _value(data: Any, kind: Any) -> Any:
    origin, args = get_origin(kind), get_args(kind)
    if kind is Any:
        return data
    if kind is Formula:
        return Formula.parse(str(data))
    if kind == Signed:
        sign, rest = re.findall(r"(?s)^\s*([-+−–]?)(.*)", str(data))[0]
        formula = Formula.parse(rest)
        if sign not in "+" and formula.dice:
            raise SchemaError("dice cannot be taken away; give a number")
        return formula if sign in "+" else Formula.parse(f"0{data}".replace(" ", ""))
    if kind == Square:
        return parse_square(_leaf(data, str))
    if kind in (Edge, Doorway):
        name = _leaf(data, str)
        return parse_edge(name) if kind == Edge or "|" in name else (parse_square(name),)
    if kind == Id:
        return slug(_leaf(data, str))
    if origin in (Union, UnionType):
        return _value(data, next(arg for arg in args if arg is not NoneType))
    if origin is Literal:
        if (word := slug(_leaf(data, str))) not in args:
            raise SchemaError(unknown("value", data, args))
        return word
    if origin is tuple:
        return _list(data, args[0])
    if origin is dict:
        return _mapping(data, *args)
    if dataclasses.is_dataclass(kind) and isinstance(kind, type):
        return parse_dataclass(data, kind, {})
    return _leaf(data, kind)


def _list(data: object, kind: Any) -> tuple[Any, ...]:
    # A Tiled property cannot easily be a list, so commas in text will do.
    if isinstance(data, str):
        data = [part.strip() for part in data.split(",") if part.strip()]
    if not isinstance(data, list | tuple):
        raise SchemaError(f"must be a list in square brackets, not {_shown(data)}")
    values = []
    for number, value in enumerate(data, 1):
        with at_key(f"[{number}]"):
            values.append(_value(value, kind))
    return tuple(values)


def _mapping(data: Any, key_kind: Any, kind: Any) -> dict[Any, Any]:
    values = {}
    for key, value in (data if isinstance(data, dict) else table(data)).items():
        if (usual := _value(key, key_kind)) in values:
            raise SchemaError(f"{key!r} is given twice; remove one")
        with at_key(key):
            values[usual] = _value(value, kind)
    return values


def _leaf(data: Any, kind: Any) -> Any:
    plain, *limits = get_args(kind) or (kind,)
    if isinstance(data, str) and plain is not str:
        data = data.strip().lower().replace("−", "-").removeprefix("+")
        if plain is int and _THOUSANDS.fullmatch(data):
            digits = re.sub(r"[^-0-9]", "", data)
            raise SchemaError(
                f"must be a whole number with no separator, such as {digits[:20]}, not {data[:30]}"
            )
    try:
        value = msgspec.convert(data, kind, strict=False)
        if plain not in (int, float) or abs(value) <= MAX_NUMBER:
            return value
    except msgspec.ValidationError:
        pass
    bounds = "".join(f" from {meta.ge} to {meta.le}" for meta in limits if meta.le is not None)
    bounds += "".join(f" of at most {meta.max_length} letters" for meta in limits if meta.max_length)
    raise SchemaError(f"must be {_WANTED[plain]}{bounds}, not {_shown(data)}")


def _shown(data: object) -> str:
    if isinstance(data, dict | list):
        return "a table" if isinstance(data, dict) else "a list"
    return "so large a number" if isinstance(data, int) and abs(data) > MAX_NUMBER else repr(data)[:60]
