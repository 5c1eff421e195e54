"""A whole question in a phrase."""

from game.engine.grid import square_name
from game.engine.queries.previews import path_of
from game.lab.case import Case
from game.ui.screens.lab.why_pages import action_title
from game.ui.widgets.rich import plain
from game.ui.words import phrasing


def question_of(case: Case) -> str:
    """Such as `Pip moves to e4, then attacks Ogre from e4`."""
    state, actor = case.state, case.state.creatures[case.who]
    if not case.commands:
        return f"{actor.name} leaves {square_name(actor.at)}"
    *first, last = case.commands
    path = [at for it in first for at in path_of(it)]
    parts = [plain(phrasing.statement(state, actor, it)) for it in first]
    parts.append(action_title(state, actor.placed(path[-1]) if path else actor, last))
    return ", then ".join([parts[0], *(it.removeprefix(f"{actor.name} ") for it in parts[1:])])
