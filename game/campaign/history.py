"""Past runs, and what their victories unlock. The history is the saved journeys themselves."""

from collections.abc import Iterable
from contextlib import suppress

from game.campaign import saves
from game.campaign.file import Campaign
from game.campaign.progress import Journey, fresh_hero
from game.formats.files import FileError


def runs_of(campaign: Campaign) -> list[Journey]:
    """Finished or not, the latest first. The list of campaigns shows any file that is damaged."""
    found = []
    for path in saves.newest_first():
        with suppress(FileError):
            if (journey := saves.load_if_of(campaign, path)) and journey.progress.run:
                found.append(journey)
    return found


def wins(runs: Iterable[Journey]) -> int:
    """A run counts once, however many of its branches are won."""
    return len({it.run.id for it in runs if it.run.fate == "won"})


def unlocked_by(campaign: Campaign, win: int) -> list[str]:
    """The names of the heroes and outfits that the first, second or later victory opens."""
    if not campaign.descent:
        return []
    heroes = [
        fresh_hero(campaign, kind).name for kind, wins in campaign.descent.locked.items() if wins == win
    ]
    return heroes + [outfit.name for outfit in campaign.descent.outfits if outfit.wins == win]


def unlocked_by_run(journey: Journey) -> list[str]:
    """What this run opened, going by its place among the victories."""
    if journey.run.fate != "won":
        return []
    runs = [*reversed(runs_of(journey.campaign)), journey]
    won = list(dict.fromkeys(it.run.id for it in runs if it.run.fate == "won"))
    return unlocked_by(journey.campaign, won.index(journey.run.id) + 1)
