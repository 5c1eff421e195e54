"""Lessons: a script of words and commands, played on an ordinary map with fixed dice."""

from game.play.lessons.file import load_lesson
from game.play.lessons.run import Beat, Lesson, LessonRun

__all__ = ["Beat", "Lesson", "LessonRun", "load_lesson"]
