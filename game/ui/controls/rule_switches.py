"""The rule switches, as the title screen, the skirmish builder and the lab offer them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from game.engine.state import Switches
from game.lab.quoting import lasting_differences
from game.scenario.presets import MOVEMENT_35, PRESETS, Preset, preset_of
from game.ui.art import theme
from game.ui.shell.rule_link import rule_link
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Button,
    Checkbox,
    Column,
    Dropdown,
    Label,
    Option,
    Row,
    Text,
    Widget,
    Wrap,
    caption,
)

OnSwitch = Callable[[str, str | bool], object]


class _Switch(NamedTuple):
    key: str
    off: str | bool
    on: str | bool
    label: str
    meaning: str
    off_label: str


_DEFENCE = _Switch(
    "active_defence",
    False,
    True,
    "Active defence",
    "Block, Dodge, Dodge & Roll, Parry and aimed strikes.",
    "No active defence",
)
_DIAGONALS = _Switch(
    "diagonals",
    "equal",
    "alternating",
    "Alternating diagonals",
    "Every second diagonal step costs 2.",
    "Equal diagonals",
)
_FLANKING = _Switch(
    "flanking",
    "any-part",
    "opposite",
    "Strict flanking",
    "Flankers must stand on opposite sides.",
    "Flanking through any part",
)
_STRAIGHT = _Switch(
    "straight_lines",
    False,
    True,
    "Straight lines",
    "Runs and charges must go in a straight line.",
    "Bending lines",
)
_CORNERS = _Switch(
    "reach_corners",
    True,
    False,
    "No reach corners",
    "A reach weapon misses the four corners of its ring.",
    "Reach corners",
)
_MISSES = _Switch(
    "reactions",
    "on-hit",
    "any-attack",
    "Roll from a miss",
    "Dodge & Roll is offered against a miss too.",
    "Roll only from a hit",
)
_MANOEUVRES = _Switch(
    "manoeuvres",
    False,
    True,
    "Shove and trip",
    "Anyone may push an enemy or knock it down.",
    "No shove or trip",
)
_EVERY = _DEFENCE, _DIAGONALS, _FLANKING, _STRAIGHT, _CORNERS, _MISSES, _MANOEUVRES
_WITHDRAWALS = [
    Option("anywhere", "Withdraw anywhere", tip="Nothing on the way provokes."),
    Option("from-threat", "Withdraw from threat", tip="Only while an enemy threatens you."),
    Option("first-square", "Withdraw: first square", tip="Only leaving your first square is safe."),
]


def _withdrawal(switches: Switches, on_change: OnSwitch) -> Widget:
    meaning = next(it.tip for it in _WITHDRAWALS if it.value == switches.withdraw)
    return Dropdown(
        _WITHDRAWALS,
        switches.withdraw,
        partial(on_change, "withdraw"),
        px=14,
        key="withdraw rule",
        tip=meaning,
    )


def preset_chooser(app: Host, switches: Switches, choose: Callable[[Preset], object]) -> Widget:
    chosen = preset_of(switches)
    buttons = [
        Button(it.name, partial(choose, it), selected=it is chosen, px=13, key=f"preset {it.name}")
        for it in PRESETS
    ]
    return Column([Wrap(buttons, gap=5), _still_differs(app) if chosen is MOVEMENT_35 else None], gap=6)


def _still_differs(app: Host) -> Widget:
    subjects = ", ".join(it[0].lower() + it[1:] for it in lasting_differences())
    link = rule_link(app, "Still not as in 3.5", "differences", theme.GOLD)
    return Text([link, f": {subjects}."], 13, theme.SECONDARY)


def flips(switches: Switches) -> list[tuple[str, Switches]]:
    """Every set that differs in one switch, each named by that difference."""
    changes: list[tuple[str, dict[str, Any]]] = []
    for it in _EVERY:
        is_on = getattr(switches, it.key) == it.on
        changes.append((it.off_label if is_on else it.label, {it.key: it.off if is_on else it.on}))
    changes += [(it.label, {"withdraw": it.value}) for it in _WITHDRAWALS if it.value != switches.withdraw]
    return [(label, replace(switches, **change)) for label, change in changes]


def switch_boxes(switches: Switches, on_change: OnSwitch) -> list[Widget]:
    return [
        *(_box(it, it.label, switches, on_change, it.meaning) for it in _EVERY),
        _withdrawal(switches, on_change),
    ]


def explained(boxes: list[Widget]) -> list[Widget]:
    """Each with its meaning beside it."""
    return [Row([box, Label(str(box.tip), 14, theme.SECONDARY, align="end", grow=1)]) for box in boxes]


def switch_form(switches: Switches, on_change: OnSwitch) -> list[Widget]:
    """The rows of a narrow panel, which names both sides of a switch that is not a plain yes or no."""

    def menu(switch: _Switch, off: str, on: str) -> Widget:
        options = [Option(switch.off, off), Option(switch.on, on)]
        value = getattr(switches, switch.key)
        return Dropdown(options, value, partial(on_change, switch.key), px=14, key=switch.key)

    return [
        caption("Diagonals", colour=theme.GOLD),
        menu(_DIAGONALS, "Each costs 1", "Cost 1, then 2"),
        caption("Flanking", colour=theme.GOLD),
        menu(_FLANKING, "Through any part", "Opposite edges"),
        caption("Withdrawing", colour=theme.GOLD),
        _withdrawal(switches, on_change),
        _box(_STRAIGHT, "Straight runs, charges", switches, on_change),
        *(
            _box(it, it.label, switches, on_change, it.meaning)
            for it in (_DEFENCE, _CORNERS, _MISSES, _MANOEUVRES)
        ),
    ]


def _box(
    switch: _Switch, label: str, switches: Switches, on_change: OnSwitch, tip: str | None = None
) -> Widget:
    def tick(ticked: bool) -> None:
        on_change(switch.key, switch.on if ticked else switch.off)

    return Checkbox(label, getattr(switches, switch.key) == switch.on, tick, tip=tip)
