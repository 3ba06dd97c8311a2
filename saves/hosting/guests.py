"""Who may come in: the seats' keys and the invitations' hashes, in a folder beside the save."""

import hashlib
import json
import os
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

from domain.core.say import BadInput
from saves.disk import files
from saves.disk.errors import guarded

Role = Literal["player", "newcomer", "watcher", "referee"]
ROLES: tuple[Role, ...] = get_args(Role)
WEEK = 7 * 24 * 3600
# No two of these look alike, so a code can be read aloud. Twenty make 100 bits.
_LETTERS, _CODE_LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 20


@dataclass(frozen=True)
class Guest:
    """One key's seat. It names the warband by its id, so that it follows a rename."""

    fingerprint: str
    role: Role
    warband: int = 0


@dataclass(frozen=True)
class Invitation:
    digest: str  # The code itself is shown once, and kept nowhere.
    role: Role
    warband: int
    expires: float


@dataclass
class _Book:
    guests: list[Guest] = field(default_factory=list)
    invitations: list[Invitation] = field(default_factory=list)


def folder_of(save: Path) -> Path:
    save = save.resolve()
    return save.with_name(f"{save.name}.host")


def private_folder(save: Path) -> Path:
    """Made on first use, for its owner alone."""
    (folder := folder_of(save)).mkdir(mode=0o700, exist_ok=True)
    return folder


def _digest(code: str) -> str:
    return hashlib.sha256(code.lower().encode(errors="replace")).hexdigest()


class GuestList:
    """Every call reads the file afresh, since the server, the app and commands all change it."""

    def __init__(self, save: Path, clock: Callable[[], float] = time.time) -> None:
        self.save, self._clock = save, clock
        self.path = folder_of(save) / "guests.json"

    def guests(self) -> list[Guest]:
        return self._read().guests

    def guest(self, fingerprint: str) -> Guest | None:
        return next((one for one in self.guests() if one.fingerprint == fingerprint), None)

    def invitations(self) -> list[Invitation]:
        return self._read().invitations

    def invitation(self, code: str) -> Invitation | None:
        """Looking spends nothing."""
        return _invited(self._read(), code)

    def invite(self, role: Role, warband: int = 0) -> str:
        code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        with self._changing() as book:
            book.invitations.append(Invitation(_digest(code), role, warband, self._clock() + WEEK))
        return code

    def withdraw(self, digest: str) -> None:
        with self._changing() as book:
            book.invitations = [one for one in book.invitations if one.digest != digest]

    def admit(self, code: str, fingerprint: str) -> Guest | None:
        """Spends the code on a key that has been proved, in place of any seat that it had."""
        with self._changing() as book:
            if (invitation := _invited(book, code)) is None:
                return None
            book.invitations.remove(invitation)
            guest = Guest(fingerprint, invitation.role, invitation.warband)
            book.guests = [*(one for one in book.guests if one.fingerprint != fingerprint), guest]
        return guest

    def seat(self, fingerprint: str, warband: int) -> Guest:
        """A newcomer has founded his warband."""
        with self._changing() as book:
            place = _place_of(book, fingerprint)
            book.guests[place] = replace(book.guests[place], role="player", warband=warband)
        return book.guests[place]

    def revoke(self, fingerprint: str) -> Guest:
        with self._changing() as book:
            return book.guests.pop(_place_of(book, fingerprint))

    def _read(self) -> _Book:
        with guarded(self.path):
            try:
                found = json.loads(self.path.read_bytes())
                guests = [Guest(**one) for one in found["guests"]]
                invited = [Invitation(**one) for one in found["invitations"]]
                if not {one.role for one in guests} | {one.role for one in invited} <= {*ROLES}:
                    raise ValueError
                return _Book(guests, [one for one in invited if one.expires > self._clock()])
            except FileNotFoundError:
                return _Book()
            except (ValueError, TypeError, KeyError) as error:
                raise BadInput("guests.damaged", path=str(self.path)) from error

    @contextmanager
    def _changing(self) -> Iterator[_Book]:
        """One process at a time, so that a code which two keys race for goes to one."""
        import fcntl

        with guarded(self.path):
            lock = os.open(private_folder(self.save) / "lock", os.O_RDWR | os.O_CREAT, 0o600)
            try:
                fcntl.flock(lock, fcntl.LOCK_EX)
                yield (book := self._read())
                with files.draft_of(self.path) as draft:
                    files.fill(draft, json.dumps(asdict(book), indent=2).encode())
                    draft.chmod(0o600)
                    draft.replace(self.path)
            finally:
                os.close(lock)


def _invited(book: _Book, code: str) -> Invitation | None:
    digest = _digest(code)
    return next((i for i in book.invitations if secrets.compare_digest(i.digest, digest)), None)


def _place_of(book: _Book, fingerprint: str) -> int:
    for place, guest in enumerate(book.guests):
        if guest.fingerprint == fingerprint:
            return place
    raise BadInput("guests.unknown_key", fingerprint=fingerprint)
