"""What the board shows whatever the player is doing: threats, goals and watched squares."""

from game.engine.creature import Creature
from game.engine.state import State
from game.ui.board.overlay.marks import Overlay, Tag
from game.ui.controls.offer import threatened_by
from game.ui.words.objectives import goal_name


def base_overlay(state: State, viewer: Creature, pointed: Creature | None, threats: bool) -> Overlay:
    """Pointing at someone shows what it threatens, in place of what threatens `viewer`."""
    enemies = state.enemies(viewer) if threats else []
    threatening = [pointed] if pointed else enemies
    goals = state.objectives if state.on_map else ()
    places = {goal.squares[0]: goal_name(goal).capitalize() for goal in goals if goal.squares}
    plans = [it.prepared.plan for it in state.creatures.values() if it.prepared and it.prepared.plan]
    return Overlay(
        threatened=threatened_by(state, threatening),
        goal=frozenset(square for goal in goals for square in goal.squares),
        tags=tuple(Tag(*pair) for pair in places.items() if len(places) > 1),
        marked=frozenset(square for plan in plans for when in plan.conditions for square in when.squares),
    )
