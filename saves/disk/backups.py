"""Whole copies of a save, in a folder beside it. Each is a save that opens as any other."""

import os
import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from peewee import SqliteDatabase

from domain.core.say import BadInput
from saves.disk import files, logs
from saves.disk.connections import copy_of, uri_of
from saves.disk.errors import Unreadable, guarded
from saves.disk.files import SUFFIX
from saves.disk.locks import alone_with

Reason = Literal["battle", "upgrade", "deleted", "replaced", "damaged"]
KEPT = 10  # For each reason, so that battles never push out the copy from before an upgrade.
FRESH_FOR = 600  # Seconds.
_NAME = re.compile(rf"([0-9]+)-({'|'.join(get_args(Reason))}){re.escape(SUFFIX)}")


class Backup(NamedTuple):
    number: int
    reason: str
    path: Path

    @property
    def time(self) -> str:
        """When it was last written, in local time."""
        with guarded(self.path):
            return f"{datetime.fromtimestamp(self.path.stat().st_mtime):%Y-%m-%d %H:%M}"


def folder_of(save: Path) -> Path:
    return save.with_name(f"{save.name}.backups")


def backups_of(save: Path) -> list[Backup]:
    """Oldest first."""
    names = ((_NAME.fullmatch(path.name), path) for path in folder_of(save).glob("*"))
    return sorted(Backup(int(name[1]), name[2], path) for name, path in names if name)


def has_fresh_backup(save: Path, reason: Reason) -> bool:
    with suppress(OSError, IndexError):
        newest = [one for one in backups_of(save) if one.reason == reason][-1]
        return 0 <= time.time() - newest.path.stat().st_mtime < FRESH_FOR
    return False


def next_path(save: Path, reason: Reason) -> Path:
    number = max((backup.number for backup in backups_of(save)), default=0) + 1
    return folder_of(save) / f"{number:04}-{reason}{SUFFIX}"


def missing(save: Path) -> BadInput:
    message = "saves.missing_backed_up" if backups_of(save) else "saves.missing"
    return BadInput(message, path=str(save))


def back_up(db: SqliteDatabase, save: Path, reason: Reason) -> Path:
    """The oldest copy goes only once the new one is whole, so damage never pushes one out."""
    folder = folder_of(save)
    with guarded(folder):
        folder.mkdir(exist_ok=True)
        with files.draft_of(folder / save.name) as draft:
            with guarded(save), closing(copy_of(db, uri_of(draft))) as copy:
                if (found := copy.pragma("quick_check(1)")) != "ok":
                    raise Unreadable(found.splitlines()[-1])
            path = _numbered(draft, save, reason)
        alike = [backup for backup in backups_of(save) if backup.reason == reason]
        for backup in alike[:-KEPT]:
            for file in (*logs.beside(backup.path), backup.path):
                file.unlink(missing_ok=True)
    return path


def _numbered(draft: Path, save: Path, reason: Reason) -> Path:
    while True:
        path = next_path(save, reason)
        try:
            files.publish(draft, path)
        except BadInput:  # Another player has just taken that number.
            if next_path(save, reason) == path:
                raise
        else:
            return path


def set_aside(save: Path, reason: Reason) -> Path:
    """Move a save in among its backups for good, byte for byte. Returns where it now is."""
    with _making_way(save, reason) as kept:
        left = logs.beside(save)
        save.resolve().rename(kept)
        for log in left:
            log.unlink(missing_ok=True)
        files.sync(kept.parent)
    return kept


def swap(save: Path, draft: Path, reason: Reason) -> Path:
    """Put the draft in the save's place, which is never empty. Returns where the old one is kept.

    That is a copy: after a kill, a link would leave the save and its backup one and the same file.
    """
    from shutil import copymode

    with _making_way(save, reason) as kept:
        _copy(save, kept)
        copymode(save, draft)
        for log in logs.beside(save):
            log.unlink(missing_ok=True)
        draft.replace(save.resolve())
        files.sync(save.resolve().parent)
    return kept


@contextmanager
def _making_way(save: Path, reason: Reason) -> Iterator[Path]:
    """Yields the save's name among the backups. A crash's log is there first, in case of a kill."""
    with guarded(save):
        if not files.is_writable(save):
            raise BadInput("saves.read_only", path=str(save))
        logs.disown_strays(save)
        with alone_with(save):
            kept = next_path(save, reason)
            kept.parent.mkdir(exist_ok=True)
            for log, kept_log in zip(logs.beside(save), logs.beside(kept), strict=True):
                kept_log.unlink(missing_ok=True)  # Left by a move that was cut short.
                if log.exists() and not log.name.endswith("-shm"):
                    _copy(log, kept_log)
            yield kept


def _copy(file: Path, to: Path) -> None:
    from shutil import copy2

    with files.draft_of(to) as draft:
        copy2(file, draft)
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(to)
    files.sync(to.parent)
