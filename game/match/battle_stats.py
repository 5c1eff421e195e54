"""A battle's statistics, read from its log."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from statistics import NormalDist

from game.engine import events as ev
from game.engine.creature import Team
from game.engine.events import Entry
from game.engine.grid import Square, body
from game.engine.state import State

_BELL_SHAPED = 40
"""Past this variance the bell curve is within half a percent of the exact sum, which would take seconds."""


@dataclass
class CreatureStats:
    dealt: int = 0
    """To enemies only."""
    taken: int = 0
    healed: int = 0
    attacks: int = 0
    hits: int = 0
    opportunities: int = 0
    felled: int = 0
    died: bool = False
    slots: int = 0
    """Spent, as the potions and scrolls are, even if the spell was then lost."""
    potions: int = 0
    scrolls: int = 0


@dataclass
class Luck:
    """A side's d20 rolls that could have gone either way."""

    chances: list[float] = field(default_factory=list)
    successes: int = 0

    @property
    def expected(self) -> float:
        return sum(self.chances)

    @property
    def percentile(self) -> float:
        """The share of battles in which the same rolls go worse, with half of those that go as well."""
        if (variance := sum(chance * (1 - chance) for chance in self.chances)) > _BELL_SHAPED:
            return NormalDist(self.expected, variance**0.5).cdf(self.successes)
        spread = [1.0]
        for chance in self.chances:
            spread = [a * (1 - chance) + b * chance for a, b in zip([*spread, 0], [0, *spread], strict=True)]
        return sum(spread[: self.successes]) + spread[self.successes] / 2


@dataclass
class BattleStats:
    creatures: dict[str, CreatureStats]
    luck: dict[Team, Luck]
    hp_by_turn: list[tuple[int, dict[Team, int]]]
    """The round, and each team's hit points, at the start of every turn and at the end."""
    heaviest: ev.Damaged | None = None


def _hp_by_team(state: State, teams: Iterable[Team]) -> tuple[int, dict[Team, int]]:
    totals = dict.fromkeys(teams, 0)
    for creature in state.creatures.values():
        if creature.hp > 0 and creature.conscious:
            totals[creature.team] += creature.hp
    return state.round, totals


def _hostile(state: State, blow: ev.Damaged) -> bool:
    return state.creatures[blow.by].team != state.creatures[blow.who].team


def creature_stats_of(setup: State, log: Sequence[Entry]) -> dict[str, CreatureStats]:
    by_id = {id: CreatureStats() for id in (log[-1].state if log else setup).creatures}
    from_scroll = False
    for entry in log:
        match event := entry.event:
            case ev.AttackRolled():
                by_id[event.who].attacks += 1
                if event.roll.success:
                    by_id[event.who].hits += 1
            case ev.Provoked(taken=True):
                by_id[event.who].opportunities += 1
            case ev.Healed():
                by_id[event.by].healed += event.amount
            case ev.Damaged():
                by_id[event.who].taken += event.amount
                if _hostile(entry.state, event):
                    by_id[event.by].dealt += event.amount
                    if event.felled:
                        by_id[event.by].felled += 1
            case ev.ConditionChanged(condition="dead" | "unconscious"):
                # A game master can bring the dead back.
                by_id[event.who].died = event.condition == "dead"
            case ev.Handled(how="used") if event.item.potion:
                by_id[event.who].potions += 1
            case ev.Handled(how="used") if event.item.scroll:
                by_id[event.who].scrolls += 1
                from_scroll = True
            case ev.SpellBegun():
                if event.spell.level and not from_scroll:
                    by_id[event.who].slots += 1
                from_scroll = False
    return by_id


def damage_by_square(end: State, log: Sequence[Entry]) -> dict[Square, float]:
    """Where each victim stood. A big one's damage is shared among its squares."""
    damage: dict[Square, float] = defaultdict(float)
    # Backwards, since a log with no snapshots does not say where a latecomer appeared.
    places = {id: creature.at for id, creature in end.creatures.items()}
    for entry in reversed(log):
        match event := entry.event:
            case ev.Moved():
                places[event.who] = event.origin
            case ev.Damaged() if event.amount:
                squares = body(places[event.who], end.creatures[event.who].span)
                for square in squares:
                    damage[square] += event.amount / len(squares)
    return dict(damage)


def battle_stats_of(setup: State, log: Sequence[Entry]) -> BattleStats:
    teams = (log[-1].state if log else setup).teams
    stats = BattleStats(creature_stats_of(setup, log), {side: Luck() for side in teams}, [])
    for entry in log:
        match event := entry.event:
            case ev.TurnStarted() | ev.BattleEnded():
                stats.hp_by_turn.append(_hp_by_team(entry.state, stats.luck))
            case ev.Damaged() if _hostile(entry.state, event):
                if event.amount > (stats.heaviest.amount if stats.heaviest else 0):
                    stats.heaviest = event
            case ev.AttackRolled() | ev.Confirmed() | ev.Defended() | ev.Checked():
                chance = event.roll.check.chance(event.roll.against)
                if 0 < chance < 1:
                    luck = stats.luck[entry.state.creatures[event.who].team]
                    luck.chances.append(chance)
                    if event.roll.success:
                        luck.successes += 1
    return stats
