"""The battle's log: its last lines under the map, and the whole of it on a page."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from data.words.voice import Voice
from domain.core.say import say
from domain.core.table import Event
from saves.play.session import Session
from tui.actions import KEYS, Command
from tui.widgets.cursor import Cursor, marked
from tui.widgets.layout import box, fill
from tui.widgets.lines import Line, Span, line, styled
from tui.widgets.names import said
from tui.widgets.page import Page, titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

VERDICTS = ("battle.won", "battle.drawn")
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
        self._heard = 0  # The number of the last line of talk that it has.
        self._wrapped: dict[tuple[str, int], tuple[list[Line], list[Line]]] = {}

    def read(self, session: Session) -> None:
        lines = session.with_talk(session.battle_log(_RECENT), session.campaign.focus)
        self._heard = session.last_spoken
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
        # What follows the verdict is bookkeeping, and would push the last blow out of sight.
        verdicts = (n + 1 for n, event in enumerate(events) if event.say.id in VERDICTS)
        end = next(verdicts, len(events))
        self.earlier, self.news = events[: min(start, end)], events[start:end]
        self._wrapped = {}

    def hear(self, session: Session) -> None:
        """Adds what has been said since, which is no order and so leaves the rest as it is."""
        if session.last_spoken != self._heard:
            fresh = (one for one in session.talk if one.number > self._heard)
            self.news += [one.event for one in fresh if one.battle == session.campaign.focus]
            self._heard, self._wrapped = session.last_spoken, {}

    def _lines(self, voice: Voice, width: int) -> tuple[list[Line], list[Line]]:
        key = (voice.language, width)
        if key not in self._wrapped:
            earlier = _dimmed(_rows(voice, self.earlier[-40:], width - 1))
            news = _rows(voice, self.news, width - 1)
            self._wrapped[key] = [line(" ", r) for r in earlier], [line(" ", r) for r in news]
        return self._wrapped[key]

    def rows_of_news(self, voice: Voice, width: int) -> int:
        return len(self._lines(voice, width)[1])

    def overflow(self, voice: Voice, width: int, height: int) -> int:
        """How many events at the start of the news find no room in so many rows."""
        count = len(self.news)
        while (
            count and (height := height - len(_rows(voice, [self.news[count - 1]], width - 1))) >= 0
        ):
            count -= 1
        return count

    def split(
        self, voice: Voice, count: int, pane: tuple[int, int], log_width: int
    ) -> tuple[list[Line], list[Line]]:
        """The first `count` events for a pane of that size, and the rest for the log."""
        width, height = pane
        head = _rows(voice, self.news[:count], width)
        if len(head) > height:
            more = say("field.log.more", count=len(head) - height + 2, key=KEYS["battle_log"][0])
            head[max(height - 2, 0) :] = said(voice, more, width, "key")
        return head, [line(" ", row) for row in _rows(voice, self.news[count:], log_width - 1)]

    def draw(self, voice: Voice, width: int, height: int, from_start: bool) -> list[Line]:
        """News that does not fit is shown from its start or to its end, and says what is left."""
        earlier, news = self._lines(voice, width)
        if len(news) <= height:
            return fill([*earlier, *news][-height:], height)
        left = len(news) - height + 1
        message = "field.log.more" if from_start else "field.log.before"
        hint = line(" ", Span(voice(message, count=left, key=KEYS["battle_log"][0]), "key"))
        return [*news[: height - 1], hint] if from_start else [hint, *news[left:]]


class LogPage(Page):
    """Opens on the first line of the news, or on the last line if there is none.

    It is the log of `battle`, or else of the one in view.
    """

    title = titled("field.log.title")

    def __init__(self, desk: "Desk", news: int, battle: int = 0) -> None:
        super().__init__(desk.app)
        self.desk, session = desk, desk.session
        if battle:
            lines = session.journal(limit=_WHOLE, battle=battle, live=True)
        else:
            lines = session.battle_log(_WHOLE)
        lines = session.with_talk(lines, battle or session.campaign.focus)
        self._events = [entry.event for entry in lines]
        self._events += session.pending.events if session.pending and not battle else ()
        self._first_new = len(self._events) - news
        self._rows: list[tuple[int, Line]] = []  # Each with the place of its event.
        self._wrapped_for = (0, "")
        self.cursor = Cursor(lambda: len(self._rows))

    def _rewrap(self, width: int, room: int) -> None:
        at = self._rows[self.cursor.index][0] if self._rows else self._first_new
        self._rows = [
            (n, styled(row, "title") if n >= self._first_new else row)
            for n, event in enumerate(self._events)
            for row in said(self.voice, event.say, width, indent=2)
        ]
        # Scrolling back from the end shows as much as fits of what follows.
        self.cursor.index = len(self._rows)
        self.cursor.window(room)
        self.cursor.index = sum(n < at for n, _ in self._rows)

    def draw(self, width: int, height: int) -> list[Line]:
        inner, room = width - 4, height - 2
        if self._wrapped_for != (width, self.voice.language):
            self._wrapped_for = (width, self.voice.language)
            self._rewrap(inner - 2, room)
        at = self.cursor.index
        rows = [marked(self._rows[n][1], inner, n == at) for n in self.cursor.window(room)]
        return box(rows, width, height, self.voice(self.title), self.cursor.hint)

    def _explain(self) -> None:
        self.desk.show_rules(self._events[self._rows[self.cursor.index][0]].say)

    def commands(self) -> list[Command]:
        return [
            Command("line_rule", self._explain, None if self._rows else say("journal.empty")),
            Command("rulebook", self.desk.show_rules),
            Command("battle_log", self.app.back, label=say("keys.back"), shown=False),
            *self.cursor.commands(),
        ]
