"""Small questions. A callback runs with its dialog already closed, so it may open other pages."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from domain.core.say import Say, say
from tui.actions import Command, Key
from tui.widgets.cursor import marked
from tui.widgets.lines import Line, cells, fit, line, wrap
from tui.widgets.page import Label, Page
from tui.widgets.text_field import TextField

if TYPE_CHECKING:
    from tui.app import WarbandApp


class Ask(Page):
    """Asks for one line. A `Problem` from `submit` keeps it open, with the text as typed."""

    dialog = True

    def __init__(
        self,
        app: "WarbandApp",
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


class Confirm(Page):
    """Asks yes or no. Escape means no, and so does Enter until the cursor is moved."""

    dialog = True

    def __init__(
        self,
        app: "WarbandApp",
        question: Say,
        yes: Callable[[], object],
        no: Callable[[], object] = lambda: None,
        title: Label = "",
    ) -> None:
        super().__init__(app)
        self.title = title
        self.question = question
        self._answers = {True: yes, False: no}
        self._on_yes = False

    def _answer(self, agreed: bool) -> None:
        self.app.back()
        self._answers[agreed]()

    def _switch(self) -> None:
        self._on_yes = not self._on_yes

    def wants(self, key: Key) -> bool:
        # The Russian "н" (for no) is on the Y key, and must never be taken for yes.
        return key.character in ("д", "н")

    def take(self, key: Key) -> None:
        self._answer(key.character == "д")

    def commands(self) -> list[Command]:
        switches = ("left", "right", "up", "down", "next")
        return [
            Command("yes", lambda: self._answer(True)),
            Command("no", lambda: self._answer(False)),
            Command("choose", lambda: self._answer(self._on_yes)),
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
                (self.voice("keys.no"), not self._on_yes),
                (self.voice("keys.yes"), self._on_yes),
            )
        )
        question = wrap(self.voice(self.question), width)[: height - 2]
        return [*question, [], fit(line(no, "   ", yes), width, "centre")]
