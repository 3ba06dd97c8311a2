"""Several people at one save: which of their orders get in each other's way."""

from dataclasses import replace

from domain.orders.engine import Order, Played
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.play.history import State
from saves.play.pending import Pending, attempt


def outlook(campaign: Campaign, warband: int) -> tuple[object, ...]:
    """All that a warband's player goes by. While it stays the same, his view is not stale."""
    return (
        (campaign.pack, campaign.options, campaign.season),
        [band for band in campaign.warbands if band.id == warband],
        [one for one in campaign.fighters if one.warband == warband],
        campaign.battle if campaign.is_fighting(warband) else None,
    )


def still_stands(order: Order, seen: Campaign, now: Campaign) -> bool:
    """Whether an order given on sight of one state means the same in a later one."""
    if not order.warband or order.scope == "campaign":
        return False
    if order.scope == "battle" and seen.battle != now.battle:
        return False
    return outlook(seen, order.warband) == outlook(now, order.warband)


def passes_by(waiting: Pending, order: Order, played: Played, rules: Rules) -> bool:
    """Whether an order can be done while another waits: that one must come out as it stands."""
    if played.question or order.scope == "campaign":
        return False
    again = attempt(waiting.given, played.campaign, rules)
    return again is not None and Pending.of(waiting.given, again) == waiting


def with_unchanged_parts(old: State, new: State) -> State:
    """Screens tell by identity what has changed, so what is equal stays the very same object."""
    if new.campaign.battle == old.campaign.battle:
        new.campaign = replace(new.campaign, battle=old.campaign.battle)
    if (new.campaign.pack, new.campaign.options) == (old.campaign.pack, old.campaign.options):
        new.rules = old.rules
    if new.pending == old.pending:
        new.pending = old.pending
    return new
