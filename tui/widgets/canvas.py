"""The only Textual widget. It keeps what the terminal shows, and sends only what differs."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import get_character_cell_size
from rich.control import Control
from rich.segment import Segment, Segments
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from domain.core.say import printable
from tui.widgets.charset import Charset
from tui.widgets.layout import fill
from tui.widgets.lines import Line, Span, cells, fit, text_of
from tui.widgets.theme import style_of

_WORTH_A_JUMP = 8  # Unchanged cells. Fewer are cheaper to send again than to move past.


@lru_cache(maxsize=4096)
def _is_narrow(text: str) -> bool:
    """Whether each character takes one cell, which every terminal agrees on."""
    return text.isascii() or all(get_character_cell_size(letter) == 1 for letter in text)


@lru_cache(maxsize=512)
def _cleaned(spans: tuple[Span, ...], width: int, charset: Charset) -> Line:
    row = fit(list(spans), width)
    return [Span(charset.shown(printable(text)), role) for text, role in row if text]


def changes(old: Line, new: Line) -> Iterator[tuple[int, Line]]:
    """The runs of `new` that differ from `old`, each with its column."""
    if not all(_is_narrow(span.text) for span in old + new):
        # Terminals disagree on the width of emoji, so each span is put in its own place.
        x = 0
        yield x, [Span(" " * sum(cells(span.text) for span in new))]
        for span in new:
            yield x, [span]
            x += cells(span.text)
        return
    was, now = ([(letter, role) for text, role in row for letter in text] for row in (old, new))
    runs: list[list[int]] = []
    for x in [x for x, (a, b) in enumerate(zip(was, now, strict=True)) if a != b]:
        if runs and x - runs[-1][1] < _WORTH_A_JUMP:
            runs[-1][1] = x + 1
        else:
            runs.append([x, x + 1])
    for start, end in runs:
        by_role = groupby(now[start:end], itemgetter(1))
        yield start, [Span("".join(map(itemgetter(0), same)), role) for role, same in by_role]


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, resized: Callable[[], None]) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.charset = Charset()
        self._shape = (0, 0)
        self._resized = resized

    @property
    def text(self) -> str:
        return "\n".join(text_of(row).rstrip() for row in self.lines)

    def on_resize(self) -> None:
        self._resized()

    def show(self, lines: Sequence[Line], width: int, height: int) -> None:
        old = self.lines
        self.lines = [_cleaned(tuple(row), width, self.charset) for row in fill(lines, height)]
        if self._shape != (width, height) or not self.is_mounted:
            self._shape = (width, height)
            self.refresh()
            return
        patch: list[Segment] = []
        for y, (was, now) in enumerate(zip(old, self.lines, strict=True)):
            if was != now:
                for x, run in changes(was, now):
                    patch += [Control.move_to(x, y).segment, *self._segments(run)]
        if patch:
            # `refresh` would wait for the next frame, and resend each line from its left edge.
            self.app._display(self.screen, Segments(patch))

    def _segments(self, row: Line) -> list[Segment]:
        colour = not self.app.no_color
        return [Segment(text, style_of(role, colour)) for text, role in row]

    def render_line(self, y: int) -> Strip:
        return Strip(self._segments(self.lines[y] if y < len(self.lines) else []))

    def render_lines(self, crop: Region) -> list[Strip]:
        """Bypasses Textual's cache of lines, which knows nothing of the patches."""
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]
