"""The box for a whole turn."""

from collections.abc import Callable

from domain.core.say import Problem, say
from domain.typed_orders.faults import FaultyTurn
from saves.play.typed_turn import Turn, forget_unplayed
from tui.actions import Command, Key
from tui.screens.by_post.orders_page import DRAFT, HINT_ROWS, OrdersPage, play_turn
from tui.screens.shell.open_campaign import Desk
from tui.widgets.layout import box, fill, rule
from tui.widgets.lines import Line
from tui.widgets.page import Page, titled
from tui.widgets.text_box import TextBox

_LEAST_ROWS = 6  # Of the text, however many its faults.


class TurnBox(OrdersPage):
    """Tab completes a line that is begun, and on an empty one plays the turn."""

    title = titled("post.whole_turn")

    def __init__(self, desk: Desk, text: str, then: Callable[[Desk], Page] | None = None) -> None:
        """`then` takes its place once the turn is played."""
        super().__init__(desk)
        self._then = then
        self._faults: list[Line] = []  # The last verdict.
        self.box = TextBox(text)

    @property
    def unsaved(self) -> bool:
        return self.box.text != self.desk.recall(DRAFT)

    def wants(self, key: Key) -> bool:
        return self.box.wants(key)

    def take(self, key: Key) -> None:
        self.box.take(key)

    def paste(self, text: str) -> None:
        if not self.box.insert(text):
            self.app.tell(say("post.too_many_letters", most=self.box.limit), error=True)

    @property
    def _begun(self) -> str:
        return self.box.text[: self.box.at].rpartition("\n")[2]

    @property
    def _is_line_empty(self) -> bool:
        return not (self._begun + self.box.text[self.box.at :].partition("\n")[0]).strip()

    def _complete(self) -> None:
        editor, begun = self.box, self._begun
        head = editor.text[: editor.at - len(begun)] + self._completed(begun)
        editor.text, editor.at = head + editor.text[editor.at :], len(head)

    def _submit(self) -> None:
        lines = self._read(self.box.text)
        turn = Turn(self.desk.session, lines)
        self.desk.remember(DRAFT, "")
        if self._then:
            self.app.replace(self._then(self.desk))
        else:
            self.app.back()
        play_turn(self.desk, turn)

    def _leave(self) -> None:
        self.desk.session.remember(DRAFT, self.box.text)
        self.desk.remember(DRAFT, self.box.text)
        forget_unplayed(self.desk.session)
        self.app.back()
        if self.box.text.strip():
            self.app.tell(say("post.draft_kept"))

    def commands(self) -> list[Command]:
        if self._is_line_empty:
            tab = Command("next", self._submit, label=say("post.play_turn"))
        else:
            tab = Command("next", self._complete, label=say("post.complete"))
        return [tab, Command("back", self._leave)]

    def _verdict(self, width: int, most: int) -> list[Line]:
        """The faults in the order of their lines, as many whole ones as `most` rows hold."""
        try:
            count = len(self._read(self.box.text))
        except FaultyTurn as problem:
            each = [self._said(one.advised(one.said), width, "warn") for one in problem.faults]
            if sum(map(len, each)) <= most:
                return [row for fault in each for row in fault]
            rows, *rest = each
            while rest and len(rows) + len(rest[0]) < most:
                rows += rest.pop(0)
            more = self._said(say("reading.more_faults", count=len(rest)), width) if rest else []
            return [*rows, *more][:most]
        except Problem as problem:
            return self._said(problem.why, width, "warn")
        return self._said(say("post.reads_cleanly", count=count), width, "good")

    def draw(self, width: int, height: int) -> list[Line]:
        inner, most = width - 4, max(HINT_ROWS, height - 3 - _LEAST_ROWS)
        if self._is_line_empty:
            key = ("verdict", self.box.text, inner, most)
            hint = self._faults = self.desk.cached(key, lambda: self._verdict(inner, most))
        else:
            hint = self._choices(self._begun, inner) + self._said(
                say("post.box_hint"), inner, "dim"
            )
            # The list stays in view while its lines are being corrected.
            hint = (
                [*hint[:HINT_ROWS], *self._faults][:most] if self._faults[1:] else hint[:HINT_ROWS]
            )
        room = height - 3 - max(HINT_ROWS, len(hint))
        rows = [*fill(self.box.draw(inner, room), room), rule(inner), *hint]
        place = self.voice("post.line", line=self.box.text.count("\n", 0, self.box.at) + 1)
        return box(rows, width, height, self.voice(self.title), f"{self.box.hint} {place}".strip())
