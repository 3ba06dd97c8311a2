"""Keeps the computer's warbands going, without ever holding up a key.

A chore is played in a thread, on the campaign as it was. It counts only if that is still so.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Problem, Say
from domain.orders.engine import Order, Played, play
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.db import changes
from saves.disk.errors import Stale
from saves.play.history import films_of
from tui.widgets.frame import Notice

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

PAUSE = 0.15  # Orders that come faster than this would only have each chore played in vain.
READING = 2.5  # How long a notice stays before news takes its place.


def _next_chore(campaign: Campaign, rules: Rules, language: str) -> Order | None:
    from saves.play.rivals import next_chore

    return next_chore(campaign, rules, language)


def _played_chore(campaign: Campaign, rules: Rules, language: str) -> tuple[Order, Played] | None:
    if (chore := _next_chore(campaign, rules, language)) is None:
        return None
    played = play(chore, campaign, rules, unattended=True)
    # Keys wait for the commit, so neither loading pydantic nor packing the replay may fall to it.
    changes.between(campaign, played.campaign, rules)
    films_of(played, rules)
    return chore, played


class Rivals:
    """What is due is read from the campaign, so a restart takes up where the last run stopped.

    Nothing is due while there is something to redo, which a rival's order would throw away,
    nor while the player is on the field, where every deed would make a chore stale.
    """

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self._news = _News(desk)
        self._is_busy = False  # A timer is set or a thread is at work: never more than one.

    def go_on(self) -> None:
        """To be called when the campaign has changed."""
        self._news.go_on()
        if not self._is_busy and self._may_act:
            self._is_busy = True
            self.desk.app.later(PAUSE, partial(self._begin, self.desk.session.revision))

    def finish(self) -> None:
        """Plays out what the warbands owe, here and now. It begins no new round."""
        while self._may_act and (chore := self._chore()) and chore.warband:
            self._give(chore)

    def make_ready(self) -> None:
        """Before a battle: a camp is short, and no rival may keep the player waiting for it."""
        for _ in self.making_camp:
            if not self.desk.session.pending and (chore := self._chore()):
                self._give(chore)

    @property
    def making_camp(self) -> list[int]:
        from domain.opponent.rivals import unsettled

        desk = self.desk
        bands = desk.cached("unsettled", lambda: unsettled(desk.campaign, desk.rules))
        return [band.id for band in bands]

    @property
    def _may_act(self) -> bool:
        desk, session = self.desk, self.desk.session
        return (
            desk.shelf.desk is desk
            and not session.is_onlooker
            and any(band.computer for band in desk.campaign.warbands)
            and not (session.pending or session.can_redo)
            and not desk.campaign.is_fighting(desk.warband)
        )

    def _chore(self) -> Order | None:
        return _next_chore(self.desk.campaign, self.desk.rules, self.desk.app.voice.language)

    def _give(self, chore: Order) -> None:
        with suppress(Stale):  # Another window has seen to it.
            self._news.add(self.desk.session.give(chore, unattended=True))

    def _begin(self, revision: int) -> None:
        desk = self.desk
        if not self._may_act or desk.session.revision != revision:
            self._is_busy = False
            self.go_on()
            return
        campaign, rules, language = desk.campaign, desk.rules, desk.app.voice.language

        def work() -> Callable[[], None]:
            """Off the event loop, so it must not look at the desk."""
            try:
                return partial(self._end, revision, _played_chore(campaign, rules, language))
            except Problem as problem:
                return partial(self._end, revision, problem)

        desk.app.aside(work)

    def _end(self, revision: int, outcome: tuple[Order, Played] | Problem | None) -> None:
        desk, session = self.desk, self.desk.session
        self._is_busy = False
        if desk.shelf.desk is not desk:
            return
        if session.revision != revision:
            self.go_on()
        elif isinstance(outcome, Problem):
            raise outcome
        elif outcome and not session.why_not(outcome[0]):
            with suppress(Stale):
                session.keep(*outcome, revision)
                self._news.add(outcome[1])
                desk.company.take_in_rivals()
            self._is_busy = True
            self._begin(session.revision)


class _News:
    """Headlines take turns on the notice line, after whatever the player is reading there."""

    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._waiting: deque[Say] = deque()
        self._is_timed = False

    def add(self, played: Played) -> None:
        from saves.play.rivals import headlines

        self._waiting.extend(headlines(played))
        self.go_on()

    def go_on(self, read: Notice | None = None) -> None:
        desk, app = self._desk, self._desk.app
        if desk.shelf.desk is not desk or desk.session.can_redo:  # It may have been undone.
            self._waiting.clear()
        if self._is_timed or not self._waiting or desk.campaign.is_fighting(desk.warband):
            return
        if app.notice is None or (app.notice is read and not app.notice.error):
            app.tell(self._waiting.popleft())
        elif app.notice is read:  # An error stays until a key, and the news until an order.
            return
        if self._waiting:
            self._is_timed = True
            app.later(READING, partial(self._ring, app.notice))

    def _ring(self, read: Notice | None) -> None:
        self._is_timed = False
        self.go_on(read)
