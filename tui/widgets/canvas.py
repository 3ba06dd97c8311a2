"""The widget that fills every page, and draws its lines through Textual's Line API."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import get_character_cell_size
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from domain.core.say import printable
from tui.widgets.charset import Charset
from tui.widgets.layout import fill
from tui.widgets.lines import Line, Span, cells, fit, text_of, width_of
from tui.widgets.theme import TERMINAL, colours_of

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
    left, old, new = _between_equal_ends(old, new)
    was, now = ([(letter, role) for text, role in row for letter in text] for row in (old, new))
    runs: list[list[int]] = []
    for x in [x for x, (a, b) in enumerate(zip(was, now, strict=True)) if a != b]:
        if runs and x - runs[-1][1] < _WORTH_A_JUMP:
            runs[-1][1] = x + 1
        else:
            runs.append([x, x + 1])
    for start, end in runs:
        by_role = groupby(now[start:end], itemgetter(1))
        spans = [Span("".join(map(itemgetter(0), same)), role) for role, same in by_role]
        yield left + start, spans


def _between_equal_ends(old: Line, new: Line) -> tuple[int, Line, Line]:
    """The spans that are worth comparing cell by cell, and the column where they begin."""
    most, head, tail = min(len(old), len(new)), 0, 0
    while head < most and old[head] == new[head]:
        head += 1
    while head + tail < most and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    left = sum([len(span.text) for span in old[:head]])
    return left, old[head : len(old) - tail], new[head : len(new) - tail]


def cleaned(lines: Sequence[Line], width: int, height: int, charset: Charset) -> list[Line]:
    """Exactly that size, with nothing in it that the terminal would obey or could not show."""
    return [_cleaned(tuple(row), width, charset) for row in fill(lines, height)]


def caret_in(lines: Sequence[Line]) -> tuple[int, int] | None:
    """The cell where typing goes."""
    for y, row in enumerate(lines):
        for n, span in enumerate(row):
            if span.role.endswith("cursor"):
                return width_of(row[:n]), y
    return None


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"
    ALLOW_SELECT = False

    def __init__(self, resized: Callable[[], None]) -> None:
        super().__init__()
        self.lines: list[Line] = []
        self.charset = Charset()
        self.colours = colours_of(TERMINAL)
        self._resized = resized

    @property
    def text(self) -> str:
        return "\n".join(text_of(row).rstrip() for row in self.lines)

    def on_resize(self) -> None:
        self._resized()

    def show(self, lines: Sequence[Line], width: int, height: int) -> None:
        old, self.lines = self.lines, cleaned(lines, width, height, self.charset)
        if rows := [y for y, row in enumerate(self.lines) if [row] != old[y : y + 1]]:
            self.refresh(*(Region(0, y, width, 1) for y in rows))

    def render_line(self, y: int) -> Strip:
        row = self.lines[y] if y < len(self.lines) else []
        return Strip([Segment(text, self.colours.style(role)) for text, role in row])

    def render_lines(self, crop: Region) -> list[Strip]:
        """Bypasses Textual's cache and filters: the lines are ready as they are."""
        return [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]
