"""Small questions. A callback runs with its dialog already closed, so it may open other pages."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from domain.core.say import Say, say
from tui.actions import Command
from tui.widgets.cursor import marked
from tui.widgets.lines import Line, cells, fit, line, wrap
from tui.widgets.page import Dialog, Label
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.widgets.page_app import PageApp


class Ask(Dialog):
    """Asks for one line. A `Problem` from `submit` keeps it open, with the text as typed."""

    def __init__(
        self,
        app: "PageApp",
        title: Label,
        submit: Callable[[str], object],
        text: str = "",
        prompt: Label = "",
        limit: int = 200,
    ) -> None:
        super().__init__(app)
        self.title = title
        self.prompt = prompt
        self.field = TextField(text, limit)
        self._submit = submit

    def focused_field(self) -> TextField:
        return self.field

    def commands(self) -> list[Command]:
        text = self.field.text.strip()
        return [Command("done", lambda: self.app.finish(self, lambda: self._submit(text)))]

    def draw(self, width: int, height: int) -> list[Line]:
        prompt = wrap(self.voice.value(self.prompt), width)[: height - 1] if self.prompt else []
        return [*prompt, line("> ", self.field.draw(width - 2))]


class Confirm(Dialog):
    """Asks yes or no. Escape means no, and so does Enter until the cursor is moved."""

    def __init__(
        self,
        app: "PageApp",
        question: Say,
        yes: Callable[[], object],
        no: Callable[[], object] = lambda: None,
        title: Label = "",
    ) -> None:
        super().__init__(app)
        self.title = title
        self.question = question
        self._answers = {True: yes, False: no}
        self._is_on_yes = False

    def _answer(self, agreed: bool) -> None:
        self.app.back()
        self._answers[agreed]()

    def _switch(self) -> None:
        self._is_on_yes = not self._is_on_yes

    def commands(self) -> list[Command]:
        switches = ("left", "right", "up", "down", "next")
        return [
            Command("yes", lambda: self._answer(True)),
            Command("no", lambda: self._answer(False)),
            Command("choose", lambda: self._answer(self._is_on_yes)),
            Command("back", lambda: self._answer(False)),
            *(
                Command(move, self._switch, label=say("ui.switch"), shown=False)
                for move in switches
            ),
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        no, yes = (
            marked(line(word), cells(word) + 4, selected)
            for word, selected in (
                (self.voice("keys.no"), not self._is_on_yes),
                (self.voice("keys.yes"), self._is_on_yes),
            )
        )
        question = wrap(self.voice(self.question), width)[: height - 2]
        return [*question, [], fit(line(no, "   ", yes), width, "centre")]
