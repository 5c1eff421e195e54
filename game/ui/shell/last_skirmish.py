"""The last setup, kept among the settings."""

import msgspec

from game.scenario.skirmish import Skirmish, recall
from game.ui.shell.app import App


def last_skirmish(app: App) -> Skirmish:
    return recall(app.settings.remembered.get("skirmish"))


def keep(app: App, skirmish: Skirmish) -> None:
    app.remember("skirmish", msgspec.to_builtins(skirmish))
