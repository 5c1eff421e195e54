"""The battle screen's side column: whose move it is, the odds, a sheet and the log."""

from functools import partial

from game.engine.creature import Creature
from game.engine.state import State
from game.ui import hud
from game.ui.controls.controls import Controls
from game.ui.controls.cursor import Cursor
from game.ui.controls.turn_driver import TurnDriver
from game.ui.hud.layout import above_a_short_log
from game.ui.hud.square_card import square_card, wind_up_warning
from game.ui.screens.battle import info_cards
from game.ui.screens.battle.seat.panels import SeatPanels
from game.ui.shell.screen import Screen
from game.ui.widgets import Button, Widget


class SidePanel:
    def __init__(self, screen: Screen, turns: TurnDriver, cursor: Cursor, seat: SeatPanels) -> None:
        self._seat = seat
        self._screen, self._turns, self._cursor, self._match = screen, turns, cursor, turns.match
        self._log = hud.CombatLog(screen.app.routes.open_rule, turns.match.human_teams)
        self._recap: Widget | None = None
        self.sheet_waits = False
        """A sheet comes a frame after the odds, which settle how much room it has."""

    def update(self, controls: Controls | None) -> None:
        """Work on the offer under the pointer."""
        waited, answered = self.sheet_waits, bool(controls and controls.think())
        self.sheet_waits = bool(controls and (answered or controls.thinking) and self._cursor.creature)
        if answered or (waited and not self.sheet_waits):
            self._screen.invalidate()

    def recap_for(self, person: str) -> None:
        self._recap = info_cards.since_last_turn(self._match, person, partial(setattr, self, "_recap", None))

    def on_command(self) -> None:
        self._recap = None
        self._log.follow_end()

    def build(
        self, view: State, asked: Creature | None, choices: Widget | None, height: float, *, whole: bool
    ) -> Widget:
        """`asked` has its sheet shown, and all of it if `whole`."""
        turns, match, camera = self._turns, self._match, self._turns.board.camera
        asking, known = turns.prompt or turns.roll, match.known_to()
        who = asking.who if asking else view.active
        log = partial(
            self._log.panel, match.log, turns.board.playback.shown, known, match.notes_seen_by(known)
        )
        if turns.seated and not (asked and whole):
            return hud.side_column(height, [self._seat.side(view, above_a_short_log(height))], None, log)
        lost = (turns.controls or turns.prompt) and not (camera.moving or camera.sees(who.squares))
        cards = [
            self._whose_move(who) if len(match.humans) > 1 and not view.outcome else None,
            info_cards.out_of_view(who, partial(camera.show, who.squares, asked=True)) if lost else None,
            self._skip_button(view),
            self._warning(view),
            asking.notes() if asking else self._offer_card(),
            None if asked else self._square_card(view),
            None if asked else self._recap,
        ]
        if turns.controls and not (any(cards) or asked or choices or turns.policy.scripted):
            how = partial(info_cards.how_to_play, view, seat=match.game_master)
            cards.append(self._screen.memo("how", (who, view.turn), how))
        sheet = partial(self._sheet, view, asked) if asked else None
        return hud.side_column(height, cards, sheet, log, choices, whole=whole)

    def _skip_button(self, view: State) -> Widget | None:
        """It is kept from the foot, where a late click would end the player's turn or answer a prompt."""
        turns = self._turns
        waiting = turns.waits or not turns.board.playback.shown
        if waiting or self._match.human_of(view.turn.who):
            return None
        return Button("Skip", partial(setattr, turns, "hurrying", True), icon="ui/fast", hotkey="backspace")

    def _warning(self, view: State) -> Widget | None:
        if not (controls := self._turns.controls):
            return None
        route, actor = controls.offer.overlay.route, view.active
        return wind_up_warning(view, actor.placed(route.path[-1]) if route and route.path else actor)

    def _square_card(self, view: State) -> Widget | None:
        square = self._cursor.square
        return square_card(view, square) if square and not self._cursor.lingers else None

    def _sheet(self, view: State, creature: Creature, most: float) -> Widget:
        if self.sheet_waits:
            return Widget(height=most)
        build = partial(hud.creature_sheet, view, creature, self._match.known_to(), most)
        return self._screen.memo("sheet", (view, creature.id, most), build)

    def _offer_card(self) -> Widget | None:
        """A refusal under a pointer that has not moved would seem to be about the click just made."""
        controls = self._turns.controls
        if not controls or (self._cursor.lingers and controls.idle and controls.offer.refusal):
            return None
        return controls.offer.card

    def _whose_move(self, who: Creature) -> Widget:
        if not (person := self._match.human_of(who.id)):
            return info_cards.whose_move("The computer's turn", who.team, "ui/computer")
        words = f"{person} decides" if self._turns.prompt else f"{person}'s turn"
        words = f"{person} rolls" if self._turns.roll else words
        return info_cards.whose_move(words, who.team, "ui/player")
