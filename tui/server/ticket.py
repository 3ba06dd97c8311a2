"""What a visit's process is told: the seat, the command, and the little that a client may set."""

import codecs
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass

from saves.hosting.guests import Guest

FROM_CLIENT = (
    "TERM",
    "COLORTERM",
    "NO_COLOR",
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_CTYPE",
    "LC_MESSAGES",
)
_PLAIN_VALUE = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.:@+-]{0,63}")
_TERMINAL_ENCODING = re.compile(r"iso8859-\d+|koi8-[ru]|cp125\d|cp866")


@dataclass(frozen=True)
class Ticket:
    guest: Guest
    command: str | None  # None asks for the app.
    environment: dict[str, str]

    def as_line(self) -> bytes:
        return json.dumps(asdict(self)).encode() + b"\n"

    @classmethod
    def of_line(cls, line: bytes) -> "Ticket":
        found = json.loads(line)
        return cls(Guest(**found["guest"]), found["command"], found["environment"])


def checked(asked: Mapping[bytes, bytes]) -> dict[str, str]:
    values = {name: asked.get(name.encode(), b"").decode("latin-1") for name in FROM_CLIENT}
    return {name: value for name, value in values.items() if _PLAIN_VALUE.fullmatch(value)}


def encoding_of(environment: Mapping[str, str]) -> str:
    """Read from the locale's name, since the host need not have the player's locale."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    with suppress(LookupError):
        name = codecs.lookup(locale.partition(".")[2].partition("@")[0]).name
        if _TERMINAL_ENCODING.fullmatch(name):
            return name
    return "utf-8"
