"""The battle screen: the board, with its panels round it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol

import pygame

from game.engine.commands import Command, Prepare
from game.engine.creature import Creature
from game.engine.state import State
from game.match.match import Match
from game.match.saves import branch_title
from game.ui import hud
from game.ui.board.overlay.marks import Bracket, Focus, Overlay
from game.ui.board.overlay.pointed import pointed_overlay
from game.ui.controls import bar_actions
from game.ui.controls.controls import Controls
from game.ui.controls.cursor import Cursor, Gesture
from game.ui.controls.gestures import go_back, send_gesture
from game.ui.controls.offer import combined
from game.ui.controls.policy import BattlePolicy
from game.ui.controls.prompts import Prompt
from game.ui.controls.turn_driver import TurnDriver
from game.ui.hud import card
from game.ui.hud.log import WIDTH as LOG_WIDTH
from game.ui.screens.battle import info_cards
from game.ui.screens.battle.action_panel import ActionPanel
from game.ui.screens.battle.base_overlay import base_overlay
from game.ui.screens.battle.end import EndScreen
from game.ui.screens.battle.menus import BattleMenu, HandOver
from game.ui.screens.battle.reloading import Reloader
from game.ui.screens.battle.toolbar import toolbar
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import Anchor, Column, Floating, Stack, Widget

_EDGE, _GAP = 14, 10
_CARD, _CARD_HEIGHT, _LOG = card.WIDTH, card.HEIGHT, LOG_WIDTH


class Coach(Protocol):
    """What a lesson adds to the screen."""

    def speech(self) -> Widget:
        """It lies beneath the panels, so that floating cards keep clear of it."""

    def highlight(self) -> Widget:
        """It lies over everything."""


class BattleScreen(Screen):
    opaque = True

    def __init__(self, app: Host, match: Match, policy: BattlePolicy | None = None) -> None:
        super().__init__(app)
        self.match = match
        # Asked first, as the driver at once ends the turns of any who are waiting.
        is_new = not match.inputs
        self.turns = TurnDriver(app, match, policy or BattlePolicy(match), self)
        self.coach: Coach | None = None
        self.board = self.turns.board
        self.cursor = Cursor(self.board)
        self.log = hud.CombatLog(app.routes.open_rule, match.human_teams)
        self.info_card: Widget | None = None
        if match.humans and is_new and not (self.turns.policy.scripted or info_cards.briefs_in_turn(match)):
            self.info_card = info_cards.briefing(match, match.human_teams[0], self._dismiss)
        self._shows_threats = True
        self._reloader = Reloader(self, self.turns)
        self._lit: str | None = None
        self._person = ""
        self._restore_view: Callable[[], object] = lambda: None
        self._action_panel = ActionPanel(self, self.turns, self.on_battle_over)
        self._base_overlay: tuple[object, Overlay] = (None, Overlay())

    @property
    def controls(self) -> Controls | None:
        return self.turns.controls

    @property
    def prompt(self) -> Prompt | None:
        return self.turns.prompt

    @property
    def busy(self) -> bool:
        return self.turns.busy

    @property
    def ambient(self) -> bool:
        return self.board.ambient

    @property
    def on_show(self) -> OnShow:
        return OnShow((self.match.setup,), self.match.map)

    def update(self, seconds: float) -> None:
        self.turns.update(seconds)

    def on_turn(self, person: str, controls: Controls) -> None:
        if person != self._person and len(self.match.humans) > 1:
            self.info_card = info_cards.since_last_turn(self.match, person, self._dismiss) or self.info_card
            acted = any(self.match.human_of(sent.by) == person for sent in self.match.inputs)
            if info_cards.briefs_in_turn(self.match) and not acted:
                self.info_card = info_cards.briefing(self.match, controls.state.active.team, self._dismiss)
        if self.turns.secretive:
            words = f"{person} is about to prepare an action in secret."

            def privately(choose: Callable[[], object]) -> None:
                self._restore_view = self.board.camera.bookmark()
                self.app.push(HandOver(self.app, "Everyone else, look away", words, f"I am {person}", choose))

            controls.privately = privately
        self._person = person
        self.board.camera.show(controls.state.active.squares)

    def on_command(self, command: Command) -> None:
        self.info_card = self.cursor.keyed = None
        self.tree.memory.focus = ""
        if self.turns.secretive and isinstance(command, Prepare):
            # Where the camera was left could hint at the plan.
            self._restore_view()
            self.cursor.leave()
            self.app.push(
                HandOver(self.app, "Everyone may look again", "The secret is safe.", "Back to the battle")
            )

    def on_battle_over(self) -> None:
        if not self.turns.policy.scripted:
            self.app.push(EndScreen(self.app, self.match))

    def tick(self) -> None:
        # A script fits only the map that it was written for.
        if not self.turns.policy.scripted:
            self._reloader.check()

    def on_file(self, path: Path) -> bool:
        return self.app.routes.open_file(path)

    def on_close(self) -> None:
        self.board.scenery.forget()
        # Stances may have changed since the last command.
        if self.match.inputs and not self.match.state.outcome:
            self.turns.autosave()

    def on_key(self, name: str) -> bool:
        view = self.board.playback.view
        targets = self.controls.tool.targets() if self.controls and name in ("n", "shift+n") else []
        if gesture := self.cursor.press(name, self.prompt.who.at if self.prompt else view.active.at, targets):
            self._act(gesture)
        elif name == "backspace":
            self.turns.hurrying = not (self.controls or self.prompt)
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
        return gesture is not None

    def _act(self, gesture: Gesture) -> None:
        if self.controls:
            self.controls.point(self.cursor.square, self.cursor.creature, self.cursor.door)
        if self.controls or self.prompt:
            send_gesture(gesture, self.cursor.square, self.controls, self.prompt)
        elif gesture == "click" and not self.turns.over:
            self.turns.hurrying = True

    def _toggle_threats(self) -> None:
        self._shows_threats = not self._shows_threats

    def _dismiss(self) -> None:
        self.info_card = None

    def _pointed_at(self, view: State) -> Creature | None:
        id = self._lit or (self.cursor.creature.id if self.cursor.creature else "")
        return view.creatures.get(id)

    def build(self) -> Widget:
        match, playback, (width, height) = self.match, self.board.playback, self.room
        view, known = playback.view.seen_by(match.known_to()), match.known_to()
        # One who has only walked under the pointer, or been struck there, is not being asked about.
        pointed = self._pointed_at(view)
        asked = pointed if self._lit or not self.cursor.lingers else None
        if self.controls:
            self.controls.point(self.cursor.square, self.cursor.creature, self.cursor.door)
        self.board.overlay = self._overlay(view, asked)
        room = width - 2 * _EDGE - _CARD - _GAP
        bottom_panel = self._action_panel.build(view)
        tall = max(bottom_panel.size(room)[1], _CARD_HEIGHT) + _EDGE
        canvas = self.board.canvas(
            self.scale,
            (0, 136 if len(match.humans) > 1 else 92, _LOG + _EDGE if self.log.expanded else 0, tall),
            self._on_board,
        )
        canvas.on_leave = self.cursor.leave
        people = [view.active] if self.controls else []
        if self.prompt:
            people = [self.prompt.other, self.prompt.who]
        planned = self.controls.tool.squares() if self.controls else []
        self.board.camera.clear_foot(tall, planned + [square for it in people for square in it.squares])
        strip = hud.initiative_strip(
            view,
            width - 760,
            lit=(pointed.id,) if pointed else (),
            on_hover=partial(setattr, self, "_lit"),
            on_click=lambda id: self.board.camera.show(view.creatures[id].squares),
        )
        team = view.active.team if match.human_of(view.turn.who) else next(iter(match.human_teams), None)
        log = self.log.panel(
            match.log, playback.shown, known, match.notes_seen_by(known), min(450, height - tall - 150)
        )
        sheet = hud.creature_sheet(view, asked, known) if asked else None
        # A map words its summary for blue, and with two sides at the screen both should read the same.
        aim = match.summary if set(match.human_teams) <= {"blue"} else ""
        corner = pygame.Rect(0, 0, 380 * self.scale, 84 * self.scale)
        spared = [self._outline(it) for it in (view.active, pointed) if it]
        spared += self.controls.involved() if self.controls and sheet else []
        info_card = None if self.controls and self.controls.tool.hides_bar else self.info_card
        figures = [self._outline(it) for it in view.creatures.values() if it.conscious and info_card]
        return Stack(
            [
                canvas,
                self.coach.speech() if self.coach else None,
                Anchor(
                    hud.title_corner(branch_title(match.title, match.branch), view, team, aim),
                    "start",
                    "start",
                    (22, 12),
                ),
                Anchor(Column([strip, self._whose_move(view)], gap=14, align="centre"), "centre", "start"),
                Anchor(toolbar(self.turns, self._shows_threats, self._toggle_threats), "end", "start", _EDGE),
                Anchor(log, "end", "end", (0, 0, _EDGE, tall + _GAP)),
                Anchor(self._card(view), "start", "end", _EDGE),
                Anchor(bottom_panel, "fill", "end", (_EDGE + _CARD + _GAP, 0, _EDGE, _EDGE)),
                info_card and Floating(info_card, corner, figures, gap=2),
                self._offer_card(),
                sheet and Floating(sheet, self._emptier_corner(corner, spared), spared, passive=True),
                self.coach.highlight() if self.coach else None,
            ]
        )

    def _offer_card(self) -> Widget | None:
        """A refusal under a pointer that has not moved would seem to be about the click just made."""
        controls = self.controls
        if not controls or (self.cursor.lingers and controls.idle and controls.offer.refusal):
            return None
        return controls.card()

    def _emptier_corner(self, left: pygame.Rect, spared: list[pygame.Rect]) -> pygame.Rect:
        """A sheet hangs from the top left corner, or from the top right if it would hide less there."""
        right = left.move_to(right=self.board.camera.frame.right, height=108 * self.scale)
        hung = 300 * self.scale
        return min(left, right, key=lambda it: len(it.inflate(0, 2 * hung).collidelistall(spared)))

    def _outline(self, creature: Creature) -> pygame.Rect:
        rect = self.board.camera.rect_of(creature.at, creature.span)
        return rect.union(rect.move(0, -self.board.camera.square_px // 2))

    def _overlay(self, view: State, pointed: Creature | None) -> Overlay:
        threats = self._shows_threats and bool(self.controls or self.prompt)
        inputs = view, self.prompt.who if self.prompt else view.active, pointed, threats
        if inputs != self._base_overlay[0]:
            self._base_overlay = inputs, base_overlay(*inputs)
        parts = [
            self._base_overlay[1],
            pointed_overlay(view, None if self.cursor.lingers else self.cursor.square, pointed),
        ]
        if self.controls:
            parts.append(self.controls.overlay())
        elif self.prompt:
            parts.append(self.prompt.overlay(self.cursor.square))
        if self.cursor.keyed:
            parts.append(Overlay(brackets=(Bracket(self.cursor.keyed, Focus.CURSOR),)))
        return combined(*parts)

    def _whose_move(self, view: State) -> Widget | None:
        match, who = self.match, self.prompt.who if self.prompt else view.active
        if len(match.humans) < 2 or view.outcome:
            return None
        if not (person := match.human_of(who.id)):
            return info_cards.whose_move("The computer's turn", who.team, "ui/computer")
        return info_cards.whose_move(
            f"{person} decides" if self.prompt else f"{person}'s turn", who.team, "ui/player"
        )

    def _card(self, view: State) -> Widget:
        match, who = self.match, self.prompt.who if self.prompt else view.active
        person = match.human_of(who.id)
        return self.memo(
            "card",
            (who, view.turn),
            lambda: hud.creature_card(
                view, who, person if len(match.humans) > 1 else "", self.app.routes.open_rule
            ),
        )
