"""Teams take turns to pick their armies from one pool."""

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from random import Random

from game.engine.creature import Team
from game.scenario import Scenario, armies
from game.scenario.skirmish import Skirmish, slay_targets

_POINTS_OF_A_KIND, _MOST_OF_A_KIND = 40, 4
"""The pool has about so many points' worth of each monster."""
_SHORTLIST = 4


class Draft:
    """The order goes there and back, as A B B A. The computer's teams pick as soon as their turn comes."""

    def __init__(self, skirmish: Skirmish, scenario: Scenario, seed: int) -> None:
        self._skirmish, self._catalogue, self._seed = skirmish, scenario.catalogue, seed
        self.sides = skirmish.sides
        self.budgets = {it.team: skirmish.budget(scenario, it) for it in skirmish.contenders}
        self._prices, self._heroes = self._catalogue.points, self._catalogue.heroes
        self._fixed = {team: [it.sheet.kind for it in slay_targets(scenario, team)] for team in self.sides}
        self._order = [*self.sides, *reversed(self.sides)]
        self._picks: list[tuple[int, str]] = []
        """Each one's place in the order, and its kind, which a pass lacks."""
        self._play_computers()

    @property
    def picks(self) -> list[tuple[Team, str]]:
        return [(self._order[place], kind) for place, kind in self._picks]

    @property
    def turn(self) -> Team | None:
        """None once every team has finished."""
        return next(iter(self.coming(1)), None)

    def coming(self, count: int) -> list[Team]:
        """Whose the next picks are, if nobody finishes meanwhile."""
        return [self._order[place] for place in islice(self._places(), count)]

    def army(self, team: Team) -> tuple[str, ...]:
        return tuple(kind for by, kind in self.picks if by == team and kind)

    def picker(self, team: Team) -> str:
        """People who share a side pick in turn. The computer has no name."""
        people = self.sides[team].humans
        return people[len(self.army(team)) % len(people)] if people else ""

    def left_of(self, kind: str) -> int:
        copies = max(1, min(_MOST_OF_A_KIND, _POINTS_OF_A_KIND // self._prices[kind]))
        taken = sum(kind == it for _, it in self._picks) + sum(it.count(kind) for it in self._fixed.values())
        return max(0, (1 if kind in self._heroes else copies) - taken)

    def finished(self, team: Team) -> bool:
        return (team, "") in self.picks or all(self.why_not(team, kind) for kind in self._prices)

    def why_not(self, team: Team, kind: str) -> str | None:
        if not self.left_of(kind):
            return "Already taken."
        army = self.army(team)
        left = self.budgets[team] - sum(self._prices[it] for it in army)
        if why := armies.why_not_add(army, self._prices[kind], left):
            return why
        if (more := self._lacking(team) - 1) > 0:
            others = Counter({it: self.left_of(it) for it in self._prices}) - Counter([kind])
            if self._prices[kind] + sum(sorted(self._prices[it] for it in others.elements())[:more]) > left:
                return "It would leave too few points for each player to have a creature."
        return None

    def why_not_pass(self, team: Team) -> str | None:
        return "Each player needs a creature first." if self._lacking(team) > 0 else None

    def pick(self, kind: str) -> None:
        """For the team whose turn it is. With no kind it passes, and picks no more."""
        self._picks.append((next(self._places()), kind))
        self._play_computers()

    @property
    def can_take_back(self) -> bool:
        return any(self.sides[team].humans for team, _ in self.picks)

    def take_back(self) -> None:
        """A person's last pick or pass, and the computer's since."""
        del self._picks[max(i for i, (team, _) in enumerate(self.picks) if self.sides[team].humans) :]

    def result(self) -> Skirmish:
        skirmish = self._skirmish
        for team in self.sides:
            skirmish = skirmish.changed(team, army=self.army(team))
        return skirmish

    def _lacking(self, team: Team) -> int:
        return max(1, len(self.sides[team].humans)) - len(self.army(team)) - len(self._fixed[team])

    def _places(self) -> Iterator[int]:
        picking = {team for team in self.sides if not self.finished(team)}
        start, size = self._picks[-1][0] + 1 if self._picks else 0, len(self._order)
        return cycle(
            place % size for place in range(start, start + size) if self._order[place % size] in picking
        )

    def _play_computers(self) -> None:
        while (team := self.turn) and not self.sides[team].humans:
            self._picks.append((next(self._places()), self._computers_pick(team)))

    def _computers_pick(self, team: Team) -> str:
        """One of the dearest, from the band that it began with while it can. Taking back rerolls nothing."""
        army, allowed = self.army(team), [kind for kind in self._prices if not self.why_not(team, kind)]
        random = Random(f"{self._seed} {team} {len(army)}")
        member = army[0] if army else random.choice(allowed)
        band = next(kinds for kinds in self._catalogue.bands.values() if member in kinds)
        wanted = [kind for kind in allowed if kind in band] or allowed
        return random.choice(sorted(wanted, key=self._prices.__getitem__)[-_SHORTLIST:])
