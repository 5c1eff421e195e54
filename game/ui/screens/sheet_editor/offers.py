"""What each list of a stat block may hold, and what choosing one of those does to the draft."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.content import Catalogue
from game.content.advance_words import what_it_costs, what_it_gives
from game.content.descriptions import describe_item
from game.content.editing import SheetDraft
from game.content.entries import name_of
from game.content.pictures import kit_names
from game.content.rulebook.gear_pages import armour_page, item_page
from game.content.rulebook.page import Facts, Page, plain
from game.content.rulebook.spell_pages import spell_page
from game.engine.creature import Creature
from game.engine.gear import Item
from game.formats.schema import SchemaError
from game.ui.art import figures, theme
from game.ui.art.figures import Doll
from game.ui.art.theme import Colour
from game.ui.controls.spellbook import spell_icon
from game.ui.hud.sheet import sheet_alone
from game.ui.widgets import Column, Icon, Label, PictureBox, Text, Widget, strong
from game.ui.widgets.base import Tip
from game.ui.words.traits import trait_colour, trait_tip, what_it_does

SINGLE = "like", "figure", "armour"
"""The keys that hold one thing."""
REPEATING = ("pack",)


class Offer(NamedTuple):
    id: str
    name: str
    about: str
    picture: Callable[[float], Widget]
    """For a side."""
    tip: Tip = None


def offers(catalogue: Catalogue, key: str) -> list[Offer]:
    items = sorted(catalogue.items.values(), key=lambda it: (bool(it.scroll), bool(it.traits), not it.weapon))
    # The traits that creatures have come before those of treasures and advances.
    in_use = {id for it in catalogue.entries.values() for id in it.traits + it.feats}
    ids = {
        "like": ["", *sorted(catalogue.entries, key=lambda kind: catalogue.entries[kind].hero)],
        "figure": kit_names("bodies"),
        "armour": ["", *sorted(catalogue.armours, key=lambda id: catalogue.armours[id].ac)],
        "hands": [it.id for it in items],
        "pack": [it.id for it in sorted(items, key=lambda it: not it.potion) if not it.is_natural],
        "trained": ["shields", *(it.id for it in items if it.weapon)],
        "traits": sorted(catalogue.permanent_traits, key=lambda id: (id not in in_use, id)),
        "caster.spells": sorted(catalogue.spells, key=lambda id: catalogue.spells[id].level),
        "advances": sorted(catalogue.advances),
    }
    return [offer(catalogue, key, id) for id in ids[key]]


def offer(catalogue: Catalogue, key: str, id: str) -> Offer:
    try:
        return _known_offer(catalogue, key, id)
    except SchemaError:
        # A copy of a map's own creature may name what only that map has.
        return Offer(id, id, "", _icon("ui/warning", theme.PROVOCATION))


def _known_offer(catalogue: Catalogue, key: str, id: str) -> Offer:
    if not id or (key, id) == ("armour", "none"):
        return Offer(id, "Nothing", "A blank sheet" if key == "like" else "", _icon("ui/no", theme.FAINT))
    if key == "like":
        creature, entry = Creature.fresh(id, catalogue.creatures[id], "red", (0, 0)), catalogue.entries[id]
        about = ", ".join(filter(None, (f"{catalogue.price(id)} points", entry.role, entry.band)))
        picture = partial(miniature, figures.doll_of(creature))
        return Offer(id, entry.name, about, picture, partial(sheet_alone, creature))
    if key == "figure":
        return Offer(id, name_of(id), "", partial(miniature, Doll(id, "red")))
    if key == "armour" and (worn := catalogue.armour(id)):
        about = f"+{worn.ac} AC, {worn.weight}"
        return Offer(id, worn.name, about, _icon("ui/armour"), lambda: _tip(armour_page(worn)))
    if key == "traits":
        trait = catalogue.trait(id)
        icon = _icon(trait.icon, trait_colour(trait, timed=False))
        return Offer(id, trait.name, what_it_does(trait) or trait.text, icon, partial(trait_tip, trait))
    if key == "caster.spells":
        spell = catalogue.spell(id)
        about = f"{f'Level {spell.level}' if spell.level else 'Cantrip'}. {spell.text}"
        icon = _icon(spell_icon(spell), theme.REACTION)
        return Offer(id, spell.name, about, icon, lambda: _tip(spell_page(spell)))
    if key == "advances":
        advance = catalogue.advance(id)
        gives = " ".join(what_it_gives(advance) + what_it_costs(advance))
        return Offer(id, advance.name, gives, _icon(advance.icon), gives)
    if (key, id) == ("trained", "shields"):
        return Offer(id, "Shields", "It can Block", _icon("ui/armour"))
    item = catalogue.item(id)
    about = describe_item(item) + (", natural" if item.is_natural else "")
    about += "".join(f", {trait.name}" for trait in item.traits)
    return Offer(id, item.name, about, partial(_item, item), lambda: _tip(_page_of(item)))


def held(draft: SheetDraft, key: str) -> list[str]:
    if key in SINGLE:
        return [draft[key]] if draft[key] else []
    if key == "trained" and draft[key] is None:
        return list(draft.creature.sheet.trained) if draft.creature else []
    return [*(draft["feats"] if key == "traits" else ()), *draft[key]]


def put_in(draft: SheetDraft, key: str, id: str) -> SheetDraft:
    if key == "like":
        return draft.like(id)
    if key == "hands":
        return draft.holding(id)
    if key in SINGLE:
        return draft.changed(key, id)
    return draft.changed(key, [*(draft[key] if key == "traits" else held(draft, key)), id])


def taken_out(draft: SheetDraft, key: str, id: str) -> SheetDraft:
    if key in SINGLE:
        return draft.changed(key, "")
    if key == "traits" and id in draft["feats"]:
        key = "feats"
    rest = list(draft[key]) if key == "traits" else held(draft, key)
    rest.remove(id)
    return draft.changed(key, rest)


def miniature(doll: Doll, side: float) -> Widget:
    return PictureBox(lambda size: figures.miniature(doll, size[1]), width=side, height=side)


def _icon(name: str, colour: Colour = theme.GOLD) -> Callable[[float], Widget]:
    return lambda side: Icon(name, min(side * 0.8, 28), colour, width=side, height=side)


def _item(item: Item, side: float) -> Widget:
    if item.is_natural:
        return _icon("commands/unarmed")(side)
    name = figures.picture_of(item)
    return PictureBox(lambda size: figures.item_picture(name, size[1]), width=side, height=side)


def _page_of(item: Item) -> Page:
    return spell_page(item.scroll) if item.scroll else item_page(item)


def _tip(page: Page) -> Widget:
    """The facts on its page of the rulebook."""
    rows = [row for block in page.blocks if isinstance(block, Facts) for row in block.rows]
    lines = [Text([strong(plain(label), theme.SECONDARY), "  ", plain(words)], 14) for label, words in rows]
    return Column([Label(page.title, 16, face="bold"), *lines], gap=3)
