"""C4: what a captor and a captive's warband can do about him."""

from dataclasses import dataclass, replace

from domain.core.say import BadInput, Refusal
from domain.core.table import Table
from domain.orders.camp import in_camp, member, pay
from domain.orders.engine import CampOrder
from domain.orders.streets.outing import Outing
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.fighter import Fighter
from domain.streets.captives import can_hold
from domain.warband.economy import fighter_rating


@dataclass(frozen=True)
class CaptorsOrder(CampOrder):
    captive: int

    def prisoner(self, campaign: Campaign) -> Fighter:
        found = campaign.fighter(self.captive)
        if found.held_by != self.warband or found.dead:
            raise Refusal("streets.no.not_held", name=found.name)
        return found


@dataclass(frozen=True)
class NameRansom(CaptorsOrder):
    coins: int

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        captive = self.prisoner(campaign)
        most = fighter_rating(rules, captive)
        if not 1 <= self.coins <= most:
            raise BadInput("core.bad_number", answer=self.coins, low=1, high=most)
        if self.coins == captive.ransom:
            raise Refusal("camp.no_change")
        table.tell(
            "streets.ransom_named",
            captive,
            captor=campaign.warband(self.warband).name,
            ransom=self.coins,
        )
        return campaign.with_fighter(replace(captive, ransom=self.coins))


@dataclass(frozen=True)
class LetGo(CaptorsOrder):
    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        captive = self.prisoner(campaign)
        table.record("streets.let_go", captive, captor=campaign.warband(self.warband).name)
        return campaign.with_fighter(captive.freed())


@dataclass(frozen=True)
class Exchange(CaptorsOrder):
    """For one of his own. It needs no word from the other side, so it must be no worse for them."""

    own: int

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        given, taken = self.prisoner(campaign), member(campaign, self.warband, self.own)
        if taken.held_by != given.warband:
            raise Refusal("streets.no.not_held", name=taken.name)
        if fighter_rating(rules, given) < fighter_rating(rules, taken):
            raise Refusal("streets.no.unequal", name=given.name, target=taken.name)
        table.record("streets.exchanged", given, taken)
        return campaign.with_fighters([given.freed(), taken.freed()])


@dataclass(frozen=True)
class PayRansom(CampOrder):
    fighter: int

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band, captive = (
            in_camp(campaign, self.warband),
            member(campaign, self.warband, self.fighter),
        )
        if not captive.held_by:
            raise Refusal("streets.no.not_held", name=captive.name)
        coins, captor = captive.ransom, campaign.warband(captive.held_by)
        campaign = pay(
            campaign,
            band.id,
            -coins,
            table,
            "streets.ransom_paid",
            warband=band.name,
            name=captive.name,
        )
        campaign = pay(
            campaign,
            captor.id,
            coins,
            table,
            "streets.ransom_taken",
            warband=captor.name,
            name=captive.name,
        )
        table.record("streets.comes_home", captive)
        out = Outing(campaign.with_fighter(captive.freed()), rules, band.id, table, "ransom")
        out.note(kind="coins", fighter=captive.id, amount=-coins, what=str(captor.id))
        out.nickname(captive.id, {"ransomed": 1})
        return out.noted(captive.taken_in)


def released(campaign: Campaign, table: Table) -> Campaign:
    """Whoever can keep no captives any more lets them go, and takes none of the unrolled."""
    for captive in campaign.fighters:
        if captive.held_by and not can_hold(campaign, captive.held_by):
            table.record("streets.comes_home", captive)
            campaign = campaign.with_fighter(captive.freed())
    for band in campaign.warbands:
        if (after := band.aftermath) and after.captor and not can_hold(campaign, after.captor):
            campaign = campaign.with_warband(replace(band, aftermath=replace(after, captor=0)))
    return campaign
