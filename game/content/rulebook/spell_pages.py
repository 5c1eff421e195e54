"""The spellbook."""

from dataclasses import replace

from game.content.descriptions import describe_payload
from game.content.rulebook.area_diagram import area_diagram
from game.content.rulebook.links import link, rule
from game.content.rulebook.page import SPELLS, Line, Page, facts, line, motto
from game.content.rulebook.trait_pages import trait_row, zone_row
from game.engine.spell import Amount, Spell


def spell_page(spell: Spell) -> Page:
    rest = describe_payload(replace(spell.payload(1, 0, 0), damage=None, healing=None, save=None))
    rows = [
        ("Aimed", _aim(spell)),
        ("Damage", line(_growth(spell.damage), f" ({spell.look})") if spell.damage else ()),
        ("Heals", line(_growth(spell.healing)) if spell.healing else ()),
        ("Effect", line(rest[:1].upper() + rest[1:])),
        ("Wounds", line("The ", rule("body part", "wounds"), " that you name") if spell.wounds else ()),
        ("Save", _save(spell)),
        ("Depthcast", _upcast(spell)),
        ("Hands", () if spell.needs_hand else line("It needs no free hand")),
    ]
    blocks = motto(spell.text) + facts(rows)
    if spell.effect:
        blocks += facts([trait_row(spell.effect, str(spell.power) if spell.effect.needs_power else "")])
    if spell.zone:
        # The zone's own DC gives way to the caster's.
        blocks += facts([zone_row(replace(spell.zone, payload=replace(spell.zone.payload, dc=0)))])
    blocks += area_diagram(spell)
    chapter = f"Level {spell.level}" if spell.level else "Cantrips"
    return Page(link(spell).link, spell.name, chapter, chapter, blocks, spell, SPELLS, "spell")


def _aim(spell: Spell) -> Line:
    shape = rule("Melee touch" if spell.shape == "melee" else spell.shape.title(), "casting")
    if spell.is_directed:
        return line(shape, f" of {spell.range} squares")
    if spell.is_centred:
        return line(shape, f": within {spell.range} steps of the caster" if spell.range else "")
    radius = f" of radius {spell.radius}" if spell.shape == "burst" else ""
    return line(shape, radius, f", range {spell.range}" if spell.range and spell.shape != "melee" else "")


def _growth(amount: Amount) -> str:
    """Such as "1d6 for each caster level, up to 10d6"."""
    words = str(amount.dice)
    if amount.per_levels:
        count = amount.per_levels
        every = "each caster level" if count == 1 else f"every {count} caster levels or part of that"
        words += f" for {every}, to at most {amount.dice * amount.at_most}"
    if amount.plus_level:
        words += f", plus 1 for each caster level, to at most +{amount.plus_level}"
    return words


def _save(spell: Spell) -> Line:
    if not spell.save:
        return ()
    if not spell.half:
        result = "negates it"
    elif spell.payload(1, 0, 0).leaves_something:
        result = "halves the damage and negates the rest"
    else:
        result = "halves the damage"
    return line(rule(spell.save.title(), "checks"), f" {result}")


def _upcast(spell: Spell) -> Line:
    amounts = (spell.damage, "damage"), (spell.healing, "healing")
    added = " and ".join(f"+{it.upcast} {what}" for it, what in amounts if it and it.upcast)
    return (
        line(f"{added} for each ", rule("level that your Limit is above it", "weavestrain")) if added else ()
    )
