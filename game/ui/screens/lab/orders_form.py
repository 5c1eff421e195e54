"""A creature's part in an encounter: its name, its orders, its band and its arrival."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.grid import Square, square_name
from game.engine.orders import ANY_DISTANCE, Orders
from game.lab import editing
from game.ui.controls.creature_forms import field
from game.ui.screens.lab.brushes import Brush
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.forms import brush_button
from game.ui.widgets import Dropdown, Option, TextField, Widget

_WAITS = (0, 2, 3, 4, 6, 8, 12, ANY_DISTANCE)
_LONGEST_NAME = 55
"""A map allows 60, and may have to add a number."""


class OrdersForm:
    def __init__(self, lab: LabController, creature: Creature) -> None:
        self._lab, self._creature, self._orders = lab, creature, creature.sheet.orders
        self._width = 180 if lab.building else 116

    def name(self) -> Widget:
        lab, it = self._lab, self._creature

        def rename(name: str) -> None:
            lab.type_in(f"name {it.id}", partial(lab.session.edit, editing.rename(it.id, name)))

        return field("Name", TextField(it.name, rename, longest=_LONGEST_NAME, width=self._width, key="name"))

    def rows(self) -> list[Widget | None]:
        lab, it = self._lab, self._creature

        def join(band: str) -> None:
            lab.type_in(f"band {it.id}", partial(lab.session.edit, editing.assign(it.id, band=band)))

        tip = "Those of one band are roused together. With none, it rouses those nearby in its room."
        band = TextField(
            it.band, join, placeholder="Those nearby", longest=40, width=self._width, key="band", tip=tip
        )
        share = Brush(f"{it.name}'s orders", self._share, "box", "Click each ally, or drag round several")
        return [
            field("Ambush", self._waiting()),
            field("Orders", self._fighting()),
            field("Band", band),
            field("Arrives", self._arrival()) if it.hp >= 0 else None,
            brush_button(lab, share, "Its ambush, orders, band and arrival.", "Give these to others"),
        ]

    def _give(self, orders: Orders) -> None:
        self._lab.edit(editing.give_orders(self._creature.id, orders))

    def _waiting(self) -> Widget:
        now = self._orders.wait
        names = {0: "Waits until attacked", ANY_DISTANCE: "Waits for a foe in sight"}
        waits = sorted({*_WAITS, now or 0})
        options = [
            Option[int | None](None, "Does not wait"),
            *(Option[int | None](n, names.get(n, f"Waits for a foe within {n}")) for n in waits),
        ]
        tip = "It does nothing until it sees an enemy that near, or its band is attacked."
        return Dropdown(
            options,
            now,
            lambda n: self._give(replace(self._orders, wait=n)),
            px=13,
            width=self._width,
            key="Ambush",
            tip=tip,
        )

    def _fighting(self) -> Widget:
        now = replace(self._orders, wait=None)
        allies = (it for it in self._lab.view.creatures.values() if it.team == self._creature.team)
        names = {
            Orders(): "Fights as it sees fit",
            Orders("rush"): "Rushes in",
            Orders("keep-distance"): "Keeps its distance",
            Orders("hold"): "Holds its ground",
            **{
                Orders("guard", ward=it.name): f"Guards {it.name}"
                for it in allies
                if it.id != self._creature.id
            },
        }
        names.setdefault(
            now, f"Holds {square_name(now.square)}" if now.square else f"Guards {now.ward or 'an ally'}"
        )
        options = [Option[Orders | None](orders, name) for orders, name in names.items()]
        options.insert(4, Option(None, "Holds another square…"))
        return Dropdown(options, now, self._choose, px=13, width=self._width, key="Orders")

    def _choose(self, orders: Orders | None) -> None:
        lab, id, wait = self._lab, self._creature.id, self._orders.wait

        def hold(squares: Sequence[Square]) -> None:
            lab.session.edit(editing.give_orders(id, Orders("hold", squares[0], wait=wait)))

        if orders:
            self._give(replace(orders, wait=wait))
        else:
            lab.brush = Brush("Post", hold, "click", "Click the square that it is to hold", stays=False)

    def _arrival(self) -> Widget:
        lab, it = self._lab, self._creature
        first = lab.view.round + 1
        rounds = sorted({it.arrives, *range(first, first + 10)} - {0})
        options = [Option(0, "Is here"), *(Option(n, f"Round {n}") for n in rounds)]
        return Dropdown(
            options,
            it.arrives,
            lambda n: lab.edit(editing.assign(it.id, arrives=n)),
            px=13,
            width=self._width,
            key="Arrives",
        )

    def _share(self, squares: Sequence[Square]) -> None:
        session = self._lab.session
        model = session.position.creature(self._creature.id, "initiative")
        everyone = session.position.creatures.values()
        there = (it for it in everyone if it is not model and not set(it.squares).isdisjoint(squares))
        allies = [it for it in there if it.team == model.team]
        if not allies:
            raise Refusal("initiative", f"Nobody else of {model.name}'s team is there.")
        session.edit(editing.order_alike(model, [it.id for it in allies]))
        self._lab.app.notify(f"{model.name}'s orders go to {', '.join(it.name for it in allies)}.")
