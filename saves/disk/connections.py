"""Connections to SQLite, and taking turns at a file that others use too."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext, suppress
from pathlib import Path
from urllib.parse import unquote, urlsplit

from peewee import SqliteDatabase

from saves.disk.errors import is_busy
from saves.disk.signals import undisturbed

PATIENCE = 3.0  # Seconds to wait for a program that holds the file and gets nothing done.


class _Database(SqliteDatabase):
    """Always on Python's own driver. Peewee prefers `pysqlite3`, whose errors are other classes."""

    server_version = sqlite3.sqlite_version_info

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.database, PATIENCE, isolation_level=None, uri=True)


def connect(uri: str) -> SqliteDatabase:
    db = _Database(uri, autoconnect=False, thread_safe=False)
    db.connect()
    return db


def uri_of(path: Path, query: str = "") -> str:
    return f"{path.resolve().as_uri()}?{query}"


def driver(db: SqliteDatabase) -> sqlite3.Connection:
    connection: sqlite3.Connection = db.connection()  # type: ignore[no-untyped-call]
    return connection


@contextmanager
def transaction(db: SqliteDatabase, lock: str = "IMMEDIATE") -> Iterator[None]:
    """Unlike `db.atomic`, it keeps the true error when SQLite has rolled back by itself.

    `DEFERRED` is for reading. No write can be committed meanwhile, so keep it short.
    """
    connection = driver(db)
    with ExitStack() as stack:
        stack.callback(connection.rollback)
        _begin(connection, lock, Path(unquote(urlsplit(db.database).path)))
        with nullcontext() if lock == "DEFERRED" else undisturbed(), stack.pop_all():
            yield
            connection.commit()


def _begin(connection: sqlite3.Connection, lock: str, file: Path) -> None:
    """SQLite's own wait tries ever less often, so that a newcomer beats whoever came first."""
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        for _ in tries(file):
            try:
                connection.execute(f"BEGIN {lock}")
                connection.execute("PRAGMA user_version").fetchall()  # Takes a reader's lock.
                return
            except sqlite3.OperationalError as error:
                connection.rollback()
                if not is_busy(error):
                    raise
                busy = error
        raise busy
    finally:
        connection.execute(f"PRAGMA busy_timeout = {int(PATIENCE * 1000)}")


def tries(file: Path) -> Iterator[None]:
    """Yields every few milliseconds until patience runs out, which each write by another renews."""
    yield
    since, written = time.monotonic(), None
    while time.monotonic() - since < PATIENCE:
        time.sleep(0.001 + os.urandom(1)[0] / 64_000)  # Uneven, or two could collide for ever.
        with suppress(OSError):
            if (now := file.stat().st_mtime_ns) != written:
                since, written = time.monotonic(), now
        yield


def copy_of(db: SqliteDatabase, uri: str = ":memory:") -> SqliteDatabase:
    """The database as of one moment. Writers wait only for as long as the copying takes."""
    with ExitStack() as on_failure:
        copy = on_failure.enter_context(closing(connect(uri)))
        in_one = driver(db).in_transaction
        with nullcontext() if in_one else transaction(db, "DEFERRED"):
            driver(db).backup(driver(copy))
        copy.pragma("user_version")
        copy.pragma("journal_mode", "delete")  # Or the copy of an old save would be in WAL mode.
        on_failure.pop_all()
    return copy
