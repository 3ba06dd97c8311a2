"""Turns whatever goes wrong with a file into one sentence for the player."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import clear_frames

from peewee import PeeweeException

from data.reading.causes import cause_in, system_cause
from domain.core.say import BadInput, Refusal, Say

_SQLITE = {
    sqlite3.SQLITE_FULL: "saves.disk_full",
    sqlite3.SQLITE_BUSY: "saves.locked",
    sqlite3.SQLITE_LOCKED: "saves.locked",
    sqlite3.SQLITE_READONLY: "saves.read_only",
    sqlite3.SQLITE_NOTADB: "saves.not_a_save",
    sqlite3.SQLITE_IOERR: "saves.failed",
    sqlite3.SQLITE_CANTOPEN: "saves.failed",
}
_SYSTEM: dict[int | None, str] = {
    errno.ENOSPC: "saves.disk_full",
    errno.EDQUOT: "saves.disk_full",
    errno.EFBIG: "saves.no_room",
    errno.EACCES: "saves.no_access",
    errno.EPERM: "saves.no_access",
    errno.EROFS: "saves.read_only",
}
# SQLite tells a full disk from other failures, but not a quota, a size limit or a full `-shm`.
_CANNOT_GROW = (
    sqlite3.SQLITE_IOERR_WRITE,
    sqlite3.SQLITE_IOERR_SHMSIZE,
    sqlite3.SQLITE_IOERR_SHMOPEN,
)


class Unreadable(Exception):
    """A stored value is not what was written. The argument names its place."""


class Stale(Refusal):
    """Someone else has written to the save since it was last read."""

    def __init__(self) -> None:
        super().__init__("saves.stale")


def is_damage(why: Say) -> bool:
    """Whether a backup is the cure."""
    return why.id in ("saves.damaged", "saves.not_a_save")


def is_gone(why: Say) -> bool:
    """Whether the open save has left its path, so that only opening it anew can help."""
    return why.id in ("saves.moved", "saves.replaced")


def is_out_of_room(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_FULL, *_CANNOT_GROW)


def is_busy(error: Exception) -> bool:
    return _code(error) & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def _code(error: Exception) -> int:
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)


@contextmanager
def guarded(path: Path) -> Iterator[None]:
    try:
        yield
    except (PeeweeException, sqlite3.Error, Unreadable) as error:
        # A failed cursor keeps even a closed connection, and its locks, for as long as it lives.
        clear_frames(error.__traceback__)
        message = _SQLITE.get(_code(error) & 0xFF, "saves.damaged")
        if _code(error) in _CANNOT_GROW:
            message = "saves.no_room"
        elif _code(error) == sqlite3.SQLITE_READONLY_DBMOVED:
            message = "saves.moved"
        raise BadInput(message, path=str(path), detail=cause_in(str(error)[:120])) from error
    except OSError as error:
        message = _SYSTEM.get(error.errno, "saves.failed")
        raise BadInput(message, path=str(path), detail=system_cause(error)) from error
    except OverflowError as error:
        raise BadInput("saves.too_large") from error
