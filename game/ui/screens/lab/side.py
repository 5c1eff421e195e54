"""The lab's left panel, and its tabs."""

from enum import Enum
from functools import partial

from game.formats.files import FileError
from game.ui.art import theme
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.editor import CreatureEditor
from game.ui.screens.lab.findings import findings_panel
from game.ui.screens.lab.ground_palette import GroundPalette, room_brush
from game.ui.screens.lab.palette import Palette
from game.ui.screens.lab.props_palette import props_panel
from game.ui.widgets import Clickable, Column, Divider, Label, Panel, Row, Text, Widget

NARROW, _WIDE = 252, 320


class _Tab(Enum):
    DRILL = "Drill"
    ADD = "Add"
    EDIT = "Edit"
    BOARD = "Board"
    PROPS = "Props"
    RULES = "Rules"


class SidePanel:
    def __init__(self, lab: LabController) -> None:
        self._lab, self._palette, self._ground = lab, Palette(lab, lab.catalogue), GroundPalette(lab)
        self._tab = _Tab.BOARD if lab.building else _Tab.DRILL if lab.session.findings else _Tab.ADD
        if lab.session.posed and not lab.building:
            self._tab = _Tab.RULES
        if lab.building and not lab.view.grid.walkable:
            lab.brush = room_brush(lab)

    def show_creature(self) -> None:
        if self._lab.building and self._tab is not _Tab.ADD:
            self._tab = _Tab.EDIT

    def panel(self) -> Widget:
        lab = self._lab
        if lab.building:
            tabs = [_Tab.BOARD, _Tab.PROPS, _Tab.ADD, _Tab.EDIT, _Tab.RULES]
        else:
            tabs = [*[_Tab.DRILL] * bool(lab.session.findings), _Tab.ADD, _Tab.EDIT, _Tab.BOARD, _Tab.RULES]
        tab = self._tab if self._tab in tabs else _Tab.EDIT

        def button(it: _Tab) -> Widget:
            name = "Creatures" if it is _Tab.ADD and lab.building else it.value
            label = Label(name, 15, theme.GOLD if it is tab else theme.SECONDARY, "bold", align="centre")
            face = Column([label, Divider(theme.GOLD if it is tab else theme.LINE, height=2)], gap=6)
            choose, share = partial(self._open, it), 1.6 if name != it.value else 1
            return Clickable(
                face, choose, plate=None, padding=(0, 3, 0, 0), grow=share, key=f"tab {it.value}"
            )

        width = _WIDE if lab.session.findings or lab.building else NARROW
        return Panel(
            Column([Row([*map(button, tabs)], gap=0), *self._body(tab)], gap=10), padding=12, width=width
        )

    def _body(self, tab: _Tab) -> list[Widget | None]:
        lab = self._lab
        editor = CreatureEditor(lab, lab.creature, self._edit_sheet) if lab.creature else None
        if tab is _Tab.ADD:
            brief = editor.brief(partial(self._open, _Tab.EDIT)) if editor else None
            return [self._palette.creatures(partial(self._edit_sheet, None)), brief]
        if tab is _Tab.EDIT:
            return [editor.whole() if editor else Text("Place a creature first.", 15, theme.SECONDARY)]
        if tab is _Tab.DRILL:
            return [findings_panel(lab)]
        if tab is _Tab.PROPS:
            return [props_panel(lab)]
        return [self._ground.panel() if tab is _Tab.BOARD else self._palette.rules()]

    def _open(self, tab: _Tab) -> None:
        self._tab, self._lab.brush = tab, None

    def _edit_sheet(self, kind: str | None) -> None:
        lab = self._lab

        def saved(id: str) -> None:
            try:
                lab.take_up_sheet(id)
            except FileError as error:
                lab.app.refuse(str(error))
                return
            self._palette = Palette(lab, lab.catalogue)
            if id != kind:
                self._tab, lab.brush = _Tab.ADD, self._palette.brush(lab.catalogue.creatures[id])

        lab.app.routes.open_sheet_editor(lab.catalogue, kind, saved)
