"""The panels round the board. Each turns engine values into widgets, and works out no rule itself."""

from game.ui.hud.card import creature_card
from game.ui.hud.corner import legend, title_corner
from game.ui.hud.layout import AroundBoard, side_column
from game.ui.hud.log import CombatLog
from game.ui.hud.portrait import Portrait
from game.ui.hud.sheet import creature_sheet
from game.ui.hud.strip import initiative_strip

__all__ = [
    "AroundBoard",
    "CombatLog",
    "Portrait",
    "creature_card",
    "creature_sheet",
    "initiative_strip",
    "legend",
    "side_column",
    "title_corner",
]
