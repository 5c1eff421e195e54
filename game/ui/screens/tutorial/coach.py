"""A lesson's words, which ask for one thing at a time, and the mark on what to click."""

from collections.abc import Callable
from functools import partial

from pygame import Rect, Surface

from game.content.rulebook import pages
from game.engine.commands import Command
from game.engine.questions import Answer
from game.lessons.file import PANELS
from game.ui.art import theme
from game.ui.board.overlay.marks import Space
from game.ui.controls.turn_driver import TurnDriver
from game.ui.screens.tutorial import targets
from game.ui.screens.tutorial.policy import LessonPolicy
from game.ui.shell.rule_link import rule_link
from game.ui.shell.screen import Screen
from game.ui.widgets import (
    Button,
    Canvas,
    Column,
    Label,
    Panel,
    Row,
    Segments,
    Spacer,
    Stack,
    Text,
    Widget,
    plates,
)

_HEIGHT = 128
"""Room for two lines, so that the board does not change size with each speech."""


class LessonCoach:
    def __init__(
        self, screen: Screen, turns: TurnDriver, policy: LessonPolicy, on_leave: Callable[[bool], object]
    ) -> None:
        self._screen, self._turns, self._policy, self._leave = screen, turns, policy, on_leave
        self._run, self._board = policy.run, turns.board

    @property
    def reading(self) -> bool:
        """Whether the lesson waits for Next."""
        return self._policy.waits_for_next and not self._board.playback.busy

    @property
    def target(self) -> targets.Target:
        beat, wanted = self._run.beat, self._run.wanted
        if self._turns.prompt and isinstance(wanted, Answer):
            return targets.for_answer(self._turns.prompt, wanted)
        if self._turns.controls and isinstance(wanted, Command):
            return targets.for_command(self._turns.controls, wanted)
        return targets.named(self._turns.match.state, beat.point, PANELS) if beat and self.reading else None

    @property
    def marked(self) -> Rect | None:
        if isinstance(target := self.target, Space):
            return self._board.camera.rect_of(target.at, target.span)
        spots = [spot for spot in self._screen.tree.scene.spots if target and target == spot.key]
        if spots and target in PANELS:
            return next(
                (p for p in self._screen.tree.scene.covered if p.contains(spots[-1].visible)),
                spots[-1].visible,
            )
        return spots[-1].visible if spots else None

    def highlight(self) -> Widget:
        return Canvas(self._draw_mark)

    def _next(self) -> None:
        self._policy.advance()
        self._turns.moved_on()

    def speech(self) -> Widget:
        run, script = self._run, self._run.lesson.script
        waiting = self.reading or (run.wanted and not self._board.playback.busy)
        reached = run.played + 1 if waiting else max(1, run.played)
        spoken = [beat for beat in script[:reached] if beat.say]
        beat = spoken[-1] if spoken and (run.beat or not waiting) else None
        last = run.played >= len(script) - 1 and not (run.beat and run.beat.action)
        nudge = (
            "Not yet. Read this, then press Enter."
            if self.reading
            else "Not that, this time. Follow the arrow."
        )
        if self._policy.wrong_move:
            aside: Widget | None = Label(nudge, 15, theme.PROVOCATION, "bold")
        elif beat and beat.rule:
            aside = Text(
                ["Rulebook: ", rule_link(self._screen.app, pages()[beat.rule].title, beat.rule, theme.ALLY)],
                14,
                theme.SECONDARY,
            )
        else:
            aside = None
        go = partial(self._leave, True) if last else self._next
        foot = [
            Button("Skip lesson", partial(self._leave, False), px=13),
            aside,
            Spacer(),
            Button("Done" if last else "Next", go, kind="primary", px=13, hotkey="enter")
            if self.reading
            else None,
        ]
        total = len([beat for beat in script if beat.say])
        rows = [
            Segments([theme.GOLD if index < len(spoken) else theme.LINE for index in range(total)], height=3),
            Text(
                beat.say if beat else "" if run.beat else "That is the end of the lesson.",
                19,
                theme.TEXT if waiting else theme.FAINT,
            ),
            Spacer(),
            Row(foot, gap=14, height=32),
        ]
        edge = theme.PROVOCATION if self._policy.wrong_move else theme.GOLD
        return Panel(
            Stack([Widget(height=_HEIGHT - 20), Column(rows, gap=6)]),
            plates.framed(edge),
            padding=(20, 10),
            key="lesson",
        )

    def _draw_mark(self, surface: Surface, frame: Rect) -> None:
        if rect := self.marked:
            arrived = rect.collidepoint(self._screen.tree.pointer.position or (-1, -1))
            seconds = self._screen.tree.memory.clock if self._screen.ambient else 0
            targets.draw_mark(surface, rect, self._screen.scale, seconds, arrow=not (self.reading or arrived))
