"""Named sets of rule switches."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from game.engine.state import Switches


class Preset(NamedTuple):
    name: str
    rules: Mapping[str, Any]
    """The switches that it sets. It leaves the others as they are."""

    def applied(self, switches: Switches) -> Switches:
        return replace(switches, **self.rules)


OURS = Preset("Our rules", vars(Switches()))
MOVEMENT_35 = Preset(
    "3.5 movement",
    {
        "diagonals": "alternating",
        "flanking": "opposite",
        "straight_lines": True,
        "withdraw": "first-square",
        "reach_corners": True,
    },
)
PRESETS = OURS, MOVEMENT_35


def preset_of(switches: Switches) -> Preset | None:
    return next((it for it in PRESETS if it.applied(switches) == switches), None)
