"""What is wrong with the encounter, worked out again whenever its maker pauses."""

from game.lab.map_saving import Findings, findings, plainly
from game.ui.art import theme
from game.ui.screens.lab.controller import LabController
from game.ui.widgets import Box, Column, Icon, Row, Scroll, Text, Widget, plates
from game.ui.words.undrawable import undrawable_words

_PAUSE_SECONDS = 0.3


class Checks:
    def __init__(self, lab: LabController) -> None:
        self._lab, self._found = lab, Findings(())
        self._checked: object = None
        self._seen: object = None
        self._still = 0.0

    @property
    def _inputs(self) -> object:
        session = self._lab.session
        return session.history, session.cursor, session.design

    @property
    def due(self) -> bool:
        return self._lab.building and self._checked != self._inputs

    def update(self, seconds: float) -> bool:
        """Says whether there is news."""
        self._still = self._still + seconds if self._seen == self._inputs else 0
        self._seen = self._inputs
        if news := self.due and (self._still >= _PAUSE_SECONDS or self._checked is None):
            self.now()
        return news

    def now(self) -> Findings:
        if self._checked != self._inputs:
            found, self._checked = findings(self._lab.scene), self._inputs
            boxes = map(plainly, undrawable_words(found.scenario)) if found.scenario else ()
            self._found = found._replace(warnings=(*found.warnings, *boxes))
        return self._found

    def widget(self) -> Widget:
        found = self._found
        lines = [("ui/no", theme.ENEMY, it) for it in found.problems]
        lines = lines or [("ui/yes", theme.SUCCESS, "Ready to play.")]
        lines += [("ui/warning", theme.PROVOCATION, it) for it in found.warnings]
        rows = [
            Row([Icon(icon, 16, colour), Text(words, 14, grow=1)], gap=8)
            for icon, colour, words in lines[:30]
        ]
        return Box(Scroll(Column(rows, gap=5), most=150, key="checks"), plates.INSET, padding=(10, 8))
