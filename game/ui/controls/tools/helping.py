"""Aid, first aid and treating a wound."""

from functools import partial
from typing import get_args

from game.engine.commands import Aid, AidKind, Command, FirstAid, Treat
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries.helping import can_help, way_to_help
from game.engine.queries.previews import preview
from game.engine.rules import care, rolls
from game.engine.sheet import PARTS, Part
from game.ui.art import theme
from game.ui.controls import cards
from game.ui.controls.offer import Offer
from game.ui.controls.tools.parts import part_picker
from game.ui.controls.tools.tool import Tool, ToolHost, strip
from game.ui.widgets import Button, Checkbox, Column, Option, Row, Text, Widget, Wrap, choices

_ROLLS = {"acrobatics": "Dodge", "blocking": "Block", "parrying": "Parry"}


class HelpTool(Tool):
    """A tool whose one command goes to a creature."""

    def command(self, target: Creature) -> Command:
        raise NotImplementedError

    def card(self, target: Creature) -> Widget:
        raise NotImplementedError

    def targets(self) -> list[Creature]:
        everyone = self.state.creatures.values()
        return [it for it in everyone if can_help(self.controls.router, it, self.command(it))]

    def offer(self, square: Square) -> Offer:
        there = self.at(square)
        if not there:
            return Offer()
        # A patient often lies under someone's feet.
        target = next((it for it in there if can_help(self.controls.router, it, self.command(it))), there[0])
        command = self.command(target)
        plan = preview(self.state, [*way_to_help(self.controls.router, target, [command]), command])
        return Offer.of(self.state, plan, self.card(target))


class AidTool(HelpTool):
    name = "aid"
    kind: AidKind = "attack"

    def command(self, target: Creature) -> Command:
        return Aid(target.id, self.kind)

    def card(self, target: Creature) -> Widget:
        roll = _ROLLS.get(self.kind, self.kind.title())
        gain = f"{target.name} gets +{rolls.AID_BONUS} on its first {roll} roll next turn."
        return cards.check(f"Aid {target.name}", care.aid_check(self.actor, self.kind), care.AID_DC, gain)

    def panel(self) -> Widget:
        kinds = [
            Button(kind.title(), partial(self.change, kind=kind), selected=kind == self.kind, px=13)
            for kind in get_args(AidKind)
        ]
        row = [
            Text("Choose an ally, to help with"),
            Wrap(kinds, gap=6, grow=1),
            self.cancel_button(),
        ]
        return strip(Row(row, gap=14), theme.SUCCESS)


class TendTool(HelpTool):
    """First aid for the bleeding, and treatment for anyone else with a wound."""

    name = "tend"

    def __init__(self, controls: ToolHost) -> None:
        super().__init__(controls)
        self.do = "treat" if controls.unavailable("first-aid") else "first-aid"
        self.kit = care.healers_kit(self.actor) is not None
        self.part: Part | None = None

    def command(self, target: Creature) -> Command:
        return Treat(target.id, self.part, self.kit) if self.do == "treat" else FirstAid(target.id)

    def card(self, target: Creature) -> Widget:
        check = rolls.heal_check(self.actor)
        if self.do == "first-aid":
            return cards.check(
                "First aid", check, care.first_aid_dc(target), f"{target.name} stops bleeding."
            )
        if self.kit:
            return cards.plain(
                "Treat with the kit", f"One use closes a wound of {target.name}'s, with no roll."
            )
        return cards.check("Treat a wound", check, care.TREAT_DC, f"{target.name} loses a wound.")

    def panel(self) -> Widget:
        ways = [
            Option(do, label, self.controls.unavailable(do))
            for do, label in (("first-aid", "First aid"), ("treat", "Treat a wound"))
        ]
        kit, treating = care.healers_kit(self.actor), self.do == "treat"
        use_kit = (
            Checkbox(f"Use the kit ({kit.uses} left)", self.kit, lambda on: self.change(kit=on))
            if kit
            else None
        )
        row = [
            choices(ways, self.do, lambda do: self.change(do=do)),
            Text("Choose the patient.", grow=1),
            use_kit if treating else None,
            self.cancel_button(),
        ]
        wounds = [part for part in PARTS if any(part in it.wounded for it in self.targets())]
        picker = part_picker(self.part, lambda part: self.change(part=part), title="Wound", parts=wounds)
        return strip(
            Column([Row(row, gap=14), picker if treating and len(wounds) > 1 else None]), theme.SUCCESS
        )
