"""Where the server listens, noted beside the save so that an invitation can say how to get in."""

import json
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from saves.disk import files
from saves.disk.errors import guarded
from saves.hosting.guests import folder_of, private_folder

LOOPBACK, USUAL_PORT = "127.0.0.1", 2222
_EVERYWHERE = ("", "0.0.0.0", "::")
_FILE = "address.json"


@dataclass(frozen=True)
class Address:
    address: str = LOOPBACK
    port: int = USUAL_PORT

    @property
    def host(self) -> str:
        """What a player types. A server that listens everywhere goes by its machine's name."""
        if self.address not in _EVERYWHERE:
            return self.address
        import socket

        return socket.gethostname()

    @property
    def is_local(self) -> bool:
        return self.address in ("localhost", "::1") or self.address.startswith("127.")

    def line(self, user: str = "") -> str:
        return f"ssh -p {self.port} {user}{'@' if user else ''}{self.host}"


def note(save: Path, address: str, port: int) -> None:
    path = folder_of(save) / _FILE
    with guarded(path):
        private_folder(save)
        with files.draft_of(path) as draft:
            files.fill(draft, json.dumps(asdict(Address(address, port))).encode())
            draft.replace(path)


def noted(save: Path) -> Address | None:
    """Where the campaign was last served, if it ever was."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        found = json.loads((folder_of(save) / _FILE).read_bytes())
        return Address(str(found["address"]), int(found["port"]))
    return None


def line_to_send(save: Path, code: str) -> str:
    return (noted(save) or Address()).line(code)
