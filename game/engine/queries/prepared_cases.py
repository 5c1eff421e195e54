"""What a plan that is not yet prepared would do, if one of its conditions came true now."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from game.engine.checks import Refusal
from game.engine.commands import Prepare
from game.engine.creature import Creature
from game.engine.queries import legal, what_if
from game.engine.queries.forecasts import Forecast, forecast
from game.engine.queries.previews import Preview, preview
from game.engine.rules import prepared, space, spells, turns
from game.engine.state import State, Turn

_MOST_SUBJECTS = 12


@dataclass(frozen=True)
class Case:
    state: State
    """As it would be then, with the owner to act and any first step taken."""
    subject: Creature | None
    response: prepared.Response | Refusal
    primed: bool
    """The subject stands so that it could set the condition off: it is engaged, say, or prone."""

    @cached_property
    def preview(self) -> Preview | None:
        with suppress(Refusal):
            if not isinstance(self.response, Refusal):
                return preview(self.state, [self.response.command], prepared=True)
        return None

    @cached_property
    def forecast(self) -> Forecast | None:
        command, owner = (
            None if isinstance(self.response, Refusal) else self.response.command,
            self.state.active,
        )
        if isinstance(command, spells.Magic) and spells.spell_of(owner, command):
            return forecast(self.state, owner, command)
        return None


def cases(state: State, plan: Prepare) -> list[Case]:
    """For a plan of one condition: one for each subject in sight, the likeliest to set it off first."""
    owner = state.active
    if not plan.when.who:
        return [_case(state, plan, None)]
    seen = (it for it in state.creatures.values() if it.conscious and space.sees(state, owner, it))
    nearest = sorted(seen, key=lambda it: space.distance(state, owner, it))
    subjects = [it for it in nearest if prepared.is_subject(owner, plan, it)][:_MOST_SUBJECTS]
    found = [_case(state, plan, subject) for subject in subjects]
    return sorted(found, key=lambda case: (not case.primed, isinstance(case.response, Refusal)))


def _case(state: State, plan: Prepare, subject: Creature | None) -> Case:
    then = state.copy()
    # It fires after this turn, and so without any aid.
    turns.close_turn(then)
    owner, when, primed = then.active, plan.when, False
    then.turn = Turn(owner.id)
    if subject:
        subject = then.creatures[subject.id]
        if when.event == "unengaged":
            for friend in space.engaged_with(then, owner, subject):
                primed = True
                # It is taken off the board as a latecomer is, since a zone or a hold may name it.
                if friend.id != getattr(plan.then, "target", None):
                    friend.arrives = then.round + 1
        elif when.event == "falls" and subject is not owner:
            subject.hp, subject.prone = -1, True
        elif when.event == "does" and when.action:
            its_turn = what_if.turn_handed_to(state, subject.id)
            primed = legal.unavailable(its_turn, its_turn.active, when.action) is None
        primed = primed and prepared.notices(then, owner, plan, subject)
    try:
        response = prepared.respond(then, owner, plan, subject)
    except Refusal as refused:
        return Case(then, subject, refused, primed)
    owner.at = response.step or owner.at
    return Case(then, subject, response, primed)
