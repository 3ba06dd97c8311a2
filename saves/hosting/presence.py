"""Who is connected: each holds a lock on a file of his own, which the system lifts when he dies."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from saves.hosting.guests import folder_of, private_folder

if sys.platform != "win32":
    import fcntl

_FOLDER, _DRAFT = "here", "draft"
ASKED_PER_PROBE = 10


class Visitor(NamedTuple):
    role: str
    warband: int = 0
    key: str = ""  # His key's tag. The host and a seat under OpenSSH have none.


class Presence:
    """Asking is one `stat` of the folder, and now and then one probe of a lock in its place.

    One who is killed leaves his file behind. So each tries the lock of the next in the folder and
    removes a file that nobody holds, which all the others then see by their `stat`.
    It is a convenience: where the folder cannot be used, nobody is seen.
    """

    def __init__(self, save: Path, visitor: Visitor, *, makes_folder: bool) -> None:
        self.visitor = visitor
        self.visitors: list[Visitor] = []  # Each once, however many windows he has.
        self._folder = folder_of(save) / _FOLDER
        self._own: tuple[Path, int] | None = None  # His file, and the handle that holds its lock.
        self._next = ""
        self._stamp, self._is_settled, self._asked = 0, True, 0
        with suppress(OSError):
            # A folder made from another's account would keep the host himself out of it.
            if makes_folder and sys.platform != "win32" and save.stat().st_uid == os.geteuid():
                private_folder(save)
                self._folder.mkdir(mode=0o700, exist_ok=True)
        self.look()

    def is_astir(self) -> bool:
        """Whether `look` might find anything. Any thread may ask."""
        self._asked += 1
        if (name := self._next) and self._asked % ASKED_PER_PROBE == 0:
            with suppress(OSError):
                return not self._is_held(name)
        return not self._is_settled or self._stamp != self._stamp_now()

    def look(self) -> bool:
        """Says whether anyone has come or gone."""
        if (stamp := self._stamp_now()) == self._stamp and self._is_settled:
            return False
        # Two changes can fall in one tick of the file system's clock, so it reads twice.
        self._stamp, self._is_settled = stamp, stamp == self._stamp
        try:
            found = self._read() if stamp else []
        except OSError:
            found = []
        self._next = self._next if found else ""
        known, self.visitors = self.visitors, found
        return found != known

    def become(self, visitor: Visitor) -> None:
        self.leave()
        self.visitor, self._is_settled = visitor, False
        self.look()

    def leave(self) -> None:
        if self._own:
            (file, handle), self._own = self._own, None
            with suppress(OSError):
                file.unlink()
            os.close(handle)

    def _stamp_now(self) -> int:
        try:
            return self._folder.stat().st_mtime_ns
        except OSError:
            return 0

    def _read(self) -> list[Visitor]:
        if self._own is None or not self._own[0].exists():
            self._enter()
        names = sorted(file.name for file in self._folder.iterdir())
        here = {name: one for name in names if (one := _visitor(name)) and self._is_held(name)}
        own = self._own[0].name if self._own else ""
        others = [name for name in here if name != own]
        self._next = min(others, key=lambda name: (name < own, name), default="")
        return sorted(set(here.values()))

    def _enter(self) -> None:
        """The file gets its name only once it is locked, or it could be swept as abandoned."""
        if sys.platform == "win32":
            return
        self.leave()
        token = os.urandom(6).hex()
        draft = self._folder / f"{token}.{_DRAFT}"
        handle = os.open(draft, os.O_RDWR | os.O_CREAT | os.O_EXCL, 0o600)
        self._own = draft, handle
        fcntl.flock(handle, fcntl.LOCK_EX)
        name = ".".join(map(str, (token, *self.visitor)))
        self._own = draft.rename(self._folder / name), handle

    def _is_held(self, name: str) -> bool:
        if sys.platform == "win32":
            return False
        file = self._folder / name
        try:
            with file.open("rb", buffering=0) as tried:
                fcntl.flock(tried, fcntl.LOCK_SH | fcntl.LOCK_NB)
                file.unlink()
        except BlockingIOError:
            return True
        except FileNotFoundError:
            pass
        return False


def _visitor(name: str) -> Visitor | None:
    match name.split("."):
        case [_, "player" | "newcomer" | "watcher" | "referee" as role, band, key] if (
            band.isdecimal()
        ):
            return Visitor(role, int(band), key)
    return None
