"""A plan while it is being built, and each change that can be made to it."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from game.engine.commands import Command, Prepare, PreparedMove, Trigger, TriggerEvent, WatchedAction
from game.engine.grid import Square
from game.ui.controls.plan_presets import TO_A_SQUARE

Blank = Literal["to", "step", "aim"]
_LIKELY: tuple[TriggerEvent, ...] = ("attacks", "casts", "moves")


@dataclass(frozen=True)
class Draft:
    plan: Prepare
    focus: int = 0
    """The condition that was last touched, which the board's clicks and the outlook are about."""
    picking: Blank | None = None
    """What the next click on the board fills in. Until then the plan stays as it was."""

    @property
    def when(self) -> Trigger:
        return self.plan.conditions[self.focus]

    def _conditions(self, conditions: list[Trigger], focus: int) -> "Draft":
        return Draft(replace(self.plan, when=conditions[0], or_when=tuple(conditions[1:])), focus)

    def with_when(self, index: int, **parts: Any) -> "Draft":
        conditions = list(self.plan.conditions)
        conditions[index] = replace(conditions[index], **parts)
        return self._conditions(conditions, index)

    def with_event(self, index: int, event: TriggerEvent, action: WatchedAction | None = None) -> "Draft":
        when = self.plan.conditions[index]
        who = None if event == "clear-area" else when.who or "enemy"
        within = None if event in ("clear-area", "called") else when.within
        return self.with_when(index, **vars(Trigger(event, who, within, action=action)))

    def with_another(self) -> "Draft":
        conditions = list(self.plan.conditions)
        event = next(it for it in _LIKELY if all(when.event != it for when in conditions))
        return self._conditions([*conditions, Trigger(event, conditions[-1].who or "enemy")], len(conditions))

    def without(self, index: int) -> "Draft":
        return self._conditions([it for at, it in enumerate(self.plan.conditions) if at != index], 0)

    def with_plan(self, **parts: Any) -> "Draft":
        return Draft(replace(self.plan, **parts), self.focus)

    def with_then(self, **parts: Any) -> "Draft":
        return self.with_plan(then=replace(self.plan.then, **parts))  # type: ignore[type-var]

    def with_action(self, then: Command) -> "Draft":
        if then == TO_A_SQUARE:
            return self.asking("to")
        return self.with_plan(then=then, step=None if isinstance(then, PreparedMove) else self.plan.step)

    def asking(self, blank: Blank | None) -> "Draft":
        return replace(self, picking=blank)

    def marking(self, square: Square) -> "Draft":
        return self.with_when(self.focus, squares=tuple(sorted(set(self.when.squares) ^ {square})))
