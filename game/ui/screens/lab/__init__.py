"""The rules lab: the same board and engine as play, with everything open to change and to question."""

from game.ui.screens.lab.screen import LabScreen, lab_on_copy, open_lab, reopen_lab, show_drills

__all__ = ["LabScreen", "lab_on_copy", "open_lab", "reopen_lab", "show_drills"]
