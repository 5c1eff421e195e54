"""A page for each zone."""

from game.content.descriptions import describe_zone
from game.content.rulebook.links import link, rulings
from game.content.rulebook.page import TRAITS, Block, Page, Paragraph, facts, line, motto
from game.content.rulebook.trait_pages import trait_row
from game.engine.traits import Zone


def zone_page(zone: Zone) -> Page:
    blocks: list[Block] = motto(zone.text)
    blocks += [Paragraph(line(clause), bullet=True) for clause in describe_zone(zone)]
    if zone.payload.save:
        blocks.append(Paragraph(line("One that a spell lays has the spell's DC."), bullet=True))
    if effect := zone.payload.effect:
        blocks += facts([trait_row(effect)])
    blocks.append(rulings(["zone"]))
    return Page(link(zone).link, zone.name, "Zones", "", blocks, zone, TRAITS, "zone", ("zone",))
