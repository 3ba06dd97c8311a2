"""Several people at one save: which of their orders get in each other's way."""

from dataclasses import replace

from domain.league.records import stored_record
from domain.orders.engine import Order, Played
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.play.history import State
from saves.play.pending import Pending, attempt


def outlook(campaign: Campaign, warband: int) -> tuple[object, ...]:
    """All that a warband's player goes by. While it stays the same, his view is not stale."""
    return (
        (campaign.pack, campaign.options, campaign.season, campaign.town),
        [band for band in campaign.warbands if band.id == warband],
        [one for one in campaign.fighters if one.warband == warband],
        [battle for battle in campaign.live_battles if warband in battle.warbands],
    )


def still_stands(order: Order, seen: Campaign, now: Campaign) -> bool:
    """Whether an order given on sight of one state means the same in a later one."""
    if battle := getattr(order, "battle", 0):
        # His word is on the record as he saw it, whatever its warbands have done meanwhile.
        return stored_record(seen, battle) == stored_record(now, battle)
    if order.scope == "campaign" and not order.holds(seen):
        return _league(seen) == _league(now)
    bands = order.concerns(seen) - {0} or order.holds(seen)
    return bool(bands) and all(outlook(seen, one) == outlook(now, one) for one in bands)


def _league(campaign: Campaign) -> tuple[object, ...]:
    """What the campaign's own business goes by: no blow or purchase is any part of it."""
    own = (campaign.name, campaign.pack, campaign.options, campaign.seat_rights, campaign.season)
    return own, [band.id for band in campaign.warbands], campaign.rounds, campaign.results


def passes_by(waiting: Pending, order: Order, played: Played, rules: Rules) -> bool:
    """Whether an order can be done while another waits: that one must come out as it stands."""
    return played.question is None and is_unmoved(waiting, played.campaign, rules)


def is_unmoved(waiting: Pending, campaign: Campaign, rules: Rules) -> bool:
    again = attempt(waiting.given, campaign, rules)
    return again is not None and Pending.of(waiting.given, again) == waiting


def with_unchanged_parts(old: State, new: State) -> State:
    """Screens tell by identity what has changed, so what is equal stays the very same object."""
    if (battle := old.campaign.battle) and new.campaign.battlefield(battle.number) == battle:
        new.campaign = replace(new.campaign, battle=battle)
    if (new.campaign.pack, new.campaign.options) == (old.campaign.pack, old.campaign.options):
        new.rules = old.rules
    if new.pending == old.pending:
        new.pending = old.pending
    return new
