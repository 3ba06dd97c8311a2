"""Whether an order may be given from a seat, by its player or by the computer on his machine."""

from domain.core.say import Say
from domain.league.seats import REFEREE_ONLY
from domain.orders.engine import Order
from domain.state.campaign import Campaign


def why_not(order: Order, campaign: Campaign, seat: int, *, by_computer: bool) -> Say | None:
    if not by_computer:
        return order.why_not_from(seat, campaign)
    battle = campaign.live_battle
    on_turn = battle and battle.is_computers_turn and battle.side(battle.turn).warband
    return (
        None
        if order.scope == "battle" and order.given_by == "player" and order.warband == on_turn
        else REFEREE_ONLY
    )
