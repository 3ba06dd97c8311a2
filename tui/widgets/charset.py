"""What a terminal can show. Everything on its way to one passes through `Charset.shown`."""

from codecs import lookup
from typing import NamedTuple

from tui.widgets import glyphs

# One cell for one, so that nothing that is laid out moves.
_STAND_INS = {
    glyphs.ACROSS + "—–−": "-",
    glyphs.UPRIGHT: "|",
    glyphs.DOUBLE_ACROSS: "=",
    glyphs.DOUBLE_UPRIGHT: "H",
    glyphs.TOP_LEFT + glyphs.TOP_RIGHT + glyphs.BOTTOM_LEFT + glyphs.BOTTOM_RIGHT: "+",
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
_TO_ASCII = {ord(sign): plain for signs, plain in _STAND_INS.items() for sign in signs}


class Charset(NamedTuple):
    ascii: bool = False  # Signs only: letters stay, as far as the encoding has them.
    encoding: str = "utf-8"

    @classmethod
    def of(cls, stream: object, ascii_asked: bool = False) -> "Charset":
        encoding = lookup(getattr(stream, "encoding", None) or "utf-8").name
        return cls(ascii_asked or encoding != "utf-8", encoding)

    def shown(self, text: str) -> str:
        if not self.ascii or text.isascii():
            return text
        return "".join(map(self._letter, text.translate(_TO_ASCII)))

    def _letter(self, letter: str) -> str:
        if letter.encode(self.encoding, "ignore"):
            return letter
        from rich.cells import cell_len

        return "?" * cell_len(letter)
