"""Rematches, and the running score that they carry."""

from game.engine.creature import Team
from game.match.match import Match


def score(match: Match) -> dict[Team, int]:
    """The battles won by whoever now plays each team, this one included."""
    wins, outcome = {team: match.score.get(team, 0) for team in match.setup.teams}, match.state.outcome
    if outcome and outcome.winner:
        wins[outcome.winner] += 1
    return wins


def rematch(match: Match, seed: int, *, swap: bool = False) -> Match:
    """The same field with new dice. With `swap`, each player moves on to the next team."""
    teams, wins = match.setup.teams, score(match)
    seats = dict(zip(teams, teams[-1:] + teams[:-1] if swap else teams, strict=True))
    return Match(
        match.setup,
        seed,
        {team: match.sides[former] for team, former in seats.items()},
        match.title,
        match.briefing,
        match.map,
        match.secrecy,
        owners={} if swap else dict(match.owners),
        stances={} if swap else dict(match.stances),
        summary=match.summary,
        briefings=match.briefings,
        score={team: wins[former] for team, former in seats.items()},
    )
