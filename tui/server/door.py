"""One connection: who it is, by the key that it proved, and what it may open."""

import asyncio
import socket
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import asyncssh

from data.words.voice import Voice
from domain.core.say import Problem, Refusal, Say, say
from saves.hosting.guests import Guest
from tui.server.notices import in_every_language
from tui.server.visit import Visit

if TYPE_CHECKING:
    from tui.server.host import Host

_PARTING_SECONDS = 1.0  # For the last words to reach a client that does not hang up by itself.
_PROBE_AFTER = 300  # Seconds of silence, after which TCP asks whether the other end is there.


class _Claim(NamedTuple):
    user: str
    fingerprint: str


class Door(asyncssh.SSHServer):
    """Whatever is not allowed here is refused by asyncssh: passwords, ports, sockets, tunnels."""

    def __init__(self, host: "Host") -> None:
        self.host, self.address = host, ""
        self.guest: Guest | None = None
        self.visits: set[Visit] = set()
        self._claim: _Claim | None = None
        self._turned_away: Say | None = None
        self._is_open = True
        self._closing: asyncio.TimerHandle | None = None

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = conn
        self.address = (conn.get_extra_info("peername") or ("",))[0]
        _notice_silence(conn.get_extra_info("socket"), self.host.limits.stalled_seconds)
        self.host.arrive(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_open = False
        if self._closing:
            self._closing.cancel()
        self.host.leave(self)

    def begin_auth(self, username: str) -> bool:
        """A client with no key just leaves, so the holder of a code is told beforehand."""
        self._claim = None
        if self.host.is_code(username):
            self._connection.send_auth_banner(in_every_language(say("serve.need_key")))
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Proves nothing: it is asked of a key that is merely offered, and before any signature.

        But it is asked afresh for each request, and a request cancels the one before it. So when
        authentication completes, the last claim is the one whose signature was checked.
        """
        claim = _Claim(username, key.get_fingerprint("sha256"))
        is_welcome = self.host.guest(claim.fingerprint) or self.host.is_code(username)
        self._claim = claim if is_welcome else None
        return self._claim is not None

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """A client comes to this when it has run out of keys. It is asked nothing, and told why."""
        self._claim = None
        if not self.host.is_code(username):
            self._connection.send_auth_banner(in_every_language(say("serve.stranger")))
        self._hang_up(say("serve.no_key"), asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE)
        return False

    def auth_completed(self) -> None:
        claim = self._claim
        try:
            if claim is None or claim.user != self._connection.get_extra_info("username"):
                raise Refusal("serve.no_key")
            self.guest = self.host.admit(self, claim.user, claim.fingerprint)
        except Problem as problem:
            # His first session says it, since clients garble the reason of a disconnection.
            self._turned_away = problem.why
        self._close_after(self.host.limits.unused_seconds, self._turned_away or say("serve.unused"))

    def session_requested(self) -> Visit:
        return Visit(self)

    def begin(self, visit: Visit) -> Guest | Say:
        """His seat, or why he may not."""
        if self._turned_away or not self.guest:
            return self._turned_away or say("serve.no_key")
        try:
            self.host.begin(visit, self.guest)
        except Refusal as refusal:
            return refusal.why
        self.visits.add(visit)
        if self._closing:
            self._closing.cancel()
        return self.guest

    def finish(self, visit: Visit) -> None:
        self.host.finish(visit)
        self.visits.discard(visit)
        if self._is_open and not self.visits and not self._turned_away:
            # His client may still be handing the output to a pager.
            self._close_after(self.host.limits.finished_seconds, say("serve.unused"))

    def review(self, guests: Mapping[str, Guest]) -> None:
        """A newcomer who has founded his warband stays. Any other change of seat ends the line."""
        if not (was := self.guest) or self._turned_away:
            return
        now = guests.get(was.fingerprint)
        if now == was or (now and (was.role, now.role) == ("newcomer", "player")):
            self.guest = now
        else:
            self.turn_away(say("serve.reseated" if now else "serve.revoked"))

    def turn_away(self, why: Say) -> None:
        self._turned_away = why
        for visit in self.visits:
            visit.end(why)
        self._close_after(_PARTING_SECONDS if self.guest else 0, why)

    def _close_after(self, seconds: float, why: Say) -> None:
        if self._closing:
            self._closing.cancel()
        self._closing = asyncio.get_running_loop().call_later(seconds, self._hang_up, why)

    def _hang_up(self, why: Say, code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        self._connection.disconnect(code, Voice("en")(why))


def _notice_silence(line: socket.socket, stalled_seconds: float) -> None:
    """Left to TCP, where the system can, so that an idle player is sent not a byte."""
    wanted = {"TCP_KEEPIDLE": _PROBE_AFTER, "TCP_USER_TIMEOUT": int(stalled_seconds * 1000)}
    for name, value in wanted.items():
        if hasattr(socket, name):
            line.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)
