"""The `:` line, and the box for a whole turn."""

from functools import partial
from os.path import commonprefix

from data.words.vocabulary import vocabulary
from data.words.voice import catalogue
from domain.core.say import Problem, Refusal, Say, fold, say
from domain.typed_orders.headings import LineReader
from domain.typed_orders.line import LONGEST_LINE
from domain.typed_orders.prompting import Completer, forecast
from domain.typed_orders.turn import TurnLine, read_turn, written_lines
from saves.play.typed_turn import Turn, forget_unplayed, unplayed
from tui.actions import Command, Key, key_of
from tui.screens.parts.odds import odds_lines
from tui.screens.shell.open_campaign import Desk
from tui.screens.shell.question import QuestionPanel
from tui.widgets.layout import box, fill, rule
from tui.widgets.lines import Line, Span, clip, line, wrap
from tui.widgets.page import Page, titled
from tui.widgets.text_box import TextBox
from tui.widgets.text_field import TextField

_HISTORY, _DRAFT = "order_history", "order_draft"
_REMEMBERED, _HINT_ROWS = 50, 4


def open_orders(desk: Desk) -> None:
    """The line, unless a turn was left unwritten or unplayed."""
    if left := unplayed(desk.session):
        desk.app.open(TurnBox(desk, "\n".join(left) + "\n"))
        desk.app.tell(say("post.left_over"))
    else:
        desk.app.open(OrderLine(desk))


def _play(desk: Desk, turn: Turn) -> None:
    turn.play(desk.give)
    if desk.session.pending:
        desk.afterwards = partial(_play, desk, turn)
    elif turn.skipped:
        desk.app.tell(say("post.some_skipped", lines=tuple(turn.skipped)))


class _Orders(Page):
    help = say("post.help")

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.app)
        self.desk = desk
        if desk.campaign.town:
            self.help = say("town_orders.help", rest=self.help)
        self._words = vocabulary(desk.rules.pack)
        self._ring: list[str] = []  # What Tab goes round, while nothing else is typed.

    def _word(self, key: str) -> str:
        language = self.voice.language
        words = catalogue(language, "verbs").get(key) or catalogue(language, "post").get(
            f"words.{key}", key
        )
        return words.partition("|")[0]

    def _endings(self, text: str) -> tuple[int, list[str]]:
        desk = self.desk
        completer = Completer(
            desk.campaign, desk.rules, self._words, self.voice, self._word, desk.warband
        )
        return desk.cached(("endings", text), lambda: completer.endings(text))

    def _completed(self, text: str) -> str:
        """As far as all the endings agree, and from there each of them in turn."""
        if text in self._ring and len(self._ring) > 1:
            return self._ring[(self._ring.index(text) + 1) % len(self._ring)]
        start, endings = self._endings(text)
        head = text[:start] + " " * text[:start].endswith((":", ";"))
        shared = commonprefix(endings)  # noqa: RUF071 (words, not paths)
        if len(endings) > 1 and len(fold(shared)) > len(fold(text[start:])):
            return head + shared
        self._ring = [f"{head}{one} " for one in endings]
        return self._ring[0] if endings else text

    def _choices(self, text: str, width: int) -> list[Line]:
        endings = self._endings(text)[1]
        return [clip(Span("  ".join(endings), "key"), width)] if endings else []

    def _read(self, text: str) -> list[TurnLine]:
        return read_turn(
            text, self.desk.campaign, self.desk.rules, self._words, home=self.desk.warband
        )

    def _said(self, message: Say, width: int, role: str = "plain") -> list[Line]:
        return wrap(Span(self.voice(message), role), width)


class OrderLine(_Orders):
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
        self.app.replace(TurnBox(self.desk, text))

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
        except Problem as problem:
            self.app.tell(problem.why.args.get("why", problem.why), error=True)
            return
        past = [*(one for one in self._history[:-1] if one != text), text]
        self.desk.remember(_HISTORY, "\n".join(past[-_REMEMBERED:]))
        turn = Turn(self.desk.session, lines)
        self._history, self._back = [*past, ""], len(past)
        self.field.set("")
        _play(self.desk, turn)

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
            whole = partial(self._open_box, self.desk.recall(_DRAFT))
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
            first, *_ = reader.read(written_lines(text)[0][1])
            previews = forecast(first, campaign, rules)
        except Problem as problem:
            return self._said(problem.why, width, "dim" if self._endings(text)[1] else "warn")
        rows: list[Line] = []
        for preview in previews:
            if told := "  ".join(map(self.voice, filter(None, (*preview.lines, preview.refusal)))):
                rows += wrap(told, width)
            rows += odds_lines(self.voice, preview.odds, width) if preview.odds else []
        # The last deed's odds matter most.
        return rows[-_HINT_ROWS:] or self._said(say("post.ready"), width, "good")

    def draw(self, width: int, height: int) -> list[Line]:
        text, inner = self.field.text, width - 2
        if self.desk.session.pending:
            has_cursor = bool(text) or not self.desk.question.wants(key_of("1"))
            typed = line(" : ", self.field.draw(inner - 2, has_cursor))
            return [*fill(self._under.draw(width, height - 1), height - 1), typed]
        hint = self.desk.cached(("hint", text, inner), lambda: self._hint(text, inner))
        rows = [
            *hint[:_HINT_ROWS],
            *self._choices(text, inner),
            line(": ", self.field.draw(inner - 2)),
        ]
        foot = [rule(width), *(line(" ", row) for row in rows)]
        return [*fill(self._under.draw(width, height), height)[: height - len(foot)], *foot]


class TurnBox(_Orders):
    """Tab completes a line that is begun, and on an empty one plays the turn."""

    title = titled("post.whole_turn")

    def __init__(self, desk: Desk, text: str) -> None:
        super().__init__(desk)
        self.box = TextBox(text)

    @property
    def unsaved(self) -> bool:
        return self.box.text != self.desk.recall(_DRAFT)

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
        self.desk.remember(_DRAFT, "")
        self.app.replace(OrderLine(self.desk))
        _play(self.desk, turn)

    def _leave(self) -> None:
        self.desk.session.remember(_DRAFT, self.box.text)
        self.desk.remember(_DRAFT, self.box.text)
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

    def _verdict(self, width: int) -> list[Line]:
        try:
            count = len(self._read(self.box.text))
        except Problem as problem:
            return self._said(problem.why, width, "warn")
        return self._said(say("post.reads_cleanly", count=count), width, "good")

    def draw(self, width: int, height: int) -> list[Line]:
        inner, room = width - 4, height - 3 - _HINT_ROWS
        if self._is_line_empty:
            key = ("verdict", self.box.text, inner)
            hint = self.desk.cached(key, lambda: self._verdict(inner))
        else:
            hint = self._choices(self._begun, inner) + self._said(
                say("post.box_hint"), inner, "dim"
            )
        rows = [*fill(self.box.draw(inner, room), room), rule(inner), *hint[:_HINT_ROWS]]
        place = self.voice("post.line", line=self.box.text.count("\n", 0, self.box.at) + 1)
        return box(rows, width, height, self.voice(self.title), f"{self.box.hint} {place}".strip())
