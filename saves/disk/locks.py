"""Locks between processes. The system lifts them when their holder dies, so none goes stale."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from domain.core.say import BadInput

if sys.platform != "win32":
    import fcntl


@contextmanager
def alone_with(save: Path) -> Iterator[None]:
    """Keeps every other process out of a save, however damaged, or refuses if one has it open.

    It collides with the lock that SQLite holds for each connection. A process does not collide
    with itself, so this one must have closed its own. Windows refuses to move an open file anyway.
    """
    if sys.platform == "win32":
        yield
        return
    with save.open("r+b") as file:
        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError) as error:
            raise BadInput("backups.in_use") from error
        yield


@contextmanager
def drafting_in(folder: Path, prefix: str) -> Iterator[None]:
    """Marks the folder as holding a live draft. With no such mark, those found are abandoned."""
    if sys.platform == "win32":
        yield
        return
    from shutil import rmtree

    handle = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for abandoned in folder.glob(f"{prefix}*"):
                rmtree(abandoned, ignore_errors=True)
        with suppress(OSError):  # Where there are no locks, nothing is swept either.
            fcntl.flock(handle, fcntl.LOCK_SH)
        yield
    finally:
        os.close(handle)
