"""The top corners: what the battle is for, and what the squares' markings mean."""

from game.engine.creature import Team
from game.engine.state import Objective, State
from game.ui.art import theme
from game.ui.art.text import Face
from game.ui.art.theme import Colour
from game.ui.board.overlay.markings import Marking, swatch
from game.ui.hud.layout import TITLE
from game.ui.widgets import Column, Icon, Label, Panel, PictureBox, Row, Widget, Wrap, plates
from game.ui.words import objectives
from game.ui.words.ruling_lines import ICON, MARK


def _line(words: str, colour: Colour, mark: Colour, face: Face = "sans", progress: str = "") -> Widget:
    done = Label(progress, 15, mark, "bold") if progress else None
    return Wrap(
        [Row([Icon("ui/pip-reaction", 16, mark), Label(words, 15, colour, face)], gap=4), done],
        gap=4,
    )


def _progress(state: State, goal: Objective) -> str:
    if goal.kind == "hold":
        return f"{goal.held}/{goal.rounds}"
    if goal.kind == "slay":
        return f"{max(0, state.creatures[goal.target].hp)} HP"
    carriers = (c for c in state.creatures.values() if c.carries(goal.target))
    return next((f"({carrier.name} has it)" for carrier in carriers), "")


def title_corner(
    title: str,
    state: State,
    team: Team | None = None,
    aim: str = "",
    width: float = TITLE,
    *,
    game_master: bool = False,
) -> Widget:
    """The objectives as `team` sees them. `aim` words a plain fight to the last, where it has no other."""
    goals = sorted(state.objectives if state.on_map else (), key=lambda goal: goal.team != team)
    lines = []
    if not any(goal.team == team or team is None for goal in goals):
        lines.append(_line(aim or "Be the last side standing", theme.TEXT, theme.GOLD))
    shared: dict[str, list[Objective]] = {}
    for goal in goals:
        shared.setdefault(objectives.objective(state, goal), []).append(goal)
    for words, alike in shared.items():
        goal = max(alike, key=lambda goal: goal.held)
        ours = len(alike) > 1 or goal.team == team
        progress = _progress(state, goal)
        if len(alike) > 1 and goal.held:
            progress = f"{goal.team.title()} {progress}"
        colour, mark = (theme.TEXT, theme.GOLD) if ours else (theme.SECONDARY, theme.team_colour(goal.team))
        lines.append(
            _line(words if ours else f"{goal.team.title()}: {words}", colour, mark, progress=progress)
        )
    # What follows a dot, such as a seed, goes in small print.
    name, _, more = title.partition(" · ")
    small: Widget | None = Label(more, 12, theme.SECONDARY) if more else None
    if game_master:
        small = Row([Icon(ICON, 16, theme.GOLD), Label(MARK, 13, theme.GOLD, "bold"), small], gap=4)
    return Column([Label(name, 22, face="title"), *lines, small], gap=1, width=width, key="objective")


_Key = tuple[Marking, str, str]
_MOVES: tuple[_Key, ...] = (
    ("one_move", "1 move", "Within one move action, which leaves you the standard action."),
    ("two_moves", "2 moves", "Within two move actions."),
    ("threatened", "Threatened", "Leaving such a square provokes, except by a 5-foot step or a withdrawal."),
)
_DANGERS: tuple[_Key, ...] = (
    ("strike", "Strike", "An enemy could move and strike you there next turn."),
    ("charge", "Charge", "An enemy could get to you there only by charging."),
    ("shot", "Shot", "An enemy could shoot or cast at you there next turn."),
    ("two", "Foes", "A tick for each who could strike or charge you there, from two to three or more."),
)


def legend(*, danger: bool) -> Widget:
    def entry(marking: Marking, words: str, tip: str) -> Widget:
        picture = PictureBox(lambda size: swatch(marking, size[0]), width=20, height=20)
        return Row([picture, Label(words, 13, theme.SECONDARY)], gap=6, tip=tip)

    entries = [entry(*key) for key in (_DANGERS if danger else _MOVES)]
    return Panel(Row(entries, gap=18), plates.INSET, padding=(12, 0), height=32)
