"""The `:` line."""

from functools import partial

from domain.core.say import Problem, Refusal, fold, say
from domain.typed_orders.faults import FaultyTurn
from domain.typed_orders.headings import LineReader
from domain.typed_orders.line import LONGEST_LINE
from domain.typed_orders.prompting import forecast
from domain.typed_orders.turn import written_lines
from saves.play.typed_turn import Turn, unplayed
from tui.actions import Command, Key, key_of
from tui.screens.by_post.orders_page import DRAFT, HINT_ROWS, OrdersPage, play_turn
from tui.screens.by_post.turn_box import TurnBox
from tui.screens.parts.odds import odds_lines
from tui.screens.shell.open_campaign import Desk
from tui.screens.shell.question import QuestionPanel
from tui.widgets.layout import fill, rule
from tui.widgets.lines import Line, line, wrap
from tui.widgets.page import Page, titled
from tui.widgets.text_field import TextField

__all__ = ["OrderLine", "TurnBox", "open_orders"]

_HISTORY = "order_history"
_REMEMBERED = 50


def open_orders(desk: Desk) -> None:
    """The line, unless a turn was left unwritten or unplayed."""
    if left := unplayed(desk.session):
        desk.app.open(TurnBox(desk, "\n".join(left) + "\n", OrderLine))
        desk.app.tell(say("post.left_over"))
    else:
        desk.app.open(OrderLine(desk))


class OrderLine(OrdersPage):
    """Lies over the foot of the tab, so that the map stays in view.

    Only Escape closes it, or the next name typed would run as hot keys. It answers questions too.
    """

    title = titled("keys.order_line")
    stays_open = True

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.field = TextField(limit=LONGEST_LINE)
        self._history = [*filter(None, desk.recall(_HISTORY).split("\n")), ""]
        self._back = len(self._history) - 1

    @property
    def _under(self) -> Page:
        return self.app.pages[0]

    @property
    def _question(self) -> QuestionPanel | None:
        """The open one, which has the keys until a word is begun."""
        return self.desk.question if self.desk.session.pending and not self.field.text else None

    def focused_field(self) -> TextField:
        return self.field

    def wants(self, key: Key) -> bool:
        if question := self._question:
            return question.wants(key) or key.character not in ("", " ")
        return super().wants(key)

    def take(self, key: Key) -> None:
        question = self._question
        (question if question and question.wants(key) else self.field).take(key)

    def settled(self) -> None:
        self._under.settled()

    def paste(self, text: str) -> None:
        if len(text.strip().splitlines()) > 1:
            self._open_box(self.field.text + text.rstrip() + "\n")
        else:
            self.field.insert(text)

    def _open_box(self, text: str) -> None:
        self.app.replace(TurnBox(self.desk, text, OrderLine))

    def _recall(self, step: int) -> None:
        if self._back == len(self._history) - 1:
            self._history[-1] = self.field.text
        self._back = max(0, min(self._back + step, len(self._history) - 1))
        self.field.set(self._history[self._back])

    def _submit(self) -> None:
        text = self.field.text.strip()
        if self.desk.session.pending:
            self._answer(text)
            return
        try:
            lines = self._read(text)
        except FaultyTurn as problem:
            self.app.tell(problem.faults[0].advised(problem.faults[0].why), error=True)
            return
        past = [*(one for one in self._history[:-1] if one != text), text]
        self.desk.remember(_HISTORY, "\n".join(past[-_REMEMBERED:]))
        turn = Turn(self.desk.session, lines)
        self._history, self._back = [*past, ""], len(past)
        self.field.set("")
        play_turn(self.desk, turn)

    def _answer(self, text: str) -> None:
        question = self.desk.question.pending.question
        typed = fold(text)
        named = [
            key for key, label in question.choices if fold(self.voice(label)).startswith(typed)
        ]
        if len(named) != 1:
            raise Refusal("saves.answer_first")
        self.desk.answer(named[0])
        self.field.set("")

    def commands(self) -> list[Command]:
        field = self.field
        if question := self._question:
            return question.commands()
        if field.text.strip():
            enter = Command("done", self._submit, label=say("post.play"))
        else:
            whole = partial(self._open_box, self.desk.recall(DRAFT))
            enter = Command("done", whole, label=say("post.whole_turn"))
        return [
            enter,
            Command(
                "next", lambda: field.set(self._completed(field.text)), label=say("post.complete")
            ),
            Command("up", partial(self._recall, -1), label=say("post.earlier")),
            Command("down", partial(self._recall, 1), label=say("post.later"), shown=False),
        ]

    def _hint(self, text: str, width: int) -> list[Line]:
        campaign, rules = self.desk.campaign, self.desk.rules
        if not written_lines(text):
            area = "town_orders" if campaign.town and not campaign.live_battle else "post"
            return self._said(say(f"{area}.example"), width, "dim")
        try:
            reader = LineReader(campaign, rules, self._words, home=self.desk.warband)
            orders = reader.read(written_lines(text)[0][1])
            previews = forecast(orders[0], campaign, rules) if orders else []
        except Problem as problem:
            return self._said(problem.why, width, "dim" if self._endings(text)[1] else "warn")
        rows: list[Line] = []
        for preview in previews:
            if told := "  ".join(map(self.voice, filter(None, (*preview.lines, preview.refusal)))):
                rows += wrap(told, width)
            rows += odds_lines(self.voice, preview.odds, width) if preview.odds else []
        # The last deed's odds matter most.
        return rows[-HINT_ROWS:] or self._said(say("post.ready"), width, "good")

    def draw(self, width: int, height: int) -> list[Line]:
        text, inner = self.field.text, width - 2
        if self.desk.session.pending:
            has_cursor = bool(text) or not self.desk.question.wants(key_of("1"))
            typed = line(" : ", self.field.draw(inner - 2, has_cursor))
            return [*fill(self._under.draw(width, height - 1), height - 1), typed]
        hint = self.desk.cached(("hint", text, inner), lambda: self._hint(text, inner))
        rows = [
            *hint[:HINT_ROWS],
            *self._choices(text, inner),
            line(": ", self.field.draw(inner - 2)),
        ]
        foot = [rule(width), *(line(" ", row) for row in rows)]
        return [*fill(self._under.draw(width, height), height)[: height - len(foot)], *foot]
