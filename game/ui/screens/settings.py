"""The settings. Each takes effect at once, and is remembered."""

from collections.abc import Callable

from game.ui.art import sound, theme
from game.ui.shell.dialogs import Dialog, field
from game.ui.widgets import (
    Checkbox,
    Column,
    Label,
    Option,
    Row,
    Slider,
    Text,
    Widget,
    caption,
    choices,
)

_SPEEDS = [Option(0.5, "Slow"), Option(1.0, "Normal"), Option(2.0, "Fast"), Option(4.0, "Faster")]
_SCALES = [Option(scale, f"{scale:.0%}") for scale in (0.8, 0.9, 1.0, 1.1, 1.25)]
_PLAY = (
    (
        "turns_end_themselves",
        "End a turn when nothing is left to do",
        "It waits while a move, a useful step or a power is left, or if ending would cost you an undo.",
    ),
    (
        "foes_surrender",
        "Beaten foes surrender",
        "Late in a battle, stragglers give up if they cannot hope to fell anyone.",
    ),
)


class SettingsScreen(Dialog):
    title = "Settings"

    def body(self) -> Widget:
        settings, change = self.app.settings, self._setter
        loudness = Label(f"{settings.volume:.0%}" if settings.volume else "Off", align="end", width=42)
        volume = Row([Slider(settings.volume, self._set_volume, key="volume", grow=1), loudness])
        silent = Text("No audio device was found, so the game is silent.", 13, theme.SECONDARY)
        speeds = [
            field(label, Column([choices(_SPEEDS, getattr(settings, name), change(name))], key=name))
            for label, name in (("Your own turns", "own_speed"), ("Others' turns", "others_speed"))
        ]
        still = "Figures and the camera change place at once, and flames hold still."
        rows = [
            caption("Sound"),
            field("Volume", volume),
            None if sound.audible() else silent,
            caption("Display"),
            field("Interface scale", choices(_SCALES, settings.interface_scale, change("interface_scale"))),
            Checkbox("Full screen", settings.full_screen, change("full_screen"), hotkey="f11"),
            caption("Animation"),
            *speeds,
            Checkbox("Reduced motion", settings.reduced_motion, change("reduced_motion"), tip=still),
            caption("Play"),
            *(Checkbox(label, getattr(settings, name), change(name), tip=tip) for name, label, tip in _PLAY),
        ]
        return Column(rows, gap=12)

    def _setter(self, name: str) -> Callable[[object], None]:
        return lambda value: self.app.change_settings(**{name: value})

    def _set_volume(self, volume: float) -> None:
        self.app.change_settings(volume=volume)
        sound.play("step")
