"""The encounter as a whole: its words, deploy zones, goals and objectives, and the ways to play it."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs

from game.engine.creature import TEAMS, Team
from game.engine.state import Objective
from game.formats.files import FileError
from game.formats.schema import slug
from game.lab import map_saving, marking
from game.lab.design import by_owner
from game.lab.map_creatures import losses
from game.scenario import Scenario
from game.scenario.reader import TEXTS
from game.ui.art import theme
from game.ui.screens.lab.brushes import Brush
from game.ui.screens.lab.checks import Checks
from game.ui.screens.lab.controller import LabController
from game.ui.screens.lab.forms import brush_button
from game.ui.screens.lab.save_map import SaveAsMapDialog
from game.ui.shell.dialogs import Message
from game.ui.shell.last_skirmish import keep, last_skirmish
from game.ui.widgets import (
    Button,
    Checkbox,
    Column,
    Dropdown,
    GridLayout,
    Option,
    Panel,
    Row,
    Scroll,
    Text,
    TextField,
    Widget,
    caption,
    heading,
    stepper,
)
from game.ui.words import objectives
from game.ui.words.ruling_lines import MARK

_USUAL_ROUNDS = 3
_ROWS = {"title": 1, "summary": 2, "briefing": 3}


class EncounterPanel:
    def __init__(self, lab: LabController) -> None:
        self._lab, self.checks = lab, Checks(lab)
        design = lab.session.design
        self._briefed = next(iter(design.briefings), "")
        self._goal = next(iter(by_owner(design.goals)), "goal").replace("-", " ")
        self._team: Team = "blue"
        """Whose the next objective will be."""

    def panel(self, width: float) -> Widget:
        lab, routes = self._lab, self._lab.app.routes
        rows = [*self._words(), *self._ground(), *self._objectives()]
        simulate = partial(self._start, routes.open_simulation)
        skirmish = partial(self._start, lambda it: routes.open_skirmish(hot_seat=True, map=it.path))
        last = last_skirmish(lab.app)
        solo = partial(self._start, partial(routes.play_solo, game_master=last.game_master))
        tip = "In the battle, F3 takes the game master's seat, to make rulings and use real dice."
        seat = Checkbox(
            MARK, last.game_master, lambda on: keep(lab.app, structs.replace(last, game_master=on)), tip=tip
        )
        ways = [
            Button(
                "Simulate",
                simulate,
                icon="ui/computer",
                tip="How deadly is it? The computer plays it many times.",
            ),
            Button(
                "Hot-seat",
                skirmish,
                icon="ui/player",
                tip="Choose the players and deploy, in the skirmish builder.",
            ),
        ]
        parts = [
            heading("Encounter"),
            Column([Scroll(Column(rows, gap=8), key="encounter")], grow=1),
            self.checks.widget(),
            seat,
            GridLayout(ways, columns=2, gap=6),
            Button(
                "Save as map", lambda: lab.app.push(SaveAsMapDialog(lab)), icon="ui/save", hotkey="ctrl+s"
            ),
            Button("Play from here", solo, icon="ui/play", kind="primary"),
        ]
        return Panel(Column(parts, gap=8), width=width)

    def _words(self) -> list[Widget]:
        lab, design = self._lab, self._lab.session.design
        briefing = design.briefings.get(self._briefed, "")

        def line(key: str, value: str, hint: str, changes: Callable[[str], dict[str, Any]]) -> Widget:
            def change(words: str) -> None:
                lab.type_in(f"{key} {self._briefed}", partial(lab.session.redesign, **changes(words)))

            return TextField(
                value if _ROWS[key] > 1 else value.replace("\n", " "),
                change,
                placeholder=hint,
                longest=TEXTS[key],
                rows=_ROWS[key],
                key=key,
            )

        def brief(words: str) -> dict[str, object]:
            return {
                "briefings": {k: it for k, it in (design.briefings | {self._briefed: words}).items() if it}
            }

        readers = [Option(it, f"For {it or 'all'}") for it in ("", *TEAMS)]
        reader = Dropdown(
            readers, self._briefed, partial(setattr, self, "_briefed"), px=13, width=100, key="briefed"
        )
        return [
            line("title", design.title, "Title", lambda it: {"title": it}),
            line("summary", design.summary, "A sentence for the list of maps", lambda it: {"summary": it}),
            Row([Column([caption("Briefing", colour=theme.GOLD)], grow=1), reader], gap=6),
            line("briefing", briefing, "Read before the battle", brief),
        ]

    def _ground(self) -> list[Widget]:
        lab, session = self._lab, self._lab.session
        tip = "Where that team may set up. If none of it stands there, it gets the default army."
        deploys = [
            brush_button(
                lab, Brush(f"Deploy {it}", partial(marking.deploy, session, team=it), "box"), tip, it.title()
            )
            for it in TEAMS
        ]
        goal = Brush(
            "Goal", lambda squares: marking.goal(session, squares, slug(self._goal) or "goal"), "box"
        )
        name = TextField(
            self._goal,
            partial(setattr, self, "_goal"),
            placeholder="Its name",
            longest=30,
            key="goal name",
            grow=1,
        )
        return [
            caption("Deploy zones", colour=theme.GOLD),
            GridLayout(deploys, columns=4, gap=4),
            caption("Goals", colour=theme.GOLD),
            Row(
                [name, brush_button(lab, goal, "A place to hold, or to carry something to.", "Paint it")],
                gap=6,
            ),
        ]

    def _objectives(self) -> list[Widget]:
        lab, set_now = self._lab, self._lab.session.design.objectives

        def change(old: Objective, *new: Objective) -> None:
            lab.redesign(objectives=tuple(it for aim in set_now for it in (new if aim == old else (aim,))))

        def row(aim: Objective) -> Widget:
            words = Text(f"{aim.team.title()}: {self._worded(aim)}", 14, theme.team_colour(aim.team), grow=1)
            rounds = stepper("rounds", aim.rounds, lambda n: change(aim, replace(aim, rounds=n)), 1, 99)
            remove = Button("Remove the objective", partial(change, aim), icon="ui/no", kind="icon", px=10)
            return Row([words, rounds if aim.kind == "hold" else None, remove], gap=4)

        taken = {replace(it, rounds=0) for it in set_now}
        options = [
            Option[Objective | None](it, self._worded(it))
            for it in self._possible()
            if replace(it, rounds=0) not in taken
        ]
        teams = [Option(it, f"For {it}") for it in TEAMS]
        add = Dropdown(
            options,
            None,
            lambda it: lab.redesign(objectives=(*set_now, it)),
            placeholder="Add another way to win",
            tip="The last team standing always wins.",
            disabled=None if options else "Place a foe to slay, or paint a goal.",
            px=14,
            key="objective",
            grow=1,
        )
        return [
            caption("Objectives", colour=theme.GOLD),
            *map(row, set_now),
            Row(
                [
                    add,
                    Dropdown(
                        teams, self._team, partial(setattr, self, "_team"), px=13, width=100, key="aiming"
                    ),
                ],
                gap=6,
            ),
        ]

    def _possible(self) -> Iterator[Objective]:
        state, team = self._lab.view, self._team
        goals = by_owner(self._lab.session.design.goals)
        for place in goals:
            yield Objective(team, "hold", rounds=_USUAL_ROUNDS, place=place)
            for item in dict.fromkeys(item.id for _, item in state.ground):
                yield Objective(team, "carry", item, place=place)
        for it in state.creatures.values():
            if it.team != team and it.unbeaten:
                yield Objective(team, "slay", it.id)

    def _worded(self, aim: Objective) -> str:
        gone = aim.kind == "slay" and aim.target not in self._lab.view.creatures
        return "Bring down one who is not here" if gone else objectives.objective(self._lab.view, aim)

    def _start(self, go: Callable[[Scenario], object]) -> None:
        lab, app = self._lab, self._lab.app
        if problems := self.checks.now().problems:
            app.message("It cannot be played yet", "\n\n".join(problems))
            return

        def start() -> None:
            try:
                go(map_saving.trial(lab.scene))
            except FileError as error:
                app.message("It cannot be played", str(error))

        if lost := losses(lab.scene.state, under_way=lab.session.under_way):
            words = f"It starts as a new battle from this position, without {'; '.join(lost)}."
            app.push(Message(app, "Start from here?", words, ("Start", start)))
        else:
            start()
