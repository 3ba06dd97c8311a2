"""Whether anyone has written to a save, for the price of one small read."""

from pathlib import Path
from threading import Lock

# In SQLite's header: the journal's mode, and eight bytes on, the count of commits.
_AT, _LENGTH, _ROLLBACK_JOURNAL = 18, 10, b"\x01"


class Pulse:
    """Close it only with its session: that lifts this process's locks on the file."""

    def __init__(self, save: Path) -> None:
        self._file = save.open("rb", buffering=0)
        self._lock = Lock()

    def take(self) -> bytes | None:
        """It differs after every commit. None if it cannot tell. Any thread may ask."""
        try:
            with self._lock:
                self._file.seek(_AT)
                beat = self._file.read(_LENGTH)
        except (OSError, ValueError):
            return None
        return beat if beat.startswith(_ROLLBACK_JOURNAL) else None

    def close(self) -> None:
        with self._lock:
            self._file.close()
