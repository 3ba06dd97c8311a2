"""The settings file, which the player writes and the app only reads."""

import os
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from platformdirs import user_config_path


class Settings(NamedTuple):
    ascii: bool = False
    keys: Mapping[str, tuple[str, ...]] = MappingProxyType({})  # Of the remapped actions only.


def path() -> Path:
    chosen = os.environ.get("WARBAND_HOME")
    folder = Path(chosen).expanduser() if chosen else user_config_path("warband", appauthor=False)
    return folder / "settings.toml"


def load() -> Settings:
    """A `BadInput` names the file, the setting and what is wrong with it."""
    if not os.path.lexists(path()):
        return Settings()
    from tui.settings_file import read

    return read(path())
