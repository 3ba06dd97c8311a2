"""The rows of a form. Each field's value reaches the form's callbacks under its `key`."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from domain.core.say import BadInput, say
from tui.actions import Command, Key
from tui.widgets.editing import ERASING
from tui.widgets.lines import Line, Span, clip, line
from tui.widgets.page import Label, Page
from tui.widgets.pick import Choice, Pick, PickMany
from tui.widgets.text_field import TextField


class Field:
    """`hint` is shown under the form while the cursor is on the field."""

    value: Any = None
    editor: TextField | None = None

    def __init__(self, key: str, label: Label, hint: Label = "") -> None:
        self.key = key
        self.label = label
        self.hint = hint

    def draw(self, page: Page, width: int, focused: bool) -> Line:
        return []

    def commands(self, page: Page) -> list[Command]:
        return []

    def wants(self, key: Key) -> bool:
        return self.editor is not None and self.editor.wants(key)

    def read(self) -> Any:
        """The value for a preview: always usable, even in the middle of typing."""
        return self.value

    def check(self) -> None:
        """Raises a `Problem` if what was typed cannot be submitted."""


class Heading(Field):
    def __init__(self, label: Label) -> None:
        super().__init__("", label)


class Text(Field):
    editor: TextField

    def __init__(
        self, key: str, label: Label, value: str = "", limit: int = 200, hint: Label = ""
    ) -> None:
        super().__init__(key, label, hint)
        self.editor = TextField(value, limit)

    def read(self) -> str:
        return self.editor.text.strip()

    def draw(self, page: Page, width: int, focused: bool) -> Line:
        return self.editor.draw(width, focused)


def _between_arrows(content: Line, focused: bool) -> Line:
    return line(Span("< ", "key"), content, Span(" >", "key")) if focused else content


class Number(Field):
    """Typed, or stepped with left and right. Left empty, it is 0."""

    editor: TextField

    def __init__(
        self, key: str, label: Label, value: int = 0, low: int = 0, high: int = 99, hint: Label = ""
    ) -> None:
        super().__init__(key, label, hint or say("ui.range", low=low, high=high))
        self.low, self.high = low, high
        self.editor = TextField(str(value), limit=max(len(str(low)), len(str(high))) + 1)

    def _typed(self) -> int | None:
        with suppress(ValueError):
            return int(self.editor.text.strip() or 0)
        return None

    def read(self) -> int:
        return max(self.low, min(self._typed() or 0, self.high))

    def check(self) -> None:
        if self._typed() != self.read():
            raise BadInput("ui.out_of_range", field=self.label, low=self.low, high=self.high)

    def wants(self, key: Key) -> bool:
        return key.name in (*ERASING, "delete", "-", *"0123456789")

    def _step(self, steps: int) -> None:
        self.editor.set(str(max(self.low, min(self.read() + steps, self.high))), selected=True)

    def commands(self, page: Page) -> list[Command]:
        return [Command("less", lambda: self._step(-1)), Command("more", lambda: self._step(1))]

    def draw(self, page: Page, width: int, focused: bool) -> Line:
        return _between_arrows(self.editor.draw(self.editor.limit + 1, focused), focused)


class Select(Field):
    """One of the choices: left and right step through the allowed ones, Space lists them all."""

    def __init__(
        self,
        key: str,
        label: Label,
        choices: Sequence[Choice[Any]],
        value: Any = None,
        hint: Label = "",
    ) -> None:
        super().__init__(key, label, hint)
        self.choices = choices
        allowed = (n for n, choice in enumerate(choices) if choice.refusal is None)
        self._at = next((n for n, c in enumerate(choices) if c.value == value), next(allowed, 0))

    def read(self) -> Any:
        return self.choices[self._at].value if self.choices else None

    def choose(self, value: Any) -> None:
        self._at = [choice.value for choice in self.choices].index(value)

    def _step(self, direction: int) -> None:
        count = len(self.choices)
        around = ((self._at + direction * n) % count for n in range(1, count))
        self._at = next((n for n in around if self.choices[n].refusal is None), self._at)

    def _list(self, page: Page) -> None:
        def chosen(at: int) -> None:
            self._at = at

        places = [Choice(c.label, n, c.note, c.refusal) for n, c in enumerate(self.choices)]
        page.app.open(Pick(page.app, self.label, places, chosen, start=self._at))

    def commands(self, page: Page) -> list[Command]:
        return [
            Command("less", lambda: self._step(-1), label=say("ui.previous_choice"), shown=False),
            Command("more", lambda: self._step(1), label=say("ui.change")),
            Command("mark", lambda: self._list(page), label=say("ui.list")),
        ]

    def draw(self, page: Page, width: int, focused: bool) -> Line:
        name = page.voice.value(self.choices[self._at].label if self.choices else say("ui.none"))
        return _between_arrows(clip(name, width - 4), focused)


class Toggle(Field):
    def __init__(self, key: str, label: Label, value: bool = False, hint: Label = "") -> None:
        super().__init__(key, label, hint)
        self.value = value

    def _flip(self) -> None:
        self.value = not self.value

    def commands(self, page: Page) -> list[Command]:
        return [
            Command(action, self._flip, label=say("ui.change"), shown=action == "mark")
            for action in ("mark", "less", "more")
        ]

    def draw(self, page: Page, width: int, focused: bool) -> Line:
        return line(
            "[x] " + page.voice("keys.yes") if self.value else "[ ] " + page.voice("keys.no")
        )


class Many(Field):
    """A list of values, chosen in a `PickMany`."""

    def __init__(
        self,
        key: str,
        label: Label,
        choices: Sequence[Choice[Any]],
        value: Sequence[Any] = (),
        hint: Label = "",
        detail: Callable[[Any, int], list[Line]] | None = None,
    ) -> None:
        super().__init__(key, label, hint)
        self.choices = choices
        self.value = list(value)
        self._detail = detail

    def _list(self, page: Page) -> None:
        def done(marked: list[Any]) -> None:
            self.value = marked

        page.app.open(PickMany(page.app, self.label, self.choices, done, self._detail, self.value))

    def commands(self, page: Page) -> list[Command]:
        return [
            Command(action, lambda: self._list(page), label=say("ui.list"), shown=action == "mark")
            for action in ("mark", "more")
        ]

    def draw(self, page: Page, width: int, focused: bool) -> Line:
        names = [
            page.voice.value(choice.label) + (f" x{count}" if count > 1 else "")
            for choice in self.choices
            if (count := self.value.count(choice.value))
        ]
        return clip(", ".join(names) or Span(page.voice("ui.none"), "dim"), width)
