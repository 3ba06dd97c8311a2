"""The order in which a warband's fighters are listed."""

from dataclasses import dataclass, replace

from domain.core.say import Refusal
from domain.core.table import Table
from domain.orders.camp import camp_member
from domain.orders.engine import CampOrder
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign


@dataclass(frozen=True)
class MoveInRoster(CampOrder):
    """Down the list by `steps`, or up if they are negative. The leader stays at its head."""

    fighter: int
    steps: int

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighter = camp_member(campaign, self.warband, self.fighter)
        listed, leader = campaign.listed(self.warband), campaign.warband(self.warband).leader
        place = listed.index(fighter) + self.steps
        if not 0 <= place < len(listed):
            raise Refusal("roster.no.further", name=fighter.name)
        if leader in (fighter.id, listed[place].id):
            raise Refusal("roster.no.leader_first")
        listed.remove(fighter)
        listed.insert(place, fighter)
        table.tell("roster.done.moved", fighter, place=place + 1)
        return campaign.with_fighters(replace(one, place=n) for n, one in enumerate(listed, 1))
