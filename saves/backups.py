"""Whole copies of a save, in a folder beside it. Each is a save that opens as any other."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Literal, NamedTuple

from peewee import SqliteDatabase

from saves.errors import guarded
from saves.files import SUFFIX, driver, new_file

Reason = Literal["battle", "upgrade", "deleted"]
KEPT = 10  # For each reason, so that battles never push out the copy from before an upgrade.
_NAME = re.compile(rf"([0-9]+)-([a-z]+){re.escape(SUFFIX)}")


class Backup(NamedTuple):
    number: int
    reason: str
    path: Path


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
    """The oldest copy goes only once the new one is whole."""
    with guarded(folder_of(save)):
        path = next_path(save, reason)
        with new_file(path) as draft, closing(sqlite3.connect(draft)) as copy:
            driver(db).backup(copy)
        alike = [backup for backup in backups_of(save) if backup.reason == reason]
        for backup in alike[:-KEPT]:
            backup.path.unlink(missing_ok=True)
    return path
