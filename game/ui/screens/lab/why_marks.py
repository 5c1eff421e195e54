"""What the verdicts on show add to the board."""

from game.engine.queries.moments import Moment
from game.engine.state import State
from game.ui.art import theme
from game.ui.board.overlay.marks import Overlay, ProvokedMark, Sight, Space, SquareLabel
from game.ui.screens.lab.overlays import is_lettered, marked
from game.ui.screens.lab.why_pages import sections_of


def badges(view: State, moment: Moment | None) -> Overlay:
    """Who is who, lit if its verdict holds."""
    verdicts = [verdict for _, section in sections_of(moment) for verdict in section] if moment else []
    judged = {it.who for it in verdicts}
    lit = {it.who for it in verdicts if it.holds and not it.about}
    names = marked(view)
    return Overlay(
        badges=tuple(
            SquareLabel(Space.of(it), names[id], theme.PROVOCATION if id in lit else theme.SECONDARY)
            for id, it in view.creatures.items()
            if id in judged or is_lettered(it)
        )
    )


def as_it_went(moment: Moment) -> Overlay:
    """For an action already taken: who strikes, and what is left of the path."""
    creatures = moment.state.creatures
    actor = Space.of(creatures[moment.who])
    strikers = tuple(Space.of(creatures[it.who]) for it in moment.opportunity or () if it.holds)
    ahead = (Sight(actor, Space(to, actor.span), arrow=True) for to in moment.onward[-1:] if to != actor.at)
    return Overlay(provoked=(ProvokedMark(actor, strikers),) if strikers else (), sights=tuple(ahead))
