"""Where a creature that is being edited came from, and saving it there or to a file of its own."""

import os
import stat
from dataclasses import replace
from pathlib import Path

from tomlkit.exceptions import TOMLKitError

from game.content.building import creature_keys
from game.content.catalogue import Catalogue
from game.content.editing import NEWCOMER, Keys, SheetDraft, copied, is_the_games, plain
from game.content.loading import catalogue_with, entries_in, load_catalogue, read_entries
from game.content.rewriting import new_entry, rewritten
from game.formats.files import (
    FileError,
    content_folder,
    read_bytes,
    read_text,
    unused_path,
    write_atomically,
)
from game.formats.schema import MAX_TOML_BYTES, in_file, parse_toml

_UNTOUCHED = "Nothing was written"


class ChangedOnDisk(FileError):
    """Saving once more makes the same changes to the file as it now is."""


class SheetFile:
    """Nothing is written unless all of the player's content would load afterwards."""

    def __init__(self, known: Catalogue, kind: str | None) -> None:
        """`known` may be out of date, and may hold what lies beside a map."""
        self._known = known
        self.original = kind or ""
        found = known.origins[kind].path if kind and kind in known.origins else None
        catalogue = load_catalogue(found.parent if found and not is_the_games(found) else None)
        origin = catalogue.origins.get(self.original)
        self.path = origin.path if origin and not is_the_games(origin.path) else None
        """None unless the creature is the player's own."""
        if self.path:
            self._text = read_text(self.path, MAX_TOML_BYTES, keep_line_ends=True)
            keys = self._written(self.path, catalogue)
            self.opened = SheetDraft(catalogue, keys, self.original, keys)
        elif kind and (origin or found):
            source = catalogue if origin else known
            name = f"My {source.entry(kind).name}"[:60]
            self.opened = SheetDraft(catalogue, copied(source, kind) | {"name": name})
        else:
            self.original, self.opened = "", SheetDraft(catalogue, NEWCOMER)

    def _written(self, path: Path, catalogue: Catalogue) -> Keys:
        with in_file(path):
            keys = creature_keys(read_entries(path)["creatures"][self.original])
        return plain(keys | ({"figure": catalogue.entries[self.original].figure} if "figure" in keys else {}))

    def save(self, draft: SheetDraft) -> str:
        """Returns its kind."""
        if draft.replaces and self.path:
            path, old = self.path, self._current(self.path)
        else:
            # Any creature that was written meanwhile keeps its name too.
            taken = self._known.entries | load_catalogue().entries | draft.catalogue.entries
            draft = replace(draft, catalogue=replace(draft.catalogue, entries=taken))
            path, old = unused_path(content_folder(), draft.kind, ".toml"), None
        before, after, copy = dict(draft.written), dict(draft.keys), None
        picture = after.get("figure")
        if isinstance(picture, Path) and (old is None or picture != before.get("figure")):
            if not picture.is_relative_to(path.parent.resolve()):
                copy = unused_path(path.parent.resolve() / "pictures", draft.kind, picture.suffix.lower())
                write_atomically(copy, read_bytes(picture))
            after["figure"] = (copy or picture).relative_to(path.parent.resolve()).as_posix()
        try:
            text = new_entry(draft.kind, after) if old is None else self._rewritten(path, old, before, after)
            self._write(path, text)
        except FileError:
            if copy:
                copy.unlink()
            raise
        return draft.kind

    def delete(self) -> None:
        """Its picture stays, since saved battles show it."""
        assert self.path
        self._write(self.path, self._rewritten(self.path, self._current(self.path), {}, None))

    def _current(self, path: Path) -> str:
        seen, self._text = self._text, read_text(path, MAX_TOML_BYTES, keep_line_ends=True)
        with in_file(path):
            if self.original not in read_entries(path).get("creatures", {}):
                raise FileError(path, f"no longer has this creature. {_UNTOUCHED}; save it as a copy")
        if not (os.access(path, os.W_OK) and path.stat().st_mode & stat.S_IWUSR):
            raise FileError(path, f"is read-only. {_UNTOUCHED}; allow writing to it, or save a copy")
        if seen != self._text:
            raise ChangedOnDisk(path, f"has been changed since this sheet was opened. {_UNTOUCHED}")
        return self._text

    def _rewritten(self, path: Path, old: str, before: Keys, after: Keys | None) -> str:
        try:
            text = rewritten(old, self.original, before, after)
            if self._is_faithful(path, old, text, before, after):
                return text
        except (TOMLKitError, ValueError, FileError):
            pass
        raise FileError(path, f"is laid out in a way that the editor cannot keep. {_UNTOUCHED}; save a copy")

    def _is_faithful(self, path: Path, old: str, new: str, before: Keys, after: Keys | None) -> bool:
        """Whether the changes that were meant, and no others, were made."""
        was, now = (entries_in(path, parse_toml(path, text)) for text in (old, new))
        entry_was, entry = (it.setdefault("creatures", {}).pop(self.original, None) for it in (was, now))
        if was != now or after is None or entry is None:
            return was == now and after is None and entry is None
        had, has = (plain(creature_keys(it)) for it in (entry_was, entry))
        meant = plain(creature_keys({key: it for key, it in after.items() if it != before.get(key)}))
        kept = {key: it for key, it in had.items() if before.get(key) == after.get(key)}
        # A table takes only the changes to it, so it may also hold what was written meanwhile.
        merged = {
            key: has[key] for key in has if isinstance(had.get(key), dict) and had[key] != before.get(key)
        }
        return has == kept | meant | merged

    def _write(self, path: Path, text: str) -> None:
        if len(text.encode()) > MAX_TOML_BYTES:
            raise FileError(path, f"would be larger than the limit of 1 MB. {_UNTOUCHED}; save a copy")
        try:
            catalogue_with(path, parse_toml(path, text))
        except FileError as error:
            raise FileError(error.path, f"{error.cause}. {_UNTOUCHED}") from None
        if text.strip() or path.is_symlink():
            write_atomically(path.resolve(), text.encode())
            return
        try:
            path.unlink()
        except OSError as error:
            raise FileError(path, f"cannot be deleted: {error.strerror}") from error
