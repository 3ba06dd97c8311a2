"""The line of OpenSSH's `authorized_keys` that gives a key one seat and nothing else."""

import re
import shlex
import sys
from pathlib import Path

from domain.core.say import BadInput

_PUBLIC_KEY = re.compile(r"(?:ssh|ecdsa|sk)-[\w@.-]+ AAAA[A-Za-z0-9+/]+=*(?: [^\x00-\x1f]*)?")


def seat_line(save: Path, warband: int, key: str, file: str) -> str:
    """It has the warband's id, which needs no quoting and outlasts a rename."""
    if not _PUBLIC_KEY.fullmatch(key := key.strip()):
        raise BadInput("guests.not_a_key", file=file)
    command = shlex.join([*_program(), "--save", str(save.absolute()), "--as-id", str(warband)])
    if "\n" in command:
        raise BadInput("guests.broken_line")
    escaped = command.replace('"', '\\"')  # The only escape that sshd reads here.
    return f'restrict,pty,command="{escaped}" {key}'


def _program() -> list[str]:
    """By its full path, since a forced command has no login shell's `PATH`."""
    script = Path(sys.argv[0])
    return [str(script.absolute())] if script.name == "warband" else [sys.executable, "-m", "tui"]
