"""Going somewhere, by the safest path or through waypoints."""

from contextlib import suppress
from dataclasses import replace

from game.engine.checks import Refusal
from game.engine.commands import Run, Step
from game.engine.grid import Square
from game.engine.queries import legal
from game.engine.queries.as_asked import naming_the_way
from game.engine.queries.previews import path_of, preview
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay, SquareLabel
from game.ui.controls import cards
from game.ui.controls.action_tips import movement_risk
from game.ui.controls.offer import Offer, combined
from game.ui.controls.tools.tool import Tool, ToolHost, strip
from game.ui.controls.unfinished import unfinished_offer
from game.ui.widgets import Row, Text, Widget

_ADVICE = {
    "move": "Choose a square. Right-click sets a waypoint.",
    "run": "Choose a square, clear of difficult ground. Right-click sets a waypoint.",
    "withdraw": "Choose a square.",
    "step": "Choose a neighbouring square.",
}


class MoveTool(Tool):
    """With no `gait`, it uses the cheapest action that gets there."""

    def __init__(self, controls: ToolHost, gait: str | None = None) -> None:
        super().__init__(controls)
        self.gait, self.name = gait, gait or ""
        self.router = controls.router
        self.waypoints: tuple[Square, ...] = ()

    def overlay(self) -> Overlay:
        state, actor, gait = self.state, self.actor, self.gait or "move"
        if self.gait == "step" or (self.gait is None and self.controls.unavailable("move")):
            squares = {it.to for it in legal.legal(state, actor, "step") if isinstance(it, Step)}
            return Overlay(one_move=frozenset(squares))
        if gait == "run" and state.switches.straight_lines:
            runs = (it for it in legal.legal(state, actor, gait) if isinstance(it, Run))
            return Overlay(two_moves=frozenset(run.path[-1] for run in runs))
        reach = self.router.reach(gait)
        # A flier passes over pits and obstacles, but cannot stop there.
        ground = state.grid.walkable.intersection(reach.came_from)
        most = actor.speed if gait in ("move", "withdraw") else 0
        near = frozenset(at for at in ground if reach.cost(at) <= most)
        marks = tuple(SquareLabel(at, str(number), theme.GOLD) for number, at in enumerate(self.waypoints, 1))
        beyond = self.controls.doorways.beyond() if gait == "move" and not self.waypoints else frozenset()
        return Overlay(near, (ground | beyond) - near, badges=marks)

    def offer(self, square: Square) -> Offer:
        if not self.waypoints and (square == self.actor.at or self._someone_at(square)):
            return Offer()
        with naming_the_way(self.router, lambda router: [router.go(self._via(square), self.gait)]):
            if self.waypoints or self.gait not in (None, "move"):
                plan = preview(self.state, [self.router.go(self._via(square), self.gait)])
            elif (way := self.controls.doorways.to_square(square, self.gait)).left:
                return unfinished_offer(self.state, way)
            else:
                plan = way.plan
        withdrawal = None
        if plan.exposures and self._can("withdraw", square):
            withdrawal = preview(self.state, [self.router.go(self._via(square), "withdraw")])
        return self._through_waypoints(
            Offer.of(self.state, plan, cards.movement(self.state, plan, withdrawal))
        )

    def mark(self, square: Square) -> bool:
        if square in self.waypoints:
            self.change(waypoints=self.waypoints[: self.waypoints.index(square)])
        elif self.gait != "step" and self._can(self.gait or "move", square):
            self.change(waypoints=self._via(square))
        else:
            return False
        return True

    def back(self) -> bool:
        had = bool(self.waypoints)
        self.change(waypoints=self.waypoints[:-1])
        return had

    def panel(self) -> Widget | None:
        if self.waypoints:
            words = "The path goes through your waypoints. Right-click one to remove it."
        elif not (words := _ADVICE.get(self.name, "")):
            return None
        elif self.name in ("withdraw", "step"):
            words += f" {movement_risk(self.state, self.name)}"
        return strip(Row([Text(words, grow=1), self.cancel_button()]), theme.MOVEMENT)

    def _via(self, square: Square) -> tuple[Square, ...]:
        via = self.waypoints if self.waypoints[-1:] == (square,) else (*self.waypoints, square)
        return via[1:] if len(via) > 1 and via[0] == self.actor.at else via

    def _can(self, gait: str, square: Square) -> bool:
        with suppress(Refusal):
            return bool(path_of(self.router.go(self._via(square), gait)))
        return False

    def _someone_at(self, square: Square) -> bool:
        """Pointing at a friend is for reading its sheet, unless that is plainly somewhere to go."""
        others = [it for it in self.at(square) if it.conscious and it.id != self.actor.id]
        return bool(others) and not self.gait and not self._can("move", square)

    def _through_waypoints(self, offer: Offer) -> Offer:
        if route := offer.overlay.route:
            marked = Overlay(route=replace(route, waypoints=frozenset(self.waypoints)))
            return replace(offer, overlay=combined(offer.overlay, marked))
        return offer
