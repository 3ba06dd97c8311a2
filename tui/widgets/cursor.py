"""A place in a list, and the window that scrolls to keep it in view."""

from collections.abc import Callable, Sequence

from tui.actions import Command
from tui.widgets import glyphs
from tui.widgets.lines import Line, Span, fit, line, styled


def marked(row: Line, width: int, selected: bool) -> Line:
    """A list's row behind its two-cell mark. The selected one lies on a bar."""
    if not selected:
        return line("  ", fit(row, width - 2))
    return styled(line(Span("> ", "key"), fit(row, width - 2)), "selected")


def scroll_hint(top: int, height: int, count: int) -> str:
    """Arrows towards whatever is out of view."""
    return glyphs.UP * (top > 0) + glyphs.DOWN * (top + height < count)


class Cursor:
    """`count` is asked afresh each time, so the cursor stays inside a list that changes."""

    def __init__(self, count: Callable[[], int], index: int = 0) -> None:
        self._count = count
        self._index = index
        self._top = 0
        self._height = 10

    @property
    def index(self) -> int:
        return max(min(self._index, self._count() - 1), 0)

    @index.setter
    def index(self, index: int) -> None:
        self._index = max(index, 0)

    def move(self, steps: int) -> None:
        self.index = min(self.index + steps, self._count() - 1)

    def commands(self) -> list[Command]:
        return [
            Command("up", lambda: self.move(-1), shown=False),
            Command("down", lambda: self.move(1), shown=False),
            Command("page_up", lambda: self.move(-self._height), shown=False),
            Command("page_down", lambda: self.move(self._height), shown=False),
            Command("first", lambda: self.move(-self._count()), shown=False),
            Command("last", lambda: self.move(self._count()), shown=False),
        ]

    def window(self, height: int) -> range:
        """The indexes in view."""
        count, index = self._count(), self.index
        self._height = height = max(height, 1)
        self._top = max(min(self._top, index, count - height), index - height + 1, 0)
        return range(self._top, min(self._top + height, count))

    def draw(self, rows: Sequence[Line], width: int, height: int) -> list[Line]:
        """The rows in view, with the mark. Lay them out `width - 2` wide."""
        index = self.index
        return [marked(rows[n], width, n == index) for n in self.window(height)]

    @property
    def hint(self) -> str:
        """Such as `3/40` with arrows, or nothing when the last window showed everything."""
        arrows = scroll_hint(self._top, self._height, self._count())
        return arrows and f"{arrows} {self.index + 1}/{self._count()}"
