"""What becomes of each creature, team by team."""

from dataclasses import dataclass

from pygame import FRect

from game.engine.creature import Creature, Team
from game.engine.state import State
from game.simulation.simulation_stats import SPENT, Figures
from game.ui.art import theme
from game.ui.hud import Portrait
from game.ui.screens.simulation.charts import NestedBar
from game.ui.screens.simulation.summary import DIES, LEFT_DOWN, carried
from game.ui.widgets import Column, Divider, Label, Row, Scroll, Spacer, Widget, heading
from game.ui.widgets.scene import Scene
from game.ui.words.phrasing import percent

_GAP, _ROW, _ROOM_FOR_A_BAR = 4, 30, 240
_GUTTER = 12
"""Beside a list that scrolls."""
_FATES = {
    "falls": ("Falls", theme.mix(theme.PANEL_TOP, theme.GOLD, 0.75), "Goes below 0 HP at least once."),
    "left_down": ("Left down", theme.REACTION, LEFT_DOWN),
    "dies": ("Dies", theme.ENEMY, DIES),
}
_MEANS = {
    "dealt": ("Deals", "Damage to enemies in a battle, on average."),
    "taken": ("Takes", "Damage in a battle, on average."),
    "slots": ("Slots", "Spell slots spent in a battle, on average."),
    "potions": ("Potions", "Drunk or given to drink in a battle, on average."),
    "scrolls": ("Scrolls", "Read in a battle, on average."),
}


def creature_table(setup: State, figures: Figures, party: Team, switch: Widget) -> Widget:
    creatures, found = setup.creatures.values(), figures["creatures"]
    unused = [key for key in SPENT if not any(found[it.id][key] or carried(it, key) for it in creatures)]
    means = [key for key in _MEANS if key not in unused]
    heads = [_heading(key, *fate) for key, fate in _FATES.items()]
    heads += [_heading(key, _MEANS[key][0], theme.SECONDARY, _MEANS[key][1]) for key in means]
    rows: list[Widget] = []
    for team in sorted(setup.teams, key=lambda team: team != party):
        rows.append(_team_line(figures, team))
        rows += [_CreatureLine(it, found[it.id], means, height=_ROW) for it in creatures if it.team == team]
    parts = [
        heading("Who falls", switch, icon="conditions/bleeding"),
        Row([Spacer(), *heads], gap=_GAP, padding=(0, 0, _GUTTER, 0)),
        Scroll(_Listing(rows, gap=2), key=f"creatures for {party}"),
    ]
    return Column(parts, gap=4)


class _Listing(Column):
    """Leaves room for the scroll bar even when there is none, to keep under the headings."""

    def paint(self, scene: Scene, rect: FRect) -> None:
        scrolls = scene.clip != scene.window
        super().paint(scene, rect if scrolls else FRect(rect.topleft, (rect.w - _GUTTER, rect.h)))


def _width(key: str) -> float:
    return 72 if key == "left_down" else 50


def _heading(key: str, words: str, colour: theme.Colour, tip: str) -> Widget:
    return Label(words, 13, colour, "bold", align="end", width=_width(key), tip=tip)


def _team_line(figures: Figures, team: Team) -> Widget:
    words, (low, high) = f"played by the {figures['players'][team]} bot", figures["intervals"][team]
    if battles := figures["battles"]:
        words += f", wins {percent(figures['wins'][team] / battles)} ({low:.0%} to {high:.0%})"
    name = Label(team.title(), 17, theme.team_colour(team), "title")
    return Row([name, Label(words, 14, theme.SECONDARY), Divider(grow=1)], height=_ROW)


@dataclass(eq=False)
class _CreatureLine(Widget):
    """Made only when it is in view, since there may be hundreds."""

    creature: Creature
    found: Figures
    means: list[str]

    def paint(self, scene: Scene, rect: FRect) -> None:
        found = self.found
        lengths = found["falls"], found["left_down"] + found["dies"], found["dies"]
        bar = NestedBar([(it, fate[1]) for it, fate in zip(lengths, _FATES.values(), strict=True)], grow=1)
        cells = [self._cell(key) for key in (*_FATES, *self.means)]
        name = Label(self.creature.name, 15, face="bold", grow=1.3)
        portrait = Portrait(self.creature, width=30, height=28)
        roomy = rect.w - sum(cell.size(rect.w)[0] + _GAP for cell in cells) > _ROOM_FOR_A_BAR
        Row([portrait, Widget(width=2), name, bar if roomy else None, *cells], gap=_GAP).show(scene, rect)

    def _cell(self, key: str) -> Widget:
        value = self.found[key]
        words = (
            "–"
            if not value
            else percent(value)
            if key in _FATES
            else f"{value:.1f}"
            if value >= 0.05
            else "<0.1"
        )
        return Label(words, 15, theme.TEXT if value else theme.FAINT, align="end", width=_width(key))
