"""What every part of the seat reads, and how it makes a ruling."""

from functools import cached_property
from typing import Literal

from game.content import Catalogue, load_catalogue, shipped_catalogue
from game.engine.checks import Refusal
from game.engine.creature import Creature, Team
from game.engine.grid import Square
from game.engine.rulings import AddCreature, Ruling
from game.engine.sheet import Sheet
from game.engine.state import State
from game.formats.files import FileError
from game.ui.art import sound
from game.ui.controls.turn_driver import TurnDriver
from game.ui.screens.battle.seat.typed import whole_number

Tab = Literal["Creature", "Add", "Dice"]


class Desk:
    def __init__(self, turns: TurnDriver) -> None:
        self.turns, self.match, self.app = turns, turns.match, turns.app
        self.tab: Tab = "Creature"
        self.in_hand: Sheet | None = None
        """What a click on the board adds."""
        self.team: Team | None = None
        """The newcomer's, or None for its usual one."""
        self.typed: dict[str, str] = {}
        """What is in each field, by its key. None of it is a ruling until it is committed."""
        self.refused = ""
        """Why the last ruling was not made. A notice would lie over the seat's tabs."""
        self._chosen = ""

    @cached_property
    def catalogue(self) -> Catalogue:
        try:
            return load_catalogue(self.match.map.parent if self.match.map else None)
        except FileError as error:
            self.app.refuse(f"{error}. Only the game's own content is on offer.")
            return shipped_catalogue()

    def chosen(self, view: State) -> Creature | None:
        """Nobody, once it has been removed or its adding undone."""
        creature = view.creatures.get(self._chosen)
        return None if creature is None or creature.conceded else creature

    def choose(self, id: str) -> None:
        if id != self._chosen:
            self.typed.pop("hp", None)
            self.typed.pop("initiative", None)
        self._chosen = id
        self.open_tab("Creature")

    def open_tab(self, tab: Tab) -> None:
        self.tab, self.in_hand, self.refused = tab, None, ""

    def newcomer(self, sheet: Sheet, at: Square) -> AddCreature:
        """Raises a `Refusal` if its initiative is no number."""
        typed = self.typed.get("new initiative", "").strip()
        initiative = whole_number(typed, "an initiative") if typed else None
        return AddCreature(sheet, self.team or self.catalogue.usual_team(sheet.kind), at, initiative)

    def rule(self, ruling: Ruling | Refusal) -> bool:
        """Says whether it was made. If not, the reason is shown."""
        refused = ruling if isinstance(ruling, Refusal) else self.match.ruling_refusal(ruling)
        self.refused = refused.reason if refused else ""
        if refused and self.match.interrupted:
            # A prompt has the place where the reason would be.
            self.refused = ""
            self.app.refuse(refused)
        elif refused:
            sound.play("refuse")
        elif isinstance(ruling, Ruling):
            self.turns.rule(ruling)
            if isinstance(ruling, AddCreature):
                self._chosen = next(reversed(self.match.state.creatures))
        return not refused
