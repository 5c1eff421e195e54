"""The player's settings, kept as versioned JSON in their own folder."""

from itertools import count
from pathlib import Path
from typing import Annotated, Any

import msgspec

from game.formats.files import FileError, data_folder, read_text, write_atomically
from game.formats.versions import check_version

VERSION = 1

Speed = Annotated[float, msgspec.Meta(ge=0.25, le=16)]

SETTINGS_KEYS = {
    "version": "version",
    "volume": "volume",
    "full_screen": "full_screen",
    "interface_scale": "interface_scale",
    "own_speed": "own_speed",
    "others_speed": "others_speed",
    "reduced_motion": "reduced_motion",
    "turns_end_themselves": "turns_end_themselves",
    "foes_surrender": "foes_surrender",
    "remembered": "remembered",
}
"""Each attribute's key on disk."""


class Settings(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, rename=SETTINGS_KEYS):
    version: int = VERSION
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.7
    full_screen: bool = False
    interface_scale: Annotated[float, msgspec.Meta(ge=0.5, le=2)] = 1
    own_speed: Speed = 1
    """How many times faster than usual the player's own turns are animated."""
    others_speed: Speed = 1
    reduced_motion: bool = False
    turns_end_themselves: bool = True
    foes_surrender: bool = True
    remembered: dict[str, Any] = {}
    """Whatever a screen wants back next time, under a name of its choosing."""


class _Stamp(msgspec.Struct):
    version: int = VERSION


def _path() -> Path:
    return data_folder() / "settings.json"


def load_settings() -> Settings:
    """The saved settings, or the defaults if there are none. Raises FileError if the file is unusable."""
    path = _path()
    try:
        if not path.exists():
            return Settings()
        source = read_text(path)
        check_version(path, msgspec.json.decode(source, type=_Stamp).version, VERSION)
        return msgspec.json.decode(source, type=Settings)
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(path, f"is damaged ({error}); mend it or delete it") from error
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error


def save_settings(settings: Settings) -> None:
    """Write the settings. A file that this game cannot read is first set aside, never overwritten."""
    path = _path()
    try:
        load_settings()
    except FileError:
        try:
            spares = (path.with_name(f"settings-unread-{number}.json") for number in count(1))
            path.rename(next(spare for spare in spares if not spare.exists()))
        except OSError as error:
            raise FileError(path, f"cannot be set aside: {error.strerror}") from error
    write_atomically(path, msgspec.json.format(msgspec.json.encode(settings)))
