"""Rematches, and the running score that they carry."""

from game.engine.creature import Team
from game.match.match import Match


def score(match: Match) -> dict[Team, int]:
    """The battles won by whoever now plays each team, this one included."""
    wins, outcome = {team: match.score.get(team, 0) for team in match.setup.teams}, match.state.outcome
    # A team that a game master brought in has no seat in a rematch.
    if outcome and outcome.winner and outcome.winner in wins:
        wins[outcome.winner] += 1
    return wins


def why_no_swap(match: Match) -> str | None:
    for team, former in _seats(match, swap=True).items():
        people = len(match.sides[former].humans)
        if people > sum(it.team == team for it in match.setup.creatures.values()):
            return f"{team.title()} has too few creatures for {people} players."
    return None


def _seats(match: Match, *, swap: bool) -> dict[Team, Team]:
    """For each team, the one whose players take it."""
    teams = match.setup.teams
    return dict(zip(teams, teams[-1:] + teams[:-1] if swap else teams, strict=True))


def rematch(match: Match, seed: int, *, swap: bool = False) -> Match:
    """The same field with new dice. With `swap`, each player moves on to the next team."""
    seats, wins = _seats(match, swap=swap), score(match)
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
        game_master=match.game_master,
        real_dice=match.real_dice,
    )
