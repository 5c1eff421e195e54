"""The whole book, for one catalogue and whatever is on the screen."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from game.content.catalogue import Catalogue
from game.content.rulebook.advance_pages import advance_pages, advance_uses
from game.content.rulebook.creature_pages import creature_page
from game.content.rulebook.gear_pages import ITEM_CHAPTERS, armour_page, item_page
from game.content.rulebook.links import link
from game.content.rulebook.page import CREATURES, PARTS, Block, Heading, Page, Run, facts, listed, page_id
from game.content.rulebook.spell_pages import spell_page
from game.content.rulebook.trait_pages import pages
from game.content.rulebook.zone_pages import zone_page
from game.engine.creature import Creature
from game.engine.sheet import Sheet
from game.engine.state import State

IN_PLAY = "In play"
_VARIANT = "in-play"

Contents = dict[str, dict[str, list[Page]]]
"""Pages by part and chapter."""


@dataclass(frozen=True)
class Book:
    pages: dict[str, Page]
    contents: Contents
    """A creature that is in play is listed there, and in its own chapter too."""


def open_book(catalogue: Catalogue, states: Sequence[State] = ()) -> Book:
    """A save carries its own entries, so what is in `states` comes before the catalogue's."""
    catalogue = _with_contents_of(states, catalogue)
    bestiary = _bestiary(catalogue)
    in_play = _in_play([creature for state in states for creature in state.creatures.values()], bestiary)
    spells = sorted(catalogue.spells.values(), key=lambda spell: (spell.level, spell.name.casefold()))
    gear = [item_page(item) for item in catalogue.items.values() if not item.scroll]
    gear += map(armour_page, catalogue.armours.values())
    gear.sort(key=lambda page: (ITEM_CHAPTERS.index(page.chapter), page.title.casefold()))
    made = [*pages(catalogue.traits.values()).values(), *bestiary, *in_play, *map(spell_page, spells), *gear]
    made += map(zone_page, sorted(catalogue.zones.values(), key=lambda zone: zone.name.casefold()))
    made += advance_pages(catalogue)
    book = _cross_referenced({page.id: page for page in made}, catalogue)
    contents: Contents = {part: {} for part in PARTS}
    if in_play:
        contents[CREATURES][IN_PLAY] = [book[page.id] for page in in_play]
    for page in book.values():
        if not page.id.startswith(page_id(_VARIANT, "")):
            contents[page.part].setdefault(page.chapter, []).append(page)
    return Book(book, contents)


def _with_contents_of(states: Sequence[State], catalogue: Catalogue) -> Catalogue:
    creatures = [creature for state in states for creature in state.creatures.values()]
    issued = [item for it in creatures for item in it.sheet.hands + it.sheet.pack]
    # These may be part used, so they serve only where nothing else tells of the item.
    found = [item for it in creatures for item in it.hands + it.pack]
    found += [lying.item for state in states for lying in state.ground]
    spells = [it.scroll for it in found if it.scroll] + [spell for it in creatures for spell in it.spells]
    traits = [trait for state in states for trait in state.traits()]
    zones = [patch.zone for state in states for patch in state.zones] + [it.zone for it in spells if it.zone]
    zones += [payload.zone for trait in traits for payload in trait.payloads if payload.zone]
    return replace(
        catalogue,
        traits=catalogue.traits | {trait.id: trait for trait in traits},
        zones=catalogue.zones | {zone.id: zone for zone in zones},
        spells=catalogue.spells | {spell.id: spell for spell in spells},
        items={it.id: it for it in found} | catalogue.items | {it.id: it for it in issued},
        armours=catalogue.armours | {worn.id: worn for it in creatures if (worn := it.sheet.armour)},
    )


def _bestiary(catalogue: Catalogue) -> list[Page]:
    points, found = catalogue.points, []
    for band, kinds in catalogue.bands.items():
        for kind in kinds:
            creature = Creature.fresh(kind, catalogue.creatures[kind], catalogue.usual_team(kind), (0, 0))
            found.append(creature_page(page_id("creature", kind), creature, band, points[kind]))
    return found


def _in_play(creatures: Iterable[Creature], bestiary: Sequence[Page]) -> list[Page]:
    """The bestiary's page for each, or one of its own if its map, drill or save made it differ."""
    known = [(_unnamed(page.picture.sheet), page) for page in bestiary if isinstance(page.picture, Creature)]
    found: dict[str, Page] = {}
    for creature in creatures:
        sheet = _unnamed(creature.sheet)
        page = next((page for other, page in known if other == sheet), None)
        if not page:
            fresh = Creature.fresh(creature.id, creature.sheet, creature.team, (0, 0))
            page = creature_page(page_id(_VARIANT, str(len(found))), fresh, IN_PLAY)
            known.append((sheet, page))
        found[page.id] = page
    return list(found.values())


def _unnamed(sheet: Sheet) -> Sheet:
    return replace(sheet, name="")


def _uses(book: dict[str, Page], catalogue: Catalogue) -> Iterator[tuple[Run, str, Run]]:
    """Each thing, a way in which it is come by, and from whom or what."""
    for page in book.values():
        if isinstance(creature := page.picture, Creature):
            sheet, who = creature.sheet, Run(page.title, link=page.id)
            traits = [*sheet.all_traits, *(it for item in sheet.hands + sheet.pack for it in item.traits)]
            yield from ((link(trait), "Creatures", who) for trait in traits)
            yield from ((link(spell), "Cast by", who) for spell in creature.spells)
            for item in sheet.hands + sheet.pack:
                yield link(item), "Scrolls" if item.scroll else "Creatures", who
            if sheet.armour:
                yield link(sheet.armour), "Creatures", who
    yield from advance_uses(catalogue)
    for table in catalogue.items, catalogue.armours:
        yield from ((link(trait), "Gear", link(gear)) for gear in table.values() for trait in gear.traits)
    for spell in catalogue.spells.values():
        yield from ((link(it), "Spells", link(spell)) for it in (spell.effect, spell.zone) if it)
    for trait in catalogue.traits.values():
        zones = [payload.zone for payload in trait.payloads if payload.zone]
        yield from ((link(given), "Traits", link(trait)) for given in trait.gives)
        yield from ((link(zone), "Traits", link(trait)) for zone in zones)
    for zone in catalogue.zones.values():
        if zone.payload.effect:
            yield link(zone.payload.effect), "Zones", link(zone)


def _cross_referenced(book: dict[str, Page], catalogue: Catalogue) -> dict[str, Page]:
    """Each page ends with who has its subject, and with the other pages that go by its id."""
    sources: dict[str, dict[str, dict[Run, None]]] = defaultdict(lambda: defaultdict(dict))
    for thing, way, source in _uses(book, catalogue):
        sources[thing.link][way][source] = None
    namesakes = defaultdict(list)
    for page in book.values():
        namesakes[page.id.rpartition(" ")[2]].append(page)

    def completed(page: Page) -> Page:
        ending: list[Block] = []
        if ways := sources.get(page.id):
            ending.append(Heading("Where it is found"))
            ending += facts((way, listed(found)) for way, found in ways.items())
        linked = {page.id, *(run.link for words in page.lines for run in words)}
        linked |= {source.link for found in (ways or {}).values() for source in found}
        others = [it for it in namesakes[page.id.rpartition(" ")[2]] if it.id not in linked]
        ending += facts([("See also", listed(Run(f"{it.title} ({it.kind})", link=it.id) for it in others))])
        return replace(page, blocks=page.blocks + ending) if ending else page

    return {id: completed(page) for id, page in book.items()}
