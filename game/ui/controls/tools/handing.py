"""Giving an ally something, and feeding a potion to one who has fallen."""

from contextlib import suppress
from functools import cached_property, partial

from game.engine.checks import Refusal
from game.engine.commands import Command, Drop, Give, Ready, Use
from game.engine.creature import Creature
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.queries import helping
from game.engine.queries.helping import way_to_help
from game.engine.queries.previews import Preview, preview
from game.engine.rules import hands
from game.ui.art import theme
from game.ui.controls import cards
from game.ui.controls.offer import Offer
from game.ui.controls.tools.tool import Tool, ToolHost, strip
from game.ui.widgets import Button, Row, Text, Widget, Wrap
from game.ui.words.phrasing import percent


class GiveTool(Tool):
    name = "give"
    advice = "Choose what to give, and then an ally."

    def __init__(self, controls: ToolHost) -> None:
        super().__init__(controls)
        self.item = next(iter(self.items), None)

    @cached_property
    def items(self) -> list[Item]:
        return list({it.id: it for it in self.actor.pack + self.actor.hands if not it.is_natural}.values())

    def suits(self, friend: Creature) -> bool:
        return friend.conscious

    def commands(self, item: Item, friend: Creature) -> list[Command]:
        return [Give(item.id, friend.id)]

    def outcome(self, item: Item, friend: Creature) -> str:
        return f"The {item.name.lower()} goes into {friend.name}'s pack. A move action."

    def _plan(self, item: Item, friend: Creature) -> Preview:
        commands = self.commands(item, friend)
        return preview(self.state, [*way_to_help(self.controls.router, friend, commands), *commands])

    @property
    def friends(self) -> list[Creature]:
        """Those whom it is for, near or far."""
        side = (it for it in self.state.creatures.values() if it.team == self.actor.team and it.alive)
        return [it for it in side if it is not self.actor and self.suits(it)]

    def targets(self) -> list[Creature]:
        found = []
        for friend in self.friends:
            with suppress(Refusal):
                if self.item and self._plan(self.item, friend):
                    found.append(friend)
        return found

    def offer(self, square: Square) -> Offer:
        there = [it for it in self.at(square) if it is not self.actor]
        if not (there and self.item):
            return Offer()
        # A patient often lies under someone's feet.
        friend = next((it for it in there if it in self.friends), there[0])
        plan, words = (
            self._plan(self.item, friend),
            Text(self.outcome(self.item, friend), 14, theme.SECONDARY),
        )
        return Offer.of(self.state, plan, cards.of_plan(plan, "give it", friend, [words]))

    def panel(self) -> Widget:
        buttons = [
            Button(
                it.name, partial(self.change, item=it), selected=it is self.item, px=13, key=f"give {it.id}"
            )
            for it in self.items
        ]
        row = [Text(self.advice), Wrap(buttons, gap=6, grow=1), self.cancel_button()]
        return strip(Row(row, gap=14), theme.SUCCESS)


class PotionTool(GiveTool):
    name = "potion"
    advice = "Choose the fallen ally who is to drink."

    @cached_property
    def items(self) -> list[Item]:
        return list({it.id: it for it in self.actor.hands + self.actor.pack if it.potion}.values())

    def suits(self, friend: Creature) -> bool:
        return not friend.conscious

    def commands(self, item: Item, friend: Creature) -> list[Command]:
        use = Use(item.id, friend.id)
        if item in self.actor.hands:
            return [use]
        weapon = self._in_the_way(item)
        return [Drop(weapon.id), Ready(item.id), use] if weapon else [Ready(item.id), use]

    def _in_the_way(self, item: Item) -> Item | None:
        """Stowing it would take the action that readying the potion needs."""
        return (
            self.actor.held_weapon
            if item not in self.actor.hands and hands.no_room(self.actor, item)
            else None
        )

    def outcome(self, item: Item, friend: Creature) -> str:
        assert item.potion
        wakes, weapon = percent(helping.wakes(friend, item.potion)), self._in_the_way(item)
        price = f" You drop the {weapon.name.lower()} to free a hand." if weapon else ""
        return f"Heals {item.potion}: {wakes} to wake {friend.name}.{price}"
