"""The selected creature, with everything about it that the lab can change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from game.content import Catalogue, shipped_catalogue
from game.engine.creature import TEAMS, Creature
from game.engine.gear import Item
from game.engine.grid import square_name
from game.engine.sheet import PARTS, Size
from game.engine.traits import Ability, Trait
from game.lab import editing
from game.lab.history import Edit
from game.ui.art import theme
from game.ui.hud import creature_sheet
from game.ui.screens.lab.bar import rests
from game.ui.screens.lab.controller import LabController
from game.ui.widgets import (
    Button,
    Checkbox,
    Column,
    Dropdown,
    Label,
    Option,
    Row,
    Scroll,
    Widget,
    caption,
    stepper,
)
from game.ui.words.phrasing import spaced


def field(label: str, control: Widget) -> Widget:
    return Row([Label(label, 14, theme.SECONDARY, grow=1), control], gap=4)


def _named(values: Sequence[str]) -> list[Option[Any]]:
    return [Option(value, spaced(value).capitalize()) for value in values]


class CreatureEditor:
    def __init__(self, lab: LabController, catalogue: Catalogue, creature: Creature) -> None:
        self._lab, self._catalogue, self._creature, self._id = lab, catalogue, creature, creature.id

    def brief(self, more: Callable[[], object]) -> Widget:
        """What most often decides an attack of opportunity."""
        rest = Button("More", more, px=13, icon="ui/edit", grow=1)
        return Column(
            [self._title(), self._hand(0), self._chances(), Row([rest, self._remove()], gap=4)], gap=5
        )

    def whole(self) -> Widget:
        it, id, sheet, order = self._creature, self._id, self._creature.sheet, self._lab.view.order
        armours: list[Option[Any]] = [
            Option(None, "None"),
            *(Option(a, a.name) for a in self._catalogue.armours.values()),
        ]
        rows = [
            self._menu("Team", _named(TEAMS), it.team, lambda team: editing.assign(id, team=team)),
            self._menu(
                "Size", _named(get_args(Size)), sheet.size, lambda size: editing.restat(id, size=size)
            ),
            self._number("Order", order.index(id) + 1, lambda n: editing.reorder(id, n - 1), 1, len(order)),
            self._number("HP", it.hp, partial(editing.set_hp, id), -sheet.stamina, sheet.max_hp),
            self._number("Max HP", sheet.max_hp, lambda n: editing.restat(id, max_hp=n), 1, 9999),
            self._hand(0),
            self._hand(1),
            self._menu("Armour", armours, sheet.armour, lambda armour: editing.restat(id, armour=armour)),
            self._chances(),
            self._tick("Has its Reaction", it.reaction, lambda on: editing.assign(id, reaction=on)),
            caption("Conditions"),
            self._tick("Prone", it.prone, lambda on: editing.assign(id, prone=on or not it.conscious)),
            *[
                self._tick(c.name, it.under(c.id), partial(editing.afflict, id, c))
                for c in shipped_catalogue().conditions.values()
            ],
            self._tick("Stable", it.stable, lambda on: editing.assign(id, stable=on)) if it.hp < 0 else None,
            *map(self._part, PARTS),
            *self._magic(),
            caption("Traits"),
            *map(self._trait, shipped_catalogue().permanent_traits.values()),
            caption("Numbers"),
            self._number("Attack", sheet.base_attack, lambda n: editing.restat(id, base_attack=n), -20, 40),
            *map(self._ability, get_args(Ability)),
            rests(self._lab),
        ]
        return Column(
            [Row([self._title(grow=1), self._remove()]), Scroll(Column(rows, gap=5), key="editor")], grow=1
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
        return field(
            label, Dropdown(options, value, lambda it: self._lab.edit(edit(it)), px=13, width=116, key=label)
        )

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

    def _part(self, part: Any) -> Widget:
        it = self._creature
        now = "disabled" if part in it.disabled else "wounded" if part in it.wounded else "sound"
        states = _named(("sound", "wounded", "disabled"))
        return self._menu(spaced(part).capitalize(), states, now, partial(editing.injure, self._id, part))

    def _trait(self, trait: Trait) -> Widget:
        traits = self._creature.sheet.traits
        others = tuple(other for other in traits if other.id != trait.id)
        return self._tick(
            trait.name,
            others != traits,
            lambda on: editing.restat(self._id, traits=(*others, trait) if on else others),
        )

    def _ability(self, name: Ability) -> Widget:
        score = getattr(self._creature.sheet, name)
        return self._number(name.title(), score, lambda n: editing.restat(self._id, **{name: n}), 1, 100)
