"""Noticing, without opening anything, that someone has written to a save or beside it."""

import os
import signal
from contextlib import suppress
from pathlib import Path

from saves.hosting.guests import folder_of

NUDGED = "WARBAND_NUDGED"  # Set for a process that is sent `NUDGE` at each change.
NUDGE = getattr(signal, "SIGURG", 0)  # Unlike most signals, ignored until it has a handler.


def stamp_of(path: Path | str) -> tuple[int, ...]:
    try:
        found = os.stat(path)  # noqa: PTH116 - a third of the cost, many times a second
    except OSError:
        return ()
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


class Changes:
    """Of the save, its host's folder, and whatever lies directly in that."""

    def __init__(self, save: Path) -> None:
        self._save, self._folder = str(save), str(folder_of(save))
        self._stamps = self._look()

    def has_news(self) -> bool:
        before, self._stamps = self._stamps, self._look()
        return before != self._stamps

    def _look(self) -> list[tuple[int, ...]]:
        paths = [self._save]
        with suppress(OSError), os.scandir(self._folder) as entries:
            paths += [entry.path for entry in entries]
        return [stamp_of(path) for path in paths]
