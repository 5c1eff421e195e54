"""What a generated battle and a run share: a seed to type and copy, and marks of danger."""

from collections.abc import Callable
from functools import partial

import pygame

from game.ui.art import theme
from game.ui.shell.screen import Host
from game.ui.widgets import Button, Label, Row, Segments, TextField, Widget
from game.ui.widgets.labels import EMPTY
from game.ui.widgets.scene import Callback

_MOST_DANGER = 5


def danger_marks(danger: int, width: float = 80) -> Widget:
    return Segments([theme.ENEMY if it < danger else EMPTY for it in range(_MOST_DANGER)], width=width)


def danger_line(band: str, danger: int, px: float = 16) -> Widget:
    number = Label(f"Danger {danger}", 14, theme.SECONDARY)
    return Row([Label(band, px, face="bold", grow=1), number, danger_marks(danger)])


def seed_row(
    app: Host,
    typed: str,
    on_type: Callable[[str], object],
    on_submit: Callback,
    another: Callback,
    code: Callable[[], str],
    problem: str | None,
) -> Widget:
    """`code` gives what is copied, or nothing if the seed turns out to be wrong."""
    parts = [
        Label("Seed", 15, theme.SECONDARY),
        TextField(typed, on_type, on_submit=on_submit, key="seed", grow=1),
        copy_button(app, code, problem),
        Button("Another", another, icon="dice/d20-line", px=14),
    ]
    return Row(parts, gap=6)


def copy_button(app: Host, code: Callable[[], str], disabled: str | None = None) -> Widget:
    return Button(
        "Copy the seed", partial(_copy, app, code), icon="ui/copy", kind="icon", px=14, disabled=disabled
    )


def _copy(app: Host, code: Callable[[], str]) -> None:
    if not (words := code()):
        return
    try:
        pygame.scrap.put_text(words)
    except pygame.error:
        app.refuse(f"The clipboard is busy. This is {words}.")
    else:
        app.notify(f"Copied “{words}”. Paste it as the seed to get the same again.")
