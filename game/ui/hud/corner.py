"""The top corners: what the battle is for, and what the squares' markings mean."""

from dataclasses import dataclass

from pygame import FRect

from game.engine.creature import Team
from game.engine.state import Objective, State
from game.ui.art import theme
from game.ui.art.text import Face
from game.ui.art.theme import Colour
from game.ui.hud.layout import TITLE
from game.ui.widgets import Column, Icon, Label, Panel, Row, Widget, Wrap, plates
from game.ui.widgets.scene import Scene
from game.ui.words import objectives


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
    title: str, state: State, team: Team | None = None, aim: str = "", width: float = TITLE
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
    return Column([Label(title, 22, face="title"), *lines], gap=1, width=width, key="objective")


@dataclass(eq=False)
class _Swatch(Widget):
    kind: str

    def paint(self, scene: Scene, rect: FRect) -> None:
        if self.kind == "one":
            fill = theme.mix(theme.INK, theme.MOVEMENT, 0.45)
            scene.plate(plates.Plate(fill, fill, theme.MOVEMENT, 0, 1.5), rect)
        elif self.kind == "two":
            scene.fill(theme.mix(theme.INK, theme.TEXT, 0.2), rect)
            for along in (0, 6.5, 13):
                for across in (0, rect.w - 1.2):
                    scene.fill(theme.TEXT, FRect(rect.x + along, rect.y + across, 4, 1.2))
                    scene.fill(theme.TEXT, FRect(rect.x + across, rect.y + along, 1.2, 4))
        else:
            scene.icon("conditions/threatened", theme.ENEMY, rect.inflate(4, 4))


def legend() -> Widget:
    keys = (
        ("one", "1 move", "Within one move action, which leaves you the standard action."),
        ("two", "2 moves", "Within two move actions."),
        ("threat", "Threatened", "Leaving such a square provokes, except by a 5-foot step or a withdrawal."),
    )
    entries = [
        Row([_Swatch(kind, width=17, height=17), Label(words, 13, theme.SECONDARY)], gap=6, tip=tip)
        for kind, words, tip in keys
    ]
    return Panel(Row(entries, gap=16), plates.INSET, padding=(12, 0), height=32)
