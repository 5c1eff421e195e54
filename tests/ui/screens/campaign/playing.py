"""Winning the tiny campaign's battle by clicks."""

from game.ui.screens.battle.screen import BattleScreen


def fight(driver):
    """Returns what the end screen said."""
    for _ in range(60):
        if isinstance(screen := driver.screen, BattleScreen):
            if driver.sees("Attack of opportunity") and screen.match.question:
                driver.click("Strike")
            elif screen.prompt:
                driver.press("enter")
            elif screen.match.state.turn.standard:
                driver.click(screen.board.camera.rect_of((3, 1)).center)
            else:
                driver.click("end")
    shown = driver.texts()
    driver.click("Continue")
    return shown
