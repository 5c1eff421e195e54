"""Laying a run's route from its seed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from game import generator
from game.campaign.descent_file import Descent, Stage
from game.campaign.file import Campaign
from game.campaign.run import Place, PlaceKind, Reward
from game.engine.gear import Item
from game.generator import Recipe

LANES = 3
_STRENGTHS = (88, 100, 112)
"""Of a row's battles, in percent of the usual. The stronger pay more."""
_FIRST_ELITE_DEPTH = 2
_SPARE_CAMPS = 0.3
_SEEDS = 10**6


def lay_route(
    campaign: Campaign, descent: Descent, seed: int, strength: int
) -> tuple[tuple[Place, ...], ...]:
    """The places and their pay are the same at any `strength`, so a seed can be tried again harder."""
    layer, stages = _RouteLayer(campaign, Random(f"route {seed}"), strength), descent.by_depth
    rows: list[list[Place]] = []
    for depth, stage in enumerate(stages[:-1], 1):
        rows += [layer.battles(stage, depth), layer.stops(stage, depth, last=depth == len(stages) - 1)]
    rows.append([layer.battle("boss", LANES // 2, stages[-1], len(stages), 100)])
    joined = [layer.joined(row, onward) for row, onward in pairwise(rows)]
    return (*joined, tuple(rows[-1]))


class _RouteLayer:
    def __init__(self, campaign: Campaign, random: Random, strength: int) -> None:
        self._campaign, self._random, self._strength = campaign, random, strength
        self._used: Counter[str] = Counter()

    def battles(self, stage: Stage, depth: int) -> list[Place]:
        grades = self._random.sample(range(LANES), LANES)
        # The first victory advances everyone, so that runs part ways early.
        everyone, places = len(self._campaign.party), []
        advances = everyone if depth == 1 else (everyone + 1) // 2
        for lane, grade in enumerate(grades):
            if grade == LANES - 1 and depth >= _FIRST_ELITE_DEPTH:
                place = self.battle("elite", lane, stage, depth, 100)
                pay = Reward(2, self._items(stage.treasure, 1), everyone)
            else:
                place = self.battle("fight", lane, stage, depth, _STRENGTHS[grade])
                table = ((), stage.sundries, stage.treasure)[grade]
                pay = Reward(grade, self._items(table, 1), advances)
            places.append(replace(place, rewards=(pay,)))
        return places

    def battle(self, rank: generator.Rank, lane: int, stage: Stage, depth: int, strength: int) -> Place:
        (band,) = self._least_used("band", generator.bands(stage.theme, depth, rank), 1)
        (layout,) = self._least_used("layout", generator.layouts(stage.theme, band), 1)
        recipe = Recipe(
            self._random.randrange(_SEEDS),
            stage.theme,
            depth,
            band=band,
            layout=layout,
            rank=rank,
            strength=strength * self._strength // 100,
        )
        found = generator.encounter(recipe)
        return Place(rank, lane, (), found.title, found.recipe, found.band_name, found.danger)

    def stops(self, stage: Stage, depth: int, *, last: bool) -> list[Place]:
        """There is a camp after every second battle and a few others, and all ways lead to the last."""
        others: list[PlaceKind] = ["cache", "shrine", "recruit"]
        kinds = self._random.sample(others, LANES)
        if last or depth % 2 == 0 or (depth > 1 and self._random.random() < _SPARE_CAMPS):
            kinds[LANES // 2 if last else self._random.randrange(LANES)] = "camp"
        return [
            Place(kind, lane, title=kind.capitalize(), rewards=self._offered(kind, stage))
            for lane, kind in enumerate(kinds)
        ]

    def joined(self, row: Sequence[Place], onward: Sequence[Place]) -> tuple[Place, ...]:
        """Each place leads to two, so there is always a choice, and never the whole row."""
        if len(onward) == 1:
            return tuple(replace(place, onward=(onward[0].lane,)) for place in row)
        left, middle, right = row
        # All ways must lead to the last camp, which is in the middle.
        from_middle = [(0, 1), (1, 2)] + [(0, 2)] * (onward[1].kind != "camp")
        return (
            replace(left, onward=(0, 1)),
            replace(middle, onward=self._random.choice(from_middle)),
            replace(right, onward=(1, 2)),
        )

    def _offered(self, kind: PlaceKind, stage: Stage) -> tuple[Reward, ...]:
        campaign = self._campaign
        if kind == "cache":
            kit, prize = self._items(stage.sundries, 2), self._items(stage.treasure, 1)
            return Reward(3), *(Reward(loot=loot) for loot in (kit, prize) if loot)
        if kind == "shrine":
            pacts = [id for id, advance in campaign.catalogue.advances.items() if advance.pact]
            return *(Reward(pact=id) for id in self._least_used("pact", pacts, 2)), Reward(restores=True)
        if kind == "recruit":
            # Who is free to join is known only on arrival, so they all stand in line.
            line = self._random.sample(campaign.roster, len(campaign.roster))
            return *(Reward(recruit=hero) for hero in line), Reward(advances=1)
        return ()

    def _items(self, names: Sequence[str], count: int) -> tuple[Item, ...]:
        return tuple(map(self._campaign.catalogue.item, self._least_used("item", names, count)))

    def _least_used(self, what: str, names: Sequence[str], count: int) -> list[str]:
        shuffled = self._random.sample(list(names), len(names))
        chosen = sorted(shuffled, key=lambda name: self._used[f"{what} {name}"])[:count]
        self._used.update(f"{what} {name}" for name in chosen)
        return chosen
