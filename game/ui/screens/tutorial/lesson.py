"""A lesson: the battle screen, with a voice that asks for one thing at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect, Surface

from game.content.rulebook import pages
from game.engine.commands import Command
from game.engine.queries.rehearsal import Exposure
from game.engine.questions import Answer, Question
from game.engine.state import State
from game.lessons import Lesson, LessonRun
from game.lessons.file import PANELS
from game.ui.art import sound, theme
from game.ui.board.overlay.marks import Space
from game.ui.controls.prompts import Prompt
from game.ui.screens.battle import BattleScreen
from game.ui.screens.rulebook import rule_link
from game.ui.screens.tutorial import targets
from game.ui.widgets import (
    Anchor,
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

if TYPE_CHECKING:
    from game.ui.shell.app import App

_HEADROOM = 3
"""Squares left clear above the map, for the words."""


class LessonScreen(BattleScreen):
    """`go_on` is called at the end, and is told whether the lesson was finished or skipped."""

    recorded = False

    def __init__(self, app: "App", lesson: Lesson, go_on: Callable[[bool], object]) -> None:
        self.run, self._leave = LessonRun(lesson), go_on
        self._wrong_move = False
        self.run.match.context["summary"] = lesson.summary
        super().__init__(app, self.run.match)
        camera = self.board.camera
        first, *rest = (Rect(square, (1, 1)) for square in self.match.setup.grid.walkable)
        ground = first.unionall(rest)
        camera.bounds = ground.union(ground.move(0, -_HEADROOM))
        camera.fit()

    @property
    def reading(self) -> bool:
        """Whether the lesson waits for Next."""
        beat = self.run.beat
        return not self.board.playback.busy and (beat is None or bool(beat.say and not self.run.wanted))

    @property
    def target(self) -> targets.Target:
        beat, wanted = self.run.beat, self.run.wanted
        if self.prompt and isinstance(wanted, Answer):
            return targets.for_answer(self.prompt, wanted)
        if self.controls and isinstance(wanted, Command):
            return targets.for_command(self.controls, wanted)
        return targets.named(self.match.state, beat.point, PANELS) if beat and self.reading else None

    @property
    def marked(self) -> Rect | None:
        if isinstance(target := self.target, Space):
            return self.board.camera.rect_of(target.at, target.span)
        spots = [spot for spot in self.tree.scene.spots if target and target in (spot.key, spot.label)]
        if spots and target in PANELS:
            return next(
                (p for p in self.tree.scene.covered if p.contains(spots[-1].visible)), spots[-1].visible
            )
        return spots[-1].visible if spots else None

    @property
    def _held(self) -> bool:
        """The foes wait while there is something to read."""
        who = self.match.battle.waiting_for
        return self.reading and not (who and self.match.human_of(who))

    @property
    def busy(self) -> bool:
        return self.board.animating if self._held else super().busy

    def update(self, seconds: float) -> None:
        # Skipping one animation must not skip what follows the next words.
        self.hurrying &= self.board.playback.busy
        if not self._held:
            super().update(seconds)
        elif self.board.advance(1000 * seconds):
            self.invalidate()

    def tick(self) -> None:
        """A script fits only the map that it was rehearsed on, so that is never reloaded."""

    def carry_out(self, commands: Sequence[Command], shown: Sequence[Exposure]) -> None:
        super().carry_out(commands[:1], shown)

    def send(self, command: Command, by: str | None = None) -> None:
        self._try(command)

    def answer(self, answer: Answer) -> None:
        self._try(answer)

    def play_computer(self) -> None:
        if not self.reading:
            self._advance()

    def finish(self) -> None:
        """The script has the last word."""

    def _ask(self, question: Question, person: str) -> None:
        self.prompt = Prompt(self.known, question, self.answer)

    def _bottom_panel(self, view: State, room: float) -> Widget:
        return Widget() if self._held else super()._bottom_panel(view, room)

    def _try(self, deed: Command | Answer) -> None:
        if self.run.accepts(deed):
            self._advance()
        else:
            self._wrong_move = True
            sound.play("refuse")
            self.moved_on()

    def _advance(self) -> None:
        self._wrong_move = False
        self.run.advance()
        self.moved_on()

    def build(self) -> Widget:
        battle = super().build()
        assert isinstance(battle, Stack)
        board, *panels = battle.members
        # Coming early, the words are among what the floating cards keep clear of.
        return Stack(
            [board, Anchor(self._words(), "centre", "start", (0, 104)), *panels, Canvas(self._draw_mark)]
        )

    def _words(self) -> Widget:
        run, script = self.run, self.run.lesson.script
        waiting = self.reading or (run.wanted and not self.board.playback.busy)
        spoken = [beat for beat in script[: max(1, run.played + bool(waiting))] if beat.say]
        beat = spoken[-1] if spoken and (run.beat or not waiting) else None
        last = run.played >= len(script) - 1 and not (run.beat and run.beat.deed)
        nudge = (
            "Not yet. Read this, then press Enter."
            if self.reading
            else "Not that, this time. Follow the arrow."
        )
        if self._wrong_move:
            aside: Widget | None = Label(nudge, 15, theme.PROVOCATION, "bold")
        elif beat and beat.rule:
            aside = Text(
                ["Rulebook: ", rule_link(self.app, pages()[beat.rule].title, beat.rule, theme.ALLY)],
                14,
                theme.SECONDARY,
            )
        else:
            aside = None
        go = partial(self._leave, True) if last else self._advance
        foot = [
            Button("Skip lesson", partial(self._leave, False), px=13),
            aside,
            Spacer(),
            Button("Done" if last else "Next", go, kind="primary", px=13, hotkey="enter")
            if self.reading
            else None,
        ]
        total = sum(bool(beat.say) for beat in script)
        rows = [
            Segments([theme.GOLD if index < len(spoken) else theme.LINE for index in range(total)], height=3),
            Text(
                beat.say if beat else "" if run.beat else "That is the end of the lesson.",
                19,
                theme.TEXT if waiting else theme.FAINT,
            ),
            Row(foot, gap=14, height=32),
        ]
        edge = theme.PROVOCATION if self._wrong_move else theme.GOLD
        return Panel(
            Column(rows),
            plates.framed(edge),
            padding=(20, 12),
            width=min(740, self.room[0] - 700),
            key="lesson",
        )

    def _draw_mark(self, surface: Surface, frame: Rect) -> None:
        if rect := self.marked:
            arrived = rect.collidepoint(self.tree.pointer.position or (-1, -1))
            seconds = self.tree.memory.clock if self.ambient else 0
            targets.draw_mark(surface, rect, self.scale, seconds, arrow=not (self.reading or arrived))
