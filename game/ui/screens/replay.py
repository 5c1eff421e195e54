"""Plays a record back from its events, so it shows what happened even if a rule has changed since."""

from dataclasses import replace
from functools import partial

from game import ai
from game.engine.creature import TEAMS
from game.engine.events import Settled, TurnStarted
from game.engine.grid import Square
from game.match import saves
from game.match.branching import fork
from game.match.match import Match, Side
from game.tiled import TiledMap
from game.ui.art import theme
from game.ui.board.map.scenery import Scenery
from game.ui.board.overlay.marks import Bracket, Space
from game.ui.board.overlay.pointed import pointed_overlay
from game.ui.board.view import Board
from game.ui.hud import AroundBoard, CombatLog, creature_sheet, initiative_strip, side_column, title_corner
from game.ui.hud.layout import strip_room
from game.ui.hud.log_file import save_log
from game.ui.hud.square_card import square_card
from game.ui.hud.transport import Jump, next_stop, transport_buttons
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import (
    Button,
    Column,
    Dropdown,
    Label,
    Option,
    Panel,
    Row,
    Slider,
    Widget,
)
from game.ui.words import objectives

_SPEEDS = [Option(speed, f"{speed:g}×") for speed in (0.5, 1.0, 2.0, 4.0, 8.0)]


class ReplayScreen(Screen):
    def __init__(
        self, app: Host, match: Match, *, at: int = 0, playing: bool = True, scenery: TiledMap | None = None
    ) -> None:
        super().__init__(app)
        self._match = match
        self._log = list(match.log)
        # A battle that may yet be played on keeps its secrets.
        self._in_play = saves.is_in_play(match)
        self._known = match.known_to() if self._in_play else TEAMS
        self._notes = match.notes_seen_by(self._known)
        self._turns = [
            i + 1
            for i, entry in enumerate(self._log)
            if isinstance(entry.event, TurnStarted) and not entry.state.active.waiting
        ]
        self._stops = [i + 1 for i, entry in enumerate(self._log) if not isinstance(entry.event, Settled)]
        self.board = Board(
            Scenery(scenery or match.scenery()), match.free_of_orders(match.state_before(at)), at
        )
        self.board.playback.viewed = match.free_of_orders
        self._combat_log = CombatLog(app.routes.open_rule, match.human_teams)
        self._pointed: str | None = None
        self._square: Square | None = None
        self.playing, self.speed = playing, 1.0

    @property
    def shown(self) -> int:
        return self.board.playback.shown

    @property
    def busy(self) -> bool:
        return self.playing or self.board.animating

    @property
    def ambient(self) -> bool:
        return self.board.ambient

    @property
    def on_show(self) -> OnShow:
        return OnShow((self._match.setup,), self._match.map)

    def update(self, seconds: float) -> None:
        playback = self.board.playback
        self.board.set_pace(self.speed, self.app.settings.reduced_motion)
        if self.playing:
            playback.follow(self._log)
        if self.board.advance(seconds * 1000):
            self.invalidate()
        if self.playing and not playback.busy:
            self.playing = False
            self.invalidate()

    def build(self) -> Widget:
        view = self.board.playback.view
        active, pointed = view.creatures.get(view.turn.who), view.creatures.get(self._pointed or "")
        goals = frozenset(square for goal in view.objectives for square in goal.squares)
        brackets = (Bracket(Space.of(active)),) if active else ()
        self.board.overlay = replace(
            pointed_overlay(view, self._square, pointed), goal=goals, brackets=brackets
        )
        log = partial(self._combat_log.panel, self._log, self.shown, self._known, self._notes)
        aim = objectives.ending(view.outcome) if view.outcome else "A replay"
        sheet = partial(creature_sheet, view, pointed, self._known) if pointed else None
        ground = square_card(view, self._square) if self._square and not pointed else None
        canvas = self.board.canvas(self.scale, (0, 0, 0, 0), self._point)
        canvas.on_leave = self._leave
        save = Button("Save log", partial(save_log, self.app, self._match, self._known), icon="ui/log")
        return AroundBoard(
            canvas,
            title=title_corner(
                saves.branch_title(self._match.title, self._match.branch),
                view,
                aim=aim,
                game_master=self._match.game_master,
            ),
            strip=initiative_strip(view, strip_room(self.room[0])) if view.order else None,
            buttons=Row([save, Button("Close", self.app.pop, hotkey="esc")]),
            side=lambda height: side_column(height, [ground], sheet, log, whole=True),
            foot=self._transport(),
        )

    def _leave(self) -> None:
        self._pointed = self._square = None
        self.board.camera.leave()

    def on_key(self, name: str) -> bool:
        return self.board.camera.press(name)

    def _point(self, event: object) -> bool:
        if (position := getattr(event, "pos", None)) is None:
            return False
        before, self._square = (self._pointed, self._square), self.board.camera.square_at(position)
        creature = self.board.creature_at(self._square, position)
        self._pointed = creature.id if creature else None
        return (self._pointed, self._square) != before

    def _transport(self) -> Widget:
        view, most = self.board.playback.view, len(self._log)
        place = Column(
            [
                Label(f"Round {max(1, view.round)}", 17, face="title"),
                Label(f"Event {self.shown} of {most}", 13, theme.SECONDARY),
            ],
            gap=0,
            width=130,
        )
        controls = [
            *transport_buttons(
                Jump("Previous turn", "[", partial(self._skip_turn, -1)),
                Jump("Next turn", "]", partial(self._skip_turn, 1)),
                self._step,
                self._toggle,
                playing=self.playing,
                play_key="space",
            ),
            Slider(self.shown, lambda at: self._go(int(at)), most=most, step=1, grow=1, key="scrub"),
            place,
            Dropdown(
                _SPEEDS, self.speed, partial(setattr, self, "speed"), key="speed", width=80, tip="Speed"
            ),
            self._taking_over(),
        ]
        return Panel(Row(controls))

    def _taking_over(self) -> Widget:
        match, label = self._match, "Take over from here"
        if match.human_teams and self._in_play:
            tip = "This battle may yet go on, so the branch has new dice and drops secret prepared actions."
            return Button(label, partial(self._take_over, "same"), kind="primary", key="take over", tip=tip)
        options = [Option[str](team, f"Play {team.title()}") for team in match.sides]
        if len(match.humans) > 1:
            options.append(Option("same", "With the same players"))
        return Dropdown(options, "", self._take_over, placeholder=label, colour=theme.GOLD, key="take over")

    def _take_over(self, team: str) -> None:
        sides = self._match.sides
        if team != "same":
            you = next(Side(humans=side.humans or ("You",)) for it, side in sides.items() if it == team)
            sides = {it: you if it == team else Side(ai=side.ai or ai.USUAL) for it, side in sides.items()}
        self.app.routes.open_battle(fork(self._match, self.shown, sides, in_play=self._in_play))
        if self._in_play:
            self.app.notify("This is a branch, with new dice and no secret plans. The battle itself is kept.")

    def _toggle(self) -> None:
        playing = not self.playing
        self._go(0 if playing and self.shown == len(self._log) else self.shown)
        self.playing = playing

    def _skip_turn(self, way: int) -> None:
        if (stop := next_stop((0, *self._turns, len(self._log)), self.shown, way)) is not None:
            self._go(stop)

    def _step(self, way: int) -> None:
        """A step onwards is acted out."""
        stop = next_stop((0, *self._stops, len(self._log)), self.shown, way)
        if stop is not None and way > 0:
            self._go(self.shown)
            self.board.playback.follow(self._log[:stop])
        elif stop is not None:
            self._go(stop)

    def _go(self, at: int) -> None:
        self.playing = False
        self.board.playback.jump(self._log[at - 1].state if at else self._match.setup, at)
        if active := self.board.playback.view.creatures.get(self.board.playback.view.turn.who):
            self.board.camera.show(active.squares, asked=True)
