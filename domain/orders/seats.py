"""What a campaign allows its seated players beyond their own warband's orders."""

from dataclasses import dataclass, replace

from domain.core.say import BadInput, say
from domain.core.table import Table
from domain.league.seats import CORRECTIONS, RIGHTS, TYPED_DICE
from domain.orders.engine import Order
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign

__all__ = ["CORRECTIONS", "RIGHTS", "TYPED_DICE", "SetSeatRight"]


@dataclass(frozen=True)
class SetSeatRight(Order):
    right: str
    allowed: bool

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if self.right not in RIGHTS:
            raise BadInput("camp.unknown", id=self.right)
        held = {one: one in campaign.seat_rights for one in RIGHTS} | {self.right: self.allowed}
        told = "seats.granted" if self.allowed else "seats.withdrawn"
        table.tell(told, right=say(f"seats.right.{self.right}"))
        return replace(campaign, seat_rights=tuple(one for one in RIGHTS if held[one]))
