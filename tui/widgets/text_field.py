"""One line of typed text."""

from rich.cells import split_graphemes

from domain.core.say import printable
from tui.actions import Key
from tui.widgets.editing import EDITING, PUT_BACK, Stops, edited, is_cutting
from tui.widgets.lines import Line, Span, cells, crop, fit


class TextField:
    """The starting text is preselected: typing replaces it, and an arrow keeps it."""

    def __init__(self, text: str = "", limit: int = 200, selected: bool = True) -> None:
        self.limit = limit
        self._cut = ""
        self.set(text, selected)

    def set(self, text: str, selected: bool = False) -> None:
        self.text = text
        self.selected = selected and bool(text)
        self.at = len(text)
        self._scroll = 0

    def wants(self, key: Key) -> bool:
        return bool(key.character) or key.name in EDITING

    def insert(self, text: str) -> None:
        if self.selected:
            self.set("")
        text = printable(" ".join(text.splitlines()))[: max(self.limit - len(self.text), 0)]
        self.text = self.text[: self.at] + text + self.text[self.at :]
        self.at += len(text)

    def take(self, key: Key) -> None:
        if key.character or key.name == PUT_BACK:
            self.insert(key.character or self._cut)
        elif self.selected and is_cutting(key.name):
            self._cut = self.text
            self.set("")
        else:
            stops = Stops(*self._neighbours(), 0, len(self.text))
            self.text, self.at, cut = edited(self.text, self.at, key.name, stops)
            self._cut = cut or self._cut
        self.selected = False

    def _neighbours(self) -> tuple[int, int]:
        """Where the characters on both sides of the cursor end. A joined emoji is one."""
        stops = [0, *(end for _, end, _ in split_graphemes(printable(self.text))[0])]
        return (
            max((stop for stop in stops if stop < self.at), default=0),
            min((stop for stop in stops if stop > self.at), default=len(self.text)),
        )

    def draw(self, width: int, focused: bool = True) -> Line:
        if not focused:
            return fit(self.text, width)
        after = self._neighbours()[1]
        head, under = self.text[: self.at], self.text[self.at : after] or " "
        spans = [
            Span(head, "selected" if self.selected else "typed"),
            Span(under, "cursor"),
            Span(self.text[after:] + " " * width, "typed"),
        ]
        x = cells(head)
        furthest = max(cells(self.text) + 1 - width, 0)
        self._scroll = max(min(self._scroll, x, furthest), x + cells(under) - width)
        return crop(spans, self._scroll, self._scroll + width)
