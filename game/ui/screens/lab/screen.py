"""The lab's screen: the board, with its panels round it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from game.content import load_catalogue, shipped_catalogue
from game.formats.files import FileError
from game.lab import LabSession
from game.lab.editing import empty_scene
from game.lab.keeping import SceneKeeper, kept_scenes
from game.lab.opening import Opened, new_encounter, open_file
from game.tiled import is_picture
from game.ui.art import theme
from game.ui.controls import bar_actions
from game.ui.controls.gestures import go_back
from game.ui.screens.lab import overlays
from game.ui.screens.lab.board_overlay import board_overlay
from game.ui.screens.lab.board_panel import board_panel
from game.ui.screens.lab.board_pointer import BoardPointer
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.dialogs import LoadDialog, SaveAsTestDialog, map_chooser
from game.ui.screens.lab.dice import DiceTray
from game.ui.screens.lab.encounter import EncounterPanel
from game.ui.screens.lab.gallery import gallery_button
from game.ui.screens.lab.new_menu import new_menu
from game.ui.screens.lab.side import NARROW, SidePanel
from game.ui.screens.lab.subject import Subject
from game.ui.screens.lab.timeline import Timeline
from game.ui.screens.lab.why import WhyPanel
from game.ui.shell.dialogs import Message
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import (
    Anchor,
    Button,
    Column,
    Icon,
    Label,
    Panel,
    Row,
    Scroll,
    Stack,
    Text,
    Widget,
    plates,
)

_GAP, _ENCOUNTER = 12, 360
_TALLEST_STRIP, _BRIEF_CARD, _ODDS = 70, 100, 400
_TWO_LINES = range(50, 110)
"""The lengths of a title that is wrapped."""
LAST_OPENED: WeakKeyDictionary[Host, Opened] = WeakKeyDictionary()
"""What each window's lab held when it was closed."""


class LabScreen(Screen):
    least_room = (1500, 840)

    def __init__(self, app: Host, opened: Opened | None = None) -> None:
        super().__init__(app)
        try:
            self._catalogue = load_catalogue()
        except FileError as error:
            self._catalogue = shipped_catalogue()
            app.refuse(f"{error}. Only the game's own creatures are on offer.")
        self._layers = {overlays.THREATS}
        self._earlier: list[LabController] = []
        """Those that were open before, for Undo to go back to."""
        blank = not (opened and (opened.original or opened.session.state.creatures))
        self._last_scene = next(iter(kept_scenes()), None) if blank else None
        self._why_unkept = ""
        self._switch_to(self._controller_for(opened))

    @property
    def busy(self) -> bool:
        return self.lab.working or self._encounter.checks.due or self._subject.waiting

    @property
    def ambient(self) -> bool:
        return self.lab.board.ambient

    @property
    def on_show(self) -> OnShow:
        return OnShow((self.lab.session.history.start, self.lab.session.state), self.lab.keeper.source)

    def update(self, seconds: float) -> None:
        if self.lab.update(seconds) | self._encounter.checks.update(seconds):
            self.invalidate()
        self._subject.update(self.tree.memory.clock, self._pointer.on_grid)
        self.tree.refresh()
        if self.lab.controls:
            self.lab.controls.present()

    def tick(self) -> None:
        self._keep()

    def on_crash(self) -> str:
        try:
            path = self.lab.keeper.keep()
        except FileError as error:
            return f"Your last change in the lab could not be kept ({error}).\n"
        return f"Your scene is kept in {path}, and the lab offers it back.\n" if path else ""

    def on_file(self, path: Path | None) -> bool:
        if path and is_picture(path):
            return self.app.routes.open_file(path)
        self._open(lambda: open_file(path) if path else new_encounter() if self.lab.building else None)
        return True

    def _open(self, opener: Callable[[], Opened | None]) -> None:
        opened = opener()
        if opened and opened.keeper and self.lab.building:
            opened.keeper.building = True
        lab = self._controller_for(opened)
        self._keep()
        self._earlier.append(self.lab)
        self._last_scene = None
        self._switch_to(lab)

    def on_close(self) -> None:
        lab = self.lab
        if self._keep() and lab.keeper.has_work:
            self.app.notify("Your scene is kept. The lab lists it under Load.")
        if lab.keeper.has_work or self._earlier or (lab.building and lab.original):
            LAST_OPENED[self.app] = Opened(lab.session, lab.original, lab.catalogue, lab.keeper)

    def on_key(self, name: str) -> bool:
        lab = self.lab
        if name in ("[", "]"):
            self._subject.page(1 if name == "]" else -1)
        elif name == "k" and not lab.building:
            self._pin(or_else=self._subject.toggle_pin)
        elif name == "esc":
            lingered, lab.lingering = lab.lingering, None
            return go_back(lab.controls, lab.prompt) or bool(lingered)
        else:
            return (
                self._pointer.on_key(name)
                or bar_actions.press(lab.controls, name)
                or lab.board.camera.press(name)
            )
        return True

    def build(self) -> Widget:
        lab, pointer, subject, (width, height) = self.lab, self._pointer, self._subject, self.room
        right, low = min(425, width * 0.29), min(226, height * 0.27)
        pointer.aim()
        if not lab.building:
            subject.follow(pointer.on_grid)
        lab.board.overlay = board_overlay(lab, pointer, subject, self._why.pointed, self._layers)
        board = partial(board_panel, self, lab, pointer, subject, self._layers)
        if lab.building:
            panels = [self._side.panel(), board(None, width / 2), self._encounter.panel(_ENCOUNTER)]
            return Column([self._header(), Row(panels, gap=_GAP, align="fill", grow=1)], gap=_GAP, padding=14)
        parts = [lab.controls.tool.choices(), lab.controls.tool.panel()] if lab.controls else []
        tool = Column(parts, gap=4) if any(parts) else None
        across = width - NARROW - right - 2 * (14 + _GAP)
        # A tall panel lies over the timeline, so that the board stays in sight.
        tall = tool if tool and tool.size(across - 8)[1] > _TALLEST_STRIP else None
        if tall:
            low = min(max(low, tall.size(across + NARROW + _GAP)[1]), height / 2)
        # Odds go in that row too. Why takes a brief card, or one that would keep the dice from use.
        card = subject.card
        below = card and card.size(_ODDS)[1] > _BRIEF_CARD and (pointer.on_grid or not tall)
        odds = Scroll(card, key="odds", width=right if tall else _ODDS, grow=0) if card and below else None
        why = self._why.panel(right, pointer.square, None if odds else card)
        middle = [self._side.panel(), board(None if tall else tool, across), why]
        over = [Panel(Widget(), plates.DIMMED), Anchor(tall, "fill", "end")] if tall else []
        tray = None if tall and odds else self._tray.panel(right)
        bottom = [Stack([self._timeline.panel(), *over], grow=1), odds, tray]
        rows = [Row(middle, gap=_GAP, align="fill", grow=1), Row(bottom, gap=_GAP, align="fill", height=low)]
        return Column([self._header(), *rows], gap=_GAP, padding=14)

    def _pin(self, or_else: Callable[[], object] = lambda: None) -> None:
        self._pointer.aim()
        pinned = self.lab.pin
        if not self._subject.pin_pointed() or self.lab.pin == pinned:
            or_else()

    def _controller_for(self, opened: Opened | None) -> LabController:
        session, original, catalogue, keeper, problem = opened or Opened(LabSession(empty_scene()))
        if problem:
            self.app.refuse(problem)
        return LabController(self.app, keeper or SceneKeeper(session), original, catalogue or self._catalogue)

    def _keep(self) -> bool:
        """Says whether all the work is safe. A fault is told once."""
        try:
            for lab in (*self._earlier, self.lab) if self.app.autosaves else ():
                lab.keeper.keep()
            self._why_unkept = ""
        except FileError as error:
            if not self._why_unkept:
                self.app.refuse(f"{error}. You can work on, but the scene is not being kept.")
            self._why_unkept = str(error)
        return not self._why_unkept

    def _leave(self) -> None:
        if self._keep():
            self.app.pop()
        else:
            words = f"{self._why_unkept}. Your changes to the scene would be lost."
            self.app.push(Message(self.app, "Leave without saving?", words, ("Leave", self.app.pop)))

    def _title(self) -> Widget:
        """An untouched board has none, and offers the last scene in its place."""
        if (last := self._last_scene) and not self.lab.keeper.has_work:
            go_back_to = Button("Restore last scene", partial(self.on_file, last.path), kind="primary")
            return Row([go_back_to, Label(last.name, 16, theme.SECONDARY, "serif", grow=1)], gap=12, grow=1)
        title, ink = self.lab.session.title, theme.mix(theme.TEXT, theme.SECONDARY, 0.5)
        if len(title) in _TWO_LINES and not self.lab.building:
            return Text(title, 16, ink, "serif", grow=1)
        return Label(title, 19, ink, "serif", grow=1)

    def _switch_to(self, lab: LabController) -> None:
        self.lab, self._side, self._encounter = lab, SidePanel(lab), EncounterPanel(lab)
        self._pointer, self._subject = BoardPointer(lab, self._side.show_creature, self._pin), Subject(lab)
        self._why = WhyPanel(lab, self._subject, self.on_file)
        self._timeline, self._tray = Timeline(lab), DiceTray(lab)

    def _undo(self) -> None:
        if self.lab.session.can_undo:
            self.lab.take_back(self.lab.session.undo)
        else:
            self._keep()
            self._switch_to(self._earlier.pop())

    def _header(self) -> Widget:
        app, lab, session = self.app, self.lab, self.lab.session
        icon, words = ("ui/map", "Build an encounter") if lab.building else ("ui/lab", "Rules lab")
        name = Row(
            [Icon(icon, 26, theme.GOLD), Label(words, 26, face="title")],
            width=324 if lab.building else NARROW + 2,
            padding=(4, 0),
        )
        nothing = None if session.can_undo or self._earlier else "There is nothing to undo."
        no_more = None if session.can_redo else "There is nothing to redo."
        redo = partial(lab.take_back, session.redo)
        parts = [
            name,
            self._title(),
            Button("Rulebook", app.routes.open_rule, icon="ui/rules", kind="icon", px=14),
            Button("Undo", self._undo, icon="ui/undo", kind="icon", px=14, hotkey="ctrl+z", disabled=nothing),
            Button("Redo", redo, icon="ui/redo", kind="icon", px=14, hotkey="ctrl+y", disabled=no_more),
            *self._own_buttons(),
            Button(
                "Quit" if app.screens[0] is self else "Back",
                self._leave,
                key="back",
                tip="Your scene is kept, under Load.",
            ),
        ]
        return Row(parts, gap=8, height=46)

    def _own_buttons(self) -> list[Widget]:
        app, lab, session = self.app, self.lab, self.lab.session
        load = Button("Load", lambda: app.push(LoadDialog(app, self.on_file, maps_first=lab.building)))
        switch = partial(lab.set_building, not lab.building)
        if lab.building:
            tip = "Move anyone by hand, with dice of your choosing, and ask why."
            new = new_menu(
                self._open, lambda: app.push(map_chooser(app, self.on_file)), session.design.look.tileset
            )
            return [new, load, Button("Rules lab", switch, icon="ui/lab", tip=tip)]
        empty = None if session.state.creatures else "Place a creature first."
        return [
            Button(
                "Reset", partial(lab.take_back, session.reset), tip="Back to the setup, with no steps taken."
            ),
            gallery_button(app, self.on_file),
            load,
            Button("Save as test", lambda: app.push(SaveAsTestDialog(app, session)), disabled=empty),
            Button(
                "Build", switch, icon="ui/map", tip="Make an encounter of this, to save as a map and play."
            ),
        ]
