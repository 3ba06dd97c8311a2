"""What a crash leaves beside a save: a rollback journal or, from older releases, a write-ahead log.

SQLite knows these by name alone, and would apply them to whatever file has taken the save's place.
"""

import os
import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from peewee import PeeweeException, SqliteDatabase

from domain.core.say import BadInput
from saves.disk.connections import connect, copy_of, driver, transaction, uri_of

ENDINGS = ("-wal", "-journal", "-shm")
STAMP = "(stamp)"  # The memo that each write changes. Its value starts with that write's token.
TOKEN = 12  # Hexadecimal digits.
_STAMPED = re.compile(re.escape(STAMP).encode() + b"([0-9a-f]{%d})" % TOKEN)
_HEADER = b"SQLite format 3\0"
_WRITES = slice(24, 28)  # Where the header counts the commits.


def beside(path: Path) -> list[Path]:
    real = path.resolve()
    return [Path(f"{real}{ending}") for ending in ENDINGS]


def has_wal(path: Path) -> bool:
    try:
        return beside(path)[0].stat().st_size > 0
    except FileNotFoundError:
        return False


def is_in_wal_mode(path: Path) -> bool:
    return _start(path)[18:19] == b"\2"


def is_cut_short(path: Path) -> bool:
    """Whether its journal is that of a writer who died, and not of one who is at work."""
    if not beside(path)[1].exists():
        return False
    with closing(connect(uri_of(path, "mode=ro"))) as db:
        try:
            with transaction(db, "DEFERRED"):
                return False
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_READONLY_ROLLBACK


def strays(path: Path) -> list[Path]:
    """The logs beside a sound save that were written for another file."""
    wal, journal, _ = beside(path)
    if has_wal(path) and _start(path).startswith(_HEADER) and not is_in_wal_mode(path):
        return [wal] if _is_sound_alone(path) and has_wal(path) else []
    with suppress(FileNotFoundError):  # Another process may deal with it at any moment.
        if is_cut_short(path):
            kept = journal.read_bytes()
            is_stray = not _belongs(kept, path.read_bytes()) and _is_sound_alone(path)
            if is_stray and is_cut_short(path) and journal.read_bytes() == kept:
                return [journal]
    return []


def disown_strays(path: Path) -> None:
    """They are renamed and not removed, since the file that they belong to may need them."""
    for stray in strays(path):
        with suppress(FileNotFoundError):
            stray.replace(f"{stray}.stray")


def rolled_back(path: Path) -> SqliteDatabase:
    """The save in memory, without its unfinished write. The file and its journal stay as found."""
    from tempfile import TemporaryDirectory

    journal = beside(path)[1]
    with TemporaryDirectory() as folder:
        copy = Path(folder, "save")
        with suppress(FileNotFoundError):
            kept = journal.read_bytes()
            copy.write_bytes(path.read_bytes())
            beside(copy)[1].write_bytes(kept)
            if journal.read_bytes() == kept:
                with closing(connect(uri_of(copy))) as db:
                    return copy_of(db)
    raise BadInput("saves.locked", path=str(path))


def sync(folder: Path) -> None:
    """Makes a change of names durable. Not every file system can, and it is made either way."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _belongs(journal: bytes, save: bytes) -> bool:
    """A journal holds pages as they were. Its own save is at that write, or at the next."""
    if (header := journal.find(_HEADER)) >= 0:
        before, now = (int.from_bytes(page[_WRITES]) for page in (journal[header:], save))
        if now - before not in (0, 1):
            return False
    tokens = _STAMPED.findall(journal)
    return not tokens or any(token in save for token in tokens)


def _is_sound_alone(path: Path) -> bool:
    with (
        suppress(PeeweeException, sqlite3.Error),
        closing(connect(uri_of(path, "immutable=1"))) as db,
    ):
        return driver(db).execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    return False


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(20)
