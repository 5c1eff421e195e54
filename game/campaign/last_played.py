"""What Continue on the title screen goes back to."""

from contextlib import suppress

from game.campaign import saves as journeys
from game.campaign.progress import Journey
from game.formats.files import FileError
from game.match import saves
from game.match.records import Summary


def last_played() -> Summary | Journey | None:
    """The last battle or the last journey, whichever is unfinished and was saved later."""
    battle = saves.to_continue()
    with suppress(FileError, OSError):
        for path in journeys.newest_first()[:1]:
            if not battle or path.stat().st_mtime > battle.path.stat().st_mtime:
                journey = journeys.load(path)
                return battle if journey.finished else journey
    return battle
