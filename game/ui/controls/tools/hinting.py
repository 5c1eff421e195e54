"""A hint in words and on the board, and the wait for it."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from game.ai.decision import MoveReason
from game.ai.whole_turn import Stage, Stages
from game.engine.commands import End, Prepare
from game.engine.creature import Creature
from game.engine.grid import Square
from game.engine.queries.forecasts import forecast
from game.engine.queries.previews import path_of, preview
from game.engine.rules import spells
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay, Route, Space, Tag
from game.ui.controls import plan_preview
from game.ui.controls.offer import combined, plan_overlay
from game.ui.controls.spell_card import spell_overlay
from game.ui.controls.tools.tool import Tool, ToolHost, strip
from game.ui.widgets import Button, Column, Icon, Label, Row, Text, Widget, strong
from game.ui.widgets.rich import plain
from game.ui.words import phrasing

_SECRET = "prepare an action"
_SECRET_WHY = "That is left to you, so that it stays a secret."


class AwaitingHintTool(Tool):
    name = "awaiting hint"

    def panel(self) -> Widget:
        words = Text("The master is thinking…", colour=theme.SECONDARY, grow=1)
        return strip(Row([Icon("ui/help", 22, theme.GOLD), words, self.cancel_button()], gap=12))


class HintTool(Tool):
    """With `then_secret`, the stages lead up to a prepared action that nobody may be shown."""

    name = "hint"

    def __init__(
        self,
        controls: ToolHost,
        stages: Stages,
        follow: Callable[[], object],
        *,
        then_secret: bool,
        anew: bool,
    ) -> None:
        super().__init__(controls)
        self._stages, self._follow, self._then_secret, self._anew = stages, follow, then_secret, anew

    def overlay(self) -> Overlay:
        stages = self._stages
        # A power may shift the actor between two moves, so each stage adds where it starts.
        places = [at for it in stages for at in (it.before.active.at, *path_of(it.command))]
        path = tuple(at for last, at in pairwise(places) if at != last)
        route = Route(self.actor.id, path) if path else None
        parts = [part for stage in stages for part in _marks(stage)]
        # The stages of a plan that is all done on one spot need no numbers to tell them apart.
        tags = _numbers(stages) if route and len(stages) > 1 else ()
        return combined(*parts, Overlay(route=route, tags=tuple(tags)))

    def squares(self) -> list[Square]:
        """What should be in view."""
        return [at for it in self._stages for at in (*path_of(it.command), *_subject(it).squares)]

    def panel(self) -> Widget:
        provokes = any(it.exposures for it in self._stages)
        icon, colour = ("ui/warning", theme.PROVOCATION) if provokes else ("ui/help", theme.GOLD)
        row = [
            Icon(icon, 22, colour),
            self._words(colour),
            self.cancel_button(),
            Button("Do it", self._follow, kind="primary", hotkey="enter", key="confirm"),
        ]
        return strip(Row(row, gap=12), colour)

    @property
    def _lines(self) -> list[tuple[str, str]]:
        # The reason for one stage may give away the next.
        lines = [(_what(it), "" if self._then_secret else _why(it.reason)) for it in self._stages]
        return lines + [(_SECRET, _SECRET_WHY)] * self._then_secret

    def _words(self, colour: theme.Colour) -> Widget:
        title = "Things have changed. The master would now" if self._anew else "The master would"
        (what, why), *rest = self._lines
        if rest:
            return Text([strong(f"{title} take these {len(rest) + 1} steps.", colour)], grow=1)
        return Text([strong(f"{title} {what}.", colour), "  ", why], grow=1)

    def choices(self) -> Widget | None:
        rows = [
            Row(
                [
                    Label(str(number), 15, theme.GOLD, "title", width=12),
                    Text(
                        [strong(f"{phrasing.capitalised(what)}.", theme.TEXT), "  ", why],
                        15,
                        theme.SECONDARY,
                        grow=1,
                    ),
                ],
                gap=6,
                align="start",
            )
            for number, (what, why) in enumerate(self._lines, 1)
        ]
        return strip(Column(rows, gap=6)) if len(rows) > 1 else None


def _what(stage: Stage) -> str:
    return plain(phrasing.imperative(stage.before, stage.before.active, stage.command))


def _why(reason: str) -> str:
    """Less its account of what comes next, which has lines of its own."""
    if not isinstance(reason, MoveReason):
        return "" if ", then " in reason else reason
    own, more, _ = reason.purpose.partition(", then ")
    return "" if own.startswith("Then ") else f"{own}." if more else own


def _marks(stage: Stage) -> Iterator[Overlay]:
    state, command = stage.before, stage.command
    if isinstance(command, Prepare):
        yield plan_preview.overlay(state, command)
    elif not isinstance(command, End):
        yield plan_overlay(state, preview(state, [command]))
        if isinstance(command, spells.Magic) and spells.spell_of(state.active, command):
            yield spell_overlay(state, forecast(state, state.active, command))


def _subject(stage: Stage) -> Creature:
    """Its target, or else the actor, where the stage leaves it."""
    state, path = stage.before, path_of(stage.command)
    target = state.creatures.get(getattr(stage.command, "target", ""))
    return target or (state.active.placed(path[-1]) if path else state.active)


def _numbers(stages: Stages) -> Iterator[Tag]:
    """One tag for each place where something is done, or to which it is done."""
    names: dict[Space, list[str]] = {}
    for number, stage in enumerate(stages, 1):
        verb = phrasing.spaced(stage.command.do).capitalize()
        names.setdefault(Space.of(_subject(stage)), []).append(f"{number} {verb}")
    return (Tag(place, ", ".join(words)) for place, words in names.items())
