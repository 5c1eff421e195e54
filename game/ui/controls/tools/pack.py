"""Hands, pack and the ground nearby."""

from collections import Counter
from functools import partial

from game.engine.checks import objection
from game.engine.commands import Command, Drop, Load, PickUp, Ready, Stow, Use
from game.engine.gear import Item
from game.engine.grid import square_name
from game.engine.queries import legal
from game.engine.queries.rehearsal import rehearse
from game.engine.rules import actions, hands, spells
from game.ui.art import figures, theme
from game.ui.controls import cards
from game.ui.controls.tools.casting import CastTool
from game.ui.controls.tools.tool import CHOICES_WIDTH, Tool, ToolHost, strip
from game.ui.widgets import (
    Box,
    Button,
    Column,
    Label,
    Panel,
    PictureBox,
    Row,
    Scroll,
    Text,
    Widget,
    Wrap,
    caption,
    heading,
    plates,
)
from game.ui.words.phrasing import times

_PIPS = {"standard": "ui/pip-standard", "move": "ui/pip-move", "free": "ui/pip-step"}


class PackTool(Tool):
    hides_bar = True

    def __init__(self, controls: ToolHost, name: str = "pack") -> None:
        super().__init__(controls)
        self.name = name

    def panel(self) -> Widget:
        return strip(
            Row([Text(f"Choose what {self.actor.name} does with which thing.", grow=1), self.cancel_button()])
        )

    def choices(self) -> Widget:
        actor = self.actor
        held = [self._row(item, 1, self._in_hand(item)) for item in actor.hands]
        packed = [self._row(item, count, self._in_pack(item)) for item, count in Counter(actor.pack).items()]
        lying = [
            self._row(item, 1, [self._button("Pick up", it)], f"at {square_name(it.square)}")
            for it in legal.candidates(self.state, actor, "pick-up")
            if isinstance(it, PickUp)
            for item in [next(i for at, i in self.state.ground if (at, i.id) == (it.square, it.item))]
        ]
        columns = [
            _column(f"In hand · {actor.free_hands} free", held, "Nothing is readied."),
            _column("Pack", packed, "The pack is empty."),
            _column("On the ground", lying, "") if lying else None,
        ]
        top = heading(f"{actor.name}'s things", icon="ui/pack")
        return Panel(Column([top, Scroll(Wrap(columns, gap=10), key="things")]), padding=(12, 10))

    def _in_hand(self, item: Item) -> list[Widget]:
        if item.is_natural:
            return []
        buttons = [self._button("Stow", Stow(item.id)), self._button("Drop", Drop(item.id))]
        if not item.loaded:
            buttons.insert(0, self._button("Load", Load()))
        return [self._use(item), *buttons] if item.potion or item.scroll else buttons

    def _in_pack(self, item: Item) -> list[Widget]:
        buttons = [self._button("Ready", Ready(item.id))]
        if item.potion or item.scroll:
            buttons.append(self._use(item, Ready(item.id)))
        elif (weapon := self.actor.held_weapon) and item.weapon and hands.no_room(self.actor, item):
            buttons.append(self._button("Drop and swap", Drop(weapon.id), Ready(item.id)))
        return buttons

    def _use(self, item: Item, *first: Command) -> Widget:
        if item.potion:
            return self._button("Drink", *first, Use(item.id))
        why = self.controls.refusal(first) if first else None
        after = rehearse(self.state, first)[0] if first and not why else self.state
        return Button(
            "Read",
            lambda: self.controls.choose(CastTool(self.controls, Use(item.id), first)),
            icon=_PIPS["standard"],
            colour=cards.COST_COLOURS["standard"],
            px=13,
            disabled=why
            or legal.untimely(after, after.active, "use")
            or objection(spells.check_means, after.active, Use(item.id)),
            key=f"use {item.id}",
        )

    def _button(self, label: str, *commands: Command) -> Widget:
        last = commands[-1]
        why, cost = self.controls.refusal(commands), actions.cost_of(last.do)
        provokes = not why and rehearse(self.state, commands)[1]
        verb = "swap" if commands[0].do != last.do == "ready" else last.do
        costs = " and a ".join(dict.fromkeys(actions.cost_of(command.do) for command in commands))
        return Button(
            label,
            partial(self.controls.propose, *commands),
            icon="commands/opportunity" if provokes else _PIPS[cost],
            colour=theme.PROVOCATION if provokes else cards.COST_COLOURS[cost],
            px=13,
            disabled=why,
            tip=f"A {costs} action. It provokes here." if provokes else f"A {costs} action.",
            key=f"{verb} {getattr(last, 'item', '')}",
        )

    def _row(self, item: Item, count: int, buttons: list[Widget], where: str = "") -> Widget:
        name = figures.picture_of(item)
        picture = PictureBox(lambda size: figures.item_picture(name, size[0]), width=36, height=36)
        title = Text(times(item.name, count), 15, face="bold")
        words = Column([title, Label(where or item_summary(item), 12, theme.SECONDARY)], gap=0, grow=1)
        thing = [None if item.is_natural else picture, words]
        rows = (
            [Row([*thing, *buttons], gap=6)]
            if len(buttons) < 2
            else [Row(thing, gap=6), Wrap(buttons, gap=6, justify="end")]
        )
        return Box(Column(rows, gap=2), plates.INSET, padding=(8, 4))


def _column(title: str, rows: list[Widget], empty: str) -> Widget:
    return Column([caption(title), *(rows or [Text(empty, 14, theme.SECONDARY)])], gap=4, width=CHOICES_WIDTH)


def item_summary(item: Item) -> str:
    weapon = item.weapon
    ranged = " ranged" if item.is_ranged else ""
    reach = " reach" if weapon and weapon.reach else ""
    facts = [
        weapon and f"{weapon.damage}{ranged}{reach}",
        bool(weapon and weapon.thrown) and "thrown",
        item.shield and f"+{item.shield.ac} AC",
        item.potion and f"heals {item.potion}",
        item.scroll and "one casting",
        item.uses and f"{item.uses} uses, through Tend",
        item.hands == 2 and "two hands",
        not item.loaded and "unloaded",
        item.heavy and "heavy",
        *(trait.name for trait in item.traits),
    ]
    return ", ".join(fact for fact in facts if isinstance(fact, str))
