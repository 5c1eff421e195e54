"""What the bots did in a battle, kept small, so that it can be shown without their thinking again."""

import pickle
import zlib
from collections import defaultdict
from collections.abc import Iterator

from game.match.match import Match


def transcript_of(match: Match) -> bytes:
    """For this run of the game only. It is never stored."""
    # Notes go with their commands, since a log with snapshots has more entries than this one.
    notes = defaultdict(list)
    for note in match.notes:
        notes[note.at].append(note.text)
    steps = [(sent.by, notes.pop(sent.at, []), sent.command, sent.answers) for sent in match.inputs]
    return zlib.compress(pickle.dumps(steps))


def reenact(match: Match, transcript: bytes) -> Iterator[None]:
    """Play a match that is at its start, a command at a time."""
    for by, notes, command, answers in pickle.loads(zlib.decompress(transcript)):
        for text in notes:
            match.note(by, text)
        match.send(command, by)
        for answer in answers:
            match.answer(answer)
        yield
