"""The others at the same save: taking up their orders without pulling the view from under a key."""

from contextlib import suppress
from typing import TYPE_CHECKING

from domain.core.say import Problem, Refusal, say
from domain.league.inbox import Waiting, is_headline, words_owed
from domain.state.campaign import Campaign
from saves.disk.errors import Stale
from saves.play.sharing import outlook
from tui.widgets.page import Page

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

POLL_SECONDS = 0.2
_UNSEEN_POLLS = 2  # For so long after a change, a key was meant for the view before it.
_TRIAL_SIZE = (80, 22)
_BEYOND_THE_FIELD = ("warbands", "fighters", "records", "rounds", "seat_rights")


class Company:
    def __init__(self, desk: "Desk") -> None:
        self._desk = desk
        self._unseen = 0
        self._is_form_stale = False
        self.quiet_at = -1  # The last revision that others made without touching what is in view.
        read = desk.session.recall("read")
        self.last_here = int(read) if read.isdecimal() else 0  # The last line that he had by then.
        self._owed = self._words_owed()
        self._note()

    def mark_read(self) -> None:
        """At his next visit, the news begins from here."""
        session = self._desk.session
        with suppress(Problem):
            for line in session.journal(limit=1):
                session.remember("read", str(line.id))

    def count_owed(self) -> int:
        """What waits for his word: for the referee, the disputes."""
        if not self._desk.session.is_referee:
            return len(self._words_owed())
        return sum(one.stage == "disputed" for one in self._desk.campaign.records)

    def _words_owed(self) -> list[Waiting]:
        seat = self._desk.session.seat
        return list(words_owed(self._desk.campaign, seat)) if seat else []

    def is_astir(self) -> bool:
        """Whether a poll might have anything to do. Any thread may ask."""
        desk = self._desk
        is_counting = bool(self._unseen or self._is_form_stale)
        return is_counting or desk.session.is_astir() or desk.visitors.is_astir()

    def poll(self) -> None:
        """Draws nothing, and so sends nothing, unless someone else has written."""
        desk = self._desk
        self._unseen = max(self._unseen - 1, 0)
        self._is_form_stale = self._is_form_stale and len(desk.app.pages) > 1
        try:
            is_written = desk.session.glance()
        except Problem:  # It is tried again, and the next order says what is wrong.
            is_written = False
        if desk.session.arrivals != self._arrivals:
            self._take_in()
        if is_written:
            desk.visitors.hear()
        if desk.visitors.look():
            desk.app.redraw()

    def _take_in(self) -> None:
        desk, app = self._desk, self._desk.app
        if (cue := desk.visitors.cue()) and cue != self._cue:
            app.bell()
        if self._is_touched:
            self._unseen, self._is_form_stale = _UNSEEN_POLLS, len(app.pages) > 1
        else:
            self.quiet_at = desk.session.revision
            if self._is_out_of_sight:
                self._note()
                return
        app.attempt(self._announce)

    def require_seen(self) -> None:
        """Refuses an order too soon after an Enter or a change, or once from an older page."""
        if self._desk.app.is_doubled:
            raise Refusal("ui.doubled_enter")
        if self._unseen or self._is_form_stale:
            self._is_form_stale = False
            raise Stale

    def settle(self) -> None:
        """After every key and timer, since an order also takes up what others have written."""
        if self._desk.session.arrivals != self._arrivals:
            warband = self._warband
            has_moved = outlook(self._campaign, warband) != outlook(self._desk.campaign, warband)
            self._catch_up()
            self._tell_owed()
            self._note()
            self._finish_turn(has_moved=has_moved)
        self._note()

    def take_in_rivals(self) -> None:
        """After a rival's order: every page stays open, unless what it showed is gone."""
        self._catch_up()
        self._tell_owed()

    def _note(self) -> None:
        desk, session = self._desk, self._desk.session
        session.viewed = desk.warband
        self._cue, self._seat = desk.visitors.cue(), session.seat
        self._arrivals, self._could_redo = session.arrivals, session.can_redo
        self._campaign, self._pending, self._warband = desk.campaign, session.pending, desk.warband

    @property
    def _is_touched(self) -> bool:
        desk, before, now = self._desk, self._campaign, self._desk.campaign
        return (
            desk.session.pending is not self._pending
            or [band.id for band in before.warbands] != [band.id for band in now.warbands]
            or outlook(before, self._warband) != outlook(now, self._warband)
        )

    @property
    def _is_out_of_sight(self) -> bool:
        """Nothing but others' battles have moved on, and what is in view does not tell of them."""
        desk, before, now = self._desk, self._campaign, self._desk.campaign
        lists_them = desk.tab == "journal" or (desk.tab == "battle" and not now.live_battle)
        return (
            not lists_them
            and len(desk.app.pages) == 1
            and before.battlefields != now.battlefields
            and desk.session.can_redo == self._could_redo
            and all(getattr(before, part) == getattr(now, part) for part in _BEYOND_THE_FIELD)
        )

    def _tell_owed(self) -> None:
        """A challenge or a report is announced even in the middle of a battle."""
        app, known, self._owed = self._desk.app, self._owed, self._words_owed()
        fresh = [one for one in self._owed if one not in known]
        if fresh and not (app.notice and app.notice.error):
            app.tell(say("rounds.inbox.arrived", what=fresh[-1].text))

    def _announce(self) -> None:
        desk, app, session = self._desk, self._desk.app, self._desk.session
        if app.notice and app.notice.message.id == "seats.waiting":
            app.notice = None
        is_new = session.pending and session.pending is not self._pending
        if is_new and len(app.pages) > 1 and not session.why_not_answer():
            app.tell(say("seats.asked"))
        elif not (desk.campaign.is_fighting(desk.warband) or (app.notice and app.notice.error)):
            for line in session.journal(limit=1):
                event = line.event
                is_near = event.warband == desk.warband or not (event.battle or session.seat)
                if is_near or is_headline(event, desk.warband):
                    app.tell(event.say)

    def _catch_up(self) -> None:
        desk, app, session = self._desk, self._desk.app, self._desk.session
        before, now, warband = self._campaign, desk.campaign, self._warband
        if session.can_redo != self._could_redo:
            desk.computer_waits = session.can_redo
        pages = len(app.pages)
        if session.seat != self._seat:  # He has founded his warband in another window.
            desk.view(session.seat)
            desk.show("roster")
        elif desk.warband != warband:
            desk.show()
        elif _stage(before, warband) != _stage(now, warband) and not self._holds_typing:
            begins = now.is_fighting(warband) and not before.is_fighting(warband)
            desk.show("battle" if begins else "")
        else:
            lost = (n for n, page in enumerate(app.pages) if n and not _can_draw(page))
            app.restack(app.pages[: next(lost, pages)])
        if len(app.pages) < pages:
            self._is_form_stale = False
            app.tell(say("seats.view_closed"), error=True)

    def _finish_turn(self, *, has_moved: bool) -> None:
        """A typed turn that waited for another's answer goes on, unless it was taken back."""
        desk = self._desk
        if desk.afterwards and not desk.session.pending:
            go_on, desk.afterwards = desk.afterwards, None
            if has_moved and desk.session.last_step != desk.asked_after:
                self._unseen, self._is_form_stale = 0, False
                go_on()

    @property
    def _holds_typing(self) -> bool:
        """Typed text is kept if its page can still be drawn."""
        pages = self._desk.app.pages[1:]
        return any(page.unsaved for page in pages) and all(map(_can_draw, pages))


def _stage(campaign: Campaign, warband: int) -> tuple[object, ...]:
    """What the pages over a tab take for granted."""
    has_aftermath = [bool(band.aftermath) for band in campaign.warbands if band.id == warband]
    return campaign.pack, campaign.is_fighting(warband), has_aftermath


def _can_draw(page: Page) -> bool:
    """A page holds ids, and what they name may be gone."""
    try:
        page.draw(*_TRIAL_SIZE)
        page.commands()
    except (Problem, LookupError):
        return False
    return True
