"""What the `:` line and the box for a whole turn share: completing, reading and playing."""

from functools import partial
from os.path import commonprefix

from data.words.vocabulary import vocabulary
from data.words.voice import catalogue
from domain.core.say import Say, fold, say
from domain.typed_orders.prompting import Completer
from domain.typed_orders.turn import TurnLine, read_turn
from saves.play.typed_turn import Turn
from tui.screens.shell.open_campaign import Desk
from tui.widgets.lines import Line, Span, clip, wrap
from tui.widgets.page import Page

DRAFT = "order_draft"
HINT_ROWS = 4


def play_turn(desk: Desk, turn: Turn) -> None:
    turn.play(desk.give)
    if desk.session.pending:
        desk.afterwards = partial(play_turn, desk, turn)
    elif turn.skipped:
        desk.app.tell(say("post.some_skipped", lines=tuple(turn.skipped)))


class OrdersPage(Page):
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
