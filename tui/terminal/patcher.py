"""Keeps what the terminal shows, and sends only what differs.

Textual's own `refresh` waits for a frame and resends whole lines: about four times the bytes.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from rich.color import ColorSystem
from rich.style import Style

from tui.widgets.canvas import caret_in, changes
from tui.widgets.lines import Line, width_of
from tui.widgets.theme import Colours

_PLAIN = "\x1b[0m"


class _Pen(NamedTuple):
    """A style in the terminal's codes."""

    attributes: str = ""
    ink: str = ""
    paper: str = ""
    marks_spaces: bool = False


def _pen_of(style: Style, system: ColorSystem | None) -> _Pen:
    def codes(part: Style) -> str:
        return part.render("\0", color_system=system).partition("\0")[0][2:-1]

    parts = (style.without_color, Style(color=style.color), Style(bgcolor=style.bgcolor))
    attributes, ink, paper = map(codes, parts)
    return _Pen(attributes, ink, paper, bool(style.reverse or style.underline))


@cache
def _switch(old: _Pen | None, new: _Pen) -> str:
    """The shortest sequence from one pen to another: a colour can take 17 bytes."""
    if old is None or old.marks_spaces or (old.attributes not in ("", "1", new.attributes)):
        return _sequence("0", *new[:3])
    if not any(new):
        return _PLAIN
    return _sequence(
        "22" if old.attributes == "1" and new.attributes != "1" else "",
        new.attributes if old.attributes != new.attributes else "",
        (new.ink or "39") if old.ink != new.ink else "",
        (new.paper or "49") if old.paper != new.paper else "",
    )


def _sequence(*codes: str) -> str:
    return f"\x1b[{';'.join(filter(None, codes))}m"


def _looks_the_same_blank(old: _Pen | None, new: _Pen) -> bool:
    return old is not None and old.paper == new.paper and not (old.marks_spaces or new.marks_spaces)


class Patcher:
    def __init__(
        self,
        write: Callable[[str], object],
        show_cursor: Callable[[bool], object],
        system: ColorSystem | None,
    ) -> None:
        self._write, self._show_cursor, self._system = write, show_cursor, system
        self._shown: Sequence[Line] = ()
        self._colours: Colours | None = None
        self._pens: dict[str, _Pen] = {}

    def forget(self) -> None:
        self._shown = ()

    def paint(self, lines: Sequence[Line], colours: Colours) -> None:
        if colours != self._colours:
            self._colours, self._pens, self._shown = colours, {}, ()
        old, self._shown = self._shown, lines
        is_whole = len(old) != len(lines) or (old and width_of(old[0]) != width_of(lines[0]))
        patch, pen = [], None if is_whole else _Pen()
        for y, row in enumerate(lines):
            for x, run in [(0, row)] if is_whole else changes(old[y], row) if old[y] != row else ():
                patch.append(f"\x1b[{y + 1};{x + 1}H")
                for text, role in run:
                    if role not in self._pens:
                        self._pens[role] = _pen_of(colours.style(role), self._system)
                    wanted = self._pens[role]
                    if wanted != pen and (
                        text.strip(" ") or not _looks_the_same_blank(pen, wanted)
                    ):
                        patch.append(_switch(pen, wanted))
                        pen = wanted
                    patch.append(text)
        if not patch:
            return
        caret = caret_in(lines)
        if caret is None:
            self._show_cursor(False)
        place = f"\x1b[{caret[1] + 1};{caret[0] + 1}H" if caret else ""
        self._write("".join([*patch, "" if pen == _Pen() else _PLAIN, place]))
        if caret:
            self._show_cursor(True)
