"""The buttons that send the question on show as a picture, an animation or text."""

from collections.abc import Sequence

import pygame

from game.lab.case import Case
from game.ui.art import sound, theme
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.sending.composing import of_cases, of_session
from game.ui.screens.lab.sending.diagram import Diagram
from game.ui.screens.lab.sending.files import WRITERS
from game.ui.screens.lab.sending.forum import forum_text
from game.ui.shell.screen import Host
from game.ui.shell.sent_files import save_to_send
from game.ui.widgets import Button, Label, Row, Widget


def _save(app: Host, diagram: Diagram, what: str, suffix: str) -> None:
    # An animation is acted out as it is recorded.
    sound.set_volume(0)
    try:
        save_to_send(app, what, diagram.title, suffix, lambda: WRITERS[suffix](diagram))
    finally:
        sound.set_volume(app.settings.volume)


def _copy(app: Host, diagram: Diagram) -> None:
    try:
        pygame.scrap.put_text(forum_text(diagram))
    except pygame.error:
        app.refuse("The clipboard is busy, so the text goes to a file.")
        _save(app, diagram, "text", ".txt")
    else:
        app.notify("Copied. Paste it in a code block, so that the map lines up.")


def send_row(lab: LabController, cases: Sequence[Case], index: int | None = None) -> Widget:
    """`index` is the moment on show. With no case, it sends the timeline or the position."""
    app = lab.app

    def diagram() -> Diagram:
        scene, session = lab.scene, lab.session
        return of_cases(scene, session, cases, index) if cases else of_session(scene, session)

    ways = (
        ("Picture", "ui/save", "Save this as a diagram.", lambda: _save(app, diagram(), "picture", ".png")),
        ("GIF", "ui/play", "Save this as an animation.", lambda: _save(app, diagram(), "animation", ".gif")),
        ("Text", "ui/copy", "Copy this, with a map, for a forum.", lambda: _copy(app, diagram())),
    )
    buttons = [
        Button(label, send, icon=icon, px=13, tip=tip, key=f"send {label.lower()}")
        for label, icon, tip, send in ways
    ]
    lead = Label("Send both as" if cases[1:] else "Send as", 14, theme.SECONDARY)
    return Row([lead, Row(buttons, gap=4)], justify="end")
