"""A stretch of the log told whole, and as plain text."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from game.engine import events as ev
from game.engine.events import Entry
from game.engine.grid import square_name
from game.match.inputs import Note
from game.match.match import Match
from game.ui.widgets.rich import TextPart, plain
from game.ui.words.log_line import LogLine
from game.ui.words.turn_log import BEGINS_A_TURN, ToldLine, TurnLog

_IN_FULL = {"Adv.": "Advantage from", "Dis.": "Disadvantage from"}


def told_lines(
    log: Sequence[Entry], known: Collection[str], played: Collection[str] = (), notes: Sequence[Note] = ()
) -> Iterator[ToldLine]:
    """With the plans of the `known` teams."""
    said = defaultdict(list)
    for note in notes:
        said[note.at].append(note.text)
    turn = TurnLog(known, played)
    for index, entry in enumerate(log):
        if isinstance(entry.event, BEGINS_A_TURN | ev.RoundStarted):
            yield from turn.lines
            turn = TurnLog(known, played)
        turn.add(index, entry, said.get(index, ()))
    yield from turn.lines


def sums(line: LogLine) -> str:
    """What is added to its dice, such as `Attack roll: +2 flanking; AC 14: +10 base, +4 mail`."""
    groups: list[tuple[str, list[str]]] = [("", [])]
    for value, label, _ in line.details:
        if not value:
            groups.append((label, []))
        elif not re.match(r"d\d+\b", label):
            groups[-1][1].append(f"{_IN_FULL.get(value, value)} {label}")
    return "; ".join(f"{head}: " * bool(head) + ", ".join(terms) for head, terms in groups if terms)


def one_line(words: str) -> str:
    """A name may hold a line break or a control code, which would pass for a line of ours."""
    return " ".join("".join(it if it.isprintable() else " " for it in words).split())


def as_text(parts: Sequence[TextPart]) -> str:
    """On screen a wide gap parts a sum from its result, and here a comma does."""
    return one_line(plain(parts).strip().replace("  ", ", "))


def log_text(match: Match, known: Collection[str]) -> str:
    mark = ", with a game master" if match.game_master else ""
    rows = [
        one_line(match.title) or "Battle",
        f"The log of a battle in Five-Foot Step{mark}. A die reads [13].",
        "",
    ]
    for team in match.setup.teams:
        members = [it for it in match.setup.creatures.values() if it.team == team and not it.absent]
        cast = ", ".join(f"{it.name} ({square_name(it.at)}, {it.hp} HP)" for it in members)
        rows.append(one_line(f"{team.title()}: {cast}"))
    heading = ""
    for told in told_lines(match.log, known, match.human_teams, match.notes_seen_by(known)):
        rolling = isinstance(told.entry.event, ev.InitiativeRolled) and heading in ("", "Initiative")
        if heading != (now := "Initiative" if rolling else f"Round {told.entry.state.round}"):
            rows += ["", heading := now, "-" * len(now)]
        indent = "  " * (len(told.bars) - told.opens)
        reason = f" ({told.reason})" if told.reason else ""
        rows.append(indent + as_text([*told.line.parts, reason]))
        if made_of := sums(told.line):
            rows.append(f"{indent}    ({one_line(made_of)})")
    return "\n".join(rows) + "\n"
