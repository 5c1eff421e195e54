"""Before a battle, each side's players place their creatures and choose what they hold."""

import math
from collections.abc import Callable, Mapping
from functools import partial

import pygame

from game.content.descriptions import in_words
from game.engine.checks import Refusal
from game.engine.creature import Creature, Team
from game.engine.gear import Item
from game.engine.grid import Square
from game.engine.rules import hands
from game.engine.state import State
from game.match.match import Side
from game.match.sharing import dealt, given
from game.scenario import Scenario, deployment
from game.ui.art import figures, sound, theme
from game.ui.board.map.scenery import Scenery
from game.ui.board.overlay.markings import DEPLOYS
from game.ui.board.overlay.marks import Bracket, Focus, Overlay, Space
from game.ui.board.view import Board
from game.ui.hud import Portrait, creature_sheet, title_corner
from game.ui.hud.layout import EDGE, GAP, SIDE
from game.ui.hud.sheet import attack_line
from game.ui.shell.screen import Host, OnShow, Screen
from game.ui.widgets import (
    Anchor,
    Button,
    Clickable,
    Column,
    GridLayout,
    Icon,
    Label,
    Panel,
    PictureBox,
    Row,
    Scroll,
    Stack,
    Text,
    Widget,
    caption,
    heading,
)

_NUDGES = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}
_HOW = "Drag a creature to a marked square, or click it and then the square. N picks the next; WASD move it."


class DeployScreen(Screen):
    """`on_done` gets the setup, and the person who plays each creature of a shared side."""

    def __init__(
        self,
        app: Host,
        scenario: Scenario,
        sides: Mapping[Team, Side],
        on_done: Callable[[State, dict[str, str]], object],
        owners: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(app)
        self._scenario, self._sides, self._on_done = scenario, sides, on_done
        self._teams = [team for team in scenario.setup.teams if sides[team].humans]
        self._owners: dict[str, str] = {}
        for team in self._teams:
            if len(humans := sides[team].humans) > 1:
                self._owners |= dealt([it.id for it in scenario.army(team)], humans, owners or {})
        self.setup = scenario.setup.copy()
        self.board = Board(Scenery(scenario.map), self._as_played(self.setup))
        self.board.playback.viewed = self._as_played
        self._pointed: Square | None = None
        self._dragging = False
        self._begin(0)

    def _as_played(self, state: State) -> State:
        """Orders bind only the computer's creatures."""
        return state.with_creatures(
            *(it.freed() for it in state.creatures.values() if it.team in self._teams)
        )

    def _begin(self, index: int) -> None:
        self._index, self._team = index, self._teams[index]
        army = sorted(self._scenario.army(self._team), key=lambda creature: creature.absent)
        self._ids, self._chosen = [creature.id for creature in army], army[0].id
        self._zone = frozenset(self._scenario.zones.get(self._team, ())).union(
            *(c.squares for c in army if not c.absent)
        )
        middle = self.setup.grid.width / 2, self.setup.grid.height / 2
        # Where not everything fits, the outer end of the zone is what must stay in sight.
        outwards = sorted(self._zone, key=lambda square: math.dist(square, middle))
        self.board.camera.fit([*(c.at for c in self.setup.creatures.values()), *outwards])

    @property
    def busy(self) -> bool:
        return self.board.animating

    @property
    def ambient(self) -> bool:
        return self.board.ambient

    def update(self, seconds: float) -> None:
        self.board.set_pace(1, self.app.settings.reduced_motion)
        self.board.advance(seconds * 1000)

    @property
    def on_show(self) -> OnShow:
        return OnShow((self.setup,), self._scenario.path)

    def build(self) -> Widget:
        chosen, pointed, scenario = self.setup.creatures[self._chosen], self._pointed, self._scenario
        other = None if self._dragging else self._creature_at(pointed)
        brackets = [Bracket(Space.of(chosen))]
        if pointed and pointed in self._zone and not other:
            brackets.append(Bracket(Space(pointed, chosen.span), Focus.CURSOR))
        goal = frozenset(square for objective in self.setup.objectives for square in objective.squares)
        zone = DEPLOYS[self._team], self._zone
        self.board.overlay = Overlay(tints=(zone,), goal=goal, brackets=tuple(brackets))
        canvas = self.board.canvas(self.scale, (0, 70, SIDE + EDGE + GAP, 0), self._on_mouse)
        canvas.on_leave = partial(setattr, self, "_pointed", None)
        # A map words its summary for blue.
        aim = scenario.summary if self._team == "blue" else ""
        layers = [
            canvas,
            Anchor(
                title_corner(scenario.title, self.setup, self._team, aim, 600), "start", "start", (22, 12)
            ),
            Anchor(self._panel(chosen), "end", "fill", EDGE),
        ]
        if other and other.team != self._team:
            shown = self.board.playback.view.creatures[other.id]
            layers.append(Anchor(creature_sheet(self.setup, shown), "end", "start", EDGE))
        return Stack(layers)

    def on_key(self, name: str) -> bool:
        if name == "n":
            self._choose(self._ids[(self._ids.index(self._chosen) + 1) % len(self._ids)])
        elif name in _NUDGES:
            (x, y), (dx, dy) = self.setup.creatures[self._chosen].at, _NUDGES[name]
            ahead = [s for s in self._zone if (s[0] - x) * dx + (s[1] - y) * dy > 0]
            ahead.sort(
                key=lambda s: (abs(s[0] - x) * (1 + 2 * abs(dy)) + abs(s[1] - y) * (1 + 2 * abs(dx)), s)
            )
            return any(map(self._move, ahead))
        else:
            return self.board.camera.press(name)
        return True

    def _panel(self, chosen: Creature) -> Widget:
        humans, colour = self._sides[self._team].humans, theme.team_colour(self._team)
        roster = [
            Clickable(
                self._face(creature),
                partial(self._choose, id),
                selected=id == self._chosen,
                padding=3,
                key=id,
                tip=partial(creature_sheet, self.setup, creature.freed()),
            )
            for id in self._ids
            if (creature := self.setup.creatures[id])
        ]
        held = [self._item(chosen, item, True) for item in chosen.hands if not item.is_natural]
        body = [
            Text(briefing, 14) if (briefing := self._scenario.briefings.get(self._team)) else None,
            Text(_HOW, 14, theme.SECONDARY),
            GridLayout(roster, columns=5, gap=5),
            Row(
                [Label(chosen.name, 20, face="title", grow=1), Label(chosen.sheet.role, 14, theme.SECONDARY)]
            ),
            self._played_by(chosen) if humans[1:] else None,
            caption("Readied"),
            *(held or [Label("Nothing", 15, theme.SECONDARY)]),
            caption("In the pack") if chosen.pack else None,
            *(self._item(chosen, item, False) for item in chosen.pack),
        ]
        last = self._index == len(self._teams) - 1
        buttons = [
            Button("Back", self._back, hotkey="esc"),
            Button("Fight" if last else "Next side", self._next, kind="primary", hotkey="enter", grow=1),
        ]
        players = Label(in_words(humans) if len(humans) < 3 else f"{len(humans)} players", 15, colour, "bold")
        title = heading(f"Deploy {self._team.title()}", players, icon="ui/player", colour=colour)
        return Panel(Column([title, Scroll(Column(body)), Row(buttons)], gap=10), width=SIDE)

    def _face(self, creature: Creature) -> Widget:
        owner = self._owners.get(creature.id)
        name = Label(owner, 12, theme.SECONDARY, align="centre") if owner else None
        return Column([Portrait(creature, width=None, height=50), name], gap=1)

    def _played_by(self, chosen: Creature) -> Widget:
        humans = self._sides[self._team].humans

        def give(person: str) -> None:
            self._owners = given(self._owners, chosen.id, person)

        buttons = [
            Button(it, partial(give, it), selected=it == self._owners[chosen.id], px=14, key=f"give {it}")
            for it in humans
        ]
        return Column(
            [caption("Played by"), GridLayout(buttons, columns=2 if len(humans) in (2, 4) else 3, gap=6)]
        )

    def _item(self, creature: Creature, item: Item, in_hand: bool) -> Widget:
        picture = PictureBox(
            lambda size: figures.item_picture(figures.picture_of(item), size[0]), width=30, height=30
        )
        words = Text(attack_line(creature, item) if item.weapon else item.name, 14, grow=1)
        mark = Icon("commands/stow" if in_hand else "ui/up", 18, theme.SECONDARY)
        verb, change = ("stow", hands.stowed) if in_hand else ("ready", hands.readied)

        def swap() -> None:
            try:
                self.setup.creatures[creature.id] = change(creature, item)
            except Refusal as refusal:
                self.app.refuse(refusal)
            self.board.playback.jump(self.setup, 0)

        row = Row([picture, words, mark])
        return Clickable(row, swap, padding=(8, 4), key=f"{verb} {item.id}", tip=f"Click to {verb} it.")

    def _creature_at(self, square: Square | None) -> Creature | None:
        return next((c for c in self.setup.creatures.values() if square in c.squares and not c.absent), None)

    def _choose(self, id: str) -> None:
        self._chosen = id
        self.board.camera.show(self.setup.creatures[id].squares, asked=True)

    def _move(self, to: Square) -> bool:
        if after := deployment.placed(self.setup, self._zone, self._chosen, to):
            self.setup = after
            self.board.playback.jump(after, 0)
            sound.play("step")
        return after is not None

    def _on_mouse(self, event: pygame.Event) -> bool:
        square = self.board.camera.square_at(event.pos)
        before, self._pointed, there = self._pointed, square, self._creature_at(square)
        if event.type == pygame.MOUSEMOTION or event.button != pygame.BUTTON_LEFT:
            return square != before
        self._dragging = event.type == pygame.MOUSEBUTTONDOWN and there is not None and there.id in self._ids
        if there and self._dragging:
            self._chosen = there.id
        elif (
            event.type == pygame.MOUSEBUTTONUP
            and not (there and there.id == self._chosen)
            and not self._move(square)
        ):
            chosen = self.setup.creatures[self._chosen]
            why = (
                "arrives later, where the map says"
                if chosen.absent
                else "needs room within the marked squares"
            )
            self.app.refuse(f"{chosen.name} {why}.")
        return True

    def _back(self) -> None:
        if self._index:
            self._begin(self._index - 1)
        else:
            self.app.pop()

    def _next(self) -> None:
        humans = self._sides[self._team].humans
        playing = {self._owners.get(id) for id in self._ids}
        # A party that has lost heroes may have fewer than it has players.
        if humans[1:] and len(playing) < min(len(humans), len(self._ids)):
            self.app.refuse(f"Give {next(it for it in humans if it not in playing)} a creature to play.")
        elif self._index + 1 < len(self._teams):
            self._begin(self._index + 1)
        else:
            self.app.pop()
            self._on_done(self.setup, self._owners)
