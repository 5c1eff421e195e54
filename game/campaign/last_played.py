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
    last = _or_its_run(battle) if battle else None
    paths = journeys.newest_first()
    with suppress(FileError, OSError):
        if paths and (not battle or paths[0].stat().st_mtime > battle.path.stat().st_mtime):
            journey = journeys.load(paths[0])
            return last if journey.finished else journey
    return last


def _or_its_run(battle: Summary) -> Summary | Journey | None:
    """A run's own file says where it stands, whichever save of its battles is the newest."""
    progress = journeys.progress_of(battle)
    with suppress(FileError):
        if progress and progress.run:
            journey = journeys.load(journeys.path_of(progress))
            return None if journey.finished else journey
    return battle
