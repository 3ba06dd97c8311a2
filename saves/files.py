"""A save as a file: connecting to it, and bringing it into being whole or not at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from peewee import SqliteDatabase

from domain.say import BadInput
from saves.errors import guarded

SUFFIX = ".warband"
PATIENCE = 3.0  # Seconds to wait for another writer.


def connect(uri: str) -> SqliteDatabase:
    db = SqliteDatabase(uri, uri=True, timeout=PATIENCE, autoconnect=False, thread_safe=False)
    db.connect()
    return db


def driver(db: SqliteDatabase) -> sqlite3.Connection:
    connection: sqlite3.Connection = db.connection()  # type: ignore[no-untyped-call]
    return connection


def reader(path: Path) -> SqliteDatabase:
    """A connection that changes no byte and leaves no file behind.

    A read-only connection to a save at rest would make `-wal` and `-shm` files, and never clear
    them. An immutable one makes none, but cannot see a log that is already there.
    """
    mode = "mode=ro" if companions(path)[0].exists() else "immutable=1"
    return connect(f"{path.resolve().as_uri()}?{mode}")


def writer(path: Path, *, create: bool = False) -> SqliteDatabase:
    db = connect(f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}")
    db.pragma("journal_mode", "wal")
    db.pragma("synchronous", "full")
    return db


@contextmanager
def transaction(db: SqliteDatabase, lock: str = "IMMEDIATE") -> Iterator[None]:
    """Unlike `db.atomic`, it keeps the true error when SQLite has rolled back by itself."""
    db.begin(lock)
    try:
        yield
        db.commit()
    finally:
        if driver(db).in_transaction:
            db.rollback()


def companions(path: Path) -> tuple[Path, Path]:
    """The files that SQLite keeps beside a save while it is open, and after a crash."""
    return Path(f"{path.resolve()}-wal"), Path(f"{path.resolve()}-shm")


def is_writable(path: Path) -> bool:
    """The mode bits count too, although root could ignore them."""
    places = (path, path.resolve().parent)
    return all(os.access(one, os.W_OK) and one.stat().st_mode & 0o222 for one in places)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Yields the path of a draft, which becomes `path` if the block ends well."""
    from tempfile import TemporaryDirectory  # Slow to import, and most runs create nothing.

    with guarded(path):
        if os.path.lexists(path):
            raise BadInput("saves.exists", path=str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".draft-", dir=path.parent) as folder:
            draft = Path(folder, path.name)
            yield draft
            try:
                _publish(draft, path)
            except FileExistsError as error:
                raise BadInput("saves.exists", path=str(path)) from error
        _sync(path.parent)


def _publish(draft: Path, path: Path) -> None:
    if not path.exists():
        for orphan in companions(path):  # SQLite would apply a deleted save's log to the new one.
            orphan.unlink(missing_ok=True)
    try:
        os.link(draft, path)
    except OSError:  # Some file systems have no links. Claim the name, then fill it.
        path.touch(exist_ok=False)
        draft.replace(path)


def _sync(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
