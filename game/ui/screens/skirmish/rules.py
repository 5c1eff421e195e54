"""A skirmish's rule switches, kept behind a button."""

from collections.abc import Callable

from msgspec.structs import replace

from game.engine.state import Switches
from game.scenario import switched
from game.scenario.skirmish import Skirmish
from game.ui.controls.rule_switches import explained, preset_chooser, switch_boxes
from game.ui.shell.dialogs import Dialog
from game.ui.shell.screen import Host
from game.ui.widgets import Button, Checkbox, Column, Widget

_SECRECY = "Other sides cannot see prepared actions. Off, a person may call them."


def rules_button(
    app: Host, own: Switches, skirmish: Skirmish, on_change: Callable[[Skirmish], object]
) -> Widget:
    """It says how many differ from the map's `own`, so that none is forgotten."""
    now = vars(switched(own, skirmish.rules))
    changed = sum(now[key] != value for key, value in vars(own).items()) + (not skirmish.secrecy)
    return Button(
        f"Rules: {changed} changed" if changed else "Rules",
        lambda: app.push(RulesDialog(app, own, skirmish, on_change)),
        icon="ui/grid",
        key="rules",
    )


class RulesDialog(Dialog):
    title = "Rules"
    width = 660

    def __init__(
        self, app: Host, own: Switches, skirmish: Skirmish, on_change: Callable[[Skirmish], object]
    ) -> None:
        super().__init__(app)
        self._own, self._skirmish, self._on_change = own, skirmish, on_change

    def body(self) -> Widget:
        rules = self._skirmish.rules
        switches = switched(self._own, rules)
        presets = preset_chooser(self.app, switches, lambda it: self._change(rules=rules | dict(it.rules)))
        boxes = switch_boxes(switches, lambda key, it: self._change(rules=rules | {key: it}))
        secrecy = Checkbox(
            "Secret plans", self._skirmish.secrecy, lambda on: self._change(secrecy=on), tip=_SECRECY
        )
        return Column([presets, *explained([*boxes, secrecy])])

    def _change(self, **changes: object) -> None:
        self._skirmish = replace(self._skirmish, **changes)
        self._on_change(self._skirmish)
