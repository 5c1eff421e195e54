"""What the chosen map is about: its name, briefing and objectives."""

from collections.abc import Mapping

from game.engine.creature import Team
from game.match.match import Side
from game.scenario import Scenario
from game.ui.art import theme
from game.ui.widgets import Column, Glyph, Label, Scroll, Text, Widget, strong
from game.ui.words import objectives


def about_map(scenario: Scenario, sides: Mapping[Team, Side], *, roomy: bool) -> list[Widget]:
    """Rows for a column. If it is `roomy`, the briefing has whatever height is left."""
    goals = dict.fromkeys(objectives.objective(scenario.setup, goal) for goal in scenario.setup.objectives)
    briefing = _briefing(scenario, sides)
    return [
        Label(scenario.short_title, 19, face="title"),
        *(Text([Glyph("ui/pip-reaction", theme.GOLD), f" {goal}"], 14) for goal in goals),
        Scroll(briefing) if roomy else Scroll(briefing, most=100, grow=0),
    ]


def _briefing(scenario: Scenario, sides: Mapping[Team, Side]) -> Widget:
    """That of each team that people play, or of every team if they only watch."""
    teams = [team for team in sides if sides[team].humans] or list(sides)
    told = {team: words for team in teams if (words := scenario.briefing_for(team))}
    if len(set(told.values())) < 2:
        return Text(next(iter(told.values()), scenario.summary), 14, theme.SECONDARY)
    return Column(
        [
            Text([strong(f"{team.title()}: ", theme.team_colour(team)), words], 14, theme.SECONDARY)
            for team, words in told.items()
        ],
        gap=4,
    )
