"""The spell picker, and the words for what a casting does and costs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.content.descriptions import describe_zone
from game.engine.checks import objection
from game.engine.commands import Cast
from game.engine.creature import Creature
from game.engine.queries.forecasts import CastingOdds
from game.engine.rules import spells, zones
from game.engine.rules.spells import CastSpell
from game.engine.spell import Spell
from game.ui.art import icons, text, theme
from game.ui.widgets import (
    Clickable,
    Column,
    Glyph,
    GridLayout,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    TextPart,
    TileButton,
    Widget,
    Wrap,
    strong,
)
from game.ui.words import phrasing
from game.ui.words.phrasing import percent
from game.ui.words.traits import trait_title, what_it_does


def spell_icon(spell: Spell) -> str:
    if icons.has_icon(f"spells/{spell.id}"):
        return f"spells/{spell.id}"
    return spell.effect.icon if spell.effect else "commands/cast"


def summary(cast_spell: CastSpell) -> str:
    spell = cast_spell.spell
    where = {
        "cone": f"Cone of {spell.range}",
        "burst": f"Burst of {spell.radius} within {spell.range}",
        "line": f"Line of {spell.range}",
        "melee": "Melee touch",
        "allies": f"You and your allies within {spell.range} steps",
        "around": f"Everyone else within {phrasing.counted(spell.range, 'step')}",
        "ray": f"Ray, range {spell.range}",
        "seen": f"Range {spell.range}",
    }.get(spell.shape, spell.shape.title())
    wound = " and a wound" if spell.wounds else ""
    mending = " and mends every part" if spell.mends else ""
    sentences = [
        where,
        cast_spell.damage and f"{cast_spell.damage} damage{wound}",
        cast_spell.healing and f"Heals {cast_spell.healing}{mending}",
        spell.knocks_prone and "Knocks prone",
        spell.pushes and f"Pushes {phrasing.counted(spell.pushes, 'square')}",
        spell.zone and f"{spell.zone.name} for {phrasing.counted(spell.rounds, 'round')}",
        spell.effect and f"{spell.effect.name} for {phrasing.counted(spell.rounds, 'round')}",
        spell.save and f"{spell.save.title()} {cast_spell.save_dc} {'halves' if spell.half else 'negates'}",
    ]
    return " ".join(f"{sentence}." for sentence in sentences if sentence)


def effect_note(cast_spell: CastSpell) -> Widget | None:
    """What the trait or the zone that it leaves behind does."""
    spell = cast_spell.spell
    if zone := spell.zone:
        zone = replace(zone, payload=zones.with_dc(zone.payload, cast_spell.payload.dc))
        return Text(
            [strong(zone.name, theme.PROVOCATION), f": {' '.join(describe_zone(zone))}"], 14, theme.SECONDARY
        )
    if not (trait := spell.effect):
        return None
    words = what_it_does(trait, spell.power) or trait.text
    return Text([*trait_title(trait), f": {words}" if words else ""], 14, theme.SECONDARY)


def price(cast_spell: CastSpell) -> Widget | None:
    if not cast_spell.overcast:
        return None
    strain, backlash = cast_spell.strain, cast_spell.backlash
    words = f"above the Casting Limit, it gives you {strain} Weavestrain and deals you {backlash}."
    return Text([Glyph("conditions/overcast", theme.ENEMY), strong(" Overcast: ", theme.ENEMY), words], 14)


def both_ways(ways: CastingOdds, defensive: bool, on_change: Callable[[bool], object]) -> Widget:
    def way(value: bool, icon: str, title: str, chance: float, cost: str) -> Widget:
        words = Column([Label(title, 15, face="bold"), Label(cost, 13, theme.SECONDARY)], gap=0, grow=1)
        odds = [Label(percent(chance), 24, theme.SUCCESS, "title"), Label("to cast", 13, theme.SECONDARY)]
        return Clickable(
            Row([Icon(icon, 26), words, *odds], gap=8),
            partial(on_change, value),
            selected=value == defensive,
            padding=(12, 5),
            key="defensively" if value else "openly",
        )

    blows = f"Provokes: {ways.damage:.1f} damage on average, undefended"
    return GridLayout(
        [
            way(True, "commands/cast-defensively", "Cast defensively", ways.defensively, "Provokes nothing"),
            way(False, "commands/opportunity", "Risk the blow", ways.openly, blows),
        ],
        columns=2,
    )


def picker(caster: Creature, chosen: str | None, choose: Callable[[str], object]) -> Widget:
    def tile(number: int, spell: Spell) -> Widget:
        cast_spell, why = (
            spells.cast_spell_of(caster, Cast(spell.id)),
            objection(spells.check_slot, caster, spell),
        )
        level = f"Level {spell.level}" if spell.level else "Cantrip"
        tip = [
            Text([strong(spell.name), f"  {level}"], 15, theme.SECONDARY),
            Text(summary(cast_spell), 14),
            effect_note(cast_spell),
            price(cast_spell),
            Text(spell.text, 13, theme.SECONDARY) if spell.text else None,
        ]
        return TileButton(
            spell.name,
            partial(choose, spell.id),
            icon="conditions/overcast" if cast_spell.overcast else spell_icon(spell),
            colour=theme.ENEMY if cast_spell.overcast else theme.REACTION,
            selected=spell.id == chosen,
            disabled=why,
            hotkey=str(number) if number <= 9 else "",
            tip=Column(tip, gap=4),
            key=spell.id,
            width=max(108, min(165, text.width(spell.name, 13, "bold") + 14)),
            height=56,
        )

    ordered = list(enumerate(sorted(caster.spells, key=lambda spell: spell.level), 1))
    groups = [
        Column(
            [_slots(caster, level), Wrap([tile(*it) for it in ordered if it[1].level == level], gap=5)], gap=4
        )
        for level in sorted({spell.level for spell in caster.spells})
    ]
    limit: list[TextPart] = ["Casting Limit ", strong(phrasing.number(caster.casting_limit))]
    strain: list[TextPart] = [
        Glyph("conditions/weavestrain", theme.REACTION),
        " Weavestrain ",
        strong(caster.weavestrain),
    ]
    top = Row([Text(limit, 14, theme.SECONDARY, grow=1), Text(strain, 14, theme.SECONDARY)])
    return Panel(Column([top, Scroll(Wrap(groups, gap=6), key="spells")], gap=4), padding=(12, 8))


def _slots(caster: Creature, level: int) -> Widget:
    if not level:
        return Label("Cantrips", 12, theme.SECONDARY, "caps")
    assert caster.sheet.caster
    left, most = (sum(slots[level - 1 : level]) for slots in (caster.slots, caster.sheet.caster.slots))
    pips = [
        Icon("ui/pip-reaction" if slot < left else "ui/pip-reaction-spent", 13, theme.REACTION)
        for slot in range(min(most, 6))
    ]
    return Row([Label(f"Level {level} · {left} left", 12, theme.SECONDARY, "caps"), Row(pips, gap=0)], gap=5)
