"""Rule switches as people write them, on the command line or in a map's properties."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from game.engine.state import Switches
from game.formats.schema import SchemaError, fields_of, slug, usual_key

_TRUTHS = {"yes": "true", "on": "true", "no": "false", "off": "false"}


def switched(switches: Switches, rules: Iterable[str] | Mapping[str, object]) -> Switches:
    """`switches` changed by each "KEY=VALUE", or by a table. A wrong one raises `SchemaError`."""
    pairs = rules.items() if isinstance(rules, Mapping) else map(_pair, rules)
    for key, value in pairs:
        yes_or_no = isinstance(getattr(switches, usual_key(key), None), bool)
        given = _TRUTHS.get(slug(value), value) if yes_or_no and isinstance(value, str) else value
        switches = replace(switches, **fields_of({key: given}, Switches))
    return switches


def _pair(rule: str) -> tuple[str, str]:
    key, equals, value = rule.partition("=")
    if not equals:
        raise SchemaError(f"{rule[:60]!r} is not KEY=VALUE; write it like diagonals=alternating")
    return key, value
