"""The part of the form that says how a creature fights: its numbers, gear, traits and spells."""

from collections import Counter
from functools import partial
from typing import get_args

from game.content.descriptions import signed
from game.content.editing import limits
from game.content.entries import SPELL_LEVELS
from game.engine.creature import Creature
from game.engine.rules.spells import has_slot_for
from game.engine.sheet import SIZE_SPEED, Skill
from game.engine.traits import Ability, Save
from game.ui.art import theme
from game.ui.screens.sheet_editor.fields import Fields, captioned
from game.ui.screens.sheet_editor.offers import held, offer, taken_out
from game.ui.widgets import (
    Button,
    Checkbox,
    Clickable,
    Column,
    Dropdown,
    Icon,
    Label,
    Option,
    Row,
    Text,
    Widget,
    Wrap,
    caption,
    number_field,
)
from game.ui.words.phrasing import times

_FIRST_CASTER = {"level": 1, "slots": [2]}
_ABILITY_TIPS = {
    "strength": "Melee attacks and damage.",
    "agility": "AC, shooting, Reflex and initiative.",
    "stamina": "Fortitude, and how far below 0 HP it dies.",
    "intellect": "Most casters' spells.",
    "spirit": "Will, and some casters' spells.",
}


def statistics(form: Fields, creature: Creature) -> Widget:
    """`creature` is what the draft comes to."""
    base, sheet = form.draft.base, creature.sheet
    speed = SIZE_SPEED[sheet.size] if base["speed"] is None else base["speed"]
    body = [
        ("Hit points", "max_hp", base["max_hp"], None),
        ("Base attack", "base_attack", base["base_attack"], "Added to every attack roll."),
        ("Natural armour", "natural_armour", base["natural_armour"], "Added to its AC."),
        ("Speed", "speed", speed, "In squares, before armour. Left blank, it goes by size."),
        ("Reach", "reach", creature.reach, "In squares. Left blank, it goes by size."),
    ]
    scores = [
        (f"{it.title()} {signed(sheet.modifier(it))}", it, base[it], _ABILITY_TIPS[it])
        for it in get_args(Ability)
    ]
    saves = [(it.title(), f"saves.{it}", 0, "Before its ability is added.") for it in get_args(Save)]
    initiative = "Initiative", "initiative", base["initiative"], "Added to its roll, besides Agility."
    rows = [
        caption("Numbers"),
        form.numbers(body),
        form.numbers(scores),
        caption("Gear and traits"),
        _list(form, "Hands", "hands"),
        _list(form, "Armour", "armour"),
        _list(form, "Pack", "pack"),
        _list(form, "Traits", "traits"),
        form.mistake("feats"),
        caption("Magic"),
        *_magic(form, creature),
        caption("Saves and training"),
        form.numbers([*saves, initiative]),
        form.numbers([(it.title(), f"skills.{it}", 0, "Ranks in the skill.") for it in get_args(Skill)]),
        _list(form, "Trained", "trained", "The weapons that it can parry with, and shields."),
        _list(form, "Advances", "advances", "What heroes take after a victory, on top of all the rest."),
    ]
    return Column(rows, gap=9)


def _list(form: Fields, label: str, key: str, tip: str | None = None) -> Widget:
    def chip(id: str, count: int) -> Widget:
        it = offer(form.draft.catalogue, key, id)
        name = Label(times(it.name, count), 14, face="bold")
        return Clickable(
            Row([it.picture(22), name, Icon("ui/no", 12, theme.SECONDARY)], gap=6, height=24),
            lambda: form.on_change(taken_out(form.draft, key, id), ""),
            padding=(8, 5),
            key=f"remove {key} {id}",
            tip=it.tip,
        )

    chips = [chip(*it) for it in Counter(held(form.draft, key)).items()]
    verb = "Change" if key == "armour" and chips else "Add"
    add = Button(verb, partial(form.browse, key), icon="ui/plus", px=13, height=34, key=f"creature {key}")
    return form.line(label, key, Wrap([*chips, add], gap=6, grow=1), tip=tip)


def _magic(form: Fields, creature: Creature) -> list[Widget | None]:
    draft = form.draft

    def switch(on: bool) -> None:
        form.set("caster", on and (draft.base["caster"] or _FIRST_CASTER))

    casts = Checkbox("It casts spells", bool(draft["caster"]), switch, key="creature caster")
    if not draft["caster"]:
        return [casts]
    slots = [*draft["caster.slots"], *[0] * SPELL_LEVELS][:SPELL_LEVELS]
    # One level more than it uses is on show, so that each can be reached in turn.
    used = [level for level, count in enumerate(slots, 1) if count] + [it.level for it in creature.spells]
    highest = min(SPELL_LEVELS, max([2, *used]) + 1)

    def slot(index: int) -> Widget:
        def change(count: int | str) -> None:
            form.type("caster.slots", [*slots[:index], count, *slots[index + 1 :]])

        name = f"Level {index + 1} slots"
        key = f"creature slots {index + 1}"
        return captioned(name, number_field(name, slots[index], change, *limits("caster.slots"), key=key))

    abilities = [Option(it, it.title()) for it in get_args(Ability)]
    ability = Dropdown(
        abilities, draft["caster.ability"], partial(form.set, "caster.ability"), key="creature ability"
    )
    ability.width, ability.height = 116, 34
    cells = [form.number("Caster level", "caster.level", 1), captioned("Casts by", ability)]
    idle = [it.name for it in creature.spells if not has_slot_for(creature, it)]
    return [
        casts,
        Wrap([*cells, *map(slot, range(highest))], gap=12),
        form.mistake("caster"),
        _list(form, "Spells", "caster.spells"),
        Text(f"It has no slot for {', '.join(idle)}.", 14, theme.GOLD) if idle else None,
    ]
