"""The rulebook, which opens over any screen."""

from game.ui.screens.rulebook.screen import RulebookScreen, open_rule, rule_link

__all__ = ["RulebookScreen", "open_rule", "rule_link"]
