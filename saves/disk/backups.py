"""Whole copies of a save, in a folder beside it. Each is a save that opens as any other."""

import os
import re
import sqlite3
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from peewee import SqliteDatabase

from domain.core.say import BadInput
from saves.disk import files
from saves.disk.errors import Unreadable, guarded
from saves.disk.files import SUFFIX
from saves.disk.locks import alone_with

Reason = Literal["battle", "upgrade", "deleted", "replaced", "damaged"]
KEPT = 10  # For each reason, so that battles never push out the copy from before an upgrade.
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


def next_path(save: Path, reason: Reason) -> Path:
    number = max((backup.number for backup in backups_of(save)), default=0) + 1
    return folder_of(save) / f"{number:04}-{reason}{SUFFIX}"


def back_up(db: SqliteDatabase, save: Path, reason: Reason) -> Path:
    """The oldest copy goes only once the new one is whole, so damage never pushes one out."""
    with guarded(folder_of(save)):
        path = next_path(save, reason)
        with files.new_file(path) as draft, guarded(save), closing(sqlite3.connect(draft)) as copy:
            files.driver(db).backup(copy)
            if (found := copy.execute("PRAGMA quick_check(1)").fetchall()[0][0]) != "ok":
                raise Unreadable(found.splitlines()[-1])
        alike = [backup for backup in backups_of(save) if backup.reason == reason]
        for backup in alike[:-KEPT]:
            for file in (*files.companions(backup.path), backup.path):
                file.unlink(missing_ok=True)
    return path


def set_aside(save: Path, reason: Reason) -> Path:
    """Move a save in among its backups for good, byte for byte. Returns where it now is.

    After a crash its log holds the latest orders. The log is linked first, so that a kill at any
    moment finds it beside the save.
    """
    with guarded(save):
        if not files.is_writable(save):
            raise BadInput("saves.read_only", path=str(save))
        with alone_with(save):
            kept = next_path(save, reason)
            kept.parent.mkdir(exist_ok=True)
            (log, index), kept_log = files.companions(save), files.companions(kept)[0]
            kept_log.unlink(missing_ok=True)  # Linked by a move that was cut short.
            with suppress(OSError):
                os.link(log, kept_log)
            save.resolve().rename(kept)
            with suppress(FileNotFoundError):
                log.replace(kept_log)  # Where there are no links. Between links it does nothing.
            log.unlink(missing_ok=True)
            index.unlink(missing_ok=True)
            files.sync(kept.parent)
    return kept
