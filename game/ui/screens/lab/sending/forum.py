"""A diagram as text to paste in a monospace block. The map has a drill's signs, and is all ASCII."""

import re
import string
import textwrap
from collections.abc import Iterator

from game.engine.creature import Creature
from game.engine.grid import Square, Terrain, body, door_name, square_name
from game.ui.board.overlay.marks import space_of
from game.ui.screens.lab.sending.cast import cast_of, describe
from game.ui.screens.lab.sending.diagram import Diagram, Exhibit, Line
from game.ui.screens.lab.sending.key import TERRAIN
from game.ui.screens.lab.sending.marking import PUSH
from game.ui.words.log_text import as_text, one_line

_WIDTH = 76
_TYPEWRITER = str.maketrans(
    {"−": "-", "→": "->", "×": "x", "“": '"', "”": '"', "’": "'", "…": "...", "`": "'"}
)
_SIGNS = {
    Terrain.FLOOR.value: "floor",
    **{terrain.value: words for terrain, words in TERRAIN.items()},
    "=": "a closed door",
    "/": "an open door",
    "%": "a zone",
    "^": "a threatened square",
    "?": "watched by a prepared action",
    "&": "the area affected",
    "*": "the path",
    "@": "where the path ends",
    ">": "where a push ends",
    "!": "a square where it provokes",
    "|": "a thin wall or a closed door between squares",
    "-": "a thin wall or a closed door between rows",
}


def _letters(cast: list[Creature]) -> dict[str, str]:
    """As in a drill, blue has the capitals. A team that runs out of letters shares a sign."""
    letters = {it.id: it.name for it in cast if len(it.name) == 1 and it.name in string.ascii_letters}
    letters = {id: letter for letter, id in {letter: id for id, letter in letters.items()}.items()}
    for it in (it for it in cast if it.id not in letters):
        own = string.ascii_uppercase if it.team == "blue" else string.ascii_lowercase
        named = it.name.upper() if it.team == "blue" else it.name.lower()
        free = (letter for letter in named + own if letter in own and letter not in letters.values())
        letters[it.id] = next(free, "$")
    return letters


def _signs(exhibit: Exhibit, letters: dict[str, str]) -> dict[Square, str]:
    """Each covers those before it. The path is also told in words, so nothing that it hides is lost."""
    state, overlay = exhibit.state, exhibit.overlay
    floor = {at for at in overlay.threatened | overlay.area if state.grid[at] == Terrain.FLOOR}
    signs = dict.fromkeys(overlay.threatened & floor, "^") | dict.fromkeys(overlay.marked, "?")
    signs |= {it.square: "%" for it in state.zones} | dict.fromkeys(overlay.area & floor, "&")
    signs |= {it.at: "/" if it.is_open else "=" for it in state.grid.doors if not it.edge}
    if (route := overlay.route) and route.path:
        walked = dict.fromkeys(route.path, "*") | {route.path[-1]: "@"}
        signs |= {at: sign for at, sign in walked.items() if state.grid[at] == Terrain.FLOOR}
    signs |= {space_of(it.end).at: ">" for it in overlay.sights if it.colour == PUSH}
    signs |= {space_of(it.place).at: "!" for it in overlay.provoked}
    for it in sorted(state.creatures.values(), key=lambda it: it.conscious):
        if it.id in letters and not it.absent:
            signs |= dict.fromkeys(body(it.at, it.span), letters[it.id])
    return signs


def _map(exhibit: Exhibit, letters: dict[str, str]) -> list[str]:
    """The first row names the columns."""
    grid, box, signs = exhibit.state.grid, exhibit.squares, _signs(exhibit, letters)
    xs = range(box.left, box.right)
    names = [square_name((x, 0)).removesuffix("1") for x in xs]
    wide = max(map(len, names))
    rows = ["    " + " ".join(it.rjust(wide) for it in names)]
    for y in range(box.top, box.bottom):
        cells = (
            signs.get((x, y), grid[x, y].value).rjust(wide) + " |"[((x, y), (x + 1, y)) in grid.barred_edges]
            for x in xs
        )
        rows.append(f"{y + 1:>3} {''.join(cells)}".rstrip())
        under = " ".join(" -"[((x, y), (x, y + 1)) in grid.barred_edges] * wide for x in xs)
        rows += [f"    {under}".rstrip()] if under.strip() else []
    return rows


def _unseen(exhibit: Exhibit) -> Iterator[str]:
    """What a sign cannot tell, or may hide."""
    state, box = exhibit.state, exhibit.squares
    if (route := exhibit.overlay.route) and route.path:
        yield f"Path: {', '.join(map(square_name, (state.creatures[route.mover].at, *route.path)))}."
    lying = [(it.zone.name, it.square) for it in state.zones] + [
        (it.item.name, it.square) for it in state.ground
    ]
    for it in state.creatures.values():
        lying += (
            [(f"{it.wind_up.trait.name} will land", at) for at in it.wind_up.squares] if it.wind_up else []
        )
        lying += [("Difficult ground", at) for at in it.squares if at in state.grid.difficult]
    places: dict[str, list[str]] = {}
    for name, at in (it for it in lying if box.collidepoint(it[1])):
        places.setdefault(name, []).append(square_name(at))
    yield from (f"{name} at {', '.join(squares)}." for name, squares in places.items())
    for door in (it for it in state.grid.doors if it.edge and box.collidepoint(it.at)):
        yield f"The {door_name(door.at, door.beyond)} is {'open' if door.is_open else 'closed'}."


def _wrapped(words: str, indent: int = 0) -> list[str]:
    lead = "  " * indent
    typed = one_line(words).translate(_TYPEWRITER)
    return textwrap.wrap(typed, _WIDTH, initial_indent=lead, subsequent_indent=lead + "  ")


def _line(line: Line) -> list[str]:
    words = as_text(line.parts)
    words = {"answer": f"RULING: {words}", "aside": f"({words})"}.get(line.kind, words)
    return _wrapped(words, line.indent)


def forum_text(diagram: Diagram) -> str:
    cast, used = cast_of(diagram), set[str]()
    letters = _letters(cast)
    rows = [*_wrapped(diagram.title), *(row for it in diagram.notes for row in _wrapped(it)), ""]
    for it in cast:
        name = "" if it.name == letters[it.id] else f"{it.name}, "
        rows += _wrapped(f"{letters[it.id]} = {name}{describe(it)}, at {square_name(it.at)}")
    for number, exhibit in enumerate(diagram.exhibits, 1):
        lead = f"{number}. " if len(diagram.exhibits) > 1 and not diagram.compares else ""
        drawn = _map(exhibit, letters)
        used.update(*drawn[1:])
        rows += ["", *(row for it in exhibit.earlier for row in _line(it))]
        rows += [*_wrapped(lead + as_text(exhibit.heading)), "", *drawn, ""]
        rows += [row for it in _unseen(exhibit) for row in _wrapped(it)]
        rows += [row for it in exhibit.lines for row in _line(it)]
    rows += ["", "Key (a square is 5 feet; letters stand where each action begins):"]
    rows += [f"  {sign}  {words}" for sign, words in _SIGNS.items() if sign in used]
    rows += ["  [13]  what a die showed"] if any(re.search(r"\[\d+]", it) for it in rows) else []
    for rule in diagram.rules:
        rows += ["", *_wrapped(f'The rule, {rule.title}: "{rule.words}"')]
    return "\n".join([*rows, "", "From Five-Foot Step, a d20 tactics game.", ""])
