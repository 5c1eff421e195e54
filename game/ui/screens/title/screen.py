"""The title screen. It imports the other screens only as they are chosen, so that it opens quickly."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game import tiled
from game.campaign.last_played import last_played
from game.campaign.progress import Journey
from game.engine.state import Switches
from game.formats.files import MAPS
from game.match import records
from game.scenario import switched
from game.ui.art import theme
from game.ui.controls.rule_switches import switch_boxes
from game.ui.opening import go_home, open_battle, open_file, play_map
from game.ui.screens.settings import SettingsScreen
from game.ui.screens.title.backdrop import backdrop
from game.ui.screens.title.welcome import offer_tutorial
from game.ui.shell.app import App
from game.ui.shell.dialogs import Dialog
from game.ui.shell.last_skirmish import keep, last_skirmish
from game.ui.shell.screen import Screen
from game.ui.widgets import (
    Anchor,
    Button,
    Clickable,
    Column,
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


def first_screen(app: App) -> Screen:
    """The title screen. On the first launch, the offer of the tutorial lies over it."""
    go_home(app)
    offer_tutorial(app)
    return app.screens.pop()


class TitleScreen(Screen):
    def build(self) -> Widget:
        last, lessons = last_played(), partial(self._story, "open_lessons")
        entries = [
            _entry("Continue", _place(last), "ui/play", "c", partial(self._resume, last), True)
            if last
            else None,
            _entry("Quick battle", "Straight into a fight", "commands/attack", "q", self._quick, not last),
            _entry("Tutorial", "Learn by playing", "ui/help", "t", lessons),
            _entry("Campaign", "A party's story", "ui/map", "a", partial(self._story, "open_campaigns")),
            _entry("Solo skirmish", "Any map, any army", "ui/computer", "s", partial(self._skirmish, False)),
            _entry(
                "Hot-seat skirmish",
                "Friends at one keyboard",
                "ui/player",
                "h",
                partial(self._skirmish, True),
            ),
            _entry("Rules lab", "Does that provoke?", "ui/lab", "l", self._lab),
        ]
        app = self.app
        lesser = [
            Button("Rulebook", app.open_rule, icon="ui/rules", align="start"),
            Button("Load or replay", self._saves, icon="ui/open", align="start"),
            Button("Rule switches", lambda: app.push(_SwitchesDialog(app)), icon="ui/grid", align="start"),
            Button("Settings", lambda: app.push(SettingsScreen(app)), icon="ui/settings", align="start"),
        ]
        hint = Label("Drop a map, drill or save here to open it.", 13, theme.SECONDARY, grow=1)
        menu = [
            Column(
                [Label("Five-Foot Step", 60, face="title"), caption("d20 tactics", colour=theme.GOLD)], gap=0
            ),
            Column(entries, gap=6),
            GridLayout(lesser, columns=2, gap=6),
            Row([hint, Button("Quit", app.quit, icon="ui/quit")]),
        ]
        picture = PictureBox(partial(backdrop, scale=self.scale))
        return Stack([picture, Anchor(Column(menu, gap=18, width=420), "start", "centre", (64, 10))])

    def on_file(self, path: Path) -> bool:
        return open_file(self.app, path)

    def _resume(self, last: records.Summary | Journey) -> None:
        if isinstance(last, Journey):
            from game.ui.screens.campaign.navigator import JourneyNavigator

            JourneyNavigator(self.app, last).resume()
        else:
            open_battle(self.app, records.load(last.path))

    def _quick(self) -> None:
        """Each of the game's own maps in turn."""
        shipped = [name for name, path in tiled.available().items() if path.parent == MAPS]
        shipped.sort(key=lambda name: name != _FIRST_MAP)
        last = self.app.settings.remembered.get("quick battle")
        name = shipped[(shipped.index(last) + 1) % len(shipped) if last in shipped else 0]
        play_map(self.app, name)
        self.app.remember("quick battle", name)

    def _skirmish(self, hot_seat: bool) -> None:
        from game.ui.screens.skirmish.builder import SkirmishScreen

        self.app.push(SkirmishScreen(self.app, last_skirmish(self.app).for_company(hot_seat=hot_seat)))

    def _story(self, opener: str) -> None:

        from game.ui.screens import campaign

        getattr(campaign, opener)(self.app)

    def _lab(self) -> None:
        from game.ui.screens.lab import reopen_lab

        reopen_lab(self.app)

    def _saves(self) -> None:
        from game.ui.screens.saves import SavesScreen

        self.app.push(SavesScreen(self.app))


def _place(last: records.Summary | Journey) -> str:
    if isinstance(last, Journey):
        return f"{last.campaign.title}, battle {last.progress.won + 1}"
    return f"{last.title}, round {last.round}"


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
    return Clickable(Row(parts, gap=12), action, plate=plate, padding=(16, 11), hotkey=key, key=label)


class _SwitchesDialog(Dialog):
    title = "Rule switches"

    def body(self) -> Widget:
        skirmish = last_skirmish(self.app)

        def change(key: str, value: str | bool) -> None:
            keep(self.app, replace(skirmish, rules=skirmish.rules | {key: value}))

        boxes = switch_boxes(switched(Switches(), skirmish.rules), change)
        rows = [Row([box, Label(str(box.tip), 14, theme.SECONDARY, align="end", grow=1)]) for box in boxes]
        about = Text("These hold for quick battles, skirmishes and dropped maps.", 15, theme.SECONDARY)
        return Column([about, *rows])
