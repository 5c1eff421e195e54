"""The dice tray: what was rolled, what is coming, and the ways to force the next die."""

from functools import partial

from game.lab.dice import PRESETS, Forced, typed
from game.ui.art import icons, theme
from game.ui.screens.lab.controller import LabController
from game.ui.widgets import (
    Button,
    Clickable,
    Column,
    Icon,
    Label,
    Panel,
    PictureBox,
    Row,
    TextField,
    Widget,
    heading,
    plates,
)
from game.ui.widgets.scene import Callback

_TILES = 5
_SHORT = {"concentration": "conc.", "confirmation": "confirm"}


def _tile(
    sides: int | None,
    face: int | None,
    words: str,
    *,
    past: bool = False,
    lit: bool = False,
    drop: Callback | None = None,
) -> Widget:
    colour = theme.FAINT if past else theme.TEXT
    die: Widget = Icon("dice/d20-line", 38, theme.GOLD)
    if face is not None:
        die = PictureBox(lambda size: icons.die(sides or 20, face, size[0], colour), width=38, height=38)
    name = Label(f"d{sides}" if sides else "any", 13, theme.SECONDARY, "bold")
    column = Column(
        [die, name, Label(_SHORT.get(words, words), 12, theme.TEXT if drop else theme.SECONDARY)],
        gap=0,
        align="centre",
    )
    plate, tip = plates.DIMMED if past else plates.INSET, "Click to take it away." if drop else None
    return Clickable(column, drop, plate=plate, selected=lit, padding=(1, 5), width=56, tip=tip)


class DiceTray:
    def __init__(self, lab: LabController) -> None:
        self._lab = lab
        self._typed = ""

    def panel(self, width: float) -> Widget:
        presets = [Button(it.name, partial(self._force, [it]), px=13, grow=1) for it in PRESETS]
        field = TextField(
            self._typed,
            partial(setattr, self, "_typed"),
            placeholder="17 d8=6",
            on_submit=self._add,
            tip="Type faces in the order wanted. Name a die, as in d8=6, to wait for that size.",
            key="dice",
        )
        typing = Column(
            [field, Button("Add", self._add, icon="ui/plus", px=13, key="add dice")], gap=6, width=88
        )
        room = min(_TILES, int((width - 28 - 88) // 60))
        tiles = Row(
            self._tiles(room) or [Label("Every die is left to chance.", 14, theme.FAINT)], gap=4, grow=1
        )
        note = Label("used in order, then random", 13, theme.SECONDARY)
        rows = [heading("Forced dice", note), Row([tiles, typing], gap=2, grow=1), Row(presets, gap=5)]
        return Panel(Column(rows, gap=6), padding=(14, 12), width=width)

    def _tiles(self, room: int) -> list[Widget]:
        lab, session = self._lab, self._lab.session
        rolled = [die for played in session.history.played for die in played.step.dice]
        past = [
            _tile(it.sides, it.face, it.purpose.lower(), past=True)
            for it in [d for d in rolled if d.at < lab.shown][-room:]
        ]
        ahead = [die for die in rolled if die.at >= lab.shown][:room]
        coming = [
            _tile(it.sides, it.face, it.purpose.lower(), lit=not index) for index, it in enumerate(ahead)
        ]
        for index, it in enumerate(session.forced[:room]):
            words = "then" if coming else "next"
            if it.relative:
                words = "misses" if it.face < 0 else "hits"
            coming.append(
                _tile(
                    it.sides,
                    None if it.relative else it.face,
                    words,
                    lit=not coming,
                    drop=partial(session.unforce, index),
                )
            )
        coming = coming[:room]
        return past[max(0, len(past) - room + len(coming)) :] + coming

    def _force(self, dice: list[Forced]) -> None:
        lab = self._lab
        if lab.playing or lab.session.cursor < len(lab.session.log):
            lab.change(partial(lab.session.force, dice))
        else:
            # Nothing is played again, so the action in hand stays in hand.
            lab.session.force(dice)

    def _add(self) -> None:
        try:
            self._force(typed(self._typed or "Nothing"))
        except ValueError as error:
            self._lab.app.refuse(str(error))
        else:
            self._typed = self._lab.app.top.tree.memory.focus = ""
