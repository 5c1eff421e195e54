"""The battle screen, and the controls that it shares with the lab."""

from game.ui.screens.battle.screen import BattleScreen

__all__ = ["BattleScreen"]
