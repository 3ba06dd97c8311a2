"""Several lines of typed text, wrapped at spaces."""

from functools import lru_cache

from rich.cells import split_graphemes

from domain.core.say import printable
from tui.actions import Key
from tui.widgets.cursor import scroll_hint
from tui.widgets.editing import EDITING, PUT_BACK, Stops, edited
from tui.widgets.lines import Line, Span, cells

_EDITING = EDITING | {"up", "down", "pageup", "pagedown", "enter"}


def _clean(text: str) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    return "\n".join(map(printable, lines))


@lru_cache(maxsize=512)
def _row_starts(paragraph: str, width: int) -> tuple[int, ...]:
    """Where each row of a paragraph begins. A row keeps the space that it is broken at."""
    starts, used, word = [0], 0, 0
    for start, end, size in split_graphemes(paragraph)[0]:
        if used + size > width and start > starts[-1]:
            starts.append(word if word > starts[-1] else start)
            used = cells(paragraph[starts[-1] : start])
        used += size
        if paragraph[start] == " ":
            word = end
    return tuple(starts)


class TextBox:
    """Enter starts a new line. The cursor, `at`, opens at the end of the text."""

    def __init__(self, text: str = "", limit: int = 20_000) -> None:
        self.text = _clean(text)
        self.limit = limit
        self.at = len(self.text)
        self._width, self._height = 60, 10
        self._top = 0
        self._cut = ""
        self._column: int | None = None  # Kept while moving up and down past short rows.

    def wants(self, key: Key) -> bool:
        return bool(key.character) or key.name in _EDITING

    def insert(self, text: str) -> bool:
        """Whether all of it fitted within the limit."""
        text = _clean(text)
        kept = text[: max(self.limit - len(self.text), 0)]
        self._replace(self.at, self.at, kept)
        return kept == text

    def take(self, key: Key) -> None:
        page = self._height
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        if key.character or key.name == "enter":
            self.insert(key.character or "\n")
        elif key.name == PUT_BACK:
            self.insert(self._cut)
        elif key.name in steps:
            self._climb(steps[key.name])
        else:
            self._edit(key.name)

    def _edit(self, key: str) -> None:
        rows = self._rows()
        here = self._row_of_cursor(rows)
        stops = [stop for row in rows[max(here - 1, 0) : here + 2] for stop in self._stops(row)]
        before = max((stop for stop in stops if stop < self.at), default=0)
        after = min((stop for stop in stops if stop > self.at), default=len(self.text))
        own = self._stops(rows[here])
        self.text, self.at, cut = edited(
            self.text, self.at, key, Stops(before, after, own[0], own[-1])
        )
        self._column, self._cut = None, cut or self._cut

    def _replace(self, start: int, end: int, text: str = "") -> None:
        self.text = self.text[:start] + text + self.text[end:]
        self.at, self._column = start + len(text), None

    def _climb(self, steps: int) -> None:
        rows = self._rows()
        here = self._row_of_cursor(rows)
        if self._column is None:
            self._column = cells(self.text[rows[here].start : self.at])
        row = rows[max(min(here + steps, len(rows) - 1), 0)]
        reached = (
            at for at in self._stops(row) if cells(self.text[row.start : at]) <= self._column
        )
        self.at = max(reached)

    def _rows(self) -> list[range]:
        """Each row's part of the text. A paragraph ends in one more place, for the cursor."""
        rows: list[range] = []
        offset = 0
        for paragraph in self.text.split("\n"):
            starts = _row_starts(paragraph + " ", self._width)
            ends = (*starts[1:], len(paragraph) + 1)
            rows += [range(offset + a, offset + b) for a, b in zip(starts, ends, strict=True)]
            offset += len(paragraph) + 1
        return rows

    def _row_of_cursor(self, rows: list[range]) -> int:
        return next(n for n, row in enumerate(rows) if self.at in row)

    def _shown(self, row: range) -> str:
        return self.text[row.start : row.stop].removesuffix("\n").ljust(len(row))

    def _stops(self, row: range) -> list[int]:
        """Where the cursor can stand in a row. A joined emoji is one character."""
        return [row.start + start for start, _, _ in split_graphemes(self._shown(row))[0]]

    def draw(self, width: int, height: int) -> list[Line]:
        self._width, self._height = width, height
        rows = self._rows()
        here = self._row_of_cursor(rows)
        self._top = max(min(self._top, here, len(rows) - height), here - height + 1, 0)
        lines = [[Span(self._shown(row))] for row in rows[self._top : self._top + height]]
        row, text = rows[here], self._shown(rows[here])
        start = self.at - row.start
        end = min((at for at in self._stops(row) if at > self.at), default=row.stop) - row.start
        lines[here - self._top] = [
            Span(text[:start]),
            Span(text[start:end], "cursor"),
            Span(text[end:]),
        ]
        return lines

    @property
    def hint(self) -> str:
        """Arrows towards whatever the last `draw` left out of view."""
        return scroll_hint(self._top, self._height, len(self._rows()))
