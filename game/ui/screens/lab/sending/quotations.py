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


def _of_spell(spell: Spell) -> Quotation:
    rows = [row for block in spell_page(spell).blocks if isinstance(block, Facts) for row in block.rows]
    facts = (f"{plain(label)}: {plain(words).rstrip('.')}." for label, words in rows)
    return Quotation(spell.name, " ".join(facts))


def _passage(page: Page, title: str) -> str:
    """Its summary, with a sentence from further on if that has more to do with the title."""
    wanted = {it for it in stems(title) if len(it) > 3}

    def shared(words: str) -> int:
        return len(wanted.intersection(stems(words)))

    sentences = [it for line in page.lines[1:] for it in re.findall(r"\S.*?\.(?= |$)", plain(line))]
    # Some speak of a diagram in the book, which the reader does not have.
    best = max((it for it in sentences if "as marked" not in it), key=shared, default="")
    apt = shared(best) > max(1, shared(page.summary)) and 2 * shared(best) >= len(wanted)
    return f"{page.summary} … {best}" if apt else page.summary


def quoted(rule: str, cited: list[str], exhibits: list[Exhibit], title: str) -> list[Quotation]:
    """The rule asked about, and the traits among those `cited`. With no `rule`, the first cited will do."""
    states = [it.state for it in exhibits]
    traits = {it.id: it for state in states for it in state.traits()}
    book = pages(traits.values())

    def of_rule(id: str) -> Quotation:
        words = (id in traits and what_it_does(traits[id])) or _passage(book[id], title)
        notes = dict.fromkeys(switch_note(id, state.switches) for state in states)
        return Quotation(book[id].title, " ".join(filter(None, [words, *notes])))

    own = [of_rule(it) for it in dict.fromkeys(cited) if it in traits and it in book]
    if rule not in _GENERAL:
        asked = [of_rule(it) for it in [rule, *cited] if it in book][:1]
        return list(dict.fromkeys(asked + own))[:_MOST]
    events = (entry.event for exhibit in exhibits for entry in exhibit.log)
    own = [_of_spell(it.spell) for it in events if isinstance(it, SpellBegun)] + own
    own = list(dict.fromkeys(own))[: _MOST - 1]
    return own if own and rule == "trait" else [*own, of_rule(rule)]
