"""Going back to a backup. Nothing is overwritten: what it replaces becomes a backup in turn."""

from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from domain.core.say import BadInput, Say, say
from saves.campaigns import library
from saves.campaigns.check import check
from saves.disk import backups, files, logs
from saves.disk.backups import Backup
from saves.disk.connections import copy_of, uri_of
from saves.disk.errors import guarded, is_damage
from saves.disk.locks import alone_with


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
    backup, real = chosen(save, number), save.resolve()
    with guarded(save), files.draft_of(real) as draft:
        with closing(files.reader(backup.path)) as db:
            copy_of(db, uri_of(draft)).close()
        if not real.exists():
            files.publish(draft, real)
            return Restored(backup, None)
        if _is_damaged(save):
            return Restored(backup, backups.swap(save, draft, "damaged"))
        _make_whole(save)
        return Restored(backup, backups.swap(save, draft, "replaced"))


def _make_whole(save: Path) -> None:
    """A save and a crash's log cannot be replaced in one step, so the log is folded in first."""
    if (logs.has_wal(save) or logs.is_cut_short(save)) and files.is_writable(save):
        with alone_with(save):
            pass  # Refuses at once, where a writer would wait.
        files.writer(save).close()


def _is_damaged(save: Path) -> bool:
    try:
        return fault_of(save) is not None
    except BadInput:  # It may be sound: from a newer release, for one.
        return False
