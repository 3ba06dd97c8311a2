"""Orders that buy, sell and hand over gear. A holder is a fighter's id, or `STASH`."""

from dataclasses import dataclass, replace

from domain.core.say import BadInput, Refusal, term
from domain.core.table import Table
from domain.orders.camp import camp_member, in_camp, pay, stash
from domain.orders.engine import CampOrder
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter, Item
from domain.state.pack import Pack
from domain.streets.trade import for_sale

STASH = 0


def sale_price(pack: Pack, item: Item) -> int:
    """T11: gear sells at half."""
    return int(pack.gear[item.kind].price) // 2


@dataclass(frozen=True)
class Buy(CampOrder):
    """`in_hand` and `instead` are as for `HandOver`."""

    kind: str
    holder: int = STASH
    in_hand: bool = False
    instead: int = 0

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        if self.kind not in rules.pack.gear:
            raise BadInput("camp.unknown", id=self.kind)
        name = term("gear", self.kind)
        if (price := for_sale(campaign, rules, band.id).get(self.kind)) is None:
            raise Refusal("streets.no.not_for_sale", item=name)
        if any(one.what == self.kind for one in band.favours):  # The seller has just the one.
            left = tuple(f for f in band.favours if (f.kind, f.what) != ("sale", self.kind))
            campaign = campaign.with_warband(replace(band, favours=left))
        campaign = pay(campaign, self.warband, -price, table, "camp.bought", item=name)
        campaign, item = campaign.new_id()
        return _give(campaign, rules, self, Item(item, self.kind, price), table)


@dataclass(frozen=True)
class Sell(CampOrder):
    item: int

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        campaign, item = _take(campaign, self.warband, self.item)
        price = sale_price(rules.pack, item)
        return pay(campaign, self.warband, price, table, "camp.sold", item=term("gear", item.kind))


@dataclass(frozen=True)
class HandOver(CampOrder):
    """Move an item. `in_hand` puts it first, so that he starts a battle holding it.

    `instead` is an item of his that goes to the stash to make room.
    """

    item: int
    holder: int
    in_hand: bool = False
    instead: int = 0

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        campaign, item = _take(campaign, self.warband, self.item)
        campaign = _give(campaign, rules, self, item, table)
        if self.holder == STASH:
            table.announce("camp.stashed", self.warband, item=term("gear", item.kind))
        return campaign


def _take(campaign: Campaign, warband: int, wanted: int) -> tuple[Campaign, Item]:
    band = in_camp(campaign, warband)
    for item in band.stash:
        if item.id == wanted:
            rest = tuple(one for one in band.stash if one is not item)
            return campaign.with_warband(replace(band, stash=rest)), item
    for fighter in campaign.roster(warband):
        for item in fighter.gear:
            if item.id == wanted:
                _require_at_home(fighter)
                rest = tuple(one for one in fighter.gear if one is not item)
                return campaign.with_fighter(replace(fighter, gear=rest)), item
    raise Refusal("camp.no_such_item")


def _give(
    campaign: Campaign, rules: Rules, order: Buy | HandOver, item: Item, table: Table
) -> Campaign:
    warband, holder = order.warband, order.holder
    if holder == STASH:
        return stash(campaign, warband, (item,))
    fighter = camp_member(campaign, warband, holder)
    _require_at_home(fighter)
    if order.instead:
        if all(one.id != order.instead for one in fighter.gear):
            raise Refusal("camp.no_such_item")
        campaign = HandOver(warband, order.instead, STASH).resolve(campaign, rules, table)
        fighter = campaign.fighter(holder)
    if why := rules.sheets.gear_refusal(fighter, item.kind):
        raise Refusal(why.id, **why.args)
    table.tell("camp.equipped", fighter, item=term("gear", item.kind))
    gear = (item, *fighter.gear) if order.in_hand else (*fighter.gear, item)
    return campaign.with_fighter(replace(fighter, gear=gear))


def _require_at_home(fighter: Fighter) -> None:
    if fighter.held_by:
        raise Refusal("streets.no.captive", name=fighter.name)
