"""The two stages of opening a save: look without touching, and only then take it for writing."""

from contextlib import ExitStack, closing
from pathlib import Path

from peewee import SqliteDatabase

from domain.core.say import BadInput
from saves.db import schema
from saves.db.store import Store
from saves.disk import files
from saves.disk.backups import back_up, missing
from saves.disk.connections import copy_of
from saves.disk.errors import Unreadable

# A larger save is not scanned at each start, only as it is read and by `check`.
SCANNED_UP_TO = 4_000_000


def require_file(path: Path) -> None:
    if not path.exists():
        raise missing(path)
    if not path.is_file():
        raise BadInput("saves.not_a_save", path=str(path))


def for_reading(path: Path, *, scan: bool = True) -> SqliteDatabase:
    """An older save is upgraded in memory, which also rehearses the upgrade of its file."""
    require_file(path)
    with ExitStack() as on_failure:
        db = files.reader(path)
        on_failure.callback(db.close)
        with files.transaction(db, "DEFERRED"):
            found = _format(db, path)
            if scan and path.stat().st_size <= SCANNED_UP_TO:
                for fault in Store(db).damage("quick_check(1)"):
                    raise Unreadable(fault)
        if found < schema.FORMAT:
            copy = copy_of(db)
            on_failure.callback(copy.close)
            db.close()
            db = copy
            _upgrade(db, path)
        db.pragma("query_only", 1)
        on_failure.pop_all()
    return db


def snapshot(path: Path) -> SqliteDatabase:
    """The save as of one moment, in memory: a long read of the file would hold up every writer."""
    db = for_reading(path, scan=False)
    if db.database == ":memory:":
        return db
    with closing(db):
        return copy_of(db)


def for_writing(path: Path) -> SqliteDatabase:
    if not files.is_writable(path):
        raise BadInput("saves.read_only", path=str(path))
    with ExitStack() as on_failure:
        db = files.writer(path)
        on_failure.callback(db.close)
        if _format(db, path) < schema.FORMAT:
            back_up(db, path, "upgrade")
            _upgrade(db, path)
        on_failure.pop_all()
    return db


def _format(db: SqliteDatabase, path: Path) -> int:
    found: int = db.pragma("user_version")
    if db.pragma("application_id") != schema.APPLICATION_ID or found < 1:
        raise BadInput("saves.not_a_save", path=str(path))
    if found > schema.FORMAT:
        raise BadInput("saves.newer", path=str(path), found=found, known=schema.FORMAT)
    return found


def _upgrade(db: SqliteDatabase, path: Path) -> None:
    from saves.db.migrations import upgrade

    upgrade(db, path)
