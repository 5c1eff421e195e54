"""Going on from a moment of a replay, without learning the dice or secrets of a battle in play."""

import secrets
from collections.abc import Collection
from dataclasses import replace

from game.engine.commands import Prepare
from game.engine.creature import Team
from game.engine.events import Entry
from game.engine.state import State
from game.match.match import Match, Side, new_id


def fork(match: Match, at: int, sides: dict[Team, Side], *, in_play: bool = False) -> Match:
    """A new match that goes on from the last command begun by log entry `at`.

    It has the same dice and secrets only if this battle is over, and no copy of it is `in_play`.
    """
    owners = dict(match.owners)
    lists = {"notes": list(match.notes), "inputs": list(match.inputs), "stances": dict(match.stances)}
    twin = replace(match, id=new_id(), sides=sides, owners=owners, score={}, journey=None, **lists)  # type: ignore[arg-type]
    twin.branch, twin.origin = match.branch + 1, ""
    twin.sides = {team: match.sides[team] for team in match.state.teams} | sides
    twin.resume(match.state, match.dice.state, match.log)
    if match.inputs and (at < len(match.log) or match.interrupted or match.state.outcome):
        twin.rewind(max([0, *(i for i, sent in enumerate(match.inputs) if sent.at <= at)]))
    if twin.roll_wanted:
        # Nothing has happened yet, so it is as a rematch.
        return replace(twin, seed=secrets.randbits(64), inputs=[])
    if in_play or not match.state.outcome:
        _forget_secrets(twin, match.known_to())
    return twin


def _forget_secrets(match: Match, known: Collection[str]) -> None:
    """The past goes too, since a replay shows it once the battle is over, and can go on from it."""
    creatures = match.state.creatures
    match.seed, match.notes = secrets.randbits(64), match.notes_seen_by(known)
    match.inputs = [
        replace(sent, dice=secrets.randbits(64), throws=())
        for sent in match.inputs
        if not isinstance(sent.command, Prepare) or creatures[sent.by].team in known
    ]
    match.setup = _without_secrets(match.setup, known)
    log = [Entry(it.seen_by(known).event, it.depth, _without_secrets(it.state, known)) for it in match.log]
    match.resume(_without_secrets(match.state, known), match.seed, log)


def _without_secrets(state: State, known: Collection[str]) -> State:
    state = state.seen_by(known)
    for creature in state.creatures.values():
        if creature.prepared and not creature.prepared.plan:
            creature.prepared = None
    return state
