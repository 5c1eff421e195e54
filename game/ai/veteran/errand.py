"""Where the veteran is making for: an objective, its station or its prey, or first the door in the way."""

from functools import cached_property

from game.ai import doorways, objective_tasks, orders, reaching
from game.ai.veteran import weights
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.distances import DistanceField
from game.ai.veteran.survey import Survey
from game.engine.gear import UNARMED, Item
from game.engine.grid import Path, Square, body
from game.engine.rules import zones
from game.engine.rules.orders import stays
from game.engine.state import State
from game.engine.traits import Zone


def _comes(state: State, foe: Combatant) -> bool:
    return bool(foe.favourite and foe.favourite.melee) and not stays(state, foe.creature)


class Errand:
    def __init__(self, survey: Survey) -> None:
        state, me = survey.state, survey.me.creature
        self._me = me
        self.task = objective_tasks.task(state, me)
        self.station = None if self.task else orders.station(state, me)
        quarry = [foe for foe in survey.foes if foe.id in survey.quarry]
        self.prey = [foe for foe in quarry if foe.id in survey.key_targets] or quarry
        if duty := self.task or self.station:
            places, self.door = duty.places, doorways.doorway(state, me, duty.places)
        else:
            self.door = doorways.to_foes(state, me, [foe.creature for foe in self.prey])
            if self.door and self.prey != quarry:
                self.prey, self.door = quarry, doorways.to_foes(state, me, [foe.creature for foe in quarry])
            weapon = survey.me.guard.means if survey.me.guard else UNARMED
            assert isinstance(weapon, Item)
            places = frozenset().union(
                *[reaching.striking_places(state, me, foe.creature, weapon) for foe in self.prey]
            )
        self._survey, self._places = survey, self.door.places if self.door else places
        self._is_bound = bool(duty or self.door)

    @cached_property
    def _field(self) -> DistanceField:
        return DistanceField(self._survey.state, self._me, self._places)

    @property
    def route(self) -> Path:
        return self._field.route

    @cached_property
    def is_cut_off(self) -> bool:
        """It fights at close quarters, and no way leads to a foe."""
        return self._survey.me.fights and not (self._is_bound or self._me.at in self._places or self.route)

    @cached_property
    def unavoidable(self) -> set[Zone]:
        """The zones that it must cross sooner or later, since nobody will cross them to come to it."""
        state = self._survey.state
        if not state.zones or (not self._is_bound and any(_comes(state, foe) for foe in self.prey)):
            return set()
        crossed = {square for at in self.route for square in body(at, self._me.span)}
        return {patch.zone for patch in zones.under(state, crossed)}

    def distance(self, at: Square) -> float:
        """It is never 0 with a door still to pass."""
        return self._field.distance(at) + (1 if self.door else 0)

    def straying(self, at: Square) -> float:
        """What it costs to be out of its station there."""
        if not self.station or at in self.station.places:
            return 0.0
        told = self._me.orders
        price = weights.DESERTING if told.do == "hold" else weights.STRAYING if told.ward else weights.LAGGING
        return price + min(weights.HOMEWARD, price / 4) * self.distance(at)

    @property
    def purpose(self) -> str:
        """Empty for one who is only making for its prey."""
        if place := self.door or self.station:
            return place.purpose
        return "for the objective" if self.task else ""
