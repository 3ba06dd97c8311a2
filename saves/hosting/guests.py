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

from domain.core.say import BadInput, Refusal
from saves.disk import files
from saves.disk.errors import guarded
from saves.hosting.marks import mark, marks_of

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
    campaign: str = ""  # These two are the save's `Marks`.
    foundings: dict[str, str] = field(default_factory=dict)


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
    """Every call reads the file afresh, since the server, the app and commands all change it.

    Whoever was let in to another campaign, or to another warband of the same id, is not on it.
    """

    def __init__(self, save: Path, clock: Callable[[], float] = time.time) -> None:
        self.save, self._clock = save, clock
        self.path = folder_of(save) / "guests.json"

    def guests(self) -> list[Guest]:
        """With those whose warband is disbanded, since an undo may bring it back."""
        return self._read()[0].guests

    def guest(self, fingerprint: str) -> Guest | None:
        """The seat that the key can take now."""
        book, seats = self._read()
        own = (one for one in book.guests if one.fingerprint == fingerprint)
        return next((one for one in own if one.warband in seats), None)

    def invitations(self) -> list[Invitation]:
        return self._read()[0].invitations

    def invitation(self, code: str) -> Invitation | None:
        """Looking spends nothing."""
        return _invited(self._read()[0], code)

    def invite(self, role: Role, warband: int = 0) -> str:
        code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))
        if not _is_seat(role, warband):
            raise ValueError(role, warband)
        mark(self.save)
        with self._changing() as book:
            self._bind(book, warband)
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
            self._bind(book, warband)
            book.guests[place] = replace(book.guests[place], role="player", warband=warband)
        return book.guests[place]

    def revoke(self, fingerprint: str) -> Guest:
        with self._changing() as book:
            return book.guests.pop(_place_of(book, fingerprint))

    def _bind(self, book: _Book, warband: int) -> None:
        marks = marks_of(self.save, {warband} - {0})
        if warband and warband not in marks.present:
            raise Refusal("camp.no_such_warband")
        book.campaign = marks.campaign
        book.foundings |= marks.foundings

    def _read(self) -> tuple[_Book, frozenset[int]]:
        """What of the file holds for the save as it is now, and the seats that can be taken."""
        book = self._stored()
        if not (book.guests or book.invitations):
            return _Book(), frozenset()
        marks = marks_of(self.save, map(int, book.foundings))
        if not marks.campaign or marks.campaign != book.campaign:
            return _Book(), frozenset()
        same = {key: one for key, one in book.foundings.items() if one == marks.foundings[key]}
        known = {0, *map(int, same)}
        seats, now = frozenset(known & {0, *marks.present}), self._clock()
        guests = [one for one in book.guests if one.warband in known]
        invited = [one for one in book.invitations if one.warband in seats and one.expires > now]
        return _Book(guests, invited, book.campaign, same), seats

    def _stored(self) -> _Book:
        with guarded(self.path):
            try:
                found = json.loads(self.path.read_bytes())
                guests = [Guest(**one) for one in found["guests"]]
                invited = [Invitation(**one) for one in found["invitations"]]
                entries: list[Guest | Invitation] = [*guests, *invited]
                if not all(_is_seat(one.role, one.warband) for one in entries):
                    raise ValueError
                invited = [replace(one, expires=float(one.expires)) for one in invited]
                foundings = {str(int(key)): one for key, one in dict(found["foundings"]).items()}
                return _Book(guests, invited, found["campaign"], foundings)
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
                yield (book := self._read()[0])
                with files.draft_of(self.path) as draft:
                    files.fill(draft, json.dumps(asdict(book), indent=2).encode())
                    draft.chmod(0o600)
                    draft.replace(self.path)
            finally:
                os.close(lock)


def _is_seat(role: Role, warband: int) -> bool:
    """A player must have a warband, or he would sit at seat 0, which is the referee's."""
    return role in ROLES and isinstance(warband, int) and (role == "player") == bool(warband)


def _invited(book: _Book, code: str) -> Invitation | None:
    digest = _digest(code)
    return next((i for i in book.invitations if secrets.compare_digest(i.digest, digest)), None)


def _place_of(book: _Book, fingerprint: str) -> int:
    for place, guest in enumerate(book.guests):
        if guest.fingerprint == fingerprint:
            return place
    raise BadInput("guests.unknown_key", fingerprint=fingerprint)
