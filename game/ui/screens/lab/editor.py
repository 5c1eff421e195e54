"""The selected creature, with everything about it that the lab can change."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from game.engine.creature import TEAMS, Creature
from game.engine.gear import Item
from game.engine.grid import square_name
from game.engine.rules import threat
from game.engine.sheet import PARTS, Part, Size
from game.engine.traits import Ability, Effect, Trait
from game.lab import editing
from game.lab.history import Edit
from game.ui.art import theme
from game.ui.controls.creature_forms import field, menu, named, trait_list, wound_menu
from game.ui.hud import creature_sheet
from game.ui.screens.lab.bar import rests
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.orders_form import OrdersForm
from game.ui.widgets import (
    Button,
    Checkbox,
    Column,
    Label,
    Option,
    Row,
    Scroll,
    Widget,
    caption,
    stepper,
)


class CreatureEditor:
    def __init__(self, lab: LabController, creature: Creature, edit_sheet: Callable[[str], object]) -> None:
        self._lab, self._catalogue, self._creature, self._id = lab, lab.catalogue, creature, creature.id
        self._orders, self._edit_sheet = OrdersForm(lab, creature), edit_sheet
        self._width = 180 if lab.building else 116

    def brief(self, more: Callable[[], object]) -> Widget:
        """What most often decides an attack of opportunity, or shapes an encounter."""
        rest = Button("More", more, px=13, icon="ui/edit", grow=1)
        rows = self._orders.rows() if self._lab.building else [self._hand(0), self._chances()]
        team, sheet = (self._team(), self._sheet_button()) if self._lab.building else (None, None)
        return Column([self._title(), team, *rows, Row([rest, sheet, self._remove()], gap=4)], gap=5)

    def whole(self) -> Widget:
        it, id, sheet, order = self._creature, self._id, self._creature.sheet, self._lab.view.order
        armours: list[Option[Any]] = [
            Option(None, "None"),
            *(Option(a, a.name) for a in self._catalogue.armours.values()),
        ]
        timed = list(dict.fromkeys(effect.trait for effect in it.effects))
        building, part = self._lab.building, [self._orders.name(), *self._orders.rows(), self._sheet_button()]
        rows = [
            self._team(),
            *([*part, caption("Only this one")] if building else ()),
            self._menu("Size", named(get_args(Size)), sheet.size, lambda size: editing.restat(id, size=size)),
            None
            if building
            else self._number(
                "Order", order.index(id) + 1, lambda n: editing.reorder(id, n - 1), 1, len(order)
            ),
            self._number(
                "HP", it.hp, partial(editing.set_hp, id), 0 if it.absent else -sheet.stamina, sheet.max_hp
            ),
            self._number("Max HP", sheet.max_hp, lambda n: editing.restat(id, max_hp=n), 1, 9999),
            self._hand(0),
            self._hand(1),
            self._menu("Armour", armours, sheet.armour, lambda armour: editing.restat(id, armour=armour)),
            None if building else self._chances(),
            None
            if building
            else self._tick("Has its Reaction", it.reaction, lambda on: editing.assign(id, reaction=on)),
            caption("Conditions"),
            self._tick("Prone", it.prone, lambda on: editing.assign(id, prone=on or not it.conscious)),
            *self._trait_list(
                "Add a condition", self._catalogue.conditions.values(), timed, partial(editing.afflict, id)
            ),
            *(self._holder(effect) for effect in it.effects if "escape" in effect.trait.ends_on),
            self._tick("Stable", it.stable, lambda on: editing.assign(id, stable=on)) if it.hp < 0 else None,
            *map(self._part, PARTS),
            *self._magic(),
            caption("Traits"),
            *self._trait_list(
                "Add a trait", self._catalogue.permanent_traits.values(), sheet.traits, self._set_trait
            ),
            caption("Numbers"),
            self._number("Attack", sheet.base_attack, lambda n: editing.restat(id, base_attack=n), -20, 40),
            *map(self._ability, get_args(Ability)),
            *(() if building else [caption("In an encounter"), *part, rests(self._lab)]),
        ]
        return Column(
            [Row([self._title(grow=1), self._remove()]), Scroll(Column(rows, gap=5), key="editor")], grow=1
        )

    def _team(self) -> Widget:
        return self._menu(
            "Team", named(TEAMS), self._creature.team, lambda it: editing.assign(self._id, team=it)
        )

    def _sheet_button(self) -> Widget:
        kind = self._creature.sheet.kind
        why_not = None if kind in self._catalogue.creatures else "It is of no kind that has a sheet."
        tip = "The stat block of everyone of its kind."
        return Button(
            "Edit sheet", partial(self._edit_sheet, kind), icon="ui/rules", px=13, tip=tip, disabled=why_not
        )

    def _title(self, grow: float = 0) -> Widget:
        it = self._creature
        sheet = partial(creature_sheet, self._lab.view, it, TEAMS)
        return Label(f"{it.name}, at {square_name(it.at)}", 12, theme.GOLD, "caps", grow=grow, tip=sheet)

    def _remove(self) -> Widget:
        remove = partial(self._lab.edit, editing.remove(self._id))
        return Button("Remove", remove, icon="ui/delete", kind="icon", px=12, hotkey="delete")

    def _menu(
        self, label: str, options: Sequence[Option[Any]], value: object, edit: Callable[[Any], Edit]
    ) -> Widget:
        return menu(label, options, value, lambda it: self._lab.edit(edit(it)), self._width)

    def _number(self, label: str, value: int, edit: Callable[[int], Edit], least: int, most: int) -> Widget:
        return field(label, stepper(label, value, lambda it: self._lab.edit(edit(it)), least, most))

    def _tick(self, label: str, value: bool, edit: Callable[[bool], Edit]) -> Widget:
        return Checkbox(label, value, lambda on: self._lab.edit(edit(on)))

    def _hand(self, index: int) -> Widget:
        held: list[Item | None] = [
            *sorted(self._creature.hands, key=lambda item: not item.weapon),
            None,
            None,
        ]
        items = {item.id: item for item in (*self._catalogue.items.values(), *self._creature.hands)}
        listed = sorted(
            items.values(), key=lambda item: (bool(item.weapon) == bool(index), bool(item.scroll), item.name)
        )
        options: list[Option[Any]] = [Option(None, "Nothing"), *(Option(item, item.name) for item in listed)]
        return self._menu(
            "Other hand" if index else "Readied",
            options,
            held[index],
            partial(editing.hold, self._id, held[index]),
        )

    def _chances(self) -> Widget:
        it = self._creature
        options = [
            Option(n, f"{n} left" if n else "Used")
            for n in range(max(it.most_opportunities, it.opportunities) + 1)
        ]
        return self._menu(
            "Opportunity", options, it.opportunities, lambda n: editing.assign(self._id, opportunities=n)
        )

    def _holder(self, effect: Effect) -> Widget:
        view, it = self._lab.view, self._creature
        holders: list[Option[Any]] = [
            Option(None, effect.source if effect.zone else "Nobody"),
            *(
                Option(other.id, other.name)
                for other in view.enemies(it)
                if threat.threatens(view, other, it)
            ),
        ]
        hold = partial(editing.afflict, self._id, effect.trait, True)
        return self._menu(f"{effect.trait.name} by", holders, effect.holder, hold)

    def _magic(self) -> list[Widget]:
        it, id = self._creature, self._id
        if not (caster := it.sheet.caster):
            return []
        return [
            caption("Magic"),
            self._number(
                "Level", caster.level, lambda n: editing.restat(id, caster=replace(caster, level=n)), 1, 20
            ),
            self._number("Weavestrain", it.weavestrain, lambda n: editing.assign(id, weavestrain=n), 0, 20),
        ]

    def _part(self, part: Part) -> Widget:
        lab, id = self._lab, self._id
        return wound_menu(
            self._creature, part, lambda now: lab.edit(editing.injure(id, part, now)), self._width
        )

    def _trait_list(
        self, prompt: str, known: Iterable[Trait], held: Sequence[Trait], edit: Callable[[Trait, bool], Edit]
    ) -> list[Widget]:
        lab = self._lab
        return trait_list(
            prompt, known, held, lambda it, on: lab.edit(edit(it, on)), lab.app.routes.open_rule
        )

    def _set_trait(self, trait: Trait, holds: bool) -> Edit:
        others = tuple(other for other in self._creature.sheet.traits if other.id != trait.id)
        return editing.restat(self._id, traits=(*others, trait) if holds else others)

    def _ability(self, name: Ability) -> Widget:
        score = getattr(self._creature.sheet, name)
        return self._number(name.title(), score, lambda n: editing.restat(self._id, **{name: n}), 1, 100)
