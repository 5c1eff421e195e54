"""Cards that tell the player where things stand: the briefing, the recap and whose turn it is."""

from collections.abc import Callable

from game.engine.creature import Team
from game.engine.state import State
from game.match.match import Match
from game.match.since_last_turn import CreatureActivity, activity_since
from game.ui.art import theme
from game.ui.widgets import (
    Box,
    Button,
    Column,
    Icon,
    Label,
    Row,
    Scroll,
    Text,
    TextPart,
    Widget,
    card,
    plates,
    strong,
)
from game.ui.words import phrasing

_WIDTH = 300
_MOST_LINES = 6
_BRIEFING_HEIGHT = 300


def _info_card(title: str, lines: list[Widget], close: Callable[[], object]) -> Widget:
    dismiss = Button("Dismiss", close, icon="ui/no", kind="icon", px=9, key="dismiss")
    return card(
        Column([Row([Label(title, 16, face="title", grow=1), dismiss]), *lines], gap=4), theme.GOLD, _WIDTH
    )


def briefs_in_turn(match: Match) -> bool:
    """Whether each player is briefed as their first turn comes, and not all at once as the battle opens."""
    return len({match.briefings.get(team, match.briefing) for team in match.human_teams}) > 1


def briefing(match: Match, team: Team, close: Callable[[], object]) -> Widget:
    how = "Click a square to go there, or an enemy to attack. Point first to see the risks and the odds."
    words = match.briefings.get(team, match.briefing)
    lines = [Scroll(Text(words, 14), most=_BRIEFING_HEIGHT, key="briefing")] if words else []
    title = f"{team.title()}'s briefing" if briefs_in_turn(match) else "Briefing"
    return _info_card(title, [*lines, Text(how, 14, theme.SECONDARY)], close)


def since_last_turn(match: Match, person: str, close: Callable[[], object]) -> Widget | None:
    activity = sorted(
        activity_since(match, person).items(), key=lambda pair: (not pair[1].felled, not pair[1].dealt)
    )
    if not activity:
        return None
    lines: list[Widget] = [
        Text(_line(match.state, *pair), 14, theme.SECONDARY) for pair in activity[:_MOST_LINES]
    ]
    if len(activity) > _MOST_LINES:
        lines.append(Text("The log has the rest.", 13, theme.FAINT))
    return _info_card(f"Since {person} last acted", lines, close)


def _line(state: State, id: str, activity: CreatureActivity) -> list[TextPart]:
    def name(id: str) -> TextPart:
        return phrasing.name(state.creatures[id])

    clauses: list[list[TextPart]] = [["moved"]] if activity.moved else []
    clauses += [["prepared an action"]] if activity.prepared else []
    clauses += [[f"used {spell}"] for spell in activity.spells]
    for victim, amount in activity.dealt.items():
        verb = "felled " if victim in activity.felled else "hit "
        # The harm that a map's own zone does is put down to its victim.
        deed: list[TextPart] = ["took "] if victim == id else [verb, name(victim), " for "]
        clauses.append([*deed, strong(amount, theme.DAMAGE)])
    clauses += [
        ["healed ", name(who), " for ", strong(amount, theme.SUCCESS)]
        for who, amount in activity.healed.items()
    ]
    others = (
        ("attacked in vain", activity.missed),
        ("took full defence", activity.defended),
        ("tried to aid a friend", activity.aided),
        ("conceded for the team", activity.conceded),
    )
    clauses += [[words] for words, done in others if done]
    return [
        name(id),
        *(part for number, clause in enumerate(clauses) for part in (", " if number else " ", *clause)),
    ]


def whose_move(words: str, team: str, icon: str) -> Widget:
    colour = theme.team_colour(team)
    row = Row([Icon(icon, 18, colour), Label(words, 17, theme.TEXT, "title")], gap=8)
    return Box(row, plates.tinted(colour, strong=True), padding=(16, 5))
