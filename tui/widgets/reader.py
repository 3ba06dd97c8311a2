"""A page of text to scroll through."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from tui.actions import Command
from tui.widgets.cursor import scroll_hint
from tui.widgets.layout import box
from tui.widgets.lines import Line, wrap
from tui.widgets.page import Label, Page

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp


class Reader(Page):
    """`text` is paragraphs, or a function from a width to lines (asked again only on a change)."""

    def __init__(
        self,
        app: "PageApp",
        title: Label,
        text: Sequence[Label] | Callable[[int], list[Line]],
        at_end: bool = False,
    ) -> None:
        super().__init__(app)
        self.title = title
        self._text = text
        self._lines: list[Line] = []
        self._made_for: tuple[int, str] | None = None
        self._at_end = at_end
        self._top = 0
        self._height = 1

    def shown(self) -> None:
        self._made_for = None

    def _scroll(self, steps: int) -> None:
        self._top = max(min(self._top + steps, len(self._lines) - self._height), 0)

    def commands(self) -> list[Command]:
        long = len(self._lines) > self._height
        return [
            Command("up", lambda: self._scroll(-1), shown=long),
            Command("down", lambda: self._scroll(1), shown=long),
            Command("page_up", lambda: self._scroll(-self._height), shown=False),
            Command("page_down", lambda: self._scroll(self._height), shown=False),
            Command("first", lambda: self._scroll(-len(self._lines)), shown=False),
            Command("last", lambda: self._scroll(len(self._lines)), shown=False),
        ]

    def _laid_out(self, width: int) -> list[Line]:
        if callable(self._text):
            return self._text(width)
        return [row for part in self._text for row in paragraph(self, part, width)]

    def draw(self, width: int, height: int) -> list[Line]:
        if self._made_for != (width, self.voice.language):
            self._made_for = (width, self.voice.language)
            self._lines = self._laid_out(width - 4)
        self._height, count = height - 2, len(self._lines)
        self._scroll(count if self._at_end else 0)
        self._at_end = False
        end = min(self._top + self._height, count)
        arrows = scroll_hint(self._top, self._height, count)
        note = arrows and f"{arrows} {end}/{count}"
        return box(self._lines[self._top : end], width, height, self.voice.value(self.title), note)


def paragraph(page: Page, text: Label, width: int) -> list[Line]:
    """A message or the player's text, wrapped, with its own line breaks kept."""
    return wrap(text if isinstance(text, str) else page.voice(text), width)
