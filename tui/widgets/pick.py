"""Choosing from a list that narrows as the player types."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from domain.core.say import Say, fold
from tui.actions import Command, Key
from tui.widgets.cursor import Cursor
from tui.widgets.filtered import FilteredPage
from tui.widgets.layout import Column, beside, fill, rule, table
from tui.widgets.lines import Line, Span, line, styled, wrap
from tui.widgets.page import Dialog, Label

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp

T = TypeVar("T")
_REASON_LINES = 2


@dataclass(frozen=True)
class Choice(Generic[T]):
    label: Label
    value: T
    note: Label = ""
    refusal: Say | None = None
    most: int = 1  # How many times `PickMany` lets it be taken.
    role: str = "plain"


class _Choosing(FilteredPage, Dialog, Generic[T]):
    """`detail` draws a pane beside the list, from the value under the cursor and a width."""

    def __init__(
        self,
        app: "PageApp",
        title: Label,
        choices: Sequence[Choice[T]],
        detail: Callable[[T, int], list[Line]] | None,
    ) -> None:
        super().__init__(app)
        self.title = title
        self.choices = choices
        self.dialog_width = 78 if detail else 66
        self.cursor = Cursor(lambda: len(self._matches))
        self._detail = detail
        self._matches = list(range(len(choices)))

    @property
    def current(self) -> Choice[T] | None:
        return self.choices[self._matches[self.cursor.index]] if self._matches else None

    def _narrow(self) -> None:
        """Keeps the choices that have every typed word. Names that begin so come first."""
        typed = fold(self.filter.text)
        ranked = []
        for n, choice in enumerate(self.choices):
            name, note = (fold(self.voice.value(part)) for part in (choice.label, choice.note))
            if all(word in name or word in note for word in typed.split()):
                ranked.append((name != typed, not name.startswith(typed), typed not in name, n))
        self._matches = [rank[-1] for rank in sorted(ranked)]
        self.cursor.index = 0

    def _refusal(self) -> Say | None:
        return self.current.refusal if self.current else self.nothing_found

    def _mark(self, n: int) -> str:
        return ""

    def note(self) -> str:
        return self.cursor.hint

    def _rows(self, width: int, height: int) -> list[Line]:
        if not self._matches:
            return wrap(Span(self.voice(self.nothing_found), "dim"), width)
        rows = []
        for n in self._matches:
            choice = self.choices[n]
            name = self._mark(n) + self.voice.value(choice.label)
            note = self.voice.value(choice.note or choice.refusal or "")
            label = Span(f"({name})", "dim") if choice.refusal else Span(name, choice.role)
            rows.append([label, Span(note, "dim")])
        columns = [Column(), Column(flex=True)]
        return self.cursor.draw(table(columns, rows, width - 2, gap=2), width, height)

    def draw(self, width: int, height: int) -> list[Line]:
        refusals = any(choice.refusal for choice in self.choices)
        room = height - 2 - _REASON_LINES * refusals
        current = self.current
        if self._detail and current:
            left = width // 2 - 1
            pane = self._detail(current.value, width - left - 2)
            body = beside((self._rows(left, room), left), (pane, width - left - 2), gap=2)
        else:
            body = self._rows(width, room)
            room = room if self._detail else min(room, max(len(self.choices), len(body)))
        why = wrap(self.voice(current.refusal), width) if current and current.refusal else []
        reason = fill([styled(row, "bad") for row in why], _REASON_LINES * refusals)
        search = line(Span(self.voice("ui.type_to_find"), "dim"))
        if self.filter.text:
            search = self.filter.draw(width)
        return [search, rule(width), *fill(body, room), *reason]


class Pick(_Choosing[T]):
    """Chooses one. A `Problem` from `chosen` keeps the list open. It opens on `start`."""

    def __init__(
        self,
        app: "PageApp",
        title: Label,
        choices: Sequence[Choice[T]],
        chosen: Callable[[T], object],
        detail: Callable[[T, int], list[Line]] | None = None,
        start: T | None = None,
    ) -> None:
        super().__init__(app, title, choices, detail)
        self._chosen = chosen
        if start is not None:
            self.cursor.index = next((n for n, c in enumerate(choices) if c.value == start), 0)

    def _choose(self) -> None:
        if choice := self.current:
            self.app.finish(self, lambda: self._chosen(choice.value))

    def commands(self) -> list[Command]:
        return [Command("choose", self._choose, self._refusal()), *self.cursor.commands()]


class PickMany(_Choosing[T]):
    """Marks several with Space or Tab. In `marked` and for `done`, a value taken twice comes twice.

    What stays of `marked` keeps its order, values that are not among the choices included.
    """

    def __init__(
        self,
        app: "PageApp",
        title: Label,
        choices: Sequence[Choice[T]],
        done: Callable[[list[T]], object],
        detail: Callable[[T, int], list[Line]] | None = None,
        marked: Sequence[T] = (),
    ) -> None:
        super().__init__(app, title, choices, detail)
        self._done = done
        self.marked = list(marked)

    def wants(self, key: Key) -> bool:
        return super().wants(key) and (key.name != "space" or self._is_mid_search)

    @property
    def _is_mid_search(self) -> bool:
        """Space is then a part of the search. It marks again once the cursor has moved."""
        return bool(self.filter.text) and not self.filter.selected and not self.cursor.index

    def _mark(self, n: int) -> str:
        count = self.marked.count(self.choices[n].value)
        return f"[{'x' if count == 1 == self.choices[n].most else count or ' '}] "

    def _step(self, steps: int, cycle: bool = False) -> None:
        if (choice := self.current) is None:
            return
        count = self.marked.count(choice.value)
        full = count >= choice.most or choice.refusal is not None
        if steps > 0 and not full:
            self.marked.append(choice.value)
        elif cycle or steps < 0:
            for _ in range(count if cycle else min(count, 1)):
                self.marked.remove(choice.value)
        self.filter.selected = bool(self.filter.text)  # The next letter starts a new search.

    def commands(self) -> list[Command]:
        held = self.current is not None and self.current.value in self.marked
        counted = any(choice.most > 1 for choice in self.choices)
        mark = Command("mark", lambda: self._step(1, cycle=True), None if held else self._refusal())
        return [
            mark,
            mark._replace(action="next", label=mark.name, shown=self._is_mid_search),
            Command("done", lambda: self.app.finish(self, lambda: self._done(list(self.marked)))),
            Command("less", lambda: self._step(-1), shown=counted),
            Command("more", lambda: self._step(1), self._refusal(), shown=counted),
            *self.cursor.commands(),
        ]

    def note(self) -> str:
        return f"{self.voice('ui.marked', n=len(self.marked))} {self.cursor.hint}".rstrip()
