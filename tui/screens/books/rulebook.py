"""The rule book: a search line, the rules found, and the text of the one under the cursor."""

from typing import TYPE_CHECKING

from data.rulebooks.book import Rule, Rulebook, paragraphs, provenance
from domain.core.say import Say, say, worded
from tui.actions import Command
from tui.widgets.cursor import Cursor, marked, scroll_hint
from tui.widgets.filtered import FilteredPage
from tui.widgets.layout import Column, box, fill, rule, table
from tui.widgets.lines import Cell, Line, Span, clip, wrap
from tui.widgets.page import titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_QUOTE_LINES = 2


class RulebookPage(FilteredPage):
    """With a line of the log or a refusal, it opens on the rules behind it, marked with `*`."""

    title = titled("keys.rulebook")
    help = say("rulebook.help")

    def __init__(self, desk: "Desk", about: Say | None = None) -> None:
        super().__init__(desk.app)
        self.book = desk.cached("rulebook", lambda: Rulebook(desk.rules))
        self.about = about
        self.cursor = Cursor(lambda: len(self._found))
        self._behind = self.book.rules_for(about) if about else []
        self._found: list[Rule] = []
        self._read: Rule | None = None
        self._top = self._lines = self._room = 0
        self._narrow()

    @property
    def current(self) -> Rule | None:
        return self._found[self.cursor.index] if self._found else None

    def _narrow(self) -> None:
        first = [] if self.filter.text else self._behind
        self._found = first + [r for r in self.book.search(self.filter.text) if r not in first]
        self.cursor.index = 0

    def _read_on(self) -> None:
        """A page further into the text; from its end, back to its start."""
        self._top = self._top + self._room if self._top + self._room < self._lines else 0

    def commands(self) -> list[Command]:
        is_long = self._lines > self._room
        more = Command("next", self._read_on, label=say("rulebook.read_on"), shown=is_long)
        return [
            more,
            *(c._replace(shown=c.action in ("up", "down")) for c in self.cursor.commands()),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        inner = width - 4
        head = [*self._quote(inner), self._search_line(inner), rule(inner)]
        self._room = (height - 2) * 2 // 5
        room = height - 3 - len(head) - self._room
        inside = [*head, *fill(self._list(inner, room), room), *self._text(inner)]
        return box(inside, width, height, self.voice(self.title), self.cursor.hint)

    def _search_line(self, width: int) -> Line:
        if self.filter.text:
            return self.filter.draw(width)
        is_lost = self.about and not self._behind
        return [Span(self.voice("rulebook.no_rule" if is_lost else "ui.type_to_find"), "dim")]

    def _quote(self, width: int) -> list[Line]:
        if self.about is None or self.filter.text:
            return []
        quoted = clip("* " + self.voice(self.about), width * _QUOTE_LINES - 20)
        return wrap(quoted, width, indent=2)[:_QUOTE_LINES]

    def _list(self, width: int, height: int) -> list[Line]:
        if not self._found:
            return wrap(self.voice("rulebook.no_match", words=self.filter.text), width)
        window = self.cursor.window(height)
        columns = [Column(width=1, flex=True), Column(width=26), Column(width=12)]
        rows = table(columns, [self._row(self._found[n]) for n in window], width - 2, gap=2)
        at = self.cursor.index
        return [marked(row, width, n == at) for n, row in zip(window, rows, strict=True)]

    def _row(self, one: Rule) -> list[Cell]:
        mark = "* " if not self.filter.text and one in self._behind else ""
        return [
            mark + self.voice(worded(one.name)),
            Span(f"{one.section} {self.voice(one.heading)}".lstrip(), "dim"),
            self.voice(f"rulebook.origin.{one.origin}"),
        ]

    def _text(self, width: int) -> list[Line]:
        if (one := self.current) is not self._read:
            self._read, self._top = one, 0
        if one is None:
            self._lines = 0
            return [rule(width)]
        told = [*map(Span, paragraphs(one, self.voice)), Span(provenance(one, self.voice), "dim")]
        rows = [row for paragraph in told for row in wrap(paragraph, width)]
        self._lines = len(rows)
        self._top = max(min(self._top, self._lines - self._room), 0)
        name = f"{self.voice(worded(one.name))} {scroll_hint(self._top, self._room, self._lines)}"
        return [rule(width, Span(name.rstrip(), "title")), *rows[self._top :][: self._room]]
