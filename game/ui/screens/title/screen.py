"""The title screen's menu."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.campaign.last_played import last_played
from game.campaign.progress import Journey
from game.engine.state import Switches
from game.match import records
from game.match.saves import branch_title
from game.scenario import switched
from game.ui.art import theme
from game.ui.controls.rule_switches import explained, switch_boxes
from game.ui.screens.title.backdrop import backdrop
from game.ui.shell.dialogs import Dialog
from game.ui.shell.last_skirmish import keep, last_skirmish
from game.ui.shell.screen import Screen
from game.ui.widgets import (
    Anchor,
    Clickable,
    Column,
    Divider,
    GridLayout,
    Icon,
    KeyCap,
    Label,
    PictureBox,
    Row,
    Stack,
    Text,
    Widget,
    caption,
    plates,
)

_FIRST_MAP = "bridge"


class TitleScreen(Screen):
    def build(self) -> Widget:
        app, routes, last = self.app, self.app.routes, last_played()
        entries = [
            _entry("Continue", _place(last), "ui/play", "c", partial(self._resume, last), True)
            if last
            else None,
            _entry("Quick battle", "Straight into a fight", "commands/attack", "q", self._quick, not last),
            _entry("Tutorial", "Learn by playing", "ui/help", "t", routes.open_lessons),
            _entry("The Descent", "A new run every time", "places/boss", "d", routes.open_campaign),
            _entry("Campaign", "A party's story", "ui/map", "a", routes.open_campaigns),
        ]
        skirmishes = [
            _lesser("Solo skirmish", "ui/computer", partial(routes.open_skirmish, hot_seat=False), "s"),
            _lesser("Hot-seat skirmish", "ui/player", partial(routes.open_skirmish, hot_seat=True), "h"),
            _lesser("Build an encounter", "ui/edit", routes.build_encounter, "b"),
        ]
        rules = [
            _lesser("Rulebook", "ui/rules", routes.open_rule),
            _lesser("Rules lab", "ui/lab", routes.reopen_lab, "l"),
            _lesser("Rule switches", "ui/grid", lambda: app.push(_SwitchesDialog(app))),
        ]
        groups = [
            Column([caption(name), *buttons], gap=2)
            for name, buttons in (("Your own battle", skirmishes), ("The rules", rules))
        ]
        foot = [
            _lesser("Load or replay", "ui/open", routes.open_saves),
            _lesser("Settings", "ui/settings", routes.open_settings),
            _lesser("Quit", "ui/quit", app.quit),
        ]
        hint = Label("Drop a map, picture, drill or save here to open it.", 13, theme.FAINT, align="centre")
        menu = [
            Column(
                [Label("Five-Foot Step", 60, face="title"), caption("d20 tactics", colour=theme.GOLD)], gap=0
            ),
            Column(entries, gap=6),
            GridLayout(groups, columns=2, gap=18),
            Column([Divider(), Row(foot, justify="centre"), hint], gap=6),
        ]
        picture = PictureBox(partial(backdrop, scale=self.scale))
        return Stack([picture, Anchor(Column(menu, gap=20, width=420), "start", "centre", (64, 10))])

    def on_file(self, path: Path) -> bool:
        return self.app.routes.open_file(path)

    def _resume(self, last: records.Summary | Journey) -> None:
        if isinstance(last, Journey):
            self.app.routes.resume_journey(last)
        else:
            self.app.routes.open_battle(records.load(last.path))

    def _quick(self) -> None:
        """The bridge, and after that a new battle every time."""
        if "quick battle" in self.app.settings.remembered:
            self.app.routes.play_generated()
        else:
            self.app.routes.play_map(_FIRST_MAP)
            self.app.remember("quick battle", _FIRST_MAP)


def _place(last: records.Summary | Journey) -> str:
    if isinstance(last, Journey):
        return f"{last.title}, battle {last.progress.won + 1}"
    return f"{branch_title(last.title, last.branch)}, round {last.round}"


def _entry(
    label: str, note: str, icon: str, key: str, action: Callable[[], object], first: bool = False
) -> Widget:
    ink = theme.INK if first else theme.TEXT
    parts = [
        Icon(icon, 24, theme.INK if first else theme.GOLD),
        Label(label, 20, ink, "title"),
        Label(note, 13, theme.INK if first else theme.SECONDARY, align="end", grow=1),
        KeyCap(key),
    ]
    plate = plates.GILT if first else plates.RAISED
    return Clickable(Row(parts, gap=12), action, plate=plate, padding=(16, 14), hotkey=key, key=label)


def _lesser(label: str, icon: str, action: Callable[[], object], key: str = "") -> Widget:
    face = Row([Icon(icon, 18, theme.SECONDARY), Label(label, 15)], gap=8)
    return Clickable(face, action, plate=None, padding=(10, 7), hotkey=key, key=label)


class _SwitchesDialog(Dialog):
    title = "Rule switches"

    def body(self) -> Widget:
        skirmish = last_skirmish(self.app)

        def change(key: str, value: str | bool) -> None:
            keep(self.app, replace(skirmish, rules=skirmish.rules | {key: value}))

        boxes = switch_boxes(switched(Switches(), skirmish.rules), change)
        about = Text("These hold for quick battles, skirmishes and dropped maps.", 15, theme.SECONDARY)
        return Column([about, *explained(boxes)])
