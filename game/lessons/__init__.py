"""Lessons: a script of words and commands, played on an ordinary map with fixed dice."""

from game.lessons.file import load_lesson
from game.lessons.run import Beat, Lesson, LessonRun

__all__ = ["Beat", "Lesson", "LessonRun", "load_lesson"]
