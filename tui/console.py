"""What every command is handed: the global options, the language and the two output streams."""

import io
import json
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from data.reading.causes import system_cause
from data.words.voice import Voice
from domain.core.say import BadInput, Say
from tui.widgets.charset import Charset

if TYPE_CHECKING:
    from saves.hosting.guests import Guest, Role
    from saves.play.session import Session

DONE, REFUSED, UNUSABLE, CRASHED, INTERRUPTED = 0, 1, 2, 70, 130


@dataclass
class Console:
    voice: Voice
    save: Path | None = None
    seed: int | None = None
    only_ascii: bool = False
    seat: str | None = None  # The warband that `--as` names.
    guest: "Guest | None" = None  # The key that `warband serve` has let in.

    @property
    def role(self) -> "Role | None":
        """None for the host himself, who alone may reach his files."""
        if self.guest:
            return self.guest.role
        return None if self.seat is None else "player"

    @property
    def language(self) -> str:
        return self.voice.language

    @property
    def charset(self) -> Charset:
        return Charset.of(sys.stdout, self.only_ascii)

    def existing_save(self) -> Path:
        """The save that was named, or else the one that was open last."""
        from saves.campaigns import library

        if path := self.save or library.last_opened():
            return path
        raise BadInput("cli.no_campaign")

    def open(self, *, read_only: bool = False) -> "Session":
        """The campaign, as whoever gave the command may have it."""
        from saves.play.session import Session

        path = self.existing_save()
        return Session.open(path, read_only=read_only, seat=self.seat, guest=self.guest)

    def print(self, lines: Iterable[str]) -> None:
        self.write(self.charset.shown("".join(f"{text.rstrip()}\n" for text in lines)))

    def write(self, text: str) -> None:
        if failure := _write(sys.stdout, text):
            raise BadInput("cli.cannot_write", cause=failure)

    def print_json(self, result: Mapping[str, object]) -> None:
        # Escapes keep it valid JSON whatever the encoding of the terminal.
        self.print([json.dumps(result, ensure_ascii=self.charset.ascii, indent=2)])

    def complain(self, why: Say) -> None:
        if self.role:
            from saves.disk.discretion import without_paths

            why = without_paths(why)
        _write(sys.stderr, Charset.of(sys.stderr, self.only_ascii).shown(self.voice(why)) + "\n")


def _write(stream: TextIO | None, text: str) -> Say | None:
    """Returns why it failed, if it did. A reader who has seen enough and left is no failure."""
    if stream is None:
        return None
    try:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
        stream.write(text)
        stream.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would fail again there.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return None if isinstance(error, BrokenPipeError) else system_cause(error)
    return None
