"""One battle, played and searched. Workers must be able to import this, so it is not in `__main__`."""

from collections import Counter
from functools import cache

from game.campaign.battles import field_ahead
from game.campaign.file import load_campaign
from game.campaign.progress import Journey
from game.formats.files import MAPS
from game.scenario import load_scenario
from game.simulation.runner import fight
from tests.benchmarks import fields
from tests.benchmarks.follies.kinds import KINDS
from tests.benchmarks.follies.showing import shown
from tests.benchmarks.follies.turns import turns_of


@cache
def shipped():
    """Each skirmish and campaign map with its own armies, by name."""
    found = {path.stem: load_scenario(path).setup for path in sorted(MAPS.glob("*.tmx"))}
    campaign = load_campaign(MAPS / "campaign" / "tallow-deep.toml")
    journey = Journey.begin(campaign, campaign.party, 0)
    for chapter, path in enumerate(campaign.maps):
        journey.progress.won = chapter
        found[path.stem] = field_ahead(journey).setup
    return found


def setup_for(seed, number):
    """Drawn fields and shipped maps take turns, and 34 battles go through them all."""
    if number % 2:
        kind = fields.KINDS[number // 2 % len(fields.KINDS)]
        return kind, fields.field(kind, f"{seed} {number}")
    return list(shipped().items())[number // 2 % len(shipped())]


def examine(level, seed, number):
    """What one battle came to, and its silly turns as text."""
    name, setup = setup_for(seed, number)
    match, result = fight(setup, dict.fromkeys(setup.teams, level), seed, number)
    turns = turns_of(match)
    totals = Counter(turns=len(turns), aids=result.commands["aid"], refused=result.refused)
    totals["stalemates"] = result.outcome.how == "stalemate"
    found = [
        (kind, f"battle {number} ({name}), round {turn.start.round}, {turn.me.name}: {what}\n{shown(turn)}")
        for turn in turns
        for kind, look in KINDS.items()
        if (what := look(turn))
    ]
    return totals, found
