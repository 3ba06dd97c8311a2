"""Locks between processes. The system lifts them when their holder dies, so none goes stale."""

import os
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from domain.core.say import BadInput

if sys.platform != "win32":
    import fcntl


def in_use(save: Path) -> BinaryIO:
    """While the file that it returns is open, `alone_with` refuses. SQLite does not notice.

    Only Linux has a lock that fits. Elsewhere a restore goes ahead, and the next order is refused.
    """
    file = save.open("rb", buffering=0)
    if sys.platform == "linux":
        try:
            _lock_own(file, fcntl.F_RDLCK, length=1)
        except BlockingIOError as error:
            file.close()
            raise BadInput("saves.locked", path=str(save)) from error
        except OSError:  # A file system without such locks.
            pass
    return file


@contextmanager
def alone_with(save: Path) -> Iterator[None]:
    """Keeps all others out of a save, however damaged, or refuses if one has it open.

    It collides with `in_use` and with SQLite's locks, so this process must have closed the save.
    Windows refuses to move an open file anyway.
    """
    if sys.platform == "win32":
        yield
        return
    with save.open("r+b") as file:
        try:
            if sys.platform == "linux":
                _lock_own(file, fcntl.F_WRLCK, length=0)
            else:
                fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError) as error:
            raise BadInput("backups.in_use") from error
        yield


if sys.platform == "linux":

    def _lock_own(file: BinaryIO, kind: int, length: int) -> None:
        """Unlike a POSIX lock, it outlives the closing of the file's other descriptors."""
        fcntl.fcntl(file, fcntl.F_OFD_SETLK, struct.pack("hhqqi4x", kind, 0, 0, length, 0))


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
