"""Sends the window's events to the top screen, less the few that hold on every screen."""

from collections.abc import Callable
from pathlib import Path

import pygame

from game.formats.files import FileError
from game.ui.shell.dialogs import Message
from game.ui.shell.notices import Notices
from game.ui.shell.screen import Host
from game.ui.widgets import keyboard, plates

_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)


class Inputs:
    def __init__(self, app: Host, notices: Notices, on_resize: Callable[[], object]) -> None:
        self._app, self._notices, self._on_resize = app, notices, on_resize
        self._leaving: Message | None = None
        self._held_keys: set[int] = set()
        self._shortcut_text = ""
        """What the last key also types, if it was pressed as a shortcut."""

    def handle(self, event: pygame.Event) -> None:
        """Whatever a click, a key or a drop tries to open, a file that cannot be used is only a message."""
        try:
            if self._app.screens:
                self._dispatch(event)
        except FileError as error:
            self._app.top.invalidate()
            self._app.message("That file cannot be used", str(error))

    def _dispatch(self, event: pygame.Event) -> None:
        app, tree = self._app, self._app.top.tree
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self._quit()
        elif event.type == pygame.WINDOWSIZECHANGED:
            plates.picture.cache_clear()
            self._on_resize()
        elif event.type == pygame.WINDOWLEAVE:
            tree.leave()
        elif event.type == pygame.DROPFILE:
            self._drop(Path(event.file))
        elif event.type == pygame.KEYUP:
            self._held_keys.discard(event.key)
            self._shortcut_text = ""
        elif event.type == pygame.KEYDOWN:
            self._press(event)
        elif _is_click(event) and (rule := self._notices.rule_at(event.pos)):
            app.routes.open_rule(rule)
        elif event.type == pygame.TEXTINPUT and event.text == self._shortcut_text:
            self._shortcut_text = ""
        elif event.type in (*_MOUSE, pygame.TEXTINPUT):
            # A click must meet the widgets as they are now, but a burst of movement needs no rebuilds.
            if event.type != pygame.MOUSEMOTION:
                tree.refresh()
            tree.handle(event)

    def _quit(self) -> None:
        app = self._app
        if not (lost := " ".join(dict.fromkeys(it.unsaved for it in app.screens if it.unsaved))):
            app.quit()
        elif self._leaving not in app.screens:
            # One click on the window's cross sends two events.
            self._leaving = Message(app, "Quit without saving?", lost, ("Quit", app.quit))
            app.push(self._leaving)

    def _press(self, event: pygame.Event) -> None:
        app, tree, name = self._app, self._app.top.tree, keyboard.key_name(event)
        tree.refresh()
        focus = keyboard.focused(tree.scene)
        editing = focus is not None and focus.typed is not None and name not in ("enter", "esc")
        # X11 types a Russian or Greek letter even with Ctrl held, and a shortcut may open a text field.
        self._shortcut_text = "" if editing and not name.startswith("ctrl+") else event.unicode
        # A held key repeats, which must not end one turn after another.
        if event.key in self._held_keys and not (editing or name in keyboard.ARROWS):
            return
        self._held_keys.add(event.key)
        if name in ("f11", "alt+enter"):
            app.change_settings(full_screen=not app.settings.full_screen)
        elif name == "f1":
            app.routes.open_rule(tree.rule or self._notices.rule)
        else:
            tree.handle(event)

    def _drop(self, path: Path) -> None:
        screen = self._app.top
        screen.invalidate()
        if not screen.on_file(path):
            self._app.refuse(f"This screen cannot open {path.name}. Drop it on the title screen.")


def _is_click(event: pygame.Event) -> bool:
    """pygame also reports each notch of the wheel as a button."""
    return event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT
