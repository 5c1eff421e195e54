"""What the lab can open: a drill, a map, a save, or a copy of a battle being played."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game import tiled
from game.content import Catalogue, load_catalogue, shipped_catalogue
from game.drills import load_drill
from game.engine.grid import Grid, Terrain
from game.formats.files import FileError, data_folder, read_bytes, safe_stem
from game.lab.design import Design, Original
from game.lab.editing import remove, solid_rock
from game.lab.keeping import SUFFIX, SceneKeeper
from game.lab.library import ARGUMENTS, arguments, shipped_drills
from game.lab.session import LabSession
from game.match import records
from game.match.match import Match
from game.tiled.draft import Source
from game.tiled.limits import MAX_UVTT_BYTES
from game.tiled.redrawing import Look


class Opened(NamedTuple):
    session: LabSession
    original: Original | None = None
    """The map that it began as."""
    catalogue: Catalogue | None = None
    """With whatever content lies beside its map or drill."""
    keeper: SceneKeeper | None = None
    problem: str = ""
    """Why that content could not be read, if it could not."""


def open_file(path: Path) -> Opened:
    """A file, or the name of a map or drill. Raises FileError."""
    path = next((it.path for it in (*shipped_drills(), *arguments()) if it.path.stem == str(path)), path)
    if path.suffix.lower() == ".toml":
        session = LabSession.of_drill(load_drill(path))
        if path.resolve().parent == ARGUMENTS.resolve():
            _pose(session)
        return _with_content(SceneKeeper(session, path))
    if path.suffix.lower() == SUFFIX:
        return _with_content(SceneKeeper.load(path))
    if records.is_record(path):
        return copy_of(records.load(path))
    return open_map(tiled.find(path))


def _pose(session: LabSession) -> None:
    """An argument's last step is its question, and what the drill checks would only be in the way."""
    session.posed, session.cursor, session.findings = True, session.history.played[-1].start, []


def new_encounter(*, rock: bool = True, tileset: str = "mine") -> Opened:
    """Solid `rock` to dig rooms out of, or open ground."""
    setup = solid_rock()
    if not rock:
        setup.grid = Grid(tuple(row.replace(Terrain.WALL, Terrain.FLOOR) for row in setup.grid.rows))
    session = LabSession(setup, design=Design(look=Look(tileset)))
    return Opened(session, keeper=SceneKeeper(session, building=True))


def open_map(path: Path) -> Opened:
    """One that places nobody is opened to be built on, without the armies that it would be given."""
    catalogue = load_catalogue(path.parent)
    original = Original(_source(path), catalogue)
    bare = not (original.placed.creatures or original.placed.zones)
    setup = replace(original.scenario.setup, creatures={}) if bare else original.scenario.setup
    session = LabSession(setup, design=original.design)
    return Opened(session, original, catalogue, SceneKeeper(session, path, building=bare))


def _source(path: Path) -> Source:
    if not tiled.is_uvtt(path):
        return Source.read(path)
    name = hashlib.blake2s(read_bytes(path, MAX_UVTT_BYTES), digest_size=8).hexdigest()
    imported = data_folder() / "imported" / name / f"{safe_stem(path.stem)}.tmx"
    tiled.import_map(path, imported)
    return Source.read(imported)


def copy_of(match: Match) -> Opened:
    """The battle before any command that is waiting, with fresh dice and no secret of an enemy's."""
    state = match.state_at_rest
    state = state.seen_by(match.known_to())
    for id in [id for id, creature in state.creatures.items() if creature.conceded]:
        remove(id).change(state)
    for creature in state.creatures.values():
        creature.taken_by = ""
    keeper = SceneKeeper(LabSession(state, match.title), match.map)
    keeper.lacks_design = True
    return _with_content(keeper, match.setup.grid)


def _with_content(keeper: SceneKeeper, began_as: Grid | None = None) -> Opened:
    """With `began_as`, a map that has changed since is left out."""
    session, catalogue, problem = keeper.session, None, ""
    try:
        catalogue = load_catalogue(keeper.source.parent) if keeper.source else None
    except FileError as error:
        problem = f"{error}. Its content is not on offer."
    original = _map_at(keeper.source, catalogue or shipped_catalogue())
    if original and not _fits(original, session.history.start.grid, began_as):
        original = None
    if original and keeper.lacks_design:
        aims = (
            it
            for it in original.design.objectives
            if it.kind != "slay" or it.target in session.state.creatures
        )
        title = session.title or original.design.title
        session.design = replace(original.design, title=title, objectives=tuple(aims))
        keeper.settle()
    if not (original or session.design.look.draws_walls):
        # The art that showed them has gone.
        session.design = replace(session.design, look=replace(session.design.look, draws_walls=True))
        problem = problem or f"{keeper.source} cannot be read now, so the scene is drawn in the game's tiles."
        keeper.settle()
    return Opened(session, original, catalogue, keeper, problem)


def _fits(original: Original, grid: Grid, began_as: Grid | None) -> bool:
    drawn = original.map.grid
    return began_as in (None, drawn) and (
        original.resizes or (drawn.width, drawn.height) == (grid.width, grid.height)
    )


def _map_at(path: Path | None, catalogue: Catalogue) -> Original | None:
    """A scene holds its own terrain, so it can do without the picture."""
    with suppress(FileError):
        return Original(_source(path), catalogue) if path and path.suffix.lower() != ".toml" else None
    return None
