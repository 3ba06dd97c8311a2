"""The one next order that the computer's warbands have to give. It is read from the campaign."""

from domain.opponent.dealings import next_dealing, next_stake
from domain.opponent.rival_orders import RivalCamp, RivalDealing, SoloRound, UnseenBattle
from domain.opponent.rivals import next_fixture, solo_round, unsettled
from domain.orders.engine import Order
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign


def next_chore(campaign: Campaign, rules: Rules, language: str) -> Order | None:
    """`language` is for recruits' names."""
    for band in unsettled(campaign, rules):
        return RivalCamp(band.id, language)
    if campaign.town and (order := next_dealing(campaign, rules) or next_stake(campaign, rules)):
        return RivalDealing(order.warband)
    if fixture := next_fixture(campaign, rules):
        return UnseenBattle(*fixture, language)
    return SoloRound(0) if solo_round(campaign, rules) else None
