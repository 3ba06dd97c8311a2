"""The battle's log: its last lines under the map, and the whole of it on a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from data.language import Voice
from domain.say import say
from domain.table import Event
from saves.session import Session
from tui.actions import KEYS, Command
from tui.screens.battle.wording import said
from tui.widgets.layout import fill
from tui.widgets.lines import Line, Span, line, styled
from tui.widgets.reader import Reader

if TYPE_CHECKING:
    from tui.app import WarbandApp

_RECENT, _WHOLE = 200, 20_000


def _rows(voice: Voice, events: Sequence[Event], width: int) -> list[Line]:
    return [row for event in events for row in said(voice, event.say, width, indent=2)]


def _dimmed(rows: list[Line]) -> list[Line]:
    return [styled(row, "dim") for row in rows]


class Log:
    """`news` is what the last order, or the last answer within it, brought."""

    def __init__(self) -> None:
        self.earlier: list[Event] = []
        self.news: list[Event] = []
        self._told: tuple[Event, ...] = ()  # The open order's events, when last read.
        self._wrapped: dict[tuple[str, int], tuple[list[Line], list[Line]]] = {}

    def read(self, session: Session) -> None:
        lines = session.battle_log(_RECENT)
        events = [entry.event for entry in lines]
        if session.pending:
            events += session.pending.events
            count = len(session.pending.events)
        else:
            count = sum(entry.step == lines[-1].step for entry in lines)
        start = len(events) - count
        if [e.say.id for e in self._told] == [e.say.id for e in events[start:][: len(self._told)]]:
            start += len(self._told)
        self._told = tuple(session.pending.events) if session.pending else ()
        self.earlier, self.news = events[:start], events[start:]
        self._wrapped = {}

    def _lines(self, voice: Voice, width: int) -> tuple[list[Line], list[Line]]:
        key = (voice.language, width)
        if key not in self._wrapped:
            earlier = _dimmed(_rows(voice, self.earlier[-40:], width - 1))
            news = _rows(voice, self.news, width - 1)
            self._wrapped[key] = [line(" ", r) for r in earlier], [line(" ", r) for r in news]
        return self._wrapped[key]

    def rows_of_news(self, voice: Voice, width: int) -> int:
        return len(self._lines(voice, width)[1])

    def draw(self, voice: Voice, width: int, height: int, from_start: bool) -> list[Line]:
        """News that does not fit is shown from its start or to its end, and says what is left."""
        earlier, news = self._lines(voice, width)
        if len(news) <= height:
            return fill([*earlier, *news][-height:], height)
        left = len(news) - height + 1
        message = "field.log.more" if from_start else "field.log.before"
        hint = line(" ", Span(voice(message, count=left, key=KEYS["battle_log"][0]), "key"))
        return [*news[: height - 1], hint] if from_start else [hint, *news[left:]]


class LogPage(Reader):
    """Opens at the end, or at the start of the news if that is longer than the page."""

    def __init__(self, app: "WarbandApp", session: Session, news: int) -> None:
        super().__init__(app, say("field.log.title"), self._told, at_end=True)
        events = [entry.event for entry in session.battle_log(_WHOLE)]
        events += session.pending.events if session.pending else ()
        self._earlier, self._news = events[: len(events) - news], events[len(events) - news :]

    def _told(self, width: int) -> list[Line]:
        earlier = _rows(self.voice, self._earlier, width)
        if self._at_end:
            self._at_end, self._top = False, len(earlier)
        return earlier + [styled(row, "title") for row in _rows(self.voice, self._news, width)]

    def commands(self) -> list[Command]:
        close = Command("battle_log", self.app.back, label=say("keys.back"), shown=False)
        return [*super().commands(), close]
