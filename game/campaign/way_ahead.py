"""What a party can tell from its route. A place is known by its row and its lane."""

from game.campaign.descent_file import Stage
from game.campaign.progress import Journey
from game.campaign.run import Place, Run


def within_reach(run: Run, by: Place | None = None) -> set[tuple[int, int]]:
    """The places that it could yet come to, if it went next to `by` or else by any way."""
    lanes = {by.lane} if by else set(run.place.onward) if run.place else {it.lane for it in run.rows[0]}
    found = set()
    for row in range(len(run.path), len(run.rows)):
        found |= {(row, lane) for lane in lanes}
        lanes = {lane for place in run.rows[row] if place.lane in lanes for lane in place.onward}
    return found


def battles_to_camp(run: Run) -> int | None:
    """The fewest before the next camp. None if there is no way to one."""
    reach, fought = within_reach(run), len(run.path) - run.pending
    for row in range(len(run.path), len(run.rows)):
        if any(place.kind == "camp" and (row, place.lane) in reach for place in run.rows[row]):
            return sum(bool(places[0].recipe) for places in run.rows[fought:row])
    return None


def stage_of(journey: Journey, row: int) -> Stage:
    """The last goes on to the bottom, since the file may have been shortened since the route was laid."""
    assert journey.campaign.descent
    stages = journey.campaign.descent.by_depth
    return stages[max(0, min(row // 2, len(stages) - 1))]
