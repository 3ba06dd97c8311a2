"""Keeps the computer's warbands going between the player's battles."""

from contextlib import suppress
from typing import TYPE_CHECKING

from domain.core.say import say
from domain.opponent.rivals import Fixture, next_fixture, unsettled
from saves.disk.errors import Stale

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

PAUSE = 0.15  # Before each unseen battle, to draw the notice and read the keys.


class Rivals:
    """What is due is read from the campaign, so a restart takes up where the last run stopped.

    Nothing is due while there is something to redo, which a rival's order would throw away.
    """

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self._is_waiting = False

    def go_on(self) -> None:
        """Makes camp at once, so that no rival holds the player up. Battles follow one by one."""
        self._make_camp()
        if not self._is_waiting and (fixture := self._fixture()):
            app, campaign = self.desk.app, self.desk.campaign
            a, b = (campaign.warband(band).name for band in fixture[:2])
            app.tell(say("rivals.fighting", a=a, b=b))
            self._wait()

    def finish(self) -> None:
        """Fights all that is due without a pause."""
        self._make_camp()
        while fixture := self._fixture():
            self._fight(fixture)

    @property
    def _may_act(self) -> bool:
        desk = self.desk
        return desk.shelf.desk is desk and not desk.session.pending and not desk.session.can_redo

    def _fixture(self) -> Fixture | None:
        return next_fixture(self.desk.campaign, self.desk.rules) if self._may_act else None

    def _make_camp(self) -> None:
        desk = self.desk
        for band in unsettled(desk.campaign, desk.rules) if self._may_act else ():
            from domain.opponent.rival_orders import RivalCamp

            try:
                desk.session.give(RivalCamp(band.id, desk.app.voice.language), unattended=True)
            except Stale:  # Another window may have seen to it: what is due is read afresh.
                self._make_camp()
                return

    def _wait(self) -> None:
        self._is_waiting = True
        self.desk.app.later(PAUSE, self._fight_next)

    def _fight_next(self) -> None:
        self._is_waiting = False
        if fixture := self._fixture():
            self._fight(fixture)
            if self._fixture():
                self._wait()

    def _fight(self, fixture: Fixture) -> None:
        from domain.opponent.rival_orders import UnseenBattle

        app = self.desk.app
        order = UnseenBattle(*fixture, app.voice.language)
        with suppress(Stale):
            app.tell(self.desk.session.give(order, unattended=True).events[0].say)
