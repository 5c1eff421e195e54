"""A page for each item and suit of armour."""

from game.content.descriptions import signed
from game.content.rulebook.links import link, rule
from game.content.rulebook.page import GEAR, Line, Page, facts, line
from game.content.rulebook.trait_pages import trait_row
from game.engine.gear import Armour, Item, Weapon
from game.engine.rules import strike

ITEM_CHAPTERS = "Melee weapons", "Ranged weapons", "Natural weapons", "Armour and shields", "Other gear"
_MELEE, _RANGED, _NATURAL, _WORN, _OTHER = ITEM_CHAPTERS
_NO_CAP = 100


def item_page(item: Item) -> Page:
    rows = _weapon_rows(item, item.weapon) if item.weapon else []
    if shield := item.shield:
        blocking = f"{signed(shield.ac)} AC while in hand, and {signed(shield.blocking)} to "
        rows.append(("Shield", line(blocking, rule("Block", "block"))))
    if item.potion:
        rows.append(("Potion", line(f"Heals {item.potion} when ", rule("drunk", "use"))))
    if item.uses:
        rows.append(("Kit", line(rule("Treats a wound", "treat"), f" with no roll. Uses: {item.uses}")))
    hands = ("None: it is always ready", "One", "Two")[item.hands]
    rows.append(("Hands", line(rule(hands, "hands"))))
    if item.heavy:
        rows.append(("Heavy", line("Carrying it lowers your ", rule("Speed", "speed"))))
    blocks = facts(rows) + facts(map(trait_row, item.traits))
    picture = "commands/unarmed" if item.is_natural else item
    kind = "weapon" if item.weapon else "shield" if item.shield else "item"
    return Page(link(item).link, item.name, _chapter(item), "", blocks, picture, GEAR, kind)


def armour_page(armour: Armour) -> Page:
    cap = f"At most {signed(armour.agility_cap)} of it counts towards AC"
    weight = line(armour.weight.title(), ": see ", rule("Speed", "speed"), " and ", rule("Dodge", "dodge"))
    rows = [
        ("AC", line(signed(armour.ac))),
        ("Agility", line(cap) if armour.agility_cap < _NO_CAP else ()),
        ("Weight", weight),
    ]
    blocks = facts(rows) + facts(map(trait_row, armour.traits))
    return Page(link(armour).link, armour.name, _WORN, "", blocks, "ui/armour", GEAR, "armour")


def _chapter(item: Item) -> str:
    if item.weapon:
        return _NATURAL if item.is_natural else _RANGED if item.is_ranged else _MELEE
    return _WORN if item.shield else _OTHER


def _weapon_rows(item: Item, weapon: Weapon) -> list[tuple[str, Line]]:
    threat = f"{weapon.threat} to 20" if weapon.threat < 20 else "20"
    rows = [
        ("Damage", line(str(weapon.damage), f" ({weapon.deals})" if weapon.deals else "")),
        ("Critical", line(rule("Threatens", "critical"), f" on {threat}")),
    ]
    if weapon.increment:
        farthest = f" of {weapon.increment} squares, out to {strike.longest_shot(item)}"
        rows.append(("Range", line(rule("Increments", "ranged"), farthest)))
    if weapon.thrown:
        fate = ". It breaks" if weapon.breaks else f", in increments of {weapon.thrown} squares"
        rows.append(("Thrown", line(rule("Leaves the hand", "thrown"), fate)))
    if weapon.loads:
        rows.append(("Loading", line("Must be ", rule("loaded", "crossbow"), " after each shot")))
    if weapon.reach:
        rows.append(("Reach", line(rule("Threatens", "threat"), " farther off, but not next to you")))
    if weapon.finesse:
        rows.append(("Finesse", line(rule("Attacks", "attack"), " with the better of Strength and Agility")))
    return rows
