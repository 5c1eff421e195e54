"""Surprise me: a generated battle's picture, and the seed and options that make it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from game.formats.files import FileError
from game.generator import MAX_DEPTH, THEMES, Recipe, encounter
from game.generator.sharing import code_of, fresh_seed, read_code, shared_scenario
from game.scenario import Scenario
from game.ui.art import theme
from game.ui.board.map.scenery import Scenery
from game.ui.hud.seeds import danger_line, seed_row
from game.ui.screens.skirmish.map_list import fitted
from game.ui.shell.screen import Host
from game.ui.widgets import (
    Box,
    Checkbox,
    Column,
    Dropdown,
    Label,
    Option,
    PictureBox,
    Row,
    Text,
    Widget,
    plates,
)

_PAUSE_SECONDS = 0.5
_PICTURE, _HEIGHT = (960, 640), 330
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
        seed = seed_row(
            self._app,
            self._typed,
            self._type,
            self.read_typed,
            lambda: self.change(seed=fresh_seed()),
            self._code,
            self.problem or None,
        )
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
        return Column([picture, self._foes(own_foes), seed, Row(options, gap=6), problem])

    def _foes(self, own: bool) -> Widget:
        if self.recipe.versus:
            return Label("The same ground for both sides", 15, face="bold")
        if not own:
            return Label("Foes of your own choosing", 15, face="bold")
        return danger_line(self._encounter.band_name, self._encounter.danger, 15)

    def _type(self, words: str) -> None:
        self._typed, self._pause, self.problem = words, _PAUSE_SECONDS, ""

    def _code(self) -> str:
        self.read_typed()
        return "" if self.problem else code_of(self.recipe)
