"""Textual's driver for Linux and macOS, made fit for a line that drops and a plain terminal."""

import os
import re
import select
import sys
from codecs import getincrementaldecoder, lookup
from typing import Any, NoReturn

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

HUNG_UP = 129  # What a shell reports for a process ended by SIGHUP.
_TICK_SECONDS = 0.05
# Key and focus reports, questions about modes, and the pointer's shape. The Linux console prints
# some as text, and a dropped line would leave the reports going to the player's own shell.
_UNWANTED = re.compile(r"\x1b\[(>\d+u|<u|\?1004[hl]|\?\d+\$p)|\x1b\]22;.*")
_LEAVE_SCREEN = "\x1b[?1049l"
_WIPE = "\x1b[0m\x1b[H\x1b[J"  # A terminal with no second screen would keep the last page.
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_MARKS = re.compile(r"(\x1b\[20[01]~|\x1b(?=[^\[O]))")


class Keyboard:
    """Turns a terminal's bytes into keys. A byte that is no character becomes U+FFFD."""

    def __init__(self, encoding: str) -> None:
        # A locale that names no encoding is nearly always a UTF-8 terminal behind `LANG=C`.
        known = "utf-8" if lookup(encoding).name == "ascii" else encoding
        self._decode = getincrementaldecoder(known)("replace").decode
        self._parser = XTermParser()
        self._pasting = False

    def feed(self, received: bytes) -> list[Message]:
        found: list[Message] = []
        for index, part in enumerate(_MARKS.split(self._decode(received))):
            if part in (_PASTE_START, _PASTE_END):
                self._pasting = part == _PASTE_START
            if index % 2 and part == "\x1b" and not self._pasting:
                # A slow line delivers Escape and the next key together, which looks like Alt.
                found.append(events.Key("escape", None))
            elif part:
                found += self._parser.feed(part)
        return [*found, *self._parser.tick()]


class TerminalDriver(LinuxDriver):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._file = sys.__stdout__  # Standard error may be on its way to a file.
        if self._file:
            self._file.reconfigure(errors="replace")

    def write(self, data: str) -> None:
        if not _UNWANTED.fullmatch(data):
            super().write(_WIPE + data if data == _LEAVE_SCREEN else data)

    def _get_terminal_size(self) -> tuple[int, int]:
        """Asks the terminal itself: `COLUMNS` and `LINES` do not follow a resize."""
        try:
            width, height = os.get_terminal_size(self.fileno)
        except OSError:
            _hang_up()
        return width or 80, height or 24

    def _run_input_thread(self) -> None:
        try:
            self.run_input_thread()
        except Exception as error:  # noqa: BLE001 - handed to the app, which ends with it
            self._loop.call_soon_threadsafe(self._app._handle_exception, error)

    def run_input_thread(self) -> None:
        keyboard = Keyboard(sys.__stdin__.encoding if sys.__stdin__ else "utf-8")
        while not self.exit_event.is_set():
            is_ready = select.select([self.fileno], [], [], _TICK_SECONDS)[0]
            for message in keyboard.feed(self._read() if is_ready else b""):
                self.process_message(message)

    def _read(self) -> bytes:
        try:
            return os.read(self.fileno, 4096) or _hang_up()
        except BlockingIOError:
            return b""
        except OSError:
            _hang_up()


def _hang_up() -> NoReturn:
    """Nothing waits to be saved, and an orderly exit would block on a terminal that is gone."""
    os._exit(HUNG_UP)
