"""What the app remembers outside any save: language, theme, motion and the last campaign."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from platformdirs import user_data_path

from saves.disk import files


def home() -> Path:
    chosen = os.environ.get("WARBAND_HOME")
    return Path(chosen).expanduser() if chosen else user_data_path("warband", appauthor=False)


class Memory(Protocol):
    """A seat's is its `Session`."""

    def recall(self, key: str) -> str: ...

    def remember(self, key: str, value: str) -> None: ...


class Home:
    """That of the player at his own machine, for all his campaigns."""

    def recall(self, key: str) -> str:
        return recalled().get(key, "")

    def remember(self, key: str, value: str) -> None:
        keep(key, value)


def recalled() -> dict[str, str]:
    try:
        found = json.loads((home() / "state.json").read_bytes())
    except (OSError, ValueError):
        return {}
    pairs = found.items() if isinstance(found, dict) else ()
    return {key: value for key, value in pairs if isinstance(value, str)}


def keep(key: str, value: str) -> None:
    """These are conveniences: a folder that cannot be written must not stop the game."""
    settings = recalled()
    if settings.get(key) != value:
        with suppress(OSError):
            home().mkdir(parents=True, exist_ok=True)
            with files.draft_of(home() / "state.json") as draft:
                files.fill(draft, json.dumps(settings | {key: value}, indent=2).encode())
                draft.replace(home() / "state.json")
