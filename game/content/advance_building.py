"""The entries of `advances`, checked and made into values."""

from collections.abc import Iterable
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Any, get_args

from game.content.advances import is_for
from game.content.catalogue import Catalogue, UnknownName
from game.content.entries import IN_A_TRAIT, AdvanceEntry, name_of
from game.content.growth import Advance, Number
from game.content.pictures import icon_named
from game.formats.schema import SchemaError, at_key, parse_as, slug, table

_MISPLACED = {
    **dict.fromkeys(
        ("adds", "allows", "waives", "forbids", "resists", "sets_off", "power", "aura"), IN_A_TRAIT
    ),
    "items": "are listed under `hands` to be readied, or under `pack`",
    "ac": "is raised with natural_armour",
    "hp": "is raised with max_hp",
    "caster": "is not for an advance; write spells, slots and caster_level beside its other keys",
}


def add_advance(catalogue: Catalogue, id: str, data: Any, folder: Path) -> None:
    for key in table(data):
        if key in _MISPLACED:
            raise SchemaError(_MISPLACED[key], (key,))
    entry = parse_as(data, AdvanceEntry)
    if entry.icon:
        with at_key("icon"):
            entry = replace(entry, icon=icon_named(entry.icon, id, folder))
    advance = built_advance(catalogue, id, entry)
    gifts = advance.traits, advance.hands, advance.pack, advance.armour, advance.is_magic, advance.numbers
    if not any((*gifts, *advance.skills.values(), *advance.saves.values())):
        raise SchemaError("gives nothing; give it traits, spells, items or a number such as max_hp")
    catalogue.advances[id] = advance
    catalogue.advance_entries[id] = entry


def built_advance(catalogue: Catalogue, id: str, entry: AdvanceEntry) -> Advance:
    with at_key("traits"):
        traits = catalogue.permanent(entry.traits)
    spells = catalogue.spellbook(entry.spells, entry.slots)
    with at_key("armour"):
        armour = catalogue.armour(entry.armour)
    hands, pack = catalogue.gear(entry.hands, entry.pack)
    # One that is named after its trait is that trait, to the player.
    namesake = next((it for it in traits if it.id == id), None)
    return Advance(
        id,
        entry.name or (namesake.name if namesake else name_of(id)),
        entry.text or (namesake.text if namesake else ""),
        entry.icon
        or (traits[0].icon if traits else icon_named("", entry.spells[0] if spells else id, Path())),
        next(
            (it.path for it in catalogue.advances.values() if slug(it.path) == slug(entry.path)), entry.path
        ),
        entry.pact,
        entry.heroes,
        entry.needs,
        entry.excludes,
        traits,
        spells,
        entry.slots,
        entry.caster_level,
        hands,
        pack,
        armour,
        entry.skills,
        entry.saves,
        {name: getattr(entry, name) for name in get_args(Number) if getattr(entry, name)},
    )


def check_advance(catalogue: Catalogue, advance: Advance) -> None:
    """What can be known only once every entry is in."""
    named: dict[str, tuple[str, Iterable[str], dict[str, Any]]] = {
        "heroes": ("creature", advance.heroes, catalogue.entries),
        "needs": ("advance", advance.needs, catalogue.advances),
        "excludes": ("advance", advance.excludes, catalogue.advances),
    }
    for key, (what, ids, known) in named.items():
        for id in ids:
            if id not in known:
                with at_key(key):
                    raise UnknownName(what, id, known)
    with at_key("needs"):
        chain = _chain(catalogue, advance)
    for it in chain:
        if barred := [other.id for other in chain if other.id in it.excludes]:
            raise SchemaError(f"can never be taken, since {it.id!r} excludes {barred[0]!r}")
    takers = [kind for kind in catalogue.entries if all(is_for(catalogue, it, kind) for it in chain)]
    if not takers:
        raise SchemaError("can never be taken, since what it needs is for other heroes", ("needs",))
    if advance.is_magic and not any(catalogue.entries[kind].caster for kind in takers):
        raise SchemaError("is for a caster, and none of these has a `caster`", ("heroes",))


def _chain(catalogue: Catalogue, advance: Advance) -> list[Advance]:
    """It, and all that must be taken before it."""
    needs: dict[str, tuple[str, ...]] = {}
    waiting = [advance.id]
    while waiting:
        id = waiting.pop()
        if id not in needs and id in catalogue.advances:
            needs[id] = catalogue.advances[id].needs
            waiting += needs[id]
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        loop = " needs ".join(error.args[1][::-1][:6])
        raise SchemaError(f"goes round in a loop ({loop}), so it can never be taken") from None
    return [catalogue.advances[id] for id in needs]
