"""What the server says: to a player, whose language it does not know, and in its own log."""

import os
import queue
import threading
from contextlib import suppress

from data.words.voice import LANGUAGES, Voice
from domain.core.say import Say

_LINES_HELD = 256


def in_every_language(what: Say) -> str:
    return "".join(f"{Voice(language)(what)}\n" for language in LANGUAGES)


class Log:
    """Standard error. If nobody reads that, lines are dropped, and the game goes on.

    No user name is ever given to it, since one may be a code.
    """

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._lines: queue.Queue[str] = queue.Queue(_LINES_HELD)
        threading.Thread(target=self._write, daemon=True).start()

    def __call__(self, what: Say) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(self._voice(what))

    def _write(self) -> None:
        while True:
            line = self._lines.get()
            with suppress(OSError):
                os.write(2, f"{line}\n".encode(errors="replace"))
