"""Taking in the fighters of an imported file."""

from dataclasses import dataclass

from domain.core.say import Refusal
from domain.core.table import Table
from domain.orders.camp import in_camp, refit, take_in
from domain.orders.engine import Order
from domain.orders.warbands import FoundWarband
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter


@dataclass(frozen=True)
class Enlist(Order):
    """All of them join, free of charge, or none does. With `founding`, into a new warband."""

    fighters: tuple[Fighter, ...]
    founding: str = ""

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
