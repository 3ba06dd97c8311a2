"""Camp orders for several fighters at once. Each is the single orders in a row: all, or none."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from domain.core.say import BadInput, Refusal, term
from domain.core.table import Table, quiet_table
from domain.orders.camp import camp_member, in_camp
from domain.orders.engine import CampOrder
from domain.orders.market import STASH, Buy, HandOver, Sell
from domain.orders.roster import Bench, Hire
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter, Item
from domain.streets.trade import for_sale
from domain.warband.fitting import fitting

T = TypeVar("T")
_PLENTY = 10**12


class Purchase:
    """An order that pays many times over, and is refused for its whole bill, not for a part."""

    warband: int

    @abstractmethod
    def carry_out(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign: ...

    def on_credit(self, campaign: Campaign, rules: Rules) -> tuple[Campaign, int]:
        """What would come of it whatever the treasury holds, and its price."""
        rich = campaign.with_warband(replace(campaign.warband(self.warband), treasury=_PLENTY))
        after = self.carry_out(rich, rules, quiet_table())
        return after, _PLENTY - after.warband(self.warband).treasury

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        _, price = self.on_credit(campaign, rules)
        treasury = campaign.warband(self.warband).treasury
        if price > max(treasury, 0):
            raise Refusal("camp.too_poor", price=price, treasury=treasury)
        return self.carry_out(campaign, rules, table)


@dataclass(frozen=True)
class HireSeveral(Purchase, CampOrder):
    profile: str
    names: tuple[str, ...]

    def carry_out(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        before = campaign
        for name in _some(self.names):
            campaign = Hire(self.warband, self.profile, name).resolve(campaign, rules, table)
        return _tell_hired(before, campaign, self.warband, table)


@dataclass(frozen=True)
class HireAlike(Purchase, CampOrder):
    """Raw recruits of a fighter's profile, with such gear as he has now.

    What the profile brings and he lacks goes to the stash. What cannot be had is left out.
    """

    fighter: int
    names: tuple[str, ...]

    def carry_out(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        before, model = campaign, camp_member(campaign, self.warband, self.fighter)
        if model.profile not in rules.pack.profiles:
            raise Refusal("roster.no.profile", name=model.name)
        for name in _some(self.names):
            campaign = Hire(self.warband, model.profile, name).resolve(campaign, rules, table)
            campaign = _dress_like(campaign, rules, campaign.fighters[-1], model, table)
        return _tell_hired(before, campaign, self.warband, table)


@dataclass(frozen=True)
class EquipSeveral(Purchase, CampOrder):
    """One to each: from the stash while it lasts, and then from the shop.

    Each takes it up as `fitting` says: a better weapon in hand, new armour in place of the old.
    """

    fighters: tuple[int, ...]
    kind: str

    def carry_out(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        before, fighters = campaign, _members(campaign, self.warband, self.fighters)
        if self.kind not in rules.pack.gear:
            raise BadInput("camp.unknown", id=self.kind)
        for fighter in fighters:
            fits = fitting(rules, fighter, self.kind)
            instead = fits.instead.id if fits.instead else 0
            order = replace(
                _supply(campaign, fighter, self.kind), in_hand=fits.in_hand, instead=instead
            )
            campaign = order.resolve(campaign, rules, table)
        table.announce(
            "roster.done.equipped",
            self.warband,
            names=_names(fighters),
            item=term("gear", self.kind),
            price=-_gain(before, campaign, self.warband),
        )
        return campaign


@dataclass(frozen=True)
class SellSeveral(CampOrder):
    items: tuple[int, ...]

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        before = campaign
        for item in _some(self.items):
            campaign = Sell(self.warband, item).resolve(campaign, rules, table)
        price = _gain(before, campaign, self.warband)
        table.announce("roster.done.sold", self.warband, count=len(self.items), price=price)
        return campaign


@dataclass(frozen=True)
class StashSeveral(CampOrder):
    items: tuple[int, ...]

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        for item in _some(self.items):
            campaign = HandOver(self.warband, item, STASH).resolve(campaign, rules, table)
        table.announce("roster.done.stashed", self.warband, count=len(self.items))
        return campaign


@dataclass(frozen=True)
class BenchSeveral(CampOrder):
    fighters: tuple[int, ...]
    benched: bool

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        fighters = _members(campaign, self.warband, self.fighters)
        moving = [one for one in fighters if one.benched != self.benched]
        if not moving:
            raise Refusal("camp.no_change")
        for one in moving:
            campaign = Bench(self.warband, one.id, self.benched).resolve(campaign, rules, table)
        if len(moving) > 1:
            told = "roster.done.benched" if self.benched else "roster.done.unbenched"
            table.announce(told, self.warband, names=_names(moving))
        return campaign


def _some(things: Sequence[T]) -> Sequence[T]:
    if not things:
        raise BadInput("roster.no.nothing_chosen")
    return things


def _members(campaign: Campaign, warband: int, ids: Sequence[int]) -> list[Fighter]:
    return [camp_member(campaign, warband, one) for one in dict.fromkeys(_some(ids))]


def _names(fighters: Sequence[Fighter]) -> tuple[str, ...]:
    return tuple(one.name for one in fighters)


def _gain(before: Campaign, after: Campaign, warband: int) -> int:
    return after.warband(warband).treasury - before.warband(warband).treasury


def _tell_hired(before: Campaign, after: Campaign, warband: int, table: Table) -> Campaign:
    names, price = _names(after.fighters[len(before.fighters) :]), -_gain(before, after, warband)
    table.announce("roster.done.hired", warband, names=names, price=price)
    return after


def _spare(campaign: Campaign, warband: int, kind: str) -> Item | None:
    return next((one for one in in_camp(campaign, warband).stash if one.kind == kind), None)


def _supply(campaign: Campaign, to: Fighter, kind: str) -> HandOver | Buy:
    spare = _spare(campaign, to.warband, kind)
    return HandOver(to.warband, spare.id, to.id) if spare else Buy(to.warband, kind, to.id)


def _dress_like(
    campaign: Campaign, rules: Rules, recruit: Fighter, model: Fighter, table: Table
) -> Campaign:
    band, wanted = model.warband, Counter(model.kinds)

    def can_be_had(kind: str) -> bool:
        return bool(_spare(campaign, band, kind)) or kind in for_sale(campaign, rules, band)

    for item in recruit.gear:
        if wanted[item.kind]:
            wanted[item.kind] -= 1
        else:
            campaign = HandOver(band, item.id, STASH).resolve(campaign, rules, table)
    for kind in wanted.elements():
        if can_be_had(kind) and not rules.sheets.gear_refusal(campaign.fighter(recruit.id), kind):
            campaign = _supply(campaign, recruit, kind).resolve(campaign, rules, table)
    dressed = campaign.fighter(recruit.id)
    gear = sorted(dressed.gear, key=lambda item: model.kinds.index(item.kind))  # The same in hand.
    return campaign.with_fighter(replace(dressed, gear=tuple(gear)))
