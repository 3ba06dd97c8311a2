"""A page that is one table, with a cursor and a few lines about the row under it."""

from collections.abc import Sequence

from tui.widgets.cursor import Cursor
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, line, wrap
from tui.widgets.page import Page
from tui.widgets.page_app import PageApp
from tui.widgets.panels import striped


class ListPage(Page):
    about_lines = 3

    def __init__(self, app: PageApp) -> None:
        super().__init__(app)
        self.cursor = Cursor(self.count)

    def count(self) -> int:
        raise NotImplementedError

    def columns(self) -> list[Column]:
        raise NotImplementedError

    def rows(self) -> Sequence[Sequence[Cell]]:
        raise NotImplementedError

    def about(self) -> Cell:
        """Words on the row under the cursor or, when there are no rows, on what to do."""
        raise NotImplementedError

    def draw(self, width: int, height: int) -> list[Line]:
        inner, title = width - 4, self.voice.value(self.title)
        about = wrap(self.about(), inner)
        if not self.count():
            return box([[], *about], width, height, title)
        heading, *rows = table(self.columns(), self.rows(), inner - 2, gap=2)
        room = height - 4 - self.about_lines
        listed = fill(self.cursor.draw(striped(rows, inner - 2), inner, room), room)
        inside = [line("  ", heading), *listed, rule(inner), *about]
        return box(inside, width, height, title, self.cursor.hint)
