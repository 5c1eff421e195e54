"""How the beaten leave a battle: people surrender, beasts flee and the dead crumble."""

from typing import NamedTuple

from game.content.loading import shipped_catalogue
from game.engine.creature import Creature, Team
from game.engine.state import State


class GivingUp(NamedTuple):
    they: str
    it: str
    past: str


_SURRENDER = GivingUp("surrender", "surrenders", "surrendered")
_FLEE = GivingUp("flee", "flees", "fled")
_CRUMBLE = GivingUp("crumble", "crumbles", "crumbled")


def way_of(creature: Creature) -> GivingUp:
    entry = shipped_catalogue().entries.get(creature.sheet.kind)
    if entry and entry.band == "The dead":
        return _CRUMBLE
    return _FLEE if "handling" in creature.sheet.bans else _SURRENDER


def way_of_team(state: State, team: Team) -> GivingUp:
    """Any people in a mixed band speak for it."""
    ways = {way_of(it) for it in state.creatures.values() if it.team == team and it.conscious}
    return next((it for it in (_SURRENDER, _FLEE, _CRUMBLE) if it in ways), _SURRENDER)
