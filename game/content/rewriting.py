"""Changes to one creature in a file's text, which leave the rest as its author wrote it."""

import difflib
import re
from collections.abc import Callable
from typing import Any

import tomlkit
from tomlkit.items import Array

from game.content.building import OTHER_NAMES
from game.content.editing import Keys
from game.formats.schema import slug, usual_key
from game.formats.toml_text import inline, toml_key

_LINE = re.compile(r"([^\r\n]*)(\r\n|\r|\n|$)")
_COMMENT = re.compile(r"""(\s*+)(?:[^#"']|"(?:\\.|[^"\\])*+"|'[^']*+')*+(#.*)""")


def new_entry(kind: str, keys: Keys) -> str:
    lines = [f"[creatures.{toml_key(kind)}]", *(f"{key} = {inline(it)}" for key, it in keys.items())]
    return "\n".join([*lines, ""])


def rewritten(text: str, kind: str, before: Keys, after: Keys | None) -> str:
    """Only the keys that differ are touched. With no `after`, the entry is taken out."""
    old = [line for line in _LINE.findall(text) if any(line)]
    document = tomlkit.parse("".join(f"{_spaced(words)}\n" for words, _ in old))
    heading = _spelt(document, "creatures", lambda key: usual_key(key).removesuffix("s") + "s")
    name = _spelt(document[heading], kind, slug)

    def creatures() -> Any:
        return document[heading]

    if after is None:
        del creatures()[name]
    else:
        _update(lambda: creatures()[name], before, after)
    return _with_comments(
        old, document.as_string().removesuffix("\n").split("\n"), trailing=after is not None
    )


def _spaced(words: str) -> str:
    """The loader reads a no-break space as any other."""
    return words.replace("\N{NO-BREAK SPACE}", " ")


def _usual(key: str) -> str:
    return OTHER_NAMES.get(usual_key(key), usual_key(key))


def _spelt(table: Any, key: str, usual: Callable[[str], str] = _usual) -> str:
    return next((str(it) for it in table if usual(it) == key), key)


def _update(table: Callable[[], Any], before: Keys, after: Keys) -> None:
    """The table is looked up afresh each time, since tomlkit's view of a scattered one goes stale."""
    for key in before | after:
        old, new, spelt = before.get(key), after.get(key), _spelt(table(), key)
        if old == new:
            continue
        present = table().get(spelt)
        if isinstance(new, dict) and isinstance(present, dict):
            _update(lambda spelt=spelt: table()[spelt], old or {}, new)  # type: ignore[misc]
        elif isinstance(new, list | tuple) and isinstance(present, Array):
            _update_list(present, list(new))
        else:
            if present is not None and (new is None or isinstance(present, dict)):
                del table()[spelt]
            if new is not None:
                table()[spelt] = tomlkit.value(inline(new))


def _update_list(array: Array, new: list[Any]) -> None:
    old = [slug(it) if isinstance(it, str) else it for it in array.unwrap()]
    for change, start, end, first, last in reversed(difflib.SequenceMatcher(None, old, new).get_opcodes()):
        if change != "equal":
            for index in reversed(range(start, end)):
                del array[index]
            for offset, value in enumerate(new[first:last]):
                array.insert(start + offset, tomlkit.value(inline(value)))


def _is_remark(line: str) -> bool:
    return line.strip()[:1] in ("", "#")


def _with_comments(old: list[tuple[str, str]], new: list[str], *, trailing: bool) -> str:
    """Each line keeps its ending. tomlkit takes a comment above one heading for the end of the table before,
    and so would delete it with that table, or add keys below it. With `trailing`, a comment outlives
    the value that it followed.
    """
    usual = next((end for _, end in old if end), "\n")
    lines: list[str] = []
    changes = difflib.SequenceMatcher(None, [_spaced(words) for words, _ in old], new).get_opcodes()
    for change, start, end, first, last in changes:
        if change == "equal":
            lines += [words + (ending or usual) for words, ending in old[start:end]]
            continue
        at = len(lines)
        while change == "insert" and at and _is_remark(lines[at - 1]):
            at -= 1
        lines[at:at] = [words + usual for words in new[first:last]]
        for words, ending in old[start:end]:
            found = _COMMENT.fullmatch(words)
            if (
                found
                and (trailing or _is_remark(words))
                and not any(_spaced(found[2]) in it for it in new[first:last])
            ):
                lines.append(found[1] + found[2] + (ending or usual))
    return "".join(lines)
