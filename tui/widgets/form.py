"""A page of fields, submitted together."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

from domain.core.say import Problem, Say, say
from tui.actions import Command, Key
from tui.widgets.cursor import Cursor, marked, scroll_hint
from tui.widgets.dialogs import Confirm
from tui.widgets.fields import Field, Heading
from tui.widgets.layout import beside, box, fill, rule
from tui.widgets.lines import Line, Span, cells, line, styled, wrap
from tui.widgets.page import Label, Page
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp

Values: TypeAlias = dict[str, Any]
_HINT_LINES = 2


class Form(Page):
    """`submit` runs with the form closed; a `Problem` brings it back with every value.

    `preview` draws a pane beside the fields, from the values so far and a width.
    """

    help = say("ui.form_help")

    def __init__(
        self,
        app: "PageApp",
        title: Label,
        fields: Sequence[Field],
        submit: Callable[[Values], object],
        preview: Callable[[Values, int], list[Line]] | None = None,
        submit_label: Say | None = None,
    ) -> None:
        super().__init__(app)
        self.title = title
        self.rows = fields
        self.fields = [field for field in fields if not isinstance(field, Heading)]
        self.cursor = Cursor(lambda: len(self.fields))
        self._submit = submit
        self._submit_label = submit_label
        self._preview = preview
        self._opened_with = self.values()
        self._top = 0

    def values(self) -> Values:
        return {field.key: field.read() for field in self.fields}

    def touched(self, values: Values) -> Values:
        """Those that the player has changed. Another window may have changed the rest since."""
        return {key: one for key, one in values.items() if one != self._opened_with[key]}

    @property
    def field(self) -> Field:
        return self.fields[self.cursor.index]

    @property
    def unsaved(self) -> bool:
        return self.values() != self._opened_with

    def focused_field(self) -> TextField | None:
        return self.field.editor

    def wants(self, key: Key) -> bool:
        return self.field.wants(key)

    def _done(self) -> None:
        for n, field in enumerate(self.fields):
            try:
                field.check()
            except Problem:
                self.cursor.index = n
                raise
        self.app.finish(self, lambda: self._submit(self.values()))

    def _leave(self) -> None:
        if self.unsaved:
            self.app.open(Confirm(self.app, say("ui.discard"), self.app.back))
        else:
            self.app.back()

    def _tab(self, steps: int) -> None:
        self.cursor.index = (self.cursor.index + steps) % len(self.fields)

    def commands(self) -> list[Command]:
        return [
            Command("done", self._done, label=self._submit_label),
            *self.field.commands(self),
            Command("next", lambda: self._tab(1)),
            Command("previous", lambda: self._tab(-1), shown=False),
            Command("back", self._leave),
            *self.cursor.commands(),
        ]

    def _row(self, field: Field, label_width: int, width: int) -> Line:
        label = self.voice.value(field.label)
        if isinstance(field, Heading):
            return rule(width, Span(label, "title"))
        focused = field is self.field
        value = field.draw(self, width - label_width - 1, focused)
        return line(marked(line(label), label_width, focused), " ", value)

    def _fields_box(self, width: int, height: int) -> list[Line]:
        inner = width - 4
        room = height - 2 - _HINT_LINES * any(field.hint for field in self.fields)
        at = self.rows.index(self.field)
        above = at - (at > 0 and isinstance(self.rows[at - 1], Heading))
        self._top = max(min(self._top, above, len(self.rows) - room), at - room + 1, 0)
        labels = max(cells(self.voice.value(field.label)) for field in self.fields)
        label_width = min(labels + 3, inner * 3 // 5)
        rows = [self._row(row, label_width, inner) for row in self.rows[self._top :][:room]]
        hint = [styled(row, "dim") for row in wrap(self.voice.value(self.field.hint), inner)]
        arrows = scroll_hint(self._top, room, len(self.rows))
        note = arrows and f"{arrows} {self.cursor.index + 1}/{len(self.fields)}"
        rows = fill(rows, max(room, height - 2 - len(hint))) + hint
        return box(rows, width, height, self.voice.value(self.title), note)

    def draw(self, width: int, height: int) -> list[Line]:
        if self._preview is None:
            return self._fields_box(width, height)
        right = width * 9 // 20
        try:
            pane = self._preview(self.values(), right - 4)
        except Problem as problem:
            pane = wrap(Span(self.voice(problem.why), "bad"), right - 4)
        left = width - right
        return beside((self._fields_box(left, height), left), (box(pane, right, height), right))
