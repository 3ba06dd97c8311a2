"""Going back to a backup. Nothing is overwritten: what it replaces becomes a backup in turn."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from domain.core.say import BadInput, Say, say
from saves.campaigns import library
from saves.campaigns.check import check
from saves.disk import backups, files
from saves.disk.backups import Backup
from saves.disk.errors import guarded, is_damage


class Restored(NamedTuple):
    backup: Backup
    kept: Path | None  # Where the save that it replaced is now, if there was one.

    @property
    def told(self) -> Say:
        if self.kept is None:
            return say("backups.restored", number=self.backup.number)
        return say("backups.replaced", number=self.backup.number, path=str(self.kept))


def deleted_campaigns() -> list[Path]:
    """The saves of the data folder that are gone, but have left backups."""
    folders = (library.home() / "campaigns").glob(backups.folder_of(Path(f"*{files.SUFFIX}")).name)
    saves = (folder.with_suffix("") for folder in sorted(folders))
    return [save for save in saves if not save.exists() and backups.backups_of(save)]


def fault_of(path: Path) -> Say | None:
    """Why the file is unfit to play on. An unfinished order that no longer fits just restarts."""
    try:
        faults = check(path)
    except BadInput as problem:
        if not is_damage(problem.why):
            raise
        return problem.why
    return next((fault for fault in faults if fault.id != "saves.fault.open_order"), None)


def chosen(save: Path, number: int | None) -> Backup:
    """The backup with that number or, without one, the newest sound one. Either is verified."""
    found = backups.backups_of(save)
    if not found:
        raise BadInput("backups.none_of", path=str(save))
    if number is None:
        # Or restoring twice would bring back the very save that the player has just left.
        fit = (one for one in found[::-1] if one.reason not in ("replaced", "damaged"))
        if newest := next((one for one in fit if not fault_of(one.path)), None):
            return newest
        raise BadInput("backups.none_sound")
    backup = next((one for one in found if one.number == number), None)
    if backup is None:
        raise BadInput("backups.unknown", number=number)
    if fault := fault_of(backup.path):
        raise BadInput("backups.unsound", number=number, why=fault)
    return backup


def restore(save: Path, number: int | None = None) -> Restored:
    """This process must have closed the save. If another has it open, nothing is done."""
    backup, real, kept = chosen(save, number), save.resolve(), None
    with guarded(save), files.draft_of(real) as draft:
        with closing(files.reader(backup.path)) as db, closing(sqlite3.connect(draft)) as copy:
            files.driver(db).backup(copy)
        if real.exists():
            kept = backups.set_aside(save, "damaged" if _is_damaged(save) else "replaced")
        files.publish(draft, real)
    return Restored(backup, kept)


def _is_damaged(save: Path) -> bool:
    try:
        return fault_of(save) is not None
    except BadInput:  # It may be sound: from a newer release, for one.
        return False
