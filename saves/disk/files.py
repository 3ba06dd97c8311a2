"""A save as a file: connecting to it, and bringing it into being whole or not at all."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from peewee import SqliteDatabase

from domain.core.say import BadInput
from saves.disk import logs
from saves.disk.connections import connect, copy_of, driver, transaction, tries, uri_of
from saves.disk.errors import guarded, is_busy, is_out_of_room
from saves.disk.locks import drafting_in
from saves.disk.logs import sync

__all__ = [
    "DRAFT",
    "SUFFIX",
    "companions",
    "connect",
    "draft_of",
    "driver",
    "fill",
    "is_durable",
    "is_writable",
    "leave_wal",
    "new_file",
    "publish",
    "reader",
    "sync",
    "transaction",
    "writer",
]

SUFFIX = ".warband"
DRAFT = ".warband-draft-"


def reader(path: Path) -> SqliteDatabase:
    """A connection that changes no order, and leaves a crash's log as it finds it.

    It takes SQLite's locks, since a writer may start at any moment. A save in WAL mode gets
    `-wal` and `-shm` beside it, which only a connection that could write clears away again.
    """
    if not path.stat().st_size:  # SQLite deletes the log of an empty file.
        return connect(":memory:")
    if logs.strays(path):
        return _snapshot(path)
    if logs.is_cut_short(path):
        return logs.rolled_back(path)
    has_wal, writable = logs.has_wal(path), is_writable(path)
    if not has_wal and not writable and logs.is_in_wal_mode(path):
        return _snapshot(path)
    try:
        return _attached(path, "rw" if writable and not has_wal else "ro", query_only=1)
    except sqlite3.OperationalError as error:
        if logs.has_wal(path) or not is_out_of_room(error):
            raise
        return _snapshot(path)


def writer(path: Path, *, create: bool = False) -> SqliteDatabase:
    """With a rollback journal, the save is one whole file and holds no lock between writes."""
    if create:
        path.touch(0o644)
    logs.disown_strays(path)
    synchronous = "full" if is_durable(path) else "off"
    for _ in tries(path):
        with ExitStack() as on_failure:
            # With no spilling, not a page of the file changes before the commit.
            db = _attached(path, "rw", synchronous=synchronous, cache_spill="off")
            on_failure.callback(db.close)
            if leave_wal(db):
                on_failure.pop_all()
                return db
    raise BadInput("saves.open_in_older", path=str(path))


def is_durable(path: Path) -> bool:
    """Whether each write waits for the disk. A draft waits once, as it is published."""
    return not path.parent.name.startswith(DRAFT)


def leave_wal(db: SqliteDatabase) -> bool:
    """Folds in the log of an older release. It cannot while another connection is open."""
    try:
        return driver(db).execute("PRAGMA journal_mode = delete").fetchall() == [("delete",)]
    except sqlite3.OperationalError as error:
        if not is_busy(error):
            raise
        return False


def _attached(path: Path, mode: str, **pragmas: str | int) -> SqliteDatabase:
    before = path.stat()
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(connect(uri_of(path, f"mode={mode}"))))
        if not os.path.samestat(before, path.stat()):  # A restore has come in between.
            raise BadInput("saves.locked", path=str(path))
        with transaction(db, "DEFERRED"):  # Waits its turn to read the schema, as pragmas do not.
            driver(db).execute("SELECT 1 FROM sqlite_master LIMIT 1").fetchall()
        for name, value in pragmas.items():
            db.pragma(name, value)
        on_failure.pop_all()
    return db


def _snapshot(path: Path) -> SqliteDatabase:
    """A copy in memory, for where no lock can be taken. It counts only if no writer came by."""
    before = path.stat().st_mtime_ns, logs.has_wal(path)
    with ExitStack() as on_failure:
        try:
            with closing(connect(uri_of(path, "immutable=1"))) as db:
                copy = on_failure.enter_context(closing(copy_of(db)))
        finally:
            if (path.stat().st_mtime_ns, logs.has_wal(path)) != before:
                raise BadInput("saves.locked", path=str(path))
        on_failure.pop_all()
    return copy


def companions(path: Path) -> tuple[Path, Path]:
    """The `-wal` and `-shm` of a save that an older release has open, or crashed on."""
    wal, _, index = logs.beside(path)
    return wal, index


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


def fill(draft: Path, content: bytes) -> None:
    """It is on the disk before it gets its name, or a loss of power could leave it empty."""
    with draft.open("wb") as stream:
        stream.write(content)
        stream.flush()
        os.fsync(stream.fileno())


def publish(draft: Path, path: Path) -> None:
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    try:
        _link(draft, path)
    except FileExistsError as error:
        raise BadInput("saves.exists", path=str(path)) from error
    sync(path.parent)


def _link(draft: Path, path: Path) -> None:
    if not path.exists():
        for orphan in logs.beside(path):  # SQLite would apply a deleted save's log to the new one.
            orphan.unlink(missing_ok=True)
    try:
        os.link(draft, path)
    except OSError:  # Some file systems have no links. Claim the name, then fill it.
        path.touch(exist_ok=False)
        draft.replace(path)
