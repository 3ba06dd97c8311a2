"""Asks the referee before his undo takes back a player's order."""

from functools import partial

from domain.core.say import Say, say
from saves.disk.errors import Stale
from saves.play.history import Undoing, who
from tui.actions import Command
from tui.screens.shell.open_campaign import Desk
from tui.widgets.cursor import Cursor
from tui.widgets.lines import Line, line, wrap
from tui.widgets.page import Dialog, titled

_ANSWERS = ("nothing", "theirs", "own")


class WhoseUndo(Dialog):
    title = titled("keys.undo")
    dialog_width = 70

    def __init__(self, desk: Desk, undoing: Undoing) -> None:
        super().__init__(desk.app)
        self.desk, self.undoing = desk, undoing
        self.cursor = Cursor(lambda: len(_ANSWERS))

    def commands(self) -> list[Command]:
        def label(answer: str) -> Say:
            return say(f"rounds.undo.{answer}")

        return [
            Command("choose", partial(self._answer, _ANSWERS[self.cursor.index])),
            Command("yes", partial(self._answer, "theirs"), label=label("theirs")),
            Command("no", self.app.back, label=label("nothing"), shown=False),
            *self.cursor.commands(),
        ]

    def _answer(self, answer: str) -> None:
        self.app.back()
        if answer == "theirs" and self.desk.session.next_undo != self.undoing:
            raise Stale  # It is no longer the order that he was asked about.
        if answer != "nothing":
            self.desk.take_back(own=answer == "own")

    def draw(self, width: int, height: int) -> list[Line]:
        author, what = who(self.undoing.author, self.desk.campaign), self.undoing.label
        asked = wrap(self.voice("league.undo.ask", who=author, what=what), width)
        answers = [line(self.voice(f"rounds.undo.{one}")) for one in _ANSWERS]
        return [*asked[: height - 4], [], *self.cursor.draw(answers, width, len(answers))]
