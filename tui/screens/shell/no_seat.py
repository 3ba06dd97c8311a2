"""All that a seated player sees if his campaign cannot be opened."""

from tui.widgets.lines import Line, wrap
from tui.widgets.page import Page


class NoSeatPage(Page):
    def draw(self, width: int, height: int) -> list[Line]:
        return wrap(self.voice("seats.closed"), width)
