"""Where the game's files are, and how any file is read and written safely."""

import math
import os
import re
import secrets
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

import charset_normalizer
import platformdirs

_PACKAGE = Path(__file__).parents[1]
# A wheel carries assets and maps inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent
ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"
RULEBOOK = _ROOT / "docs" / "rules.md"
_MOST_LISTED = 30

MAX_FILE_BYTES = 32 * 2**20

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]

_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_DRAFT_SUFFIX = ".fivefoot-draft"
_FIRST_RELEASE_DRAFT = re.compile(r"\..+\.(json|toml|txt)\.[0-9a-f]{8}")
# Writing takes a moment, so a draft of this age is no running game's.
_ABANDONED_SECONDS = 60


class FileError(Exception):
    """A file that cannot be used. The message names the file, the place and the cause."""

    def __init__(self, path: Path | str, cause: str) -> None:
        super().__init__(path, cause)
        self.path = Path(path)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.path}: {self.cause}"


def listed(problems: list[str]) -> str:
    """All that is wrong with a file, as the cause of a `FileError`."""
    if len(problems) == 1:
        return problems[0]
    more = [f"and {len(problems) - _MOST_LISTED} more"] if len(problems) > _MOST_LISTED else []
    return "\n- ".join([f"has {len(problems)} problems:", *problems[:_MOST_LISTED], *more])


def data_folder() -> Path:
    """The player's own folder, for saves, settings, maps and content. It may not exist yet."""
    return Path(os.environ.get("FIVEFOOT_DATA") or platformdirs.user_data_dir("five-foot-step", False))


def maps_folder() -> Path:
    return data_folder() / "maps"


def content_folder() -> Path:
    return data_folder() / "content"


def edition_of(path: Path) -> tuple[int, int] | None:
    """What changes whenever the file is saved."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        if not path.is_file():
            raise FileError(path, "is not a file" if path.exists() else "no such file")
        if path.stat().st_size > limit:
            raise FileError(path, f"is larger than the limit of {limit // 2**20} MB")
        return path.read_bytes()
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error


def read_text(path: Path, limit: int = MAX_FILE_BYTES, *, keep_line_ends: bool = False) -> str:
    """Text as editors save it: UTF-8, UTF-16 or Windows-1252, with any line ends."""
    # Its measure of noise is made for prose, and would throw out a drill's map.
    readings = charset_normalizer.from_bytes(
        read_bytes(path, limit), cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    if not readings:
        raise FileError(path, "is not text; save it as UTF-8")
    # It folds readings together by their hashes, which Latin-1 and UTF-16 text can share.
    unfolded = [it for reading in readings for it in (reading, *reading.submatch)]
    text = str(max(unfolded, key=_likelihood))
    return text if keep_line_ends else text.replace("\r\n", "\n").replace("\r", "\n")


def _likelihood(reading: charset_normalizer.CharsetMatch) -> tuple[bool, bool, int, int]:
    """TOML, XML and JSON hold no NUL, and their line ends and syntax are ASCII."""
    text, is_utf_8 = str(reading), reading.encoding == "utf_8"
    return "\0" not in text, is_utf_8, text.count("\n"), len(text.encode("ascii", "ignore"))


def list_files(folder: Path, pattern: str = "*") -> list[Path]:
    """The files that a glob pattern finds, sorted, whatever the letter case of their suffix.

    Hidden files and folders are left out, and with them the `._` twin that macOS gives each file it copies.
    """
    stem, dot, suffix = pattern.partition(".")
    return sorted(
        path
        for path in (folder.glob(stem) if os.path.isdir(folder) else ())  # noqa: PTH112 (pathlib can raise)
        if path.name.lower().endswith(dot + suffix)
        and not any(part.startswith((".", "__MACOSX")) for part in path.relative_to(folder).parts)
        and not os.path.isdir(path)  # noqa: PTH112
    )


def _folded(name: str) -> str:
    """Windows and macOS ignore letter case, and macOS also how an accent is encoded."""
    return unicodedata.normalize("NFC", name).casefold()


def find_ignoring_case(folder: Path, name: str) -> Path | None:
    """What has that name in a folder, as Windows or macOS would find it. An exact match comes first."""
    inside = sorted(folder.iterdir()) if folder.is_dir() else []
    matches = [path for path in inside if _folded(path.name) == _folded(name)]
    return min(matches, key=lambda path: path.name != name, default=None)


def safe_stem(words: str) -> str:
    """Whatever a player typed, as a file's name that every system takes, less its suffix."""
    plain = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", words).lower()))
    # A name may have 255 bytes, and a letter four.
    stem = plain[:60].encode()[:180].decode(errors="ignore").rstrip("-") or "untitled"
    return f"my-{stem}" if _WINDOWS_DEVICE.fullmatch(stem) else stem


def numbered(stem: str) -> Iterator[str]:
    """The names to try until one is free: itself, then with -2, -3 and so on."""
    return chain([stem], (f"{stem}-{number}" for number in count(2)))


def is_inside(path: Path, *folders: Path) -> bool:
    return any(path.resolve().is_relative_to(folder.resolve()) for folder in folders)


def unused_path(folder: Path, words: str, suffix: str, avoided: Iterable[str] = ()) -> Path:
    """A new file, named after words that a player may have typed."""
    taken = {_folded(path.name) for path in folder.glob("*")} | {_folded(it + suffix) for it in avoided}
    names = (stem + suffix for stem in numbered(safe_stem(words)))
    return folder / next(name for name in names if _folded(name) not in taken)


def write_atomically(path: Path, content: bytes) -> None:
    """Replace `path` in one step, so that a crash or a full disk leaves the old file whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        _clear_abandoned_drafts(path.parent)
        draft = path.with_name(f".{path.name[:50]}.{secrets.token_hex(4)}{_DRAFT_SUFFIX}")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            _replace(draft, path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}") from error


def _clear_abandoned_drafts(folder: Path) -> None:
    """Those that a killed game left. Outside the data folder, the first release's could be anyone's files."""
    own_folder = folder.is_relative_to(data_folder())
    for path in folder.glob(".*"):
        if path.name.endswith(_DRAFT_SUFFIX) or (own_folder and _FIRST_RELEASE_DRAFT.fullmatch(path.name)):
            with suppress(OSError):
                if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                    path.unlink()


def _replace(draft: Path, path: Path) -> None:
    # Windows refuses for a moment while a virus scanner has either file open.
    for _ in range(4):
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(0.03)
    draft.replace(path)
