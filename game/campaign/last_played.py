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
    paths = journeys.newest_first()
    with suppress(FileError, OSError):
        if paths and (not battle or paths[0].stat().st_mtime > battle.path.stat().st_mtime):
            journey = journeys.load(paths[0])
            return battle if journey.finished else journey
    return battle
