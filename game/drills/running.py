"""Playing a drill, with what was expected set beside what happened."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from game.drills.drill import Drill, Expected, OddsSeen
from game.drills.notation import attacks_in, question_words
from game.drills.observing import battle_seen, creature_seen
from game.drills.steps import Played, StepPlayer, WrongAnswer
from game.engine.battle import Battle
from game.engine.commands import Attack
from game.engine.grid import edge_name, square_name
from game.engine.rules import attacks, odds
from game.engine.scripted_dice import ScriptedDice

Comparison = tuple[str, str, str]
"""What is compared, what was expected, and what came."""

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


def _shown(key: str, value: Any) -> str:
    if key == "at":
        return square_name(value)
    if key == "ground":
        value = {square_name(square): sorted(ids) for square, ids in sorted(value.items()) if ids}
    if key == "zones":
        value = {square_name(square): word for square, word in sorted(value.items())}
    if key == "doors":
        value = {edge_name(place): word for place, word in sorted(value.items())}
    return json.dumps(sorted(value) if key in _IN_ANY_ORDER else value, ensure_ascii=False)


def _compared(prefix: str, expected: object, actual: object) -> Iterator[Comparison]:
    for key, value in vars(expected).items():
        if value is not None:
            yield prefix + key, _shown(key, value), _shown(key, getattr(actual, key))


class DrillRun:
    """`advance` plays the next step, and adds to `findings`."""

    def __init__(self, drill: Drill) -> None:
        self.drill = drill
        self.player = StepPlayer(drill.setup, ScriptedDice(0, drill.initiative))
        dice = self.player.dice
        derailment = _off_script(dice, [])
        self._derailed = derailment is not None
        """A missing die, or a wrong refusal or answer, has made the later steps meaningless."""
        self.findings = [Finding(0, *found) for found in ([derailment] if derailment else _dice_left(dice))]

    @property
    def battle(self) -> Battle:
        return self.player.battle

    @property
    def finished(self) -> bool:
        return len(self.player.played) == len(self.drill.steps)

    def advance(self) -> list[Finding]:
        index = len(self.player.played)
        played = self.player.play(self.drill.steps[index])
        if self._derailed:
            return []
        findings = [Finding(index + 1, *found) for found in self._check(played, self.drill.expected[index])]
        self.findings += findings
        return findings

    def _check(self, played: Played, expected: Expected) -> Iterator[Comparison]:
        refusal, dice = played.refusal, self.player.dice
        if refusal and refusal.rule in expected.refused:
            yield "refused", refusal.rule, refusal.rule
        elif refusal or expected.refused:
            self._derailed = not (refusal and expected.refused)
            yield "refused", " or ".join(expected.refused) or "no refusal", str(refusal or "no refusal")
        elif expected.odds:
            yield from _odds(played, expected.odds)
        if self._derailed:
            return
        if derailment := _off_script(dice, played.wrong_answers):
            self._derailed = True
            yield derailment
            return
        yield from _dice_left(dice)
        yield from _results(played, expected)


def _odds(played: Played, expected: OddsSeen) -> Iterator[Comparison]:
    step, state = played.step, played.before
    assert isinstance(step.command, Attack) and step.by
    found = odds.odds(attacks.declared_strike(state, state.creatures[step.by], step.command))
    for key, value in vars(expected).items():
        if value is not None:
            actual = getattr(found, key)
            close = abs(actual - value) <= _FOUR_DECIMALS
            yield f"odds.{key}", str(value), str(value if close else round(actual, 4))


def _off_script(dice: ScriptedDice, wrong_answers: list[WrongAnswer]) -> Comparison | None:
    """The first die that the drill did not give, or answer that was not on offer."""
    die, wrong = next(iter(dice.unscripted), None), next(iter(wrong_answers), None)
    if die and (not wrong or die.at < wrong.at):
        return "dice", f"no more d{die.sides}", f"a d{die.sides} for {die.purpose}"
    if wrong:
        written = " ".join([wrong.question.who, wrong.answer.choice, *map(square_name, wrong.answer.path)])
        return "answers", f"{written} on offer", f"only {question_words(wrong.question)}, by open paths"
    return None


def _dice_left(dice: ScriptedDice) -> Iterator[Comparison]:
    if dice.left:
        yield "dice", "all rolled", f"{' '.join(map(str, dice.left))} left over"


def _results(played: Played, expected: Expected) -> Iterator[Comparison]:
    if unused := played.unused_answers:
        yield "answers", "all used", f"{unused[0].who} {unused[0].answer.choice} left over"
    if expected.asked is not None:
        yield "asked", _shown("", expected.asked), _shown("", list(map(question_words, played.asked)))
    if expected.attacks is not None:
        attacks = attacks_in(played.log)
        if len(attacks) != len(expected.attacks) or not attacks:
            yield "number of attacks", str(len(expected.attacks)), str(len(attacks))
        for number, pair in enumerate(zip(expected.attacks, attacks, strict=False), 1):
            yield from _compared(f"attack {number} ", *pair)
    state = played.after
    yield from _compared("", expected.battle, battle_seen(state))
    for id, creature in expected.creatures.items():
        yield from _compared(f"{id}.", creature, creature_seen(state, state.creatures[id]))


def failures(drill: Drill) -> list[Finding]:
    """What is wrong in the first step that goes wrong; later steps would only echo it."""
    run = DrillRun(drill)
    found = run.findings
    while not run.finished and all(finding.ok for finding in found):
        found = run.advance()
    return [finding for finding in found if not finding.ok]
