"""Cards that tell the player where things stand: the briefing, the recap and whose turn it is."""

from collections.abc import Callable

from game.engine.creature import Creature, Team
from game.engine.rulings import Ruled
from game.engine.state import State
from game.match.match import Match
from game.match.saves import branch_title
from game.match.since_last_turn import CreatureActivity, activity_in, entries_since
from game.ui import hud
from game.ui.art import theme
from game.ui.widgets import (
    Anchor,
    Box,
    Button,
    Column,
    Icon,
    Label,
    Panel,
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
from game.ui.words.ruling_lines import ruling_line

_MOST_LINES = 6
_HOW = "Click a square to go there, or an enemy to attack. Point first to see the risks and the odds."
_SPENT = "No actions are left. End the turn when you are ready."


def briefs_in_turn(match: Match) -> bool:
    """Whether each side is briefed as its first turn comes, and not all at once as the battle opens."""
    return len({match.briefings.get(team, match.briefing) for team in match.human_teams}) > 1


def briefing(match: Match, team: Team, begin: Callable[[], object]) -> Widget | None:
    """For the foot of the screen, where it holds the battle up."""
    if not (words := match.briefings.get(team, match.briefing)):
        return None
    title = Label(
        f"{team.title()}'s briefing" if briefs_in_turn(match) else "Briefing", 20, theme.GOLD, "title"
    )
    told = Column([title, Scroll(Text(words, 18), key="briefing")], gap=4, grow=1)
    go = Button("Begin", begin, kind="primary", hotkey="enter", px=18, key="begin")
    return Panel(Row([told, Anchor(go)], gap=24, align="fill"), plates.framed(theme.GOLD), padding=(22, 10))


def since_last_turn(match: Match, person: str, close: Callable[[], object]) -> Widget | None:
    entries = entries_since(match, person)
    activity = sorted(activity_in(entries).items(), key=lambda pair: (not pair[1].felled, not pair[1].dealt))
    news = [ruling_line(it.event, it.state, None).parts for it in entries if isinstance(it.event, Ruled)]
    news += [_line(match.state, *pair) for pair in activity]
    if not news:
        return None
    lines: list[Widget] = [Text(parts, 14, theme.SECONDARY) for parts in news[:_MOST_LINES]]
    if len(news) > _MOST_LINES:
        lines.append(Text("Dismiss this to read the rest in the log.", 13, theme.FAINT))
    dismiss = Button("Dismiss", close, icon="ui/no", kind="icon", px=9, key="dismiss")
    top = Row([Label(f"Since {person} last acted", 16, face="title", grow=1), dismiss])
    return card(Column([top, *lines], gap=4), theme.GOLD)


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


def how_to_play(view: State, *, seat: bool) -> Widget:
    """It keeps the place of the odds while nothing is pointed at."""
    who = view.active
    title = Label(f"{who.name} to act", 20, theme.team_colour(who.team), "title")
    how = (_HOW if view.turn.actions else _SPENT) + " F3 takes the game master's seat." * seat
    return Box(Column([title, Text(how, 14, theme.SECONDARY)], gap=2), plates.DIMMED, padding=(14, 10))


def out_of_view(who: Creature, show: Callable[[], object]) -> Widget:
    return Button(f"Show {who.name}", show, icon="ui/eye", hotkey="end", key="show active")


def title(match: Match, view: State) -> Widget:
    team = view.active.team if match.human_of(view.turn.who) else next(iter(match.human_teams), None)
    # A map words its summary for blue, and with two sides at the screen both should read the same.
    aim = match.summary if set(match.human_teams) <= {"blue"} else ""
    corner = hud.title_corner(
        branch_title(match.title, match.branch), view, team, aim, game_master=match.game_master
    )
    corner.tip = match.briefings.get(team, match.briefing) if team else None
    return corner
