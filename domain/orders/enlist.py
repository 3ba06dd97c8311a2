"""Taking in the fighters of an imported file."""

from dataclasses import dataclass
from typing import ClassVar

from domain.core.say import Refusal, Say
from domain.core.table import Table
from domain.league import seats
from domain.orders.camp import in_camp, refit, take_in
from domain.orders.engine import Giver, Order
from domain.orders.warbands import FoundWarband
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter


@dataclass(frozen=True)
class Enlist(Order):
    """All of them join, free of charge, or none does. With `founding`, into a new warband."""

    given_by: ClassVar[Giver] = "corrector"

    fighters: tuple[Fighter, ...]
    founding: str = ""

    def why_not_from(self, seat: int, campaign: Campaign) -> Say | None:
        return seats.REFEREE_ONLY if self.founding else super().why_not_from(seat, campaign)

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if not self.fighters:
            raise Refusal("imports.nobody")
        if self.founding:
            campaign = FoundWarband(0, self.founding).resolve(campaign, rules, table)
        band = campaign.warbands[-1] if self.founding else in_camp(campaign, self.warband)
        for recruit in self.fighters:
            campaign, fighter = take_in(campaign, band.id, recruit)
            table.record("camp.joins", fighter, warband=band.name)
            campaign = refit(campaign, rules, fighter, table)
        table.announce("imports.enlisted", band.id, count=len(self.fighters), warband=band.name)
        return campaign
