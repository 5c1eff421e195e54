"""Small screens that lie over another: a message, a question, or any panel with a way out."""

from collections.abc import Sequence

from game.ui.art import theme
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import Anchor, Button, Column, Label, Panel, Row, Scroll, Text, TextPart, Widget, heading
from game.ui.widgets.scene import Callback


def dialog(title: str, body: Widget, buttons: Sequence[Widget | None], width: float = 520) -> Widget:
    """A titled panel in the middle of the window. Its body scrolls if it must."""
    content = Column([heading(title), Scroll(body), Row(buttons, gap=10, justify="end")], gap=16)
    return Anchor(Panel(content, padding=(24, 20), width=width), margin=24)


def field(label: str, control: Widget) -> Widget:
    """A line of a form."""
    return Row([Label(label, width=140), Column([control], grow=1)])


class Dialog(Screen):
    """A panel whose changes take effect at once, so that all it needs is a way out."""

    overlay = True
    title = ""
    width = 600

    def body(self) -> Widget:
        raise NotImplementedError

    def build(self) -> Widget:
        done = Button("Done", self.app.pop, kind="primary", hotkey="esc")
        return dialog(self.title, self.body(), [done], self.width)


class Message(Screen):
    """Something the player must read. With `confirm`, a label and its action, it asks before doing that."""

    overlay = True

    def __init__(
        self,
        app: Host,
        title: str,
        body: str | Sequence[TextPart],
        confirm: tuple[str, Callback] | None = None,
    ) -> None:
        super().__init__(app)
        self._title, self._body, self._confirm = title, body, confirm

    def build(self) -> Widget:
        cancel = Button("Cancel", self.app.pop, hotkey="esc") if self._confirm else None
        label = self._confirm[0] if self._confirm else "OK"
        accept = Button(label, self._accept, kind="primary", hotkey="enter")
        return dialog(self._title, Text(self._body, 16, theme.TEXT), [cancel, accept])

    def on_key(self, name: str) -> bool:
        if name == "esc":
            self.app.pop()
        return name == "esc"

    def _accept(self) -> None:
        self.app.pop()
        if self._confirm:
            self._confirm[1]()
