"""Whatever is changed in the lab is kept in a file of its own, so that no way out of the lab loses it."""

import zlib
from contextlib import suppress
from dataclasses import astuple
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from game.drills.steps import Answered, EditGroup, Played, Step, StepPlayer
from game.engine.commands import Command
from game.engine.questions import Answer
from game.engine.scripted_dice import Rolled
from game.engine.state import State
from game.formats.files import (
    MAX_FILE_BYTES,
    FileError,
    data_folder,
    list_files,
    read_bytes,
    write_atomically,
)
from game.formats.versions import check_version
from game.lab.design import Design
from game.lab.dice import Forced, LabDice
from game.lab.editing import repeat
from game.lab.history import History
from game.lab.session import LabSession
from game.match.match import new_id
from game.match.records.upgrades import VERSION
from game.match.records.values import Packer, Unpacker
from game.match.saves import is_unchanged
from game.match.stored_paths import find_stored_path, store_path

SUFFIX = ".lab"
SCENES_KEPT = 20


# The fields of these structs are keys on disk.
class _Step(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    by: str | None = None
    command: Any = None
    edit: str = ""
    edited: Any = None
    """An edit is code, so it is kept as the state that it left."""
    dice: tuple[Rolled, ...] = ()
    answers: tuple[tuple[str, Any, int], ...] = ()
    next: str | None = None
    asks: bool = False


class _Cover(msgspec.Struct):
    title: str
    creatures: list[str]


class _Scene(_Cover, forbid_unknown_fields=True):
    rule: str
    source: str | None
    asks: bool
    cursor: Annotated[int, msgspec.Meta(ge=0)]
    forced: list[tuple[int, int | None, bool, str]]
    setup: Any
    steps: list[_Step]
    shared: list[tuple[str, Any]]
    design: Design | None = None
    building: bool = False
    saved: str | None = None


class _Sealed(msgspec.Struct):
    version: int
    crc32: int
    scene: msgspec.Raw


class KeptScene(NamedTuple):
    path: Path
    name: str
    time: float


class SceneKeeper:
    """`source` is the map or drill that the session began with, beside which its content lies."""

    def __init__(self, session: LabSession, source: Path | None = None, *, building: bool = False) -> None:
        self.session, self.source = session, source
        self.building = building
        """Whether it is shown as an encounter, and not as a question about the rules."""
        self.saved: Path | None = None
        """The map that it was last saved as."""
        self._saved_checksum: int | None = None
        self.lacks_design = False
        """An earlier game kept none, so its map's will do."""
        self._path: Path | None = None
        self._checksum: int | None = None
        self._kept = self._work

    @classmethod
    def load(cls, path: Path) -> "SceneKeeper":
        """Raises FileError."""
        content = read_bytes(path)
        try:
            version, body = _unseal(path, content)
            scene = msgspec.json.decode(body, type=_Scene)
            session = _session(scene, Unpacker(version, scene.shared))
        except (msgspec.DecodeError, ValueError, TypeError, LookupError, RecursionError) as error:
            raise FileError(path, f"is damaged ({error}); choose another scene") from error
        keeper = cls(session, find_stored_path(scene.source) if scene.source else None)
        keeper.building, keeper.lacks_design = scene.building, scene.design is None
        keeper.saved = find_stored_path(scene.saved) if scene.saved else None
        keeper.settle()
        if path.parent == _folder():
            keeper._path, keeper._checksum = path, zlib.crc32(content)
        return keeper

    @property
    def _work(self) -> tuple[History, Design, Path | None]:
        return self.session.history, self.session.design, self.saved

    def note_saved(self, path: Path) -> None:
        self.saved, self._saved_checksum = path, zlib.crc32(read_bytes(path))

    def wrote(self, path: Path) -> bool:
        """Whether that map is as this scene last saved it, so that to replace it loses nobody's work."""
        return path == self.saved and is_unchanged(path, self._saved_checksum)

    def settle(self) -> None:
        """Nothing so far is work that needs keeping."""
        self._kept = self._work

    @property
    def has_work(self) -> bool:
        return self._path is not None or self._work != self._kept

    def keep(self) -> Path | None:
        """Where the work is, if there is any. Raises FileError."""
        if self._work == self._kept:
            return self._path
        # A second copy of the game may have gone on from the same file.
        own = self._path if self._path and is_unchanged(self._path, self._checksum) else None
        path, content = own or _folder() / f"{new_id()}{SUFFIX}", self._encode()
        if len(content) > MAX_FILE_BYTES:
            raise FileError(path, f"would be larger than the limit of {MAX_FILE_BYTES // 2**20} MB")
        write_atomically(path, content)
        self._path, self._checksum, self._kept = path, zlib.crc32(content), self._work
        if not own:
            _prune()
        return path

    def _encode(self) -> bytes:
        session, packer = self.session, Packer()
        scene = _Scene(
            title=session.title,
            creatures=[it.name for it in session.history.state_at(len(session.log)).creatures.values()],
            rule=session.rule,
            source=store_path(self.source) if self.source else None,
            asks=session.asks,
            cursor=session.cursor,
            forced=[astuple(it) for it in session.forced],
            setup=packer.pack(session.history.start),
            steps=[_packed(played, packer) for played in session.history.played],
            shared=[msgspec.json.decode(it) for it in packer.shared],
            design=session.design,
            building=self.building,
            saved=store_path(self.saved) if self.saved else None,
        )
        body = msgspec.json.encode(scene)
        return msgspec.json.encode(_Sealed(VERSION, zlib.crc32(body), msgspec.Raw(body)))


def kept_scenes() -> list[KeptScene]:
    """Newest first. One that cannot be read is listed, so that opening it says why."""
    found = []
    for path in list_files(_folder(), f"*{SUFFIX}"):
        with suppress(OSError):
            found.append(KeptScene(path, _name(path) or path.name, path.stat().st_mtime))
    return sorted(found, key=lambda it: -it.time)


def _folder() -> Path:
    return data_folder() / "lab"


def _name(path: Path) -> str | None:
    try:
        cover = msgspec.json.decode(_unseal(path, read_bytes(path))[1], type=_Cover)
    except (FileError, msgspec.DecodeError, ValueError, RecursionError):
        return None
    more = " and others" if len(cover.creatures) > 3 else ""
    return cover.title or ", ".join(cover.creatures[:3]) + more or "An empty board"


def _prune() -> None:
    for scene in kept_scenes()[SCENES_KEPT:]:
        if _name(scene.path):
            with suppress(OSError):
                scene.path.unlink()


def _unseal(path: Path, content: bytes) -> tuple[int, bytes]:
    sealed = msgspec.json.decode(content, type=_Sealed)
    check_version(path, sealed.version, VERSION)
    if zlib.crc32(sealed.scene) != sealed.crc32:
        raise ValueError("it has changed since it was saved")
    return sealed.version, bytes(sealed.scene)


def _packed(played: Played, packer: Packer) -> _Step:
    step = played.step
    if step.edit:
        return _Step(edit=step.edit.label, edited=packer.pack(played.after))
    answers = tuple((who, packer.pack(answer), at) for who, answer, at in step.answers)
    return _Step(
        step.by, packer.pack(step.command), dice=step.dice, answers=answers, next=step.next, asks=step.asks
    )


def _session(scene: _Scene, values: Unpacker) -> LabSession:
    setup = values.unpack(scene.setup, State)
    session, player = LabSession(setup, scene.title, design=scene.design), StepPlayer(setup, LabDice(0))
    for kept in scene.steps:
        before = player.played[-1].after if player.played else player.start
        if player.play(_unpacked(kept, before, values)).question:
            break
    session.history, session.rule, session.asks = History(player), scene.rule, scene.asks
    session.cursor = min(scene.cursor, len(session.log))
    session.forced = tuple(Forced(*it) for it in scene.forced)
    return session


def _unpacked(kept: _Step, before: State, values: Unpacker) -> Step:
    if kept.edited:
        return Step(edit=EditGroup((repeat(kept.edit, before, values.unpack(kept.edited, State)),)))
    command = values.unpack(kept.command, Command) if kept.command else None
    answers = tuple(Answered(who, values.unpack(answer, Answer), at) for who, answer, at in kept.answers)
    return Step(kept.by, command, dice=kept.dice, answers=answers, next=kept.next, asks=kept.asks)
