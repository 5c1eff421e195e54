"""The last setup, kept among the settings."""

import msgspec

from game.scenario.skirmish import Skirmish, recall
from game.ui.shell.screen import Host


def last_skirmish(app: Host) -> Skirmish:
    return recall(app.settings.remembered.get("skirmish"))


def keep(app: Host, skirmish: Skirmish) -> None:
    app.remember("skirmish", msgspec.to_builtins(skirmish))
