"""The server: it listens, counts its connections, follows the list of seats, and stops in order."""

import asyncio
import errno
import logging
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import asyncssh

from data.reading.causes import system_cause
from domain.core.say import BadInput, Problem, Refusal, Say, say
from saves.hosting.guests import Guest, GuestList
from tui.server.door import Door
from tui.server.limits import Limits
from tui.server.processes import NurseryLine
from tui.server.ticket import FROM_CLIENT
from tui.server.visit import Visit

_REVIEW_SECONDS = 0.25
_PARTING_SECONDS = 2.0
_WINDOW = 256 * 1024  # What a client may send ahead of its process's reading.


class Host:
    def __init__(
        self, save: Path, nursery: NurseryLine, log: Callable[[Say], None], limits: Limits
    ) -> None:
        self.nursery, self.log, self.limits = nursery, log, limits
        self._list = GuestList(save)
        self._stamp: object = None
        self._trouble: Say | None = None
        self._strangers: list[Door] = []  # The oldest first.
        self._seated: set[Door] = set()
        self._visits: dict[Visit, str] = {}  # With the key of each.

    async def serve(
        self, address: str, port: int, key: asyncssh.SSHKey, on_ready: Callable[[int], None]
    ) -> None:
        """Until a signal. `on_ready` is told the port."""
        stopping = asyncio.Event()
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # `nohup`
                asyncio.get_running_loop().add_signal_handler(number, stopping.set)
        listener = await self._listen(address, port, key)
        try:
            on_ready(listener.get_port())
            while not stopping.is_set():
                self._follow_list()
                with suppress(TimeoutError):
                    await asyncio.wait_for(stopping.wait(), _REVIEW_SECONDS)
        finally:
            listener.close()
            await self._part()

    async def _listen(self, address: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        logging.getLogger("asyncssh").setLevel(logging.CRITICAL + 1)  # It would log user names.
        try:
            return await asyncssh.listen(
                address,
                port,
                server_factory=lambda: Door(self),
                server_host_keys=[key],
                server_version="Warband",
                config=None,
                reuse_address=True,
                backlog=self.limits.strangers,
                max_startups=None,  # `arrive` counts them.
                login_timeout=self.limits.login_seconds,
                max_auth_tries=self.limits.attempts,
                max_sessions=self.limits.visits_of_key + 1,  # The last is told why not.
                password_auth=False,
                host_based_auth=False,
                gss_host=None,
                x509_trusted_certs=None,
                agent_forwarding=False,
                x11_forwarding=False,
                accept_env=FROM_CLIENT,
                line_editor=False,
                encoding=None,
                window=_WINDOW,
            )
        except (OSError, UnicodeError) as error:
            cause = _cause(error)
            raise BadInput(
                "serve.cannot_listen", address=address, port=str(port), cause=cause
            ) from error

    async def _part(self) -> None:
        for door in (*self._strangers, *self._seated):
            door.turn_away(say("serve.stopped"))
        with suppress(TimeoutError):
            async with asyncio.timeout(_PARTING_SECONDS):
                while self._seated or self._visits:
                    await asyncio.sleep(0.02)

    def guest(self, fingerprint: str) -> Guest | None:
        """While the list cannot be read, nobody new comes in."""
        try:
            return self._list.guest(fingerprint)
        except Problem as problem:
            self._complain(problem.why)
            return None

    def is_code(self, user: str) -> bool:
        with suppress(Problem):
            return self._list.invitation(user) is not None
        return False

    def _complain(self, why: Say) -> None:
        """Once, however often it is run into."""
        if why != self._trouble:
            self._trouble = why
            self.log(why)

    def _follow_list(self) -> None:
        """Other processes change it. A look costs one `stat`."""
        stamp = None
        with suppress(OSError):
            found = self._list.path.stat()
            stamp = found.st_ino, found.st_size, found.st_mtime_ns
        if stamp == self._stamp:
            return
        try:
            guests = {one.fingerprint: one for one in self._list.guests()}
        except Problem as problem:
            self._complain(problem.why)
            return
        self._stamp, self._trouble = stamp, None
        for door in self._seated:
            door.review(guests)

    def arrive(self, door: Door) -> None:
        """The one who has waited longest makes room, so that loiterers cannot lock a player out."""
        neighbours = [one for one in self._strangers if one.address == door.address]
        is_crowded = len(neighbours) >= self.limits.strangers_of_address
        if is_crowded or len(self._strangers) >= self.limits.strangers:
            oldest = (neighbours if is_crowded else self._strangers)[0]
            self._strangers.remove(oldest)
            oldest.turn_away(say("serve.crowded"))
        self._strangers.append(door)

    def admit(self, door: Door, user: str, fingerprint: str) -> Guest:
        """For a key that has been proved. One who finds no room keeps his code."""
        keys = [one.guest.fingerprint for one in self._seated if one.guest]
        _require_room(keys, fingerprint, self.limits.connections, self.limits.connections_of_key)
        if door not in self._strangers:
            raise Refusal("serve.crowded")
        try:
            if self.is_code(user) and self._list.admit(user, fingerprint):
                self.log(say("serve.log.admitted", key=fingerprint))
        except BadInput as problem:
            self.log(problem.why)  # It names a path, which is not for him.
            raise Refusal("serve.died") from problem
        if not (guest := self.guest(fingerprint)):
            raise Refusal("serve.spent")
        self._strangers.remove(door)
        self._seated.add(door)
        self.log(say("serve.log.came", key=fingerprint, address=door.address))
        return guest

    def leave(self, door: Door) -> None:
        with suppress(ValueError):
            self._strangers.remove(door)
        self._seated.discard(door)
        if door.guest:
            self.log(say("serve.log.left", key=door.guest.fingerprint))

    def begin(self, visit: Visit, guest: Guest) -> None:
        keys = list(self._visits.values())
        _require_room(keys, guest.fingerprint, self.limits.visits, self.limits.visits_of_key)
        self._visits[visit] = guest.fingerprint

    def finish(self, visit: Visit) -> None:
        del self._visits[visit]


def _cause(error: OSError | UnicodeError) -> Say:
    if isinstance(error, UnicodeError | socket.gaierror) or error.errno in (
        None,
        errno.EADDRNOTAVAIL,
    ):
        return say("serve.no_address")
    return say("serve.port_taken") if error.errno == errno.EADDRINUSE else system_cause(error)


def _require_room(keys: list[str], key: str, most: int, most_of_key: int) -> None:
    if keys.count(key) >= most_of_key:
        raise Refusal("serve.key_busy", most=most_of_key)
    if len(keys) >= most:
        raise Refusal("serve.full", most=most)
