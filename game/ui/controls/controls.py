"""Turns the pointer and the keys into commands, for the creature whose turn it is in any state."""

from collections.abc import Callable, Sequence
from functools import cached_property

from game.content.descriptions import in_words
from game.engine.checks import Refusal, objection
from game.engine.commands import Command
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries import helping, legal
from game.engine.queries.as_asked import NotAsAsked
from game.engine.queries.doorways import Doorways
from game.engine.queries.previews import preview
from game.engine.queries.rehearsal import rehearse
from game.engine.queries.routes import Router
from game.engine.rules.movement import MustStand
from game.engine.state import State
from game.ui.board.overlay.marks import Bracket, Overlay, Space
from game.ui.board.view import Board
from game.ui.controls import cards
from game.ui.controls.cursor import PointedDoor
from game.ui.controls.offer import Offer, combined
from game.ui.controls.paced_offer import PacedOffer
from game.ui.controls.tools.attacking import DefaultTool
from game.ui.controls.tools.confirming import ConfirmTool
from game.ui.controls.tools.tool import Send, Tool
from game.ui.shell.screen import Host


class Controls:
    """Make new ones whenever the battle changes. `state` should hold no secret of another team's."""

    def __init__(
        self,
        app: Host,
        board: Board,
        state: State,
        send: Send,
        *,
        allow_called: bool = False,
        stays: bool = False,
    ) -> None:
        """With `stays`, an action is judged from where the creature stands unless a move is asked for."""
        self.app, self.board, self.state, self.send = app, board, state, send
        self.allow_called = allow_called
        self.privately: Callable[[Callable[[], object]], object] = lambda choose: choose()
        """Runs a choice that other players must not see."""
        self._paced = PacedOffer()
        self.router = Router(state, state.active, self._paced.is_late, stays=stays)
        self.doorways = Doorways(self.router)
        self.square: Square | None = None
        self.pointed = ""
        """Where the pointer is, and on whom."""
        self.door: PointedDoor | None = None
        self.tool: Tool = DefaultTool(self)
        self._unavailable: dict[str, Refusal | None] = {}
        self._shown: Offer | None = None
        self.changes = 0
        """Counts the choices made, so that a tool's panels are not rebuilt as the pointer moves."""

    @property
    def idle(self) -> bool:
        """Whether no tool has been chosen."""
        return not self.tool.name

    def unavailable(self, do: str) -> Refusal | None:
        if do not in self._unavailable:
            self._unavailable[do] = (
                helping.unavailable(self.router, do)
                if do in helping.KINDS
                else legal.unavailable(self.state, self.state.active, do, self.router)
            )
        return self._unavailable[do]

    def refusal(self, commands: Sequence[Command]) -> Refusal | None:
        return objection(rehearse, self.state, commands)

    def choose(self, tool: Tool) -> None:
        self.tool = tool
        self.changed()

    def cancel(self) -> None:
        self.choose(DefaultTool(self))

    def back(self) -> bool:
        """Take back the last choice. Says whether there was one."""
        if self.tool.back():
            return True
        idle = self.idle
        self.cancel()
        return not idle

    def changed(self) -> None:
        self.changes += 1
        vars(self).pop("_backdrop", None)
        self._paced.forget()

    def to_board(self) -> None:
        """Give the arrow keys back to the board."""
        self.app.top.tree.memory.focus = ""

    def propose(self, *commands: Command) -> None:
        """Send commands from a button, unless the player must first see what they provoke."""
        plan = preview(self.state, commands)
        if plan.exposures:
            names = dict.fromkeys(self.state.creatures[it.enemy].name for it in plan.exposures)
            self.choose(
                ConfirmTool(self, plan, "That provokes.", f"{in_words(list(names))} may strike first.")
            )
        else:
            self.send(commands, ())

    def point(
        self, square: Square | None, creature: Creature | None = None, door: PointedDoor | None = None
    ) -> None:
        pointed = creature.id if creature else ""
        if (square, pointed, door) != (self.square, self.pointed, self.door):
            self.square, self.pointed, self.door = square, pointed, door
            self._paced.move(onto_creature=bool(creature))

    def think(self) -> bool:
        """A screen that calls this each frame never waits for an offer. Says whether to rebuild."""
        return self._paced.think(self._work_out)

    @property
    def thinking(self) -> bool:
        return self._paced.thinking

    @property
    def offer(self) -> Offer:
        return self._paced.shown(self._work_out)

    @property
    def asked(self) -> tuple[Command, ...]:
        """What is being pointed at, allowed or not, or else what the tool in hand is ready to do."""
        return self.offer.commands or self.offer.tried or self.tool.ready()

    @property
    def advice(self) -> str:
        """How to ask for the move that would allow what is refused, if one would."""
        return self._advice(self.offer.refusal)

    def _advice(self, refused: Refusal | None) -> str:
        return self.tool.how_to_move if isinstance(refused, NotAsAsked) and refused.move_helps else ""

    def _work_out(self) -> Offer:
        if self.square is None or self.square not in self.state.grid:
            return Offer()
        try:
            return self.tool.offer(self.square)
        except Refusal as refused:
            # Sweeping the pointer over walls and far corners should not be scolded.
            meant = self.tool.at(self.square) or (self.door and self.door.touched)
            quiet = self.idle and not meant and not isinstance(refused, MustStand)
            card = None if quiet else cards.refused(refused, self._advice(refused))
            tried = refused.commands if isinstance(refused, NotAsAsked) else ()
            return Offer(card=card, refusal=refused, tried=tried)

    def present(self) -> None:
        """The offer is on screen. A click acts on no other."""
        self._shown = self.offer

    def click(self) -> None:
        if self.square is None or self.tool.click(self.square):
            return
        offer = self.offer
        if offer.refusal:
            self.app.refuse(offer.refusal)
        elif offer.commands and offer is self._shown:
            self.send(offer.commands, offer.exposures)
        elif self._shown and (offer.commands or self.thinking):
            self.app.notify("That click came before its preview. Click again to do it.")

    def mark(self) -> None:
        if self.square is None or not self.tool.mark(self.square):
            self.back()

    @cached_property
    def _backdrop(self) -> Overlay:
        return combined(self.tool.overlay(), Overlay(brackets=(Bracket(Space.of(self.state.active)),)))

    def overlay(self) -> Overlay:
        return combined(self._backdrop, self.offer.overlay)
