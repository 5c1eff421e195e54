"""The action bar: the creature's own tricks, the usual actions, what the moment calls for, and a drawer."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.engine.battle import refusal
from game.engine.commands import End
from game.engine.state import State
from game.ui.art import text, theme
from game.ui.art.theme import Colour
from game.ui.controls.bar_actions import BarAction, Place, actions_of
from game.ui.controls.cards import COST_COLOURS
from game.ui.controls.controls import Controls
from game.ui.widgets import (
    Clickable,
    Column,
    Icon,
    KeyCap,
    Label,
    Panel,
    Scroll,
    TileButton,
    Widget,
    Wrap,
    caption,
    plates,
)
from game.ui.widgets.scene import Callback

_PIPS = {"standard": ("standard",), "move": ("move",), "full-round": ("standard", "move"), "free": ("step",)}
_FRONT: dict[Place, tuple[str, Colour]] = {
    "own": ("Tricks", theme.GOLD),
    "usual": ("Actions", theme.SECONDARY),
    "now": ("Now", theme.PROVOCATION),
}
_TILE, _NARROW_TILE, _WIDEST_TILE = 82, 66, 150
_ROOMY = 11
"""How many tiles fit in a row before they must be narrow."""


def _pips(cost: str) -> list[tuple[str, Colour]]:
    return [(f"ui/pip-{pip}", COST_COLOURS.get(pip, theme.TEXT)) for pip in _PIPS.get(cost, ())]


def _options(action: BarAction, waiting: str | None = None) -> dict[str, Any]:
    return {
        "selected": action.chosen,
        "disabled": waiting or action.refusal,
        "hotkey": action.hotkey,
        # It would lie over what choosing it has opened.
        "tip": None if action.chosen else action.tip,
        "key": action.name,
    }


def _tiles(actions: Sequence[BarAction], waiting: str | None = None, width: float = _TILE) -> Widget:
    tiles = [
        TileButton(
            it.label,
            it.choose,
            icon=it.icon,
            colour=COST_COLOURS.get(it.cost, theme.SECONDARY),
            marks=_pips(it.cost),
            width=max(width, min(_WIDEST_TILE, text.width(it.label, 13, "bold") + 14)),
            **_options(it, waiting),
        )
        for it in actions
    ]
    return Wrap(tiles, gap=4)


def _is_open(actions: Sequence[BarAction]) -> bool:
    return any(it.chosen and it.name == "more" for it in actions)


def action_bar(actions: Sequence[BarAction], waiting: str | None = None) -> Widget:
    """While `waiting`, every tile is dimmed and gives that as its reason."""
    width = _TILE if sum(it.place in _FRONT for it in actions) <= _ROOMY else _NARROW_TILE
    groups = [
        Column([caption(title, colour=colour), _tiles(here, waiting, width)], gap=6)
        for place, (title, colour) in _FRONT.items()
        if (here := [it for it in actions if it.place == place])
    ]
    # A player's creature may have any number of powers.
    return Panel(Scroll(Wrap(groups, gap=16), most=200, key="bar"), padding=(14, 11), grow=1)


def drawer(actions: Sequence[BarAction]) -> Widget:
    """The rest of the actions, by cost."""
    groups = [
        Column([caption(cost.replace("-", " ")), _tiles(here, width=_NARROW_TILE)], gap=6)
        for cost in _PIPS
        if (here := [it for it in actions if it.place == "more" and it.cost == cost])
    ]
    return Panel(Scroll(Wrap(groups, gap=12)), plates.framed(theme.GOLD), padding=(14, 9))


def compact_action_bar(controls: Controls) -> Widget:
    """The same in low rows, with End turn among them, for a board that has little room."""

    def tile(label: str, icon: str, colour: Colour, act: Callback, **options: Any) -> Widget:
        ink, tint = (theme.FAINT, theme.FAINT) if options["disabled"] else (theme.TEXT, colour)
        face = Column(
            [Icon(icon, 22, tint), Label(label, 12, ink, "bold")], gap=1, align="centre", padding=(3, 0)
        )
        face.width = max(54, face.size(200)[0])
        return Clickable(face, act, plate=plates.RAISED, padding=(1, 4), **options)

    def tiles(*places: Place) -> list[Widget]:
        return [
            tile(it.label, it.icon, COST_COLOURS.get(it.cost, theme.SECONDARY), it.choose, **_options(it))
            for place in places
            for it in actions
            if it.place == place
        ]

    actions = actions_of(controls)
    act, why_not = partial(controls.send, [End()], ()), refusal(controls.state, End())
    end = tile("End turn", "commands/end", theme.GOLD, act, disabled=why_not, hotkey="space", key="end")
    rows = [tiles("more") if _is_open(actions) else [], [*tiles(*_FRONT), end]]
    return Panel(
        Column([Wrap(row, gap=3, justify="centre") for row in rows if row], gap=3), plates.INSET, padding=4
    )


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
