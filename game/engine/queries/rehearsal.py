"""What commands would provoke, found by running the real rules on a copy."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.engine.battle import Battle
from game.engine.checks import NamedDice
from game.engine.commands import Command
from game.engine.events import Provocation
from game.engine.grid import Square
from game.engine.questions import Odds, OpportunityQuestion, plain_answer
from game.engine.rules import strike
from game.engine.state import State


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


class _Ones:
    """Every attack misses, so each enemy strikes as soon as it can and nothing is cut short."""

    def roll(self, sides: int, purpose: str, need: int | None) -> int:
        return 1


def rehearse(state: State, commands: Iterable[Command]) -> tuple[State, tuple[Exposure, ...]]:
    """The state after the commands if nothing interrupts them, and who may try. Raises their `Refusal`."""
    battle = Battle(state, _Ones(), snapshots=False)
    state, exposures = battle.state, []
    # Nothing in a preview may depend on what anyone has prepared, nor end with an objective.
    state.on_map = False
    for creature in state.creatures.values():
        creature.prepared = None
    for command in commands:
        battle.send(command)
        while question := battle.question:
            if isinstance(question, OpportunityQuestion):
                enemy, target = state.creatures[question.who], state.creatures[question.target]
                blow = strike.opportunity_strike(state, enemy, target)
                exposures.append(
                    Exposure(
                        enemy.id,
                        target.at,
                        question.provocation,
                        blow.check.bonus,
                        blow.ac,
                        question.odds,
                        blow.added_dice,
                    )
                )
            battle.answer(plain_answer(question))
    return state, tuple(exposures)
