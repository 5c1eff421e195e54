"""The action bar."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from game.engine.battle import refusal
from game.engine.checks import Refusal, objection
from game.engine.commands import End, FullDefence, Load, Stand, UsePower
from game.engine.queries import legal
from game.engine.rules import powers
from game.engine.rules.actions import check_affordable, cost_for, cost_of
from game.engine.state import State
from game.engine.traits import Trait
from game.ui.art import theme
from game.ui.art.theme import Colour
from game.ui.controls.action_tips import action_tip
from game.ui.controls.cards import COST_COLOURS
from game.ui.controls.controls import Controls
from game.ui.controls.tools.attacking import AttackTool
from game.ui.controls.tools.casting import CastTool, power_tile
from game.ui.controls.tools.helping import AidTool, TendTool
from game.ui.controls.tools.moving import MoveTool
from game.ui.controls.tools.pack import PackTool
from game.ui.controls.tools.preparing import PrepareTool
from game.ui.controls.tools.tool import Tool
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    Icon,
    KeyCap,
    Label,
    Panel,
    Row,
    Scroll,
    Text,
    TileButton,
    Widget,
    Wrap,
    caption,
    plates,
    strong,
)
from game.ui.widgets.scene import Callback
from game.ui.words.traits import readiness, trait_tip

_PIPS = {"standard": ("standard",), "move": ("move",), "full-round": ("standard", "move"), "free": ("step",)}
_COMMANDS = {"defensive": "attack", "tend": "treat", "pack": "ready"}
"""What a tile costs as much as, where its name is not a command's."""
_NOBODY_HURT = Refusal("first-aid", "Nobody within a move is bleeding or wounded.")
_POWER_KEYS = "7890"


@dataclass(frozen=True)
class BarAction:
    name: str
    label: str
    icon: str
    hotkey: str
    choose: Callable[[], object]
    refusal: Refusal | None
    chosen: bool
    cost: str
    tip: Callable[[], Widget]
    is_power: bool = False

    def options(self, waiting: str | None = None) -> dict[str, Any]:
        """What its tile is given, on either bar."""
        return {
            "selected": self.chosen,
            "disabled": waiting or self.refusal,
            "hotkey": self.hotkey,
            "tip": self.tip,
            "key": self.name,
        }


def _toggle(controls: Controls, name: str, make: Callable[[Controls], Tool]) -> None:
    if controls.tool.name == name:
        controls.cancel()
    else:
        controls.choose(make(controls))


def _power(controls: Controls, trait: Trait, hotkey: str) -> BarAction:
    state, actor, command = controls.state, controls.state.active, UsePower(trait.id)
    name, cost = power_tile(trait.id), cost_for(actor, command)
    waiting = objection(powers.check_ready, actor, trait.id)
    return BarAction(
        name,
        f"{trait.name}, {readiness(actor, trait)}" if waiting else trait.name,
        trait.icon,
        hotkey,
        partial(_toggle, controls, name, lambda it: CastTool(it, command)),
        waiting or objection(check_affordable, state, actor, command.do, cost),
        controls.tool.name == name,
        cost,
        partial(trait_tip, trait),
        is_power=True,
    )


def actions_of(controls: Controls) -> list[BarAction]:
    state, actor, why = controls.state, controls.state.active, controls.unavailable
    weapon = actor.held_weapon
    untimely = partial(legal.untimely, state, actor)

    def action(name: str, label: str, icon: str, key: str, choose: Callback, no: Refusal | None) -> BarAction:
        def tip() -> Widget:
            return Text([strong(label), "  ", action_tip(state, name)], 14, theme.SECONDARY)

        cost = cost_of(_COMMANDS.get(name, name))
        return BarAction(name, label, icon, key, choose, no, controls.tool.name == name, cost, tip)

    def tool(
        name: str, label: str, key: str, make: Callable[[Controls], Tool], no: Refusal | None, icon: str = ""
    ) -> BarAction:
        choose = partial(_toggle, controls, name, make)
        start = partial(controls.privately, choose) if name == "prepare" else choose
        return action(name, label, icon or f"commands/{name}", key, start, no)

    def at_once(command: FullDefence | Load | Stand, label: str, key: str) -> BarAction:
        do = command.do
        return action(do, label, f"commands/{do}", key, partial(controls.propose, command), why(do))

    def moving(gait: str, label: str, key: str) -> BarAction:
        return tool(gait, label, key, lambda it: MoveTool(it, gait), why(gait))

    def attacking(name: str, label: str, key: str, icon: str = "") -> BarAction:
        no = why(name) if name == "charge" else untimely("attack")
        return tool(name, label, key, lambda it: AttackTool(it, name), no, icon)

    def handling(do: str, label: str, key: str) -> BarAction:
        return tool(do, label, key, lambda it: PackTool(it, do), why(do))

    shoots = bool(weapon and weapon.is_ranged)
    no_patient = untimely("treat") or (why("first-aid") and why("treat") and _NOBODY_HURT)
    return [
        attacking("attack", "Shoot" if shoots else "Attack", "1", "commands/shoot" if shoots else ""),
        attacking("defensive", "Defensive", "2", "commands/fight-defensively"),
        tool("cast", "Cast", "3", CastTool, untimely("cast") if actor.spells else why("cast")),
        tool("aid", "Aid", "4", AidTool, why("aid")),
        tool("tend", "Tend", "5", TendTool, no_patient, "commands/first-aid"),
        at_once(FullDefence(), "Full def.", "6"),
        at_once(Stand(), "Stand", "q") if actor.prone else moving("move", "Move", "q"),
        tool("pack", "Pack", "w", PackTool, None, "ui/pack"),
        at_once(Load(), "Load", "e") if weapon and not weapon.loaded else handling("pick-up", "Pick up", "e"),
        attacking("charge", "Charge", "a"),
        moving("run", "Run", "s"),
        moving("withdraw", "Withdraw", "d"),
        tool("prepare", "Prepare", "f", PrepareTool, why("prepare")),
        moving("step", "5-ft step", "z"),
        handling("drop", "Drop", "x"),
        *(
            _power(controls, trait, _POWER_KEYS[n : n + 1])
            for n, trait in enumerate(powers.granted(actor).values())
        ),
    ]


def action_bar(actions: list[BarAction], room: float, waiting: str | None = None) -> Widget:
    """While `waiting`, every tile is dimmed and gives that as its reason."""
    usual = [action for action in actions if not action.is_power]
    width = min(68, max(59, (room - 24 - 3 * 12) / len(usual) - 3))

    def tile(action: BarAction) -> Widget:
        return TileButton(
            action.label,
            action.choose,
            icon=action.icon,
            colour=COST_COLOURS[action.cost],
            width=width,
            **action.options(waiting),
        )

    groups = []
    for cost, pips in _PIPS.items():
        marks = [Icon(f"ui/pip-{pip}", 15, COST_COLOURS.get(pip, theme.TEXT)) for pip in pips]
        tiles = Row([tile(action) for action in usual if action.cost == cost], gap=3)
        groups.append(Column([caption(cost.replace("-", " "), *marks), tiles], gap=6))
    # Powers have a row of their own, since the other is full and a player's names may be long.
    granted = [
        Button(it.label, it.choose, icon=it.icon, colour=COST_COLOURS[it.cost], px=13, **it.options(waiting))
        for it in actions
        if it.is_power
    ]
    top = Row(
        [Label("Powers", 12, theme.SECONDARY, "caps"), Scroll(Wrap(granted, gap=4), most=72, key="powers")],
        gap=10,
    )
    rows = [top if granted else None, Wrap(groups, gap=12, justify="centre")]
    return Panel(Column(rows), padding=(12, 11), grow=1)


def compact_action_bar(controls: Controls) -> Widget:
    """One low row, with End turn in it, for a board that has little room."""

    def tile(label: str, icon: str, colour: Colour, act: Callback, **options: Any) -> Widget:
        ink, tint = (theme.FAINT, theme.FAINT) if options["disabled"] else (theme.TEXT, colour)
        face = Column(
            [Icon(icon, 22, tint), Label(label, 12, ink, "bold")], gap=1, align="centre", padding=(3, 0)
        )
        face.width = max(38, face.size(200)[0])
        return Clickable(face, act, plate=plates.RAISED, padding=(1, 4), **options)

    tiles = [
        tile(it.label, it.icon, COST_COLOURS[it.cost], it.choose, **it.options())
        for it in actions_of(controls)
    ]
    end, why_not = partial(controls.send, [End()], ()), refusal(controls.state, End())
    tiles.append(
        tile("End turn", "commands/end", theme.GOLD, end, disabled=why_not, hotkey="space", key="end")
    )
    return Panel(Wrap(tiles, gap=3, justify="centre"), plates.INSET, padding=4)


def end_button(state: State, end: Callable[[], object], width: float) -> Widget:
    """It turns gold once the turn's actions are spent."""
    spent = not state.turn.actions
    words = [Label("End turn", 20, theme.INK if spent else theme.TEXT, "title"), KeyCap("space")]
    return Clickable(
        Column(words, align="centre", justify="centre"),
        end,
        plate=plates.GILT if spent else plates.tinted(theme.GOLD),
        hotkey="space",
        key="end",
        width=width,
        padding=4,
    )
