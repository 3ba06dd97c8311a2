"""What a terminal can show. Everything on its way to one passes through `Charset.shown`."""

import os
from codecs import lookup
from typing import NamedTuple

from tui.widgets import glyphs

_ROUND = glyphs.TOP_LEFT + glyphs.TOP_RIGHT + glyphs.BOTTOM_LEFT + glyphs.BOTTOM_RIGHT
_SQUARE = "┌┐└┘"
# One cell for one, so that nothing that is laid out moves.
_STAND_INS = {
    glyphs.ACROSS + glyphs.TICK + "—–−": "-",
    glyphs.UPRIGHT: "|",
    glyphs.DOUBLE_ACROSS: "=",
    glyphs.DOUBLE_UPRIGHT: "H",
    _ROUND + _SQUARE: "+",
    glyphs.FULL + "№": "#",
    glyphs.EMPTY + glyphs.DOT + "…": ".",
    glyphs.UP: "^",
    glyphs.DOWN: "v",
    glyphs.LEFT: "<",
    glyphs.RIGHT + "⇥": ">",
    "«»“”„": '"',
    "‘’": "'",
    "×": "x",
    "\ufffd": "?",
    "\xa0": " ",
}
_UPPER_DOTS = 0x1B
# The Linux console's font has those, but for round corners, and may lack these.
_RARE = {
    **dict(zip("☼♜☾†♛♞♠♣♥⚑⚜⚒", "*#(!W&^%VPYX", strict=True)),  # Of banners.
    **dict(zip(glyphs.LEVELS[:-1], "_.,-=+*", strict=True)),
    **dict(zip("⚀⚁⚂⚃⚄⚅", "123456", strict=True)),
    **{
        glyphs.braille(dots): " '.:"[bool(dots & _UPPER_DOTS) + 2 * bool(dots & ~_UPPER_DOTS)]
        for dots in range(256)
    },
    "★●•": "*",
    "◆✓": "+",
    "○◇": "o",
    "▲": "^",
    "▼": "v",
    "►▸": ">",
    "◄": "<",
    "✗": "x",
}


def _table(stand_ins: dict[str, str]) -> dict[int, str]:
    return {ord(sign): plain for signs, plain in stand_ins.items() for sign in signs}


_TO_CONSOLE = _table(_RARE | dict(zip(_ROUND, _SQUARE, strict=True)))
_TO_ASCII = _table(_STAND_INS | _RARE)


class Charset(NamedTuple):
    ascii: bool = False  # Signs only: letters stay, as far as the encoding has them.
    encoding: str = "utf-8"
    is_console: bool = False  # The Linux console, whose font has a few hundred characters.

    @classmethod
    def of(cls, stream: object, ascii_asked: bool = False) -> "Charset":
        encoding = lookup(getattr(stream, "encoding", None) or "utf-8").name
        return cls(ascii_asked or encoding != "utf-8", encoding, os.environ.get("TERM") == "linux")

    @property
    def has_braille(self) -> bool:
        return not (self.ascii or self.is_console)

    def shown(self, text: str) -> str:
        if self.has_braille or text.isascii():
            return text
        if not self.ascii:
            return text.translate(_TO_CONSOLE)
        return "".join(map(self._letter, text.translate(_TO_ASCII)))

    def _letter(self, letter: str) -> str:
        if letter.encode(self.encoding, "ignore"):
            return letter
        from rich.cells import cell_len

        return "?" * cell_len(letter)
