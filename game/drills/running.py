"""Playing a drill, with what was expected set beside what happened."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from game.drills.drill import Die, Drill, DrillStep
from game.drills.notation import attacks_in, question_words, usual_answer
from game.drills.observing import battle_seen, creature_seen
from game.engine.battle import Battle, answers_to
from game.engine.commands import Attack
from game.engine.grid import square_name
from game.engine.questions import Answer
from game.engine.rules import odds, strike
from game.engine.state import State

_IN_ANY_ORDER = ("conditions", "hands", "pack", "wounded", "disabled")
_FOUR_DECIMALS = 0.00005 + 1e-9


@dataclass(frozen=True)
class Finding:
    step: int
    """From 1; 0 for the initiative roll."""
    what: str
    expected: str
    actual: str

    @property
    def ok(self) -> bool:
        return self.expected == self.actual

    def __str__(self) -> str:
        return f"step {self.step}: {self.what}: expected {self.expected}, got {self.actual}"


class _Derailed(Exception):
    """The step cannot go on. Its arguments are what went wrong, what was expected and what came."""


class FixedDice:
    def __init__(self, dice: tuple[Die, ...]) -> None:
        self.left = list(dice)

    def roll(self, sides: int, purpose: str, need: int | None) -> int:
        for die in self.left:
            if die[0] == sides:
                self.left.remove(die)
                return die[1]
        raise _Derailed("dice", f"no more d{sides}", f"a d{sides} for {purpose}")


def _shown(key: str, value: Any) -> str:
    if key == "at":
        return square_name(value)
    if key == "ground":
        value = {square_name(square): sorted(ids) for square, ids in sorted(value.items()) if ids}
    return json.dumps(sorted(value) if key in _IN_ANY_ORDER else value, ensure_ascii=False)


def _compared(prefix: str, expected: object, actual: object) -> Iterator[tuple[str, str, str]]:
    for key, value in vars(expected).items():
        if value is not None:
            yield prefix + key, _shown(key, value), _shown(key, getattr(actual, key))


def put_next(state: State, who: str | None) -> None:
    """Move someone up to just after the creature whose turn it is, as only a game master can."""
    if who in state.order and who != state.turn.who:
        others = [id for id in state.order if id != who]
        others.insert(others.index(state.turn.who) + 1, who)
        state.order = tuple(others)


class DrillRun:
    """`advance` plays the next step on `battle`, and adds to `findings`."""

    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        self.played = 0
        self.findings: list[Finding] = []
        self.derailed = False
        """A missing die or a wrong refusal has made the later steps meaningless."""
        self._dice = FixedDice(drill.initiative)
        try:
            self.battle = Battle(drill.setup, self._dice)
            self.findings += [Finding(0, *found) for found in self._dice_left()]
        except _Derailed as derailed:
            self.battle = Battle(drill.setup)
            self._derail(derailed)

    @property
    def finished(self) -> bool:
        return self.derailed or self.played == len(self.drill.steps)

    def advance(self) -> list[Finding]:
        step, before = self.drill.steps[self.played], len(self.findings)
        self.played += 1
        try:
            for found in self._play(step):
                self.findings.append(Finding(self.played, *found))
        except _Derailed as derailed:
            self._derail(derailed)
        return self.findings[before:]

    def _derail(self, derailed: _Derailed) -> None:
        self.derailed = True
        self.findings.append(Finding(self.played, *derailed.args))

    def _play(self, step: DrillStep) -> Iterator[tuple[str, str, str]]:
        battle, state, logged = self.battle, self.battle.state, len(self.battle.log)
        self._dice.left = list(step.dice)
        answers, asked = list(step.answers), list[str]()
        refusal = battle.refusal(step.command, step.by) if step.command else None
        if refusal and step.refused:
            cited = refusal.rule if refusal.rule in step.refused else " or ".join(step.refused)
            yield "refused", cited, refusal.rule if refusal.rule in step.refused else str(refusal)
        elif refusal or step.refused:
            raise _Derailed(
                "refused", " or ".join(step.refused) or "no refusal", str(refusal or "no refusal")
            )
        elif step.command:
            if step.odds and isinstance(step.command, Attack):
                attacker = state.creatures[step.by or state.turn.who]
                found = odds.odds(strike.declared_strike(state, attacker, step.command))
                for key, value in vars(step.odds).items():
                    if value is not None:
                        actual = getattr(found, key)
                        close = abs(actual - value) <= _FOUR_DECIMALS
                        yield f"odds.{key}", str(value), str(value if close else round(actual, 4))
            put_next(state, step.next)
            battle.send(step.command, step.by)
            self._answer(answers, asked)
        yield from self._dice_left()
        if answers:
            yield "answers", "all used", f"{answers[0][0]} {answers[0][1].choice} left over"
        if step.asked is not None:
            yield "asked", _shown("", step.asked), _shown("", asked)
        if step.attacks is not None:
            attacks = attacks_in(battle.log[logged:])
            if len(attacks) != len(step.attacks) or not attacks:
                yield "number of attacks", str(len(step.attacks)), str(len(attacks))
            for number, pair in enumerate(zip(step.attacks, attacks, strict=False), 1):
                yield from _compared(f"attack {number} ", *pair)
        yield from _compared("", step.battle, battle_seen(state))
        for id, expected in step.creatures.items():
            yield from _compared(f"{id}.", expected, creature_seen(state, state.creatures[id]))

    def _answer(self, answers: list[tuple[str, Answer]], asked: list[str]) -> None:
        while question := self.battle.question:
            asked.append(question_words(question))
            answer = usual_answer(question, answers)
            if answer not in answers_to(question):
                written = " ".join([question.who, answer.choice, *map(square_name, answer.path)])
                raise _Derailed("answers", f"{written} on offer", f"only {asked[-1]}, by open paths")
            self.battle.answer(answer)

    def _dice_left(self) -> Iterator[tuple[str, str, str]]:
        if self._dice.left:
            yield (
                "dice",
                "all rolled",
                " ".join(f"d{sides}={face}" for sides, face in self._dice.left) + " left over",
            )


def failures(drill: Drill) -> list[Finding]:
    """What is wrong in the first step that goes wrong; later steps would only echo it."""
    run = DrillRun(drill)
    found = run.findings
    while not run.finished and all(finding.ok for finding in found):
        found = run.advance()
    return [finding for finding in found if not finding.ok]
