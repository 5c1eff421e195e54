"""The buttons that play, pause and step through a log, in a replay and in the lab."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from game.ui.widgets import Button, Widget
from game.ui.widgets.scene import Callback


class Jump(NamedTuple):
    """An outer button, which goes further than one step."""

    label: str
    hotkey: str
    go: Callback


def next_stop(stops: Iterable[int], at: int, way: int) -> int | None:
    """The nearest stop after `at`, or before it if `way` is negative."""
    if way > 0:
        return min((stop for stop in stops if stop > at), default=None)
    return max((stop for stop in stops if stop < at), default=None)


def transport_buttons(
    back: Jump,
    onward: Jump,
    step: Callable[[int], object],
    toggle_play: Callback,
    *,
    playing: bool,
    play_key: str,
    compact: bool = False,
    disabled: str | None = None,
) -> list[Widget]:
    button = partial(Button, kind="icon", px=12 if compact else 15, disabled=disabled)
    label, icon = ("Pause", "ui/pause") if playing else ("Play", "ui/play")
    return [
        button(back.label, back.go, icon="ui/previous", hotkey=back.hotkey),
        button("Step back", partial(step, -1), icon="ui/left", hotkey=","),
        button(label, toggle_play, icon=icon, hotkey=play_key, selected=not compact),
        button("Step", partial(step, 1), icon="ui/right", hotkey="."),
        button(onward.label, onward.go, icon="ui/next", hotkey=onward.hotkey),
    ]
