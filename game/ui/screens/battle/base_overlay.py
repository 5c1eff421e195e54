"""What the board shows whatever the player is doing: threats, danger, goals and watched squares."""

from functools import lru_cache

from game.engine.creature import Creature
from game.engine.queries.danger import DangerSurvey, foes_next_turn
from game.engine.state import State
from game.ui.board.overlay.marks import DangerFrom, Overlay, SquareSet, Tag
from game.ui.controls.offer import threatened_by
from game.ui.words.objectives import goal_name


class _Surveys:
    """Keeps the latest, since the screen asks about one position again at every hover."""

    def __init__(self) -> None:
        self._latest: DangerSurvey | None = None

    def of(self, state: State, viewer: Creature) -> DangerSurvey:
        if not self._latest or (self._latest.viewer, self._latest.state) != (viewer, state):
            self._latest = DangerSurvey(state.copy(), viewer.copy())
        return self._latest


_surveys = _Surveys()


@lru_cache(maxsize=1)
def _threatened_by_all(survey: DangerSurvey) -> SquareSet:
    return threatened_by(survey.state, survey.state.enemies(survey.viewer))


def base_overlay(
    state: State,
    viewer: Creature,
    pointed: Creature | None,
    threats: bool,
    danger: bool = False,
    plain: bool = False,
) -> Overlay:
    """`threats` shows what the enemies of `viewer` threaten, and `danger` where they could attack next.

    Pointing at someone shows what it threatens instead. With either on, a pointed enemy's danger shows too,
    but a `plain` board waits for `danger`.
    """
    enemies = foes_next_turn(state, viewer) if danger or (threats and not plain) else []
    threatened = _threatened_by_all(_surveys.of(state, viewer)) if threats and not pointed else frozenset()
    singled = [it for it in enemies if pointed and it.id == pointed.id]
    dangerous = tuple(it.id for it in singled or (enemies if danger else ()))
    goals = state.objectives if state.on_map else ()
    places = {goal.squares[0]: goal_name(goal).capitalize() for goal in goals if goal.squares}
    plans = [it.prepared.plan for it in state.creatures.values() if it.prepared and it.prepared.plan]
    return Overlay(
        threatened=threatened_by(state, [pointed]) if pointed else threatened,
        danger=DangerFrom(_surveys.of(state, viewer), dangerous) if dangerous else None,
        goal=frozenset(square for goal in goals for square in goal.squares),
        tags=tuple(Tag(*pair) for pair in places.items() if len(places) > 1),
        marked=frozenset(square for plan in plans for when in plan.conditions for square in when.squares),
    )
