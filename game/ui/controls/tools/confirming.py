"""Showing a plan that was not made on the board, before it is carried out."""

from game.engine.commands import Command
from game.engine.queries.previews import Preview
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay
from game.ui.controls.offer import plan_overlay
from game.ui.controls.tools.tool import Tool, ToolHost, strip
from game.ui.widgets import Button, Icon, Row, Text, Widget, strong


class ConfirmTool(Tool):
    name = "confirm"

    def __init__(self, controls: ToolHost, plan: Preview, title: str, words: str) -> None:
        super().__init__(controls)
        self.plan, self.title, self.words = plan, title, words

    def ready(self) -> tuple[Command, ...]:
        return self.plan.commands

    def overlay(self) -> Overlay:
        return plan_overlay(self.state, self.plan)

    def panel(self) -> Widget:
        plan = self.plan
        icon, colour = ("ui/warning", theme.PROVOCATION) if plan.exposures else ("ui/help", theme.GOLD)
        row = [
            Icon(icon, 22, colour),
            Text([strong(self.title, colour), "  ", self.words], grow=1),
            self.cancel_button(),
            Button(
                "Do it",
                lambda: self.controls.send(plan.commands, plan.exposures),
                kind="primary",
                hotkey="enter",
                key="confirm",
            ),
        ]
        return strip(Row(row, gap=12), colour)
