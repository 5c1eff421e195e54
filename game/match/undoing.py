"""What a person may take back, and taking it back."""

from dataclasses import replace

from game.engine.battle import Battle
from game.engine.checks import Refusal
from game.engine.commands import End, FullDefence, Prepare, Ready
from game.engine.creature import Team
from game.engine.dice import SeededDice
from game.engine.events import Triggered
from game.engine.state import State
from game.match.inputs import Input, Opening
from game.match.match import Match

# No condition can wait for these, so trying one says nothing about an enemy's plan.
_UNWATCHED = (Prepare, Ready, FullDefence)


def why_no_undo(match: Match) -> str:
    """What stops the last command that a person sent from being taken back, if anything does."""
    if (index := _last_by_human(match)) is None:
        return "There is nothing to undo."
    if match.game_master:
        return ""
    sent, waiting = match.inputs[index], match.battle.waiting_for
    creatures, since = match.state.creatures, match.log[sent.at :]
    team = creatures[sent.by].team
    if sent.dice != match.dice.state:
        return "Dice have been rolled since."
    if match.state.outcome:
        return "The battle is over."
    if match.question:
        return "A question is waiting for its answer."
    if waiting and match.human_of(waiting) and creatures[waiting].team != team:
        return "The last command was another side's."
    if match.secrecy and any(isinstance(entry.event, Triggered) for entry in since):
        return "A prepared action has been revealed since."
    harmless = sent is match.inputs[-1] and isinstance(sent.command, _UNWATCHED)
    states = [match.state_before(sent.at), *(entry.state for entry in since)]
    if match.secrecy and not harmless and any(_watched(state, team) for state in states):
        return "An enemy holds a secret prepared action, and undoing would let you test it."
    return ""


def ending_costs_undo(match: Match) -> bool:
    """Whether the last command can be taken back now, but might not be once this turn has ended."""
    if match.game_master or why_no_undo(match):
        return False
    actor, trial = match.state.active, Battle(match.state, SeededDice(0), snapshots=False)
    trial.send(End())
    after = match.state.creatures.get(trial.waiting_for or "")
    same_hands = after and after.team == actor.team and match.human_of(after.id) == match.human_of(actor.id)
    revealing = any(it.prepared for it in match.state.creatures.values())
    return revealing or bool(trial.dice_rolled or trial.question or not same_hands)


def undo(match: Match) -> None:
    """Take back a person's last command, ruling or real dice, and whatever the AI has done since."""
    if reason := why_no_undo(match):
        raise Refusal("initiative", reason)
    index = _last_by_human(match) or 0
    sent, notes, throw = match.inputs[index], match.notes, _last_typed(match, match.inputs[index])
    match.go_back(index)
    if throw is not None:
        match.redo(replace(sent, throws=sent.throws[:throw]))
        match.notes = [note for note in notes if note.at <= sent.at]


def _last_by_human(match: Match) -> int | None:
    return next(
        (i for i in reversed(range(len(match.inputs))) if _has_human_part(match, match.inputs[i])), None
    )


def _has_human_part(match: Match, sent: Input) -> bool:
    ruled = not sent.by and not isinstance(sent.command, Opening)
    return ruled or bool(match.human_of(sent.by)) or _last_typed(match, sent) is not None


def _last_typed(match: Match, sent: Input) -> int | None:
    """The last of its throws that was asked for, and would be again."""
    asked = [i for i, it in enumerate(sent.throws) if it.faces and match.rolls_own(match.state, it.who)]
    return asked[-1] if asked else None


def _watched(state: State, team: Team) -> bool:
    return any(c.prepared and c.prepared.armed and c.team != team for c in state.creatures.values())
