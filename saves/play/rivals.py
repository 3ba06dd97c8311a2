"""All that the computer's warbands have to do between battles, done at once."""

from collections.abc import Iterator
from contextlib import suppress

from domain.core.say import Say
from domain.opponent.rivals import next_fixture, unsettled
from saves.disk.errors import Stale
from saves.play.session import Session


def see_to_rivals(session: Session, language: str) -> Iterator[Say]:
    """Makes their camps and fights their battles, and tells how each of those ended.

    Nothing is due while there is something to redo, which a rival's order would throw away.
    """
    if session.pending or session.can_redo:
        return
    if not any(band.computer for band in session.campaign.warbands):
        return
    from domain.opponent.rival_orders import RivalCamp, UnseenBattle

    for band in unsettled(session.campaign, session.rules):
        with suppress(Stale):  # Whoever got in first sees to it.
            session.give(RivalCamp(band.id, language), unattended=True)
    while fixture := next_fixture(session.campaign, session.rules):
        with suppress(Stale):
            yield session.give(UnseenBattle(*fixture, language), unattended=True).events[0].say
