"""The seat's panels: its tabs in the side column, and its strip at the foot."""

from functools import cached_property, partial
from typing import get_args

from game.engine.creature import TEAMS, Creature, Team
from game.engine.rulings import GAME_MASTER
from game.engine.state import State
from game.ui.art import theme
from game.ui.controls.creature_grid import CreatureGrid
from game.ui.hud import card
from game.ui.screens.battle.seat.desk import Desk, Tab
from game.ui.screens.battle.seat.forms import CreatureForms
from game.ui.widgets import (
    Button,
    Checkbox,
    Column,
    Dropdown,
    Glyph,
    Icon,
    Label,
    Option,
    Panel,
    Row,
    Scroll,
    Text,
    TextField,
    Widget,
    plates,
)
from game.ui.words.ruling_lines import ICON

KEY = "f3"
_TEAMS: list[Option[Team | None]] = [Option(None, "Its usual team")]
_TEAMS += [Option(it, f"{it.title()} team") for it in TEAMS]
_REAL_DICE = "The game stops at each roll of theirs, says what to roll, and takes the number."


class SeatPanels:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._forms = desk, CreatureForms(desk)

    @cached_property
    def _grid(self) -> CreatureGrid:
        return CreatureGrid(self._desk.catalogue, 4)

    def subject(self, view: State) -> Creature | None:
        """Whom the seat's forms are about, while it is taken."""
        return self._desk.chosen(view) if self._desk.turns.seated else None

    def side(self, view: State, height: float) -> Widget:
        desk = self._desk
        tabs = [
            Button(it, partial(desk.open_tab, it), selected=it == desk.tab, px=13, grow=1, key=f"seat {it}")
            for it in get_args(Tab)
        ]
        if desk.tab == "Add":
            body = self._adding()
        elif desk.tab == "Dice":
            body = self._dice()
        elif creature := desk.chosen(view):
            body = self._forms.state(view, creature)
        else:
            body = Text("Click anyone on the board, or in the order of turns.", 15, theme.SECONDARY)
        return Panel(Column([Row(tabs, gap=4), body], gap=8), padding=12, height=height)

    def foot(self, view: State) -> Widget:
        desk = self._desk
        creature = desk.chosen(view)
        if desk.in_hand:
            advice = "Click a square for each one. Right-click to stop."
        elif creature:
            advice = f"Type {creature.name}'s HP, drag anyone, or click a door."
        else:
            advice = "Click anyone to rule on them, or click a door."
        top = [
            Icon(ICON, 22, theme.GOLD),
            Label("The game master's seat", 20, theme.GOLD, "title"),
            Text(
                [Glyph("ui/no", theme.PROVOCATION), " ", desk.refused], 14, theme.PROVOCATION, "bold", grow=1
            )
            if desk.refused
            else Label(advice, 14, theme.SECONDARY, grow=1),
            Button("Back to the battle", desk.turns.leave_seat, kind="primary", hotkey=KEY, px=13),
        ]
        forms = [self._forms.modifier(creature), self._forms.check(creature)] if creature else []
        rows = Column([Row(top, gap=10), *forms], gap=6)
        return Panel(rows, plates.framed(theme.GOLD), padding=(14, 9), height=card.HEIGHT)

    def _adding(self) -> Widget:
        desk, key = self._desk, "new initiative"
        team = Dropdown(_TEAMS, desk.team, partial(setattr, desk, "team"), px=13, grow=1, key="new team")
        change = partial(desk.typed.__setitem__, key)
        initiative = TextField(
            desk.typed.get(key, ""), change, placeholder="Rolled", longest=8, key=key, width=84
        )
        tiles = self._grid.tiles(
            lambda sheet: sheet,
            partial(setattr, desk, "in_hand"),
            lambda it: it is desk.in_hand,
            "Nobody matches.",
        )
        options = Row([team, Label("Initiative", 14, theme.SECONDARY), initiative])
        return Column([options, Row([self._grid.search_field()]), tiles], gap=6, grow=1)

    def _dice(self) -> Widget:
        match, turns = self._desk.match, self._desk.turns

        def box(person: str) -> Widget:
            label = "The game master, for creatures taken over" if person == GAME_MASTER else person
            others = match.real_dice ^ {person}
            return Checkbox(label, person in match.real_dice, lambda _: turns.set_real_dice(others))

        rows = [
            Label("Who rolls real dice?", 20, face="title"),
            Text(_REAL_DICE, 14, theme.SECONDARY),
            *map(box, dict.fromkeys((*match.humans, GAME_MASTER))),
        ]
        return Scroll(Column(rows, gap=6), key="seat dice")
