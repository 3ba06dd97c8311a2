"""Turns a terminal's bytes into keys, however a slow line cuts them up."""

import re
from codecs import getincrementaldecoder, lookup
from collections.abc import Callable, Iterator
from time import monotonic

from textual import events
from textual._xterm_parser import XTermParser
from textual.keys import Keys
from textual.message import Message

from tui.terminal.chords import AltPrefix

ESCAPE = "\x1b"
ESCAPE_SECONDS = 0.1  # With nothing after it for so long, Escape was the key itself.
WHILE_TYPING = 0.5  # Longer, since a false Escape would turn the rest of his text into commands.
TAIL_SECONDS = 2.0  # The longest that the rest of a sequence is waited for.
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# The Linux console's F1 is `ESC [ [ A`, and rxvt ends some keys with `$`.
_WHOLE = re.compile(r"\x1b(\[\[[A-E]|\[\d+\$(?!y)|\[(?!\[)[0-?]*[ -/]*[@-~]|O\d?[A-Za-z])")
_BEGUN = re.compile(r"\x1b(\[\[|\[[0-?]*[ -/]*|O\d?)?")
_TAIL = re.compile(r"\[|O[A-DFHP-S]")


class Keyboard:
    """A byte that is no character becomes U+FFFD, and a sequence that is no key is dropped."""

    def __init__(self, encoding: str, clock: Callable[[], float] = monotonic) -> None:
        # A locale that names no encoding is nearly always a UTF-8 terminal behind `LANG=C`.
        known = "utf-8" if lookup(encoding).name == "ascii" else encoding
        self._decode = getincrementaldecoder(known)("replace").decode
        self._keys_of = XTermParser()._sequence_to_key_events
        self._clock = clock
        self.escape_seconds = ESCAPE_SECONDS
        self._unread = ""
        self._heard_at = 0.0
        self._gave_escape = False  # The last key was an Escape, on the strength of a silence.

    @property
    def is_waiting(self) -> bool:
        """For the rest of a key, so that a silence means something."""
        return bool(self._unread)

    def feed(self, received: bytes) -> list[Message]:
        """Call it with no bytes too, now and then: a lone Escape is known by the silence."""
        text, silence = self._decode(received), self._clock() - self._heard_at
        if not text:
            return self._after(silence)
        found: list[Message] = []
        if self._gave_escape and silence < TAIL_SECONDS and _TAIL.match(text):
            self._unread = ESCAPE
        elif self._unread == ESCAPE and text[0] not in "[O":
            self._unread, found = "", [events.Key("escape", None)]
        self._unread += text
        self._heard_at, self._gave_escape = self._clock(), False
        return [*found, *self._whole_keys()]

    def _after(self, silence: float) -> list[Message]:
        if self._unread == ESCAPE and silence >= self.escape_seconds:
            self._unread, self._gave_escape = "", True
            return [events.Key("escape", None)]
        if silence >= TAIL_SECONDS and _BEGUN.fullmatch(self._unread):
            self._unread = ""
        return []

    def _whole_keys(self) -> Iterator[Message]:
        text, at = self._unread, 0
        while at < len(text) and not _BEGUN.fullmatch(text, at):
            if text.startswith(_PASTE_START, at):
                if (end := text.find(_PASTE_END, at)) < 0:
                    break
                yield events.Paste(text[at + len(_PASTE_START) : end].replace("\0", ""))
                at = end + len(_PASTE_END)
            elif text[at] == ESCAPE and not _WHOLE.match(text, at):
                is_alone = text[at + 1] == ESCAPE and not _WHOLE.match(text, at + 1)
                yield events.Key("escape", None) if is_alone else AltPrefix()
                at += 1
            else:
                key = found[0] if (found := _WHOLE.match(text, at)) else text[at]
                yield from (one for one in self._keys_of(key) if one.key != Keys.Ignore)
                at += len(key)
        self._unread = text[at:]
