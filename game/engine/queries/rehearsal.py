"""What commands would provoke, found by running the real rules on a copy."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import get_args

from game.engine.battle import Battle
from game.engine.checks import NamedDice, Refusal
from game.engine.commands import Command, End
from game.engine.creature import Creature
from game.engine.events import Provocation
from game.engine.grid import Square
from game.engine.questions import Odds, OpportunityQuestion, plain_answer
from game.engine.rules import attacks, odds
from game.engine.state import State
from game.engine.traits import Save


@dataclass(frozen=True)
class Exposure:
    """An attack of opportunity that an enemy would be offered."""

    enemy: str
    at: Square
    """Where its target would be."""
    provocation: Provocation
    bonus: int
    ac: int
    odds: Odds
    added_dice: tuple[NamedDice, ...] = ()
    halts: bool = False
    """Damage from it would end the movement."""


def exposure(state: State, enemy: Creature, target: Creature, provocation: Provocation) -> Exposure:
    blow = attacks.opportunity_strike(state, enemy, target, moving=provocation == "moving")
    return Exposure(
        enemy.id, target.at, provocation, blow.check.bonus, blow.ac, odds.odds(blow), blow.added_dice
    )


class _Uneventful:
    """Every attack misses and every save is made, so each enemy strikes as soon as it can."""

    def roll(self, sides: int, purpose: str, need: int | None) -> int:
        return sides if purpose.lower() in get_args(Save) else 1


def check_still_up(state: State, who: str, done: Sequence[Command]) -> None:
    """A zone may fell the mover even on the lowest dice, and the next command would then be another's."""
    creature = state.creatures[who]
    if done and not creature.can_act and not any(isinstance(it, End) for it in done):
        raise Refusal("zone", f"{creature.name} would not get that far.")


def rehearse(state: State, commands: Sequence[Command]) -> tuple[State, tuple[Exposure, ...]]:
    """The state after the commands if nothing interrupts them, and who may try. Raises their `Refusal`."""
    battle = Battle(state, _Uneventful(), snapshots=False)
    state, exposures = battle.state, []
    # Nothing in a preview may depend on what anyone has prepared, nor end with an objective.
    state.on_map = False
    for creature in state.creatures.values():
        creature.prepared = None
    first = state.turn.who
    for index, command in enumerate(commands):
        check_still_up(state, first, commands[:index])
        actor = state.turn.who
        battle.send(command)
        while question := battle.question:
            if isinstance(question, OpportunityQuestion) and question.target == actor:
                enemy, target = state.creatures[question.who], state.creatures[actor]
                exposures.append(
                    replace(exposure(state, enemy, target, question.provocation), halts=question.halts)
                )
            battle.answer(plain_answer(question))
    return state, tuple(exposures)
