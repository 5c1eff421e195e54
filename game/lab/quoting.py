"""What the rulebook says of the switches and of d20 3.5, so that nothing has to say it again."""

from collections.abc import Iterator

from game.content.rulebook.page import Line, Paragraph, Ruling, Table, plain
from game.content.rulebook.written import written_pages
from game.engine.state import Switches


def _changed(switches: Switches) -> Iterator[tuple[str, list[str]]]:
    """What each switch that is not the usual means, and the rules that it changes."""
    for key, values, meanings in _rows("switches"):
        value = str(getattr(switches, plain(key))).lower()
        if nth := plain(values).split(", ").index(value):
            meaning = plain(meanings).split("; or ")[nth - 1]
            yield meaning, _links(meanings)


def switch_note(rule: str, switches: Switches) -> str:
    """What to add to a rule's summary, if a switch has changed that rule."""
    meaning = next((words for words, rules in _changed(switches) if rule in rules), "")
    return meaning and f"Here a switch changes that: {meaning[0].lower()}{meaning[1:]}."


def unusual(switches: Switches) -> list[str]:
    """A sentence for each switch that is not the usual."""
    return [
        f"{words}." if words[0].isupper() else f"When you {rules[0]}, {words}."
        for words, rules in _changed(switches)
    ]


def lasting_differences() -> list[str]:
    """The subjects of the differences from 3.5 that no switch of movement removes."""
    found = [plain(subject) for subject, _, here in _rows("differences") if "switches" not in _links(here)]
    last = written_pages()["differences"].blocks[-1]
    assert isinstance(last, Paragraph)
    return found + [run.words for run in last.line if run.link]


def _rows(page: str) -> tuple[tuple[Line, ...], ...]:
    blocks = written_pages()[page].blocks
    within = (it for block in blocks for it in (block.blocks if isinstance(block, Ruling) else [block]))
    return next(it for it in within if isinstance(it, Table)).rows[1:]


def _links(line: Line) -> list[str]:
    return [run.link for run in line if run.link]
