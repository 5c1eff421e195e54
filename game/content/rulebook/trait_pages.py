"""A page for each trait and condition."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from game.content.descriptions import describe, describe_zone
from game.content.loading import shipped_catalogue
from game.content.rulebook.area_diagram import area_diagram
from game.content.rulebook.links import link, rulings
from game.content.rulebook.page import TRAITS, Block, Line, Page, Paragraph, Run, facts, line, motto
from game.content.rulebook.written import written_pages
from game.engine.rules import powers
from game.engine.traits import Trait, Zone

_CHAPTERS = {
    "condition": "Conditions",
    "power": "Powers",
    "rider": "On a hit",
    "trait": "Feats and other traits",
}
"""By the rule that governs them."""
_RULES = {
    "cleave": "cleave",
    "full-attack": "full-attack",
    "guard": "shield-ally",
    "fly": "movement",
    "halt-movers": "opportunity",
    "opportunities": "opportunity",
    "step-and-move": "step",
    "manoeuvre": "manoeuvre",
    "resists": "resistance",
    "turn-start": "turn-start",
    "escape": "escape",
    "push": "push",
}
"""Where the fine print is, for a trait with a clause about each of these."""


def pages(traits: Iterable[Trait] = ()) -> dict[str, Page]:
    """Every page that a roll or a refusal may cite: the rules, the game's traits and `traits`."""
    return _with_traits(tuple((shipped_catalogue().traits | {trait.id: trait for trait in traits}).values()))


@lru_cache(maxsize=4)
def _with_traits(traits: tuple[Trait, ...]) -> dict[str, Page]:
    book = dict(written_pages())
    for trait in sorted(traits, key=lambda it: (list(_CHAPTERS).index(_governed_by(it)), it.name.casefold())):
        page = _trait_page(trait)
        if written := book.pop(page.id, None):
            blocks = written.blocks + _clauses(trait)
            page = replace(page, keywords=f"{written.keywords} {written.title}", blocks=blocks)
        book[page.id] = page
    return book


def _governed_by(trait: Trait) -> str:
    if trait.is_condition:
        return "condition"
    if trait.power:
        return "power"
    return "rider" if any(clause.on == "hit" for clause in trait.sets_off) else "trait"


def _trait_page(trait: Trait) -> Page:
    governing = _governed_by(trait)
    kind = "trait" if governing == "rider" else governing
    blocks = [*motto(trait.text), *_clauses(trait), rulings([*_rules_touched(trait), governing])]
    id, chapter = link(trait).link, _CHAPTERS[governing]
    return Page(id, trait.name, chapter, "", blocks, trait.icon, TRAITS, kind, (id, kind))


def _rules_touched(trait: Trait) -> Iterator[str]:
    words = [*trait.subjects, *trait.ends_on, *(ending for it in trait.gives for ending in it.ends_on)]
    yield from (_RULES[word] for word in words if word in _RULES)
    if any(payload.pushes for payload in trait.payloads):
        yield "push"
    if trait.power and trait.power.winds_up:
        yield "wind-up"


def _clauses(trait: Trait) -> list[Block]:
    clauses = [Paragraph(line(clause), bullet=True) for clause in describe(trait)]
    area = area_diagram(powers.as_spell(trait, trait.power)) if trait.power else ()
    laid = [zone_row(payload.zone) for payload in trait.payloads if payload.zone]
    return [*clauses, *facts([*laid, *map(trait_row, dict.fromkeys(trait.gives))]), *area]


def trait_row(trait: Trait, power: str = "") -> tuple[Run, Line]:
    """Its name and all that it does, for the page of something that has or gives it."""
    return link(trait), line(" ".join(describe(trait, power)) or trait.text or "Does nothing by itself.")


def zone_row(zone: Zone) -> tuple[Run, Line]:
    return link(zone), line(" ".join(describe_zone(zone)))
