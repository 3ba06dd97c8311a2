"""Makes sure, at each read and write, that a path still leads to the save that was opened."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from peewee import SqliteDatabase

from domain.core.say import BadInput
from saves.db import codec, schema
from saves.disk import files, locks, logs
from saves.disk.errors import guarded

_TRAIL = 32  # How many writes a save keeps the tokens of.
_LOOK = """
SELECT (SELECT json_extract(body, '$.seed') FROM campaign WHERE json_valid(body)),
       (SELECT revision FROM head),
       (SELECT changes FROM step WHERE :unstamped ORDER BY id DESC LIMIT 1),
       (SELECT value FROM memo WHERE key = :key)
"""


class _Mark(NamedTuple):
    """Enough of a save to tell its own future from a file that was copied over it."""

    seed: object
    revision: int
    last_step: bytes | None  # It stands in for the trail until the first write.
    trail: str  # A random token for each of the latest writes, the newest first.
    writes: int

    def leads_to(self, now: "_Mark") -> bool:
        if now.seed != self.seed or now.revision < self.revision:
            return False
        if not self.writes:
            return now.revision > self.revision or now.last_step == self.last_step
        return self.trail[: logs.TOKEN] in now.trail or now.writes - self.writes >= _TRAIL


class Guard:
    """Make it before the save is opened, and close it after."""

    def __init__(self, path: Path) -> None:
        self._shown, self._path = path, path.absolute()
        self._real = path.resolve()
        self._journal = logs.beside(path)[1]
        self._file = locks.in_use(path)
        self._identity = os.fstat(self._file.fileno())
        self._mark: _Mark | None = None

    def close(self) -> None:
        self._file.close()

    def require_in_place(self) -> None:
        """Ahead of any use of SQLite, which would take a newcomer's journal for this file's."""
        try:
            # The journal goes by the real name, so a link that follows a moved save is no help.
            found = self._path.stat(), self._real.lstat()
        except (FileNotFoundError, NotADirectoryError):
            raise BadInput("saves.moved", path=str(self._shown)) from None
        if not all(os.path.samestat(one, self._identity) for one in found):
            raise BadInput("saves.replaced", path=str(self._shown))

    @contextmanager
    def reading(self, db: SqliteDatabase) -> Iterator[None]:
        with guarded(self._shown):
            if files.driver(db).in_transaction:  # A write that reads has looked already.
                yield
                return
            self._prepare(db)
            with files.transaction(db, "DEFERRED"):
                self._look(db)
                yield

    @contextmanager
    def turn(self, db: SqliteDatabase) -> Iterator[None]:
        """Keeps other writers waiting until the first write within it is done."""
        if files.driver(db).in_transaction:
            yield
            return
        with self.reading(db):
            is_in_wal_mode = db.pragma("journal_mode") == "wal"
        with guarded(self._shown):
            if is_in_wal_mode:  # An older release has opened it since.
                files.leave_wal(db)
            self._prepare(db)
            with files.transaction(db):
                self.require_in_place()
                self._look(db)
                if db.pragma("journal_mode") == "wal":
                    raise BadInput("saves.open_in_older", path=str(self._shown))
                yield

    @contextmanager
    def writing(self, db: SqliteDatabase) -> Iterator[None]:
        with self.turn(db), guarded(self._shown):
            before = self._read(db)
            yield
            mark = self._stamp(db, before)
            self.require_in_place()
            db.commit()
            self._mark = mark
        if files.is_durable(self._real):
            files.sync(self._real.parent)  # A commit is the removal of the journal.

    def _prepare(self, db: SqliteDatabase) -> None:
        self.require_in_place()
        if self._journal.exists() and db.database != ":memory:":
            logs.disown_strays(self._real)
        # SQLite trusts its cache if the count of commits is the same, as another file's may be.
        files.driver(db).execute("PRAGMA shrink_memory")

    def _look(self, db: SqliteDatabase) -> _Mark:
        seen, now = self._mark, self._read(db)
        if seen and not seen.leads_to(now):
            raise BadInput("saves.replaced", path=str(self._shown))
        if (found := files.driver(db).execute("PRAGMA user_version").fetchone()[0]) > schema.FORMAT:
            raise BadInput("saves.newer", path=str(self._shown), found=found, known=schema.FORMAT)
        if found < schema.FORMAT:
            raise BadInput("saves.replaced", path=str(self._shown))
        self._mark = now
        return now

    def _read(self, db: SqliteDatabase) -> _Mark:
        """Plain SQL, since each poll asks, and building a query costs more than this."""
        given = {"key": logs.STAMP, "unstamped": not (self._mark and self._mark.writes)}
        ((seed, revision, step, stamp),) = files.driver(db).execute(_LOOK, given).fetchall()
        with codec.reading("head"):
            trail, writes = (stamp or " 0").split(" ")
            return _Mark(seed, int(revision), step, trail, int(writes))

    def _stamp(self, db: SqliteDatabase, before: _Mark) -> _Mark:
        trail = (os.urandom(logs.TOKEN // 2).hex() + before.trail)[: _TRAIL * logs.TOKEN]
        stamp = logs.STAMP, f"{trail} {before.writes + 1}"
        files.driver(db).execute(
            "INSERT INTO memo VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
            stamp,
        )
        return self._read(db)
