"""The computer's turn as the player watches it: an order, a pause, the next order."""

from time import monotonic
from typing import TYPE_CHECKING

from domain.core.say import Say
from domain.orders.fighting import Go
from saves.disk.errors import Stale
from tui.screens.battle.watching import is_onlooker
from tui.screens.shell.open_campaign import Desk
from tui.widgets.page import Page

if TYPE_CHECKING:
    from domain.opponent.player import Advice
    from saves.play.computer import Computer

STEP_SECONDS = 0.7
DEPLOYING_SECONDS = 0.15  # Nothing is rolled, and a fighter's place is seen at a glance.
SLICE_SECONDS = 0.005  # Of skipping, before the keys are read again.
_AT_ONCE = 0.001


class Opponent:
    """It plays only while `stage` is the top page, so that nothing happens unseen."""

    def __init__(self, desk: Desk, stage: Page) -> None:
        self._desk = desk
        self._stage = stage
        self._computer: Computer | None = None
        self._last: Advice | None = None
        self._last_at = -1  # The revision that its last order made.
        self._timer: object = None  # Any other timer that still fires has been superseded.
        self.skipping = False

    @property
    def is_paused(self) -> bool:
        return self._desk.computer_waits

    @property
    def why(self) -> Say | None:
        """The reason for the order just given, if that was the computer's."""
        return self._last.why if self._last and self._is_fresh else None

    @property
    def actor(self) -> int:
        order = self._last.order if self._last and self._is_fresh else None
        return order.fighter if isinstance(order, Go) else 0

    @property
    def _is_fresh(self) -> bool:
        return self._last_at == self._desk.session.revision

    @property
    def _may_play(self) -> bool:
        desk = self._desk
        in_view = [page for page in desk.app.pages if not page.stays_open][-1:]
        is_due = desk.session.awaits_computer and not is_onlooker(desk)
        return in_view == [self._stage] and is_due and not self.is_paused

    def toggle_pause(self) -> None:
        self._desk.computer_waits, self.skipping = not self.is_paused, False

    def skip(self) -> None:
        self._desk.computer_waits, self.skipping, self._timer = False, True, None

    def keep_going(self) -> None:
        """Set the timer for the next order, if one is due."""
        session = self._desk.session
        if self.is_paused or not (session.awaits_computer or session.pending):
            self.skipping = False
        if not self._may_play:
            self._timer = None
        elif self._timer is None:
            timer = self._timer = object()
            self._desk.app.later(self._pause, lambda: self._ring(timer))

    @property
    def _pause(self) -> float:
        if self.skipping:
            return _AT_ONCE
        battle = self._desk.campaign.live_battle
        return DEPLOYING_SECONDS if battle and battle.phase == "deploy" else STEP_SECONDS

    def _ring(self, timer: object) -> None:
        if timer is not self._timer:
            return
        self._timer, until = None, monotonic() + SLICE_SECONDS
        while self._may_play:
            self._step()
            if not self.skipping or monotonic() > until:
                break

    def _step(self) -> None:
        desk = self._desk
        if self._computer is None:
            from saves.play.computer import Computer

            self._computer = Computer(desk.session)
        # If the order cannot be saved the computer stays paused, rather than fail at every tick.
        desk.computer_waits = True
        advice = self._computer.advise()
        try:
            desk.give(advice.order, by_computer=True)
        except Stale:  # Another window has moved for it, or has undone its move.
            desk.computer_waits = desk.session.can_redo
            return
        self._last, self._last_at = advice, desk.session.revision
