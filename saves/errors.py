"""Turns whatever goes wrong with a file into one sentence for the player."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from peewee import PeeweeException

from domain.say import BadInput, Refusal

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
    errno.EACCES: "saves.no_access",
    errno.EPERM: "saves.no_access",
    errno.EROFS: "saves.read_only",
}


class Unreadable(Exception):
    """A stored value is not what was written. The argument names its place."""


class Stale(Refusal):
    """Someone else has written to the save since it was last read."""

    def __init__(self) -> None:
        super().__init__("saves.stale")


@contextmanager
def guarded(path: Path) -> Iterator[None]:
    try:
        yield
    except (PeeweeException, sqlite3.Error, Unreadable) as error:
        code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
        message = _SQLITE.get(code, "saves.damaged")
        raise BadInput(message, path=str(path), detail=str(error)[:120]) from error
    except OSError as error:
        message = _SYSTEM.get(error.errno, "saves.failed")
        raise BadInput(message, path=str(path), detail=error.strerror or "") from error
    except OverflowError as error:
        raise BadInput("saves.too_large") from error
