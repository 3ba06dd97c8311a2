"""A save as a file: connecting to it, and bringing it into being whole or not at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from peewee import OperationalError, SqliteDatabase

from domain.core.say import BadInput
from saves.disk.errors import guarded, is_out_of_room
from saves.disk.locks import drafting_in

SUFFIX = ".warband"
DRAFT = ".warband-draft-"
PATIENCE = 3.0  # Seconds to wait for another writer.


def connect(uri: str) -> SqliteDatabase:
    db = SqliteDatabase(uri, uri=True, timeout=PATIENCE, autoconnect=False, thread_safe=False)
    db.connect()
    return db


def driver(db: SqliteDatabase) -> sqlite3.Connection:
    connection: sqlite3.Connection = db.connection()  # type: ignore[no-untyped-call]
    return connection


def reader(path: Path) -> SqliteDatabase:
    """A connection that changes no order and, on a save at rest, leaves no file behind.

    It takes SQLite's locks, since a writer may start at any moment. Only a connection that could
    write clears `-wal` and `-shm` away as it closes; but it would also fold a crash's log into a
    file that may be damaged, so a save with a log is opened read-only.
    """
    if not path.stat().st_size:  # SQLite deletes the log of an empty file.
        return connect(":memory:")
    has_log = _has_log(path)
    if not has_log and not is_writable(path):
        return _snapshot(path)
    try:
        return _attached(path, "ro" if has_log else "rw", query_only=1)
    except OperationalError as error:
        if _has_log(path) or not is_out_of_room(error):
            raise
        return _snapshot(path)


def writer(path: Path, *, create: bool = False) -> SqliteDatabase:
    if create:
        path.touch(0o644)
    return _attached(path, "rw", journal_mode="wal", synchronous="full")


def _attached(path: Path, mode: str, **pragmas: str | int) -> SqliteDatabase:
    """The first read takes the lock that keeps a restore away. One may have come just before."""
    before = path.stat()
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(connect(f"{path.resolve().as_uri()}?mode={mode}")))
        db.pragma("user_version")
        if not os.path.samestat(before, path.stat()):
            raise BadInput("saves.locked", path=str(path))
        for name, value in pragmas.items():
            db.pragma(name, value)
        on_failure.pop_all()
    return db


def _snapshot(path: Path) -> SqliteDatabase:
    """A copy in memory, for where no lock can be taken. It counts only if no writer came by."""
    before = path.stat().st_mtime_ns
    with ExitStack() as on_failure:
        copy = on_failure.enter_context(closing(connect(":memory:")))
        try:
            with closing(connect(f"{path.resolve().as_uri()}?immutable=1")) as db:
                driver(db).backup(driver(copy))
        finally:
            if _has_log(path) or path.stat().st_mtime_ns != before:
                raise BadInput("saves.locked", path=str(path))
        on_failure.pop_all()
    return copy


def _has_log(path: Path) -> bool:
    try:
        return companions(path)[0].stat().st_size > 0
    except FileNotFoundError:
        return False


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
    with guarded(path):
        if os.path.lexists(path):
            raise BadInput("saves.exists", path=str(path))
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft_of(path) as draft:
            yield draft
            publish(draft, path)


@contextmanager
def draft_of(path: Path) -> Iterator[Path]:
    """A place to write beside `path`. What a killed process leaves there, the next draft clears."""
    from tempfile import TemporaryDirectory  # Slow to import, and most runs create nothing.

    with drafting_in(path.parent, DRAFT), TemporaryDirectory("", DRAFT, path.parent) as folder:
        yield Path(folder, path.name)


def publish(draft: Path, path: Path) -> None:
    try:
        _link(draft, path)
    except FileExistsError as error:
        raise BadInput("saves.exists", path=str(path)) from error
    sync(path.parent)


def _link(draft: Path, path: Path) -> None:
    if not path.exists():
        for orphan in companions(path):  # SQLite would apply a deleted save's log to the new one.
            orphan.unlink(missing_ok=True)
    try:
        os.link(draft, path)
    except OSError:  # Some file systems have no links. Claim the name, then fill it.
        path.touch(exist_ok=False)
        draft.replace(path)


def sync(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
