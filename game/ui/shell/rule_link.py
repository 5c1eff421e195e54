"""Links into the rulebook."""

from functools import partial

from game.content.rulebook import pages
from game.engine.traits import Trait
from game.ui.art.theme import Colour
from game.ui.shell.screen import Host
from game.ui.widgets import Span


def traits_on_show(app: Host) -> list[Trait]:
    return [trait for screen in app.screens for state in screen.on_show.states for trait in state.traits()]


def rule_link(app: Host, words: str, rule_id: str, colour: Colour | None = None) -> Span:
    """Words that open a rule when clicked, and sum it up when pointed at."""
    page = pages(traits_on_show(app)).get(rule_id)
    return Span(
        words, colour, on_click=partial(app.routes.open_rule, rule_id), tip=page.summary if page else None
    )
