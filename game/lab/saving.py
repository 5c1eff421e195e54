"""Save as test: a stretch of the lab's history, written as a drill and proved before it is kept."""

import tempfile
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from game.content.catalogue import UnknownName
from game.drills import failures
from game.drills.notation import attacks_in, question_words
from game.drills.observing import battle_seen, creature_seen
from game.drills.reading import VERSION, read_drill
from game.drills.steps import Played
from game.drills.writing import Keys, command_keys, position_keys, written
from game.engine.checks import Refusal
from game.engine.events import Provoked
from game.engine.grid import square_name
from game.engine.rules.rulings import is_modifier
from game.engine.state import State
from game.formats.files import FileError, content_folder, data_folder, unused_path, write_atomically
from game.formats.schema import SchemaError
from game.formats.toml_text import inline, toml_key
from game.lab.session import LabSession

_LONGEST_LINE = 100


def drills_folder() -> Path:
    return data_folder() / "drills"


def steps_to_save(session: LabSession) -> list[Played]:
    """The steps between two edits that the cursor is in, or else the last such steps before it."""
    played = [it for it in session.history.played if not it.question and (it.step.command or it.step.edit)]
    runs = [list(run) for edits, run in groupby(played, lambda it: bool(it.step.edit)) if not edits]
    return next((run for run in reversed(runs) if run[0].start <= session.cursor), [])


def likely_rule(session: LabSession) -> str:
    """The rule that the steps seem to be about."""
    steps = steps_to_save(session)
    refused = next((it.refusal.rule for it in steps if it.refusal), "")
    provoked = any(isinstance(entry.event, Provoked) for it in steps for entry in it.log)
    return session.rule or refused or ("opportunity" if provoked or not steps else "actions")


def drill_text(session: LabSession, title: str, rule: str) -> str:
    steps = steps_to_save(session)
    position = position_keys(steps[0].before if steps else session.state)
    creatures, picture = position.pop("creatures", {}), position.pop("map")
    blocks = [
        f'{_lines({"version": VERSION, "title": title, "rule": rule} | position)}map = """\n{picture}"""\n'
    ]
    blocks += [f"[creatures.{toml_key(id)}]\n{_lines(keys)}" for id, keys in creatures.items()]
    for played in steps:
        expected = _expected(played.before, played.after)
        blocks.append(f"[[steps]]\n{_lines(_step_keys(played))}{_lines(expected, 'expect.')}")
    return "\n".join(blocks)


def save_drill(session: LabSession, title: str, rule: str) -> Path:
    """Raises a `Refusal` if the drill would not pass, and FileError if it cannot be written."""
    steps = steps_to_save(session)
    if named := [it for it in (steps[0].before if steps else session.state).traits() if is_modifier(it.id)]:
        raise Refusal(rule, f"A drill cannot hold a game master's modifier ({named[0].name}).")
    content = drill_text(session, title, rule).encode()
    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, "drill.toml")
        write_atomically(trial, content)
        try:
            faults = [str(finding) for finding in failures(read_drill(trial))]
        except UnknownName as error:
            faults = [f"{error}; copy its content file to {content_folder()}"]
        except SchemaError as error:
            faults = [str(error)]
        except FileError as error:
            faults = [error.cause]
    if faults:
        raise Refusal(rule, f"A drill cannot hold this scene as it is ({faults[0]}).")
    path = unused_path(drills_folder(), title, ".toml")
    write_atomically(path, content)
    return path


def _step_keys(played: Played) -> Keys:
    step = played.step
    assert step.command
    keys = (
        {"by": step.by or played.before.turn.who}
        | command_keys(step.command)
        | ({"next": step.next} if step.next else {})
    )
    if played.refusal:
        return keys | {"refused": played.refusal.rule}
    if step.dice:
        keys["dice"] = " ".join(map(str, step.dice))
    if any(answer.choice not in ("attack", "take") for _, answer, _ in step.answers):
        keys["answers"] = [
            " ".join([who, it.choice, *map(square_name, it.path)]) for who, it, _ in step.answers
        ]
    # An empty list is worth writing: it is the proof that nothing was provoked.
    if step.command.do != "end" or played.asked:
        keys["asked"] = [question_words(question) for question in played.asked]
    if attacks := attacks_in(played.log):
        keys["attacks"] = written(tuple(attacks))
    return keys


def _expected(before: State, after: State) -> Keys:
    """Whatever has changed. Threatened squares and AC follow from the rest."""
    keys = _changes(battle_seen(before), battle_seen(after))
    for id, creature in sorted(after.creatures.items()):
        old, new = (replace(creature_seen(s, s.creatures[id]), threatens=None) for s in (before, after))
        if changes := _changes(old, new):
            keys[creature.id] = changes
    return keys


def _changes(before: object, after: object) -> Keys:
    return {
        name: written(value, name) for name, value in vars(after).items() if value != getattr(before, name)
    }


def _lines(keys: Keys, prefix: str = "") -> str:
    lines = []
    for name, value in keys.items():
        text = inline(value)
        if len(text) > _LONGEST_LINE and isinstance(value, list) and isinstance(value[0], dict):
            text = "[\n" + "".join(f"  {inline(item)},\n" for item in value) + "]"
        lines.append(f"{prefix}{toml_key(name)} = {text}\n")
    return "".join(lines)
