"""Lessons: a script of words and commands, played on an ordinary map with fixed dice."""

from game.lessons.file import load_lesson
from game.lessons.run import Lesson, LessonRun

__all__ = ["Lesson", "LessonRun", "load_lesson"]
