"""The rules that a diagram quotes, in the rulebook's own words."""

import re

from game.content.rulebook import pages, stems
from game.content.rulebook.page import Facts, Page, plain
from game.content.rulebook.spell_pages import spell_page
from game.engine.events import SpellBegun
from game.engine.spell import Spell
from game.lab.quoting import switch_note
from game.ui.screens.lab.sending.diagram import Exhibit, Quotation
from game.ui.words.traits import what_it_does

_MOST = 4
_GENERAL = "trait", "condition", "power", "casting"
"""Rules that say less than the page of the trait or the spell itself."""
_COMMON = "that with from when into once only than then does your what even"
_UNQUOTABLE = re.compile("^(It|That) |as marked|switch")
"""Such a sentence leans on the one before, on a diagram in the book, or on a switch."""


def _of_spell(spell: Spell) -> Quotation:
    rows = [row for block in spell_page(spell).blocks if isinstance(block, Facts) for row in block.rows]
    facts = (f"{plain(label)}: {plain(words).rstrip('.')}." for label, words in rows)
    return Quotation(spell.name, " ".join(facts))


def _passage(page: Page, title: str) -> str:
    """Its summary, with a later sentence if that has most of what the title adds to the summary."""
    unsaid = {it for it in stems(title) if len(it) > 3}.difference(stems(f"{page.summary} {_COMMON}"))

    def shared(words: str) -> int:
        return len(unsaid.intersection(stems(words)))

    sentences = [it for line in page.lines[1:] for it in re.findall(r"\S.*?\.(?= |$)", plain(line))]
    best = max((it for it in sentences if not _UNQUOTABLE.search(it)), key=shared, default="")
    return f"{page.summary} … {best}" if 2 * shared(best) >= max(4, len(unsaid)) else page.summary


def quoted(rule: str, cited: list[str], exhibits: list[Exhibit], title: str) -> list[Quotation]:
    """The rule asked about, and the traits among those `cited`. With no `rule`, the first cited will do."""
    states = [it.state for it in exhibits]
    traits = {it.id: it for state in states for it in state.traits()}
    book = pages(traits.values())

    def of_rule(id: str) -> Quotation:
        words = (id in traits and what_it_does(traits[id])) or _passage(book[id], title)
        # Where the panels have different switches, each says so itself.
        note, *others = {switch_note(id, state.switches) for state in states}
        return Quotation(book[id].title, words if others else f"{words} {note}".strip())

    own = [of_rule(it) for it in dict.fromkeys(cited) if it in traits and it in book]
    if rule not in _GENERAL:
        asked = [of_rule(it) for it in [rule, *cited] if it in book][:1]
        return list(dict.fromkeys(asked + own))[:_MOST]
    events = (entry.event for exhibit in exhibits for entry in exhibit.log)
    own = [_of_spell(it.spell) for it in events if isinstance(it, SpellBegun)] + own
    own = list(dict.fromkeys(own))[: _MOST - 1]
    return own if own and rule == "trait" else [*own, of_rule(rule)]
