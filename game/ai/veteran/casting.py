"""One spell, scroll or power in the veteran's hands: its price, and the better way to cast it."""

from collections.abc import Callable, Container, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from game.ai.matchups import ExpectedHarm, option_for
from game.ai.veteran import spell_values, weights
from game.ai.veteran.attacks import odds_in_words
from game.ai.veteran.combatant import Combatant
from game.ai.veteran.plans import Planner, ScoredAction
from game.engine.commands import Aim, UsePower
from game.engine.grid import Square
from game.engine.queries import forecasts
from game.engine.rules import powers, spells
from game.engine.rules.spells import Magic
from game.engine.sheet import Part


class Search(NamedTuple):
    """The arguments of `Planner.search`."""

    actions_at: Callable[[Square], Iterable[ScoredAction]]
    ceiling: float
    places: Container[Square] | None = None


class Casting:
    def __init__(self, planner: Planner, command: Magic) -> None:
        self.planner, self.command, self.state, self.me = planner, command, planner.state, planner.me
        self.cast_spell = cast_spell = spells.cast_spell_of(self.me.creature, command)
        self.spell, self.option = cast_spell.spell, option_for(self.me.loadout, cast_spell)
        self.power = (
            powers.power_of(self.me.creature, command.power)[1] if isinstance(command, UsePower) else None
        )
        self.price = weights.SLOT * self.spell.level + spell_values.strain_price(self.me, cast_spell)
        self.price += spell_values.power_price(self.power) if self.power else 0
        self.winds_up = bool(self.power and self.power.winds_up)
        verb = "uses" if self.power else "Depthcasts" if cast_spell.upcast else "casts"
        self.verb = f"{'winds up' if self.winds_up else verb} {self.spell.name}"
        self._odds: dict[Square, forecasts.CastingOdds | None] = {}

    def aimed(self, target: str | None = None, aim: Aim | None = None, part: Part | None = None) -> Magic:
        command = replace(self.command, target=target, aim=aim)
        return command if isinstance(command, UsePower) else replace(command, part=part)

    def actions(
        self,
        at: Square,
        command: Magic,
        value: float,
        words: str,
        harms: tuple[tuple[Combatant, ExpectedHarm], ...] = (),
    ) -> Iterator[ScoredAction]:
        """Cast the better way from this square: defensively, or risking the blows."""
        moves = self.planner.move_options
        if at in moves.strikers and at not in self._odds:
            self._odds[at] = forecasts.casting_odds(self.state, self.me.creature.placed(at), command)
        if (odds := self._odds.get(at)) and not isinstance(command, UsePower):
            value *= odds.best
            if odds.defensive_is_best:
                command, words = replace(command, defensive=True), f"{words}, defensively"
            else:
                value -= moves.provoking(at)
        plain = not self.power and len(harms) == 1 and not self.spell.pushes
        why = f"its best spell: {odds_in_words(harms[0][1])}" if plain else ""
        yield ScoredAction(
            command, value - self.price, f"{self.verb} {words}", harms=harms, why=why, rooted=self.winds_up
        )
