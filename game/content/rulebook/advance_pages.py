"""A page of each hero's advances, path by path, and one each for those open to anyone and for pacts.

A hero's page ends in the hero's id, as its page in the bestiary does, so each points to the other.
"""

from collections.abc import Iterable, Iterator, Sequence

from game.content.advance_words import what_it_costs, what_it_gives
from game.content.advances import Advance, is_for
from game.content.catalogue import Catalogue
from game.content.rulebook.links import link
from game.content.rulebook.page import (
    TRAITS,
    Block,
    Heading,
    Line,
    Page,
    Paragraph,
    Run,
    facts,
    line,
    page_id,
)

_CHAPTER = "Advances"
_ANYONE, _PACTS = Run("Anyone's advances", link="advances all"), Run("Pacts", link="advances pacts")


def advance_pages(catalogue: Catalogue) -> Iterator[Page]:
    for run, advances in _shelves(catalogue):
        if run == _PACTS:
            opening = line("Each is a gift with a price, and is kept for good.")
        else:
            opening = line("A hero takes one after a victory, and each only once.")
        blocks: list[Block] = [Paragraph(opening)]
        for path in dict.fromkeys(it.path for it in advances):
            blocks += [Heading(path or "Others")] if any(it.path for it in advances) else []
            blocks += facts(_row(catalogue, it) for it in advances if it.path == path)
        yield Page(
            run.link, run.words, _CHAPTER, "level up build", blocks, advances[0].icon, TRAITS, "advances"
        )


def advance_uses(catalogue: Catalogue) -> Iterator[tuple[Run, str, Run]]:
    """Each thing that an advance gives, with the page that tells of it."""
    for run, advances in _shelves(catalogue):
        yield from ((thing, _CHAPTER, run) for it in advances for thing in _things(it))


def _shelves(catalogue: Catalogue) -> list[tuple[Run, Sequence[Advance]]]:
    every = catalogue.advances.values()
    own = [it for it in every if it.heroes and not it.pact]
    shelves: list[tuple[Run, Sequence[Advance]]] = [
        (
            Run(f"{catalogue.entries[kind].name}'s advances", link=page_id("advances of", kind)),
            [it for it in own if is_for(catalogue, it, kind)],
        )
        for kind in catalogue.heroes
    ]
    shelves.append((_ANYONE, [it for it in every if not (it.heroes or it.pact)]))
    shelves.append((_PACTS, [it for it in every if it.pact]))
    return [shelf for shelf in shelves if shelf[1]]


def _things(advance: Advance) -> list[Run]:
    worn = [link(advance.armour)] if advance.armour else []
    items = advance.hands + advance.pack
    return [*map(link, advance.traits), *map(link, advance.spells), *map(link, items), *worn]


def _row(catalogue: Catalogue, advance: Advance) -> tuple[Run, Line]:
    def terms(words: str, ids: Iterable[str]) -> str | Run:
        names = ", ".join(catalogue.advances[id].name for id in ids if id in catalogue.advances)
        return names and Run(f"{words} {names}. ", "strong")

    things, price = _things(advance), what_it_costs(advance)
    return Run(advance.name, link=things[0].link if things else ""), line(
        advance.text and Run(f"{advance.text} ", "em"),
        terms("Needs", advance.needs),
        terms("Not with", advance.excludes),
        " ".join(what_it_gives(advance)),
        Run(" Price: ", "strong") if price else "",
        " ".join(price),
    )
