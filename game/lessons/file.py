"""A lesson's file, read and then rehearsed, so that one that would go wrong never opens."""

from contextlib import suppress
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta

from game.content import load_catalogue, shipped_catalogue
from game.content.entries import Name, Words
from game.content.rulebook import pages
from game.drills.dice import read_dice
from game.drills.notation import read_answer, read_command
from game.engine.checks import Refusal
from game.engine.commands import Command
from game.engine.grid import parse_square
from game.engine.questions import Answer
from game.engine.state import State
from game.formats.files import MAPS
from game.formats.schema import Id, SchemaError, at_key, in_file, parse_as, slug, table, unknown
from game.formats.versions import read_versioned
from game.lessons.run import Lesson, LessonRun, LessonStep
from game.scenario import load_scenario
from game.scenario.stories import map_beside

VERSION = 2
MAX_BEATS = 200
PANELS = ("card", "initiative", "log")
"""The parts of the screen that a lesson can point at."""


@dataclass(frozen=True)
class _File:
    title: Name
    map: Annotated[str, Meta(max_length=300)]
    script: tuple[Any, ...]
    version: int = 1
    summary: Words = ""
    order: tuple[Id, ...] = ()


@dataclass(frozen=True)
class _Words:
    say: Words = ""
    rule: Id = ""
    point: Id = ""
    answer: str = ""
    dice: str = ""


def load_lesson(path: Path) -> Lesson:
    with in_file(path):
        file = parse_as(read_versioned(path, VERSION), _File)
        map, first_format = map_beside(path, file.map), file.version < 2
        # The game's own scripts count on its own stat blocks, whatever the player has redefined.
        if path.resolve().is_relative_to(MAPS.resolve()):
            catalogue = shipped_catalogue(first_format=first_format)
        else:
            catalogue = load_catalogue(map.parent, first_format=first_format)
        scenario = load_scenario(map, catalogue=catalogue)
        ids = list(scenario.setup.creatures)
        if file.order and sorted(file.order) != sorted(ids):
            raise SchemaError(f"must name each of {', '.join(ids)} once", ("order",))
        if not 1 <= len(file.script) <= MAX_BEATS:
            raise SchemaError(f"needs from 1 to {MAX_BEATS} steps", ("script",))
        setup = replace(scenario.setup, order=file.order or tuple(ids))
        for count, id in enumerate(reversed(setup.order), 1):
            setup.creatures[id].initiative = 4 * count
        beats = []
        for number, data in enumerate(file.script, 1):
            with at_key(f"script step {number}"):
                beats.append(_beat(data, setup))
        lesson = Lesson(
            path, file.title.strip() or path.stem, file.summary, replace(scenario, setup=setup), tuple(beats)
        )
        _rehearse(lesson)
    return lesson


def _beat(data: object, setup: State) -> LessonStep:
    keys, own = table(data), [field.name for field in fields(_Words)]
    words = parse_as({key: keys.pop(key) for key in own if key in keys}, _Words)
    action: Command | Answer | None = None
    if "do" in keys and words.answer:
        raise SchemaError("has both `do` and `answer`; make them two steps")
    if "do" in keys:
        if isinstance(target := keys.get("target"), str):
            keys["target"] = slug(target)
        action = read_command(keys, beside=own)
    else:
        table(keys, [*own, "do"])
    if words.answer:
        with at_key("answer"):
            action = read_answer(f"you {words.answer}").answer
    if not (action or words.say.strip()):
        raise SchemaError("is empty; give it `say`, `do` or `answer`")
    if words.rule and words.rule not in pages():
        raise SchemaError(unknown("rule", words.rule, pages()), ("rule",))
    if words.point and not _can_point_at(words.point, setup):
        raise SchemaError(
            unknown("creature, square or panel", words.point, [*setup.creatures, *PANELS]), ("point",)
        )
    with at_key("dice"):
        return LessonStep(" ".join(words.say.split()), words.rule, words.point, action, read_dice(words.dice))


def _can_point_at(name: str, setup: State) -> bool:
    with suppress(ValueError):
        return name in (*setup.creatures, *PANELS) or parse_square(name) in setup.grid
    return False


def _rehearse(lesson: Lesson) -> None:
    with at_key("order"):
        run = LessonRun(lesson)
        _check_dice_given(run)
    while beat := run.beat:
        with at_key(f"script step {run.played + 1}"):
            if run.wanted and not beat.say:
                raise SchemaError("is for the player to do; add `say` to ask for it")
            try:
                run.advance()
            except Refusal as refusal:
                raise SchemaError(f"is against the rules: {refusal}") from None
            _check_dice_given(run)
            if run.dice.left and not run.match.question:
                raise SchemaError(f"{run.dice.left[0]} is never rolled; remove it", ("dice",))


def _check_dice_given(run: LessonRun) -> None:
    if run.dice.unscripted:
        die = run.dice.unscripted[0]
        raise SchemaError(f"a d{die.sides} is rolled here, for {die.purpose}; add it", ("dice",))
