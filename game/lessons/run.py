"""A lesson under way. Nothing but its script ever reaches the battle, so a wrong click cannot spoil it."""

from dataclasses import dataclass
from pathlib import Path

from game.engine.commands import Charge, Command
from game.engine.questions import Answer, plain_answer
from game.engine.scripted_dice import Rolled, ScriptedDice
from game.match.match import Match, Side
from game.scenario import Scenario


@dataclass(frozen=True)
class LessonStep:
    say: str = ""
    rule: str = ""
    point: str = ""
    """A creature, a square or a part of the screen."""
    action: Command | Answer | None = None
    dice: tuple[Rolled, ...] = ()


@dataclass(frozen=True)
class Lesson:
    path: Path
    title: str
    summary: str
    scenario: Scenario
    script: tuple[LessonStep, ...]


class LessonRun:
    def __init__(self, lesson: Lesson) -> None:
        self.lesson, self.played = lesson, 0
        scenario = lesson.scenario
        pupil, script = Side(humans=("You",)), Side(ai="script")
        sides = {team: pupil if team == "blue" else script for team in scenario.setup.teams}
        self.dice = ScriptedDice()
        self.match = Match(scenario.setup, 0, sides, lesson.title, map=scenario.path, scripted_dice=self.dice)

    @property
    def beat(self) -> LessonStep | None:
        """None once the lesson is over."""
        script = self.lesson.script
        return script[self.played] if self.played < len(script) else None

    @property
    def wanted(self) -> Command | Answer | None:
        """What the pupil has to do just now, if it is more than to read."""
        who = self.match.battle.waiting_for
        return self.beat.action if self.beat and who and self.match.human_of(who) else None

    def accepts(self, action: Command | Answer) -> bool:
        """Any path to the same square or the same target will do; the script's own is then played."""
        return self.wanted is not None and _without_route(action) == _without_route(self.wanted)

    def advance(self) -> None:
        """Play the beat. Raises Refusal if the script does not fit the rules."""
        beat, match = self.lesson.script[self.played], self.match
        self.played += 1
        self.dice.left += beat.dice
        if isinstance(beat.action, Answer):
            match.answer(beat.action)
        elif beat.action:
            match.send(beat.action)
        answer_due = isinstance(
            next((b.action for b in self.lesson.script[self.played :] if b.action), None), Answer
        )
        while (question := match.question) and not (answer_due and match.human_of(question.who)):
            match.answer(plain_answer(question))


def _without_route(action: Command | Answer) -> object:
    parts = dict(vars(action))
    path = parts.pop("path", ())
    return type(action), parts, None if isinstance(action, Charge) else path[-1:]
