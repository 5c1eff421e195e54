"""Surprise me: a generated battle's picture, and the seed and options that make it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from game.formats.files import FileError
from game.generator import MAX_DEPTH, THEMES, Recipe, encounter
from game.generator.sharing import code_of, fresh_seed, read_code, shared_scenario
from game.scenario import Scenario
from game.ui.art import theme
from game.ui.board.map.scenery import Scenery
from game.ui.screens.skirmish.map_list import fitted
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Box,
    Button,
    Checkbox,
    Column,
    Dropdown,
    Label,
    Option,
    PictureBox,
    Row,
    Segments,
    Text,
    TextField,
    Widget,
    plates,
)
from game.ui.widgets.labels import EMPTY

_PAUSE_SECONDS = 0.5
_PICTURE, _HEIGHT = (960, 640), 330
_MOST_DANGER = 5
_THEMES = [Option("", "Any theme"), *(Option(it, it.title()) for it in THEMES)]
_DEPTHS = [Option(0, "Usual depth"), *(Option(it, f"Depth {it}") for it in range(1, MAX_DEPTH + 1))]
_DEPTH = "A depth is as hard as that battle of the Descent, whose heroes have grown by then."


class SurpriseForm:
    """`on_change` is called whenever there is a new `scenario`."""

    def __init__(self, app: Host, recipe: Recipe, on_change: Callable[[], object]) -> None:
        self._app, self._on_change = app, on_change
        self._make(recipe)
        self._typed, self.problem = str(recipe.seed), ""
        self._pause: float | None = None

    @property
    def waiting(self) -> bool:
        """Making a map takes a moment, so what is typed is read at the first pause."""
        return self._pause is not None

    def update(self, seconds: float) -> None:
        if self._pause is not None:
            self._pause -= seconds
            if self._pause <= 0:
                self.read_typed()

    def read_typed(self) -> None:
        self._pause = None
        self.problem = ""
        try:
            if (recipe := read_code(self._typed, self.recipe)) != self.recipe:
                self._make(recipe)
                self._on_change()
        except (ValueError, FileError) as mistake:
            self.problem = str(mistake)

    def change(self, **changes: Any) -> None:
        if self.waiting:
            self.read_typed()
        self._make(replace(self.recipe, **changes))
        self._typed, self.problem = str(self.recipe.seed), ""
        self._on_change()

    def _make(self, recipe: Recipe) -> None:
        self.scenario: Scenario = shared_scenario(recipe)
        self.recipe, self._encounter = recipe, encounter(recipe)
        self._picture = Scenery(self.scenario.map).thumbnail(_PICTURE)

    def widget(self, *, own_foes: bool) -> Widget:
        recipe = self.recipe
        seed = [
            Label("Seed", 15, theme.SECONDARY),
            TextField(self._typed, self._type, on_submit=self.read_typed, key="seed", grow=1),
            Button(
                "Copy the seed", self._copy, icon="ui/copy", kind="icon", px=14, disabled=self.problem or None
            ),
            Button("Another", lambda: self.change(seed=fresh_seed()), icon="dice/d20-line", px=14),
        ]
        options: list[Widget] = [
            Dropdown(_THEMES, recipe.theme, lambda it: self.change(theme=it), px=14, key="theme", grow=1),
            Dropdown(
                _DEPTHS,
                recipe.depth,
                lambda it: self.change(depth=it),
                px=14,
                key="depth",
                grow=1,
                tip=_DEPTH,
            ),
            Checkbox(
                "Versus",
                recipe.versus,
                lambda it: self.change(versus=it),
                tip="A mirrored map, with equal armies.",
            ),
        ]
        picture = Box(
            PictureBox(partial(fitted, self._picture)), plates.flat(theme.INK), padding=0, height=_HEIGHT
        )
        problem = Text(self.problem, 14, theme.PROVOCATION) if self.problem else None
        return Column([picture, self._foes(own_foes), Row(seed, gap=6), Row(options, gap=6), problem])

    def _foes(self, own: bool) -> Widget:
        if self.recipe.versus:
            return Label("The same ground for both sides", 15, face="bold")
        if not own:
            return Label("Foes of your own choosing", 15, face="bold")
        danger = self._encounter.danger
        marks = [theme.ENEMY if it < danger else EMPTY for it in range(_MOST_DANGER)]
        return Row(
            [
                Label(self._encounter.band_name, 15, face="bold", grow=1),
                Label(f"Danger {danger}", 14, theme.SECONDARY),
                Segments(marks, width=80),
            ]
        )

    def _type(self, words: str) -> None:
        self._typed, self._pause, self.problem = words, _PAUSE_SECONDS, ""

    def _copy(self) -> None:
        self.read_typed()
        if self.problem:
            return
        code = code_of(self.recipe)
        try:
            pygame.scrap.put_text(code)
        except pygame.error:
            self._app.refuse(f"The clipboard is busy. This battle is {code}.")
        else:
            self._app.notify(f"Copied “{code}”. Paste it as the seed to get this battle.")
