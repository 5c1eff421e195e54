"""The pointer on the board while the game master is seated: it chooses, moves, adds and works doors."""

from game.engine.checks import Refusal
from game.engine.creature import Creature
from game.engine.grid import Square, square_name
from game.engine.rulings import AddCreature, MoveCreature, Ruling, SetDoor
from game.engine.sheet import Sheet
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Space, Tag, door_overlay
from game.ui.controls.cursor import Cursor, Gesture
from game.ui.controls.offer import combined
from game.ui.screens.battle.seat.desk import Desk


class SeatPointer:
    def __init__(self, desk: Desk, cursor: Cursor) -> None:
        self._desk, self._cursor = desk, cursor
        self._carried: tuple[Creature, Square] | None = None
        """With the square by which it was picked up."""

    @property
    def _view(self) -> State:
        return self._cursor.board.playback.view

    def act(self, gesture: Gesture) -> None:
        desk, square = self._desk, self._cursor.square
        if gesture == "right-click":
            self._carried = None
            if not desk.in_hand:
                desk.choose("")
            desk.in_hand = None
        elif gesture == "click" and square:
            if creature := self._pickable():
                desk.choose(creature.id)
                self._carried = None if self._cursor.keyed else (creature, square)
            elif ruling := self._ruling():
                desk.rule(ruling)

    def let_go(self) -> None:
        ruling, self._carried = self._carried and self._ruling(), None
        if ruling:
            self._desk.rule(ruling)

    def drop(self, sheet: Sheet, pixel: tuple[int, int]) -> None:
        if square := self._cursor.board.camera.square_at(pixel):
            self._desk.rule(self._adding(sheet, square))

    def overlay(self) -> Overlay:
        chosen = None if self._desk.in_hand else self._desk.chosen(self._view)
        return combined(Overlay(brackets=(Bracket(Space.of(chosen)),) if chosen else ()), self._preview())

    def _pickable(self) -> Creature | None:
        door, square = self._cursor.door, self._cursor.square
        if door and door.touched and door.door.edge and not self._desk.in_hand:
            return None
        due = (it for it in self._view.creatures.values() if it.absent and square in it.squares)
        creature = self._cursor.creature or next(due, None)
        return None if creature and self._desk.in_hand and not creature.conscious else creature

    def _adding(self, sheet: Sheet, square: Square) -> Ruling | Refusal:
        try:
            return self._desk.newcomer(sheet, square)
        except Refusal as refused:
            return refused

    def _ruling(self) -> Ruling | Refusal | None:
        """What a click, or letting go, would do here."""
        desk, square, door = self._desk, self._cursor.square, self._cursor.door
        if not square or square not in self._view.grid:
            return None
        if self._carried:
            creature, grip = self._carried
            to = creature.at[0] + square[0] - grip[0], creature.at[1] + square[1] - grip[1]
            return MoveCreature(creature.id, to) if to != creature.at else None
        if desk.in_hand:
            return self._adding(desk.in_hand, square)
        if door and door.touched:
            return SetDoor(door.door.at, not door.door.is_open, door.door.beyond)
        chosen = desk.chosen(self._view) if desk.tab == "Creature" else None
        return MoveCreature(chosen.id, square) if chosen else None

    def _preview(self) -> Overlay:
        if not self._carried and (creature := self._pickable()):
            if self._cursor.lingers:
                return Overlay()
            return _pointing(
                Space.of(creature), f"{creature.name}: click to choose, drag to move", theme.SECONDARY
            )
        ruling = self._ruling()
        if not isinstance(ruling, Ruling):
            return Overlay()
        # Sweeping the pointer over walls should not be scolded. A click there says why not.
        colour = theme.FAINT if self._desk.match.ruling_refusal(ruling) else theme.GOLD
        match ruling:
            case SetDoor():
                tag = Tag(ruling.door, "Open the door" if ruling.is_open else "Shut the door", colour)
                return combined(door_overlay(ruling.door, ruling.beyond, colour), Overlay(tags=(tag,)))
            case MoveCreature() if colour == theme.GOLD:
                mover = self._view.creatures[ruling.who]
                return _pointing(
                    Space(ruling.to, mover.span), f"Move {mover.name} to {square_name(ruling.to)}"
                )
            case AddCreature() if colour == theme.GOLD:
                new = Creature.fresh("", ruling.sheet, ruling.team, ruling.at)
                return _pointing(
                    Space.of(new), f"Add {ruling.sheet.name} to {ruling.team}", theme.team_colour(new.team)
                )
        return Overlay()


def _pointing(space: Space, words: str, colour: theme.Colour = theme.GOLD) -> Overlay:
    return Overlay(brackets=(Bracket(space, Focus.CURSOR),), tags=(Tag(space, words, colour),))
