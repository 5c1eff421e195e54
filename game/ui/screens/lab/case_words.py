"""An action, or a whole question, in a phrase."""

from game.engine.commands import Call, Command, End, Prepare
from game.engine.creature import Creature
from game.engine.grid import square_name
from game.engine.queries.previews import path_of
from game.engine.state import State
from game.lab.case import Case
from game.ui.widgets import TextPart
from game.ui.words import phrasing


def action_words(state: State, who: Creature, command: Command) -> list[TextPart]:
    """It names the square, since the same action from the next one may get another verdict."""
    at = square_name(who.at)
    if isinstance(command, Call):
        return [phrasing.name(who), "'s prepared action is called"]
    if isinstance(command, Prepare):
        return [phrasing.name(who), f" prepares an action in {at}"]
    words = phrasing.statement(state, who, command)
    if isinstance(command, End):
        return words
    aimed = any(getattr(command, it, None) for it in ("target", "aim", "door", "square", "path", "to"))
    return [*words, f" {'from' if aimed else 'in'} {at}"]


def question_of(case: Case) -> list[TextPart]:
    """Such as `Pip moves to e4, then attacks Ogre from e4`."""
    state, actor = case.state, case.state.creatures[case.who]
    if not case.commands:
        return [phrasing.name(actor), f" leaves {square_name(actor.at)}"]
    *first, last = case.commands
    path = [at for it in first for at in path_of(it)]
    phrases = [phrasing.statement(state, actor, it) for it in first]
    phrases.append(action_words(state, actor.placed(path[-1]) if path else actor, last))
    return phrases[0] + [part for _name, *then in phrases[1:] for part in (", then", *then)]
