"""Keeps what the terminal shows, and sends only what differs.

Textual's own `refresh` waits for a frame and resends whole lines: about four times the bytes.
"""

from collections.abc import Callable, Sequence
from functools import cache

from rich.color import ColorSystem

from tui.widgets.canvas import caret_in, changes
from tui.widgets.lines import Line, width_of
from tui.widgets.theme import Colours

_PLAIN = "\x1b[0m"


@cache
def _pen(colours: Colours, role: str, system: ColorSystem | None) -> str:
    """The sequence that sets a role's style, whatever was set before."""
    opening = colours.style(role).render("\0", color_system=system).partition("\0")[0]
    return opening.replace("[", "[0;", 1) if opening else _PLAIN


class Patcher:
    def __init__(
        self,
        write: Callable[[str], object],
        show_cursor: Callable[[bool], object],
        system: ColorSystem | None,
    ) -> None:
        self._write, self._show_cursor, self._system = write, show_cursor, system
        self._shown: Sequence[Line] = ()

    def forget(self) -> None:
        self._shown = ()

    def paint(self, lines: Sequence[Line], colours: Colours) -> None:
        old, self._shown = self._shown, lines
        is_whole = len(old) != len(lines) or (old and width_of(old[0]) != width_of(lines[0]))
        patch, pen = [], "" if is_whole else _PLAIN
        for y, row in enumerate(lines):
            for x, run in [(0, row)] if is_whole else changes(old[y], row) if old[y] != row else ():
                patch.append(f"\x1b[{y + 1};{x + 1}H")
                for text, role in run:
                    if (wanted := _pen(colours, role, self._system)) != pen:
                        patch.append(pen := wanted)
                    patch.append(text)
        if not patch:
            return
        caret = caret_in(lines)
        if caret is None:
            self._show_cursor(False)
        place = f"\x1b[{caret[1] + 1};{caret[0] + 1}H" if caret else ""
        self._write("".join([*patch, "" if pen == _PLAIN else _PLAIN, place]))
        if caret:
            self._show_cursor(True)
