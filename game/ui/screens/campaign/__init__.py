"""The tutorial and the campaigns."""

from pathlib import Path

from game.campaign.file import load_campaign
from game.lessons import load_lesson
from game.scenario.stories import kind_of
from game.ui.screens.campaign.campaign_list import choose_party, open_campaigns
from game.ui.screens.campaign.navigator import after_battle
from game.ui.screens.tutorial.lesson import LessonScreen
from game.ui.screens.tutorial.lesson_list import open_lessons
from game.ui.shell.app import App

__all__ = ["after_battle", "open_campaigns", "open_lessons", "open_story_file"]


def open_story_file(app: App, path: Path) -> bool:
    """Open a campaign or a lesson, and say whether the file was meant to be one."""
    kind = kind_of(path)
    if kind == "campaign":
        choose_party(app, load_campaign(path))
    elif kind == "lesson":
        app.push(LessonScreen(app, load_lesson(path), lambda finished: app.pop()))
    return kind is not None
