"""The sentence builder for prepared actions."""

from functools import partial

from game.engine.commands import Command, Prepare, PreparedMove
from game.engine.grid import Square, steps
from game.engine.rules import movement, paths
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay
from game.ui.controls import plan_outlook, plan_presets, plan_preview
from game.ui.controls.offer import Offer
from game.ui.controls.plan_draft import Blank, Draft
from game.ui.controls.plan_sentence import Sentence, spell_in
from game.ui.controls.tools.casting import aim_at
from game.ui.controls.tools.tool import CHOICES_WIDTH, Tool, ToolHost
from game.ui.widgets import (
    Button,
    Column,
    Panel,
    Row,
    Scroll,
    Text,
    Widget,
    Wrap,
    caption,
    heading,
    plates,
    strong,
)

_ASKS: dict[Blank, str] = {
    "to": "Click the square to move to.",
    "step": "Click the square to step to.",
    "aim": "Click the square to aim at.",
}
_NTH = ("the first", "the second", "the third")


class PrepareTool(Tool):
    name = "prepare"
    hides_bar = True

    def __init__(self, controls: ToolHost) -> None:
        super().__init__(controls)
        self.presets = list(plan_presets.presets(self.state, self.actor))
        self.actions = plan_presets.preparable_actions(self.state, self.actor)
        self.draft = Draft(self.presets[0].plan)

    @property
    def plan(self) -> Prepare:
        return self.draft.plan

    def ready(self) -> tuple[Command, ...]:
        return (self.plan,)

    def _set(self, draft: Draft) -> None:
        self.change(draft=draft)
        if draft.picking:
            self.controls.to_board()

    def overlay(self) -> Overlay:
        state, actor = self.state, self.actor
        if self.draft.picking == "to":
            return Overlay(one_move=frozenset(paths.flood(state, actor, actor.speed).stops()))
        if self.draft.picking == "step":
            return Overlay(pickable=frozenset(movement.open_steps(state, actor)))
        return plan_preview.overlay(state, self.plan, self.draft.focus)

    def offer(self, square: Square) -> Offer:
        """While a square is asked for, the board shows the plan as a click would leave it."""
        picked = self._clicked(square) if self.draft.picking else None
        return (
            Offer(overlay=plan_preview.overlay(self.state, picked.plan, picked.focus)) if picked else Offer()
        )

    def click(self, square: Square) -> bool:
        if draft := self._clicked(square):
            self._set(draft)
        return True

    def back(self) -> bool:
        if picking := self.draft.picking:
            self._set(self.draft.asking(None))
        return picking is not None

    def _clicked(self, square: Square) -> Draft | None:
        draft, actor, grid = self.draft, self.actor, self.state.grid
        # A door that is closed now, or a square that is taken, may be free when the action fires.
        ground = square in grid.walkable | grid.closed_doors
        if draft.picking == "to":
            return draft.with_action(PreparedMove(to=square)) if ground and square != actor.at else None
        if draft.picking == "step":
            return draft.with_plan(step=square) if ground and steps(actor.at, square) == 1 else None
        if not draft.picking and draft.when.event == "enters":
            return draft.marking(square) if ground else None
        if not draft.picking and draft.when.who and (there := self.at(square)) and there[0].id != actor.id:
            return draft.with_when(draft.focus, who=there[0].id)
        spell = spell_in(actor, self.plan.then)
        if spell and spell.is_area and square in grid:
            return draft.with_then(aim=aim_at(actor, spell, square))
        return None

    def choices(self) -> Widget:
        draft, plan = self.draft, self.plan
        starts = [
            Button(
                it.label,
                partial(self._set, Draft(it.plan)),
                selected=it.plan == plan,
                colour=theme.REACTION,
                px=13,
                align="start",
                key=it.key,
            )
            for it in self.presets
        ]
        ask = _ASKS[draft.picking] if draft.picking else None
        outlook = (
            Text(ask, 15, theme.REACTION) if ask else plan_outlook.outlook(self.state, plan, draft.focus)
        )
        which = _NTH[draft.focus] if plan.or_when else "it"
        parts = [
            Column([caption("Start from"), Wrap(starts, gap=5)], gap=6, width=CHOICES_WIDTH),
            Column([caption(f"If {which} triggered now"), outlook], gap=6, width=CHOICES_WIDTH),
        ]
        top = heading("Prepare an action", icon="commands/prepare", colour=theme.REACTION)
        body = Scroll(Wrap(parts, gap=14), key="outlook")
        return Panel(Column([top, body]), plates.framed(theme.REACTION), padding=(12, 10))

    def panel(self) -> Widget:
        draft, plan = self.draft, self.plan
        sentence = Sentence(
            self.state, draft, self.actions, self._set, allow_called=self.controls.allow_called
        )
        ask = _ASKS[draft.picking] if draft.picking else None
        warning = Text(
            [strong("It happens once, and cannot be called off."), " Your initiative moves to that count."],
            14,
            theme.SECONDARY,
            align="end",
            grow=1,
        )
        prepare = Button(
            "Prepare",
            partial(self.controls.send, [plan], ()),
            kind="primary",
            hotkey="" if ask else "enter",
            disabled=ask or self.controls.refusal([plan]),
            key="confirm",
        )
        cancel = Button("Back", self.back, hotkey="esc", key="cancel") if ask else self.cancel_button()
        rows = [sentence.words(), Row([Wrap(sentence.options(), gap=14), warning, cancel, prepare], gap=10)]
        return Panel(Column(rows, gap=8), plates.framed(theme.REACTION), padding=(18, 10))
