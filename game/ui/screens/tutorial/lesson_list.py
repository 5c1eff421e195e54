"""The list of lessons, and which of them have been learnt."""

from functools import partial
from pathlib import Path

from game.formats.files import FileError
from game.lessons import Lesson, load_lesson
from game.scenario.stories import story_files
from game.ui.art import sound, theme
from game.ui.hud import menu_page
from game.ui.shell.screen import Host, Screen
from game.ui.widgets import Anchor, Button, Clickable, Column, Icon, Label, Panel, Row, Scroll, Widget

_LEARNT = "lessons learnt"


class LessonListScreen(Screen):
    def __init__(self, app: Host) -> None:
        super().__init__(app)
        self._found = menu_page.load_each(story_files("lesson"), load_lesson)
        self.lessons = [found for found in self._found.values() if isinstance(found, Lesson)]
        self._backdrop = menu_page.Backdrop.of(self.lessons[0].scenario.path if self.lessons else None)

    @property
    def _learnt(self) -> list[str]:
        learnt = self.app.settings.remembered.get(_LEARNT)
        return learnt if isinstance(learnt, list) else []

    def begin(self, lesson: Lesson) -> None:
        self.app.routes.open_lesson(lesson, partial(self._after, lesson))

    def build(self) -> Widget:
        due = next((lesson for lesson in self.lessons if _name(lesson.path) not in self._learnt), None)
        rows = [
            menu_page.unreadable(found) if isinstance(found, FileError) else self._entry(found, found is due)
            for found in self._found.values()
        ]
        if due:
            onward = Button(
                f"Begin: {due.title}", partial(self.begin, due), kind="primary", px=17, hotkey="enter"
            )
        else:
            onward = Button("On to the campaign", self._campaign, kind="primary", px=17, hotkey="enter")
        panel = Panel(Column([Scroll(Column(rows)), onward], gap=16), padding=22, width=700)
        top = menu_page.banner("Learn by playing", "Tutorial", Button("Back", self.app.pop, hotkey="esc"))
        return self._backdrop.behind(top, Anchor(panel, grow=1))

    def _entry(self, lesson: Lesson, due: bool) -> Widget:
        heroes = lesson.scenario.army("blue")
        words = Column(
            [Label(lesson.title, 20, face="title"), Label(lesson.summary, 15, theme.SECONDARY)], gap=0, grow=1
        )
        tick = (
            Icon("ui/yes", 24, theme.SUCCESS, key=f"learnt {lesson.title}")
            if _name(lesson.path) in self._learnt
            else None
        )
        row = Row([menu_page.miniature(heroes[-1], 72) if heroes else None, words, tick], gap=12)
        return Clickable(
            row, partial(self.begin, lesson), selected=due, padding=(8, 4, 18, 4), key=lesson.title
        )

    def _after(self, lesson: Lesson, finished: bool) -> None:
        """Lessons in one folder follow one another."""
        self.app.pop()
        if finished:
            sound.play("victory")
            self.app.remember(_LEARNT, list(dict.fromkeys([*map(str, self._learnt), _name(lesson.path)])))
            later = [
                it for it in self.lessons if it.path.parent == lesson.path.parent and it.path > lesson.path
            ]
            if later:
                self.begin(later[0])

    def _campaign(self) -> None:
        self.app.routes.open_title()
        self.app.routes.open_campaigns()


def _name(path: Path) -> str:
    return f"{path.parent.name}/{path.stem}"
