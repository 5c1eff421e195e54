"""Sends a gesture on the board to whichever waits for it: the controls, or a question's prompt."""

from game.engine.grid import Square
from game.ui.controls.controls import Controls
from game.ui.controls.cursor import Gesture
from game.ui.controls.prompts import Prompt


def send_gesture(
    gesture: Gesture, square: Square | None, controls: Controls | None, prompt: Prompt | None
) -> None:
    """The controls must already know where the pointer is."""
    if controls and gesture == "click":
        controls.click()
    elif controls and gesture == "right-click":
        controls.mark()
    elif prompt and square and gesture == "click":
        prompt.click(square)
    elif prompt and gesture == "right-click":
        prompt.back()


def go_back(controls: Controls | None, prompt: Prompt | None) -> bool:
    """Take back the last choice. Says whether there was one."""
    return bool((controls and controls.back()) or (prompt and prompt.back()))
