"""All that the computer's warbands have to do between battles, done at once."""

from collections.abc import Iterator
from contextlib import suppress

from domain.core.say import Say
from domain.orders.engine import Order, Played
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.disk.errors import Stale
from saves.play.session import Session

# Of a chore's events, those that a player wants to hear at once.
_HEADLINES = (
    *("rivals.won", "rivals.drawn", "league.round.begins", "streets.finale"),
    *("streets.challenges", "streets.comes_for_captives"),
)


def next_chore(campaign: Campaign, rules: Rules, language: str) -> Order | None:
    """The computer's players are loaded only if it may have something to do."""
    from domain.opponent.rivals import next_fixture, unsettled

    if not any(band.computer for band in campaign.warbands):
        return None
    if not (campaign.town or unsettled(campaign, rules) or next_fixture(campaign, rules)):
        return None
    from domain.opponent import chores

    return chores.next_chore(campaign, rules, language)


def see_to_rivals(session: Session, language: str) -> Iterator[Say]:
    """Does every chore, and tells the headlines.

    Nothing is due while there is something to redo, which a rival's order would throw away.
    """
    while not (session.pending or session.can_redo) and (
        order := next_chore(session.campaign, session.rules, language)
    ):
        with suppress(Stale):  # Whoever got in first sees to it.
            yield from headlines(session.give(order, unattended=True))


def headlines(chore: Played) -> list[Say]:
    return [event.say for event in chore.events[:1] if event.say.id in _HEADLINES]
