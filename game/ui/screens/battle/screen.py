"""The battle screen: the board, with its panels round it."""

from functools import partial
from pathlib import Path
from typing import Protocol

import pygame

from game.engine.commands import Command, Prepare
from game.engine.creature import Creature
from game.engine.rulings import Ruling
from game.engine.state import State
from game.match.match import Match
from game.match.undoing import why_no_undo
from game.ui import hud
from game.ui.art import figures
from game.ui.controls import bar_actions, roll_prompt
from game.ui.controls.controls import Controls
from game.ui.controls.cursor import Cursor, Gesture
from game.ui.controls.gestures import go_back, send_gesture
from game.ui.controls.policy import BattlePolicy
from game.ui.controls.prompts import Prompt
from game.ui.controls.roll_prompt import RollPrompt
from game.ui.controls.turn_driver import TurnDriver
from game.ui.hud.layout import strip_room
from game.ui.screens.battle import info_cards
from game.ui.screens.battle.action_panel import ActionPanel
from game.ui.screens.battle.board_marks import BoardMarks
from game.ui.screens.battle.end import EndScreen
from game.ui.screens.battle.menus import BattleMenu
from game.ui.screens.battle.privacy import Privacy
from game.ui.screens.battle.reloading import Reloader
from game.ui.screens.battle.seat.seat import Seat
from game.ui.screens.battle.side_panel import SidePanel
from game.ui.screens.battle.toolbar import toolbar
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import Stack, Widget


class Coach(Protocol):
    """What a lesson adds to the screen."""

    def speech(self) -> Widget:
        """It lies in a band above the board."""

    def highlight(self) -> Widget:
        """It lies over everything."""


class BattleScreen(Screen):
    def __init__(self, app: Host, match: Match, policy: BattlePolicy | None = None) -> None:
        super().__init__(app)
        self.match = match
        # Asked first, as the driver at once ends the turns of any who are waiting.
        is_new = match.is_new
        self.turns = TurnDriver(app, match, policy or BattlePolicy(match), self)
        self.coach: Coach | None = None
        self.board = self.turns.board
        self.cursor = Cursor(self.board)
        figures.prepare_portraits(() if match.state.outcome else match.state.creatures.values())
        self._seat = Seat(self, self.turns, self.cursor)
        self._side = SidePanel(self, self.turns, self.cursor, self._seat.panels)
        self._roll: RollPrompt | None = None
        self._briefing: Widget | None = None
        self._briefed = {match.state.creatures[sent.by].team for sent in match.inputs if sent.by}
        # A journey's story has told it already.
        told = self.turns.policy.scripted or match.journey
        if match.humans and is_new and not (told or info_cards.briefs_in_turn(match)):
            self._briefing = info_cards.briefing(match, match.human_teams[0], self.begin)
        self._marks = BoardMarks(self.turns, self.cursor, self._seat.pointer)
        self._reloader = Reloader(self, self.turns)
        self._lit: str | None = None
        self._person = ""
        self._viewed: tuple[object, object, State] = None, None, match.state
        self._privacy = Privacy(app, self.cursor)
        self._action_panel = ActionPanel(self, self.turns, self._seat.panels, self.on_battle_over)

    @property
    def controls(self) -> Controls | None:
        return None if self._briefing else self.turns.controls

    @property
    def prompt(self) -> Prompt | None:
        return self.turns.prompt

    @property
    def busy(self) -> bool:
        if self._briefing:
            return self.board.camera.moving
        return self.turns.busy or self._side.sheet_waits or bool(self.controls and self.controls.thinking)

    @property
    def briefing(self) -> bool:
        """Whether the battle waits for its briefing to be read."""
        return self._briefing is not None

    @property
    def ambient(self) -> bool:
        return self.board.ambient and not self._briefing

    @property
    def on_show(self) -> OnShow:
        return OnShow((self.match.setup,), self.match.map)

    def update(self, seconds: float) -> None:
        if self._briefing:
            self.board.camera.advance(1000 * seconds)
        else:
            self.turns.update(seconds)
        self._aim()
        self._side.update(self.controls)
        if self._roll is not self.turns.roll:
            self._roll = self.turns.roll
            self.tree.type_into(roll_prompt.FIELD)
        self.tree.refresh()
        if self.controls and not self.turns.taking_in:
            self.controls.present()

    def begin(self) -> None:
        self._briefing = None
        self.invalidate()

    def on_turn(self, person: str, controls: Controls) -> None:
        # Allies watch one another's turns, and need no recap.
        if person != self._person and len(self.match.human_teams) > 1 and len(self.match.humans) > 1:
            self._side.recap_for(person)
            team = controls.state.active.team
            if info_cards.briefs_in_turn(self.match) and team not in self._briefed:
                self._briefed.add(team)
                self._briefing = info_cards.briefing(self.match, team, self.begin)
        if self.turns.secretive:
            controls.privately = partial(self._privacy.begin, person)
        self._person = person
        self.board.camera.show(controls.state.active.squares)

    def on_seat(self, who: str) -> None:
        self._seat.desk.choose(who)
        self.begin()

    def on_command(self, command: Command | Ruling) -> None:
        self._side.on_command()
        self.cursor.keyed = None
        self.tree.memory.focus = ""
        if self.turns.secretive and isinstance(command, Prepare):
            self._privacy.end()

    def on_battle_over(self) -> None:
        if not self.turns.policy.scripted:
            self.app.push(EndScreen(self.app, self.match))

    def tick(self) -> None:
        if not (self.busy or self.ambient):
            # No frames are due, which would tell the camera that the pointer has come to rest.
            self.board.camera.advance(500)
        # A script fits only the map that it was written for.
        if not self.turns.policy.scripted:
            self._reloader.check()

    def on_file(self, path: Path) -> bool:
        return self.app.routes.open_file(path)

    def on_close(self) -> None:
        self.board.scenery.forget()
        # Stances may have changed since the last command.
        if not (self.match.is_new or self.match.state.outcome):
            self.turns.autosave()

    def on_key(self, name: str) -> bool:
        view = self.board.playback.view
        targets = self.controls.tool.targets() if self.controls and name in ("n", "shift+n") else []
        if self.turns.seated and name in ("n", "shift+n"):
            targets = [it for it in view.in_order() if it.alive]
        if name.isdigit() and self.match.roll_wanted and not self._briefing:
            # A number that is typed early, or after a click elsewhere, must not lose its first digit.
            self.turns.ask_for_roll()
            self.tree.type_into(roll_prompt.FIELD, name)
        elif self.turns.seated and self._seat.on_key(name):
            return True
        elif gesture := self.cursor.press(
            name, self.prompt.who.at if self.prompt else view.active.at, targets
        ):
            self._act(gesture)
        elif name == "space" and self._briefing:
            self.begin()
        elif name == "backspace":
            self.turns.hurrying = not (self.turns.waits or self._briefing)
        elif name == "ctrl+z":
            self.turns.undo()
        elif name == "esc":
            if not go_back(self.controls, self.prompt):
                self.app.push(BattleMenu(self.turns))
        else:
            return bar_actions.press(self.controls, name) or self.board.camera.press(name)
        return True

    def _on_board(self, event: pygame.Event) -> bool:
        if gesture := self.cursor.handle(event):
            self._act(gesture)
        if self.turns.seated and event.type == pygame.MOUSEBUTTONUP:
            self._seat.pointer.let_go()
            return True
        return gesture is not None

    def _act(self, gesture: Gesture) -> None:
        self._aim()
        if self._seat.has_the_board:
            self._seat.pointer.act(gesture)
        elif self.controls or self.prompt:
            send_gesture(gesture, self.cursor.square, self.controls, self.prompt)
        elif gesture == "click" and not (self.turns.waits or self._briefing):
            self.turns.hurrying = True

    def _aim(self) -> None:
        if self.controls:
            self.controls.point(self.cursor.square, self.cursor.creature, self.cursor.door)

    def _pointed_at(self, view: State) -> Creature | None:
        id = self._lit or (self.cursor.creature.id if self.cursor.creature else "")
        return view.creatures.get(id)

    def build(self) -> Widget:
        match, view, width = self.match, self._view(), self.room[0]
        # One who has only walked under the pointer, or been struck there, is not being asked about.
        pointed = self._pointed_at(view)
        asked = pointed if self._lit or not self.cursor.lingers else None
        self._aim()
        self.board.overlay = self._marks.overlay(view, asked, self.controls)
        canvas = self.board.canvas(self.scale, (0, 0, 0, 0), self._on_board)
        canvas.on_leave = self.cursor.leave
        canvas.on_drop = self._seat.pointer.drop if self.turns.seated else None
        lit = (pointed.id,) if pointed else ()
        danger = self.board.overlay.danger is not None
        seat = (why_no_undo(match), self.turns.seated, self.turns.over) if match.game_master else None
        buttons = self.controls, self.prompt, len(match.inputs), seat, {*self._marks.layers}, danger
        foot = self._action_panel.foot(view, self._briefing)
        around = hud.AroundBoard(
            canvas,
            title=self.memo("title", [view], partial(info_cards.title, match, view)),
            strip=self.memo("strip", (view, lit, width), partial(self._strip, view, lit))
            if match.log
            else None,
            buttons=self.memo(
                "toolbar", buttons, partial(toolbar, self.turns, self._marks.layers, marks_danger=danger)
            ),
            side=partial(self._side.build, view, asked, self._action_panel.choices(), whole=bool(self._lit)),
            foot=foot,
            above=self.coach.speech() if self.coach else None,
        )
        return Stack([around, self.coach.highlight() if self.coach else None])

    def _view(self) -> State:
        """One object for as long as it stays the same, so that the panels' memos compare it at a glance."""
        inputs = self.board.playback.view, self.match.known_to()
        if inputs[0] is not self._viewed[0] or inputs[1] != self._viewed[1]:
            self._viewed = *inputs, inputs[0].seen_by(inputs[1])
        return self._viewed[2]

    def _strip(self, view: State, lit: tuple[str, ...]) -> Widget:
        return hud.initiative_strip(
            view,
            strip_room(self.room[0]),
            lit=lit,
            on_hover=partial(setattr, self, "_lit"),
            on_click=partial(self._go_to, view),
        )

    def _go_to(self, view: State, id: str) -> None:
        self.board.camera.show(view.creatures[id].squares, asked=True)
        if self.turns.seated:
            self._seat.desk.choose(id)
            self._lit = None
