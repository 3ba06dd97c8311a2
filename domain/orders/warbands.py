"""Orders for the campaign and for whole warbands."""

from dataclasses import dataclass, replace
from typing import ClassVar

from domain.core.say import BadInput, Refusal, fold, term
from domain.core.table import Table
from domain.league.records import all_records
from domain.orders.camp import in_camp, pay
from domain.orders.engine import CampOrder, Giver, Order
from domain.orders.roster import Hire
from domain.orders.streets.captives import released
from domain.ruleset.protocol import Rules
from domain.state.banners import COLOURS, SIGNS, banner_of
from domain.state.campaign import Campaign, Warband
from domain.state.fighter import clean_name

MOST_COINS = 1_000_000


@dataclass(frozen=True)
class RenameCampaign(Order):
    name: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        name = clean_name(self.name)
        table.tell("camp.campaign_renamed", old=campaign.name, new=name)
        return replace(campaign, name=name)


@dataclass(frozen=True)
class SetOption(Order):
    option: str
    value: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        option = rules.pack.options.get(self.option)
        if option is None or self.value not in option.values:
            raise BadInput("camp.bad_option", option=self.option, value=self.value)
        if campaign.live_battles:
            raise Refusal("camp.not_during_battle")
        value = term("option_values", self.value)
        table.tell("camp.option_set", option=term("options", self.option), value=value)
        return replace(campaign, options=campaign.options | {self.option: self.value})


@dataclass(frozen=True)
class FoundWarband(Order):
    """With `ready_in` (a language, for the names) it hires its faction's ready warband."""

    name: str
    faction: str = ""
    ready_in: str = ""
    colour: str = ""
    sign: str = ""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if (self.faction or self.ready_in) and self.faction not in rules.pack.factions:
            raise BadInput("camp.unknown", id=self.faction)
        name = unused_name(campaign, self.name, 0)
        campaign, warband = campaign.new_id()
        founded = Warband(
            id=warband, name=name, faction=self.faction, founded_after=campaign.latest_battle
        )
        campaign = replace(campaign, warbands=(*campaign.warbands, founded))
        campaign = _with_banner(campaign, warband, self.colour, self.sign)
        treasury = rules.pack.economy.treasury
        campaign = pay(campaign, warband, treasury, table, "camp.founded", warband=name)
        for one in rules.pack.factions[self.faction].warband if self.ready_in else ():
            hire = Hire(warband, one.profile, one.name.in_language(self.ready_in))
            campaign = hire.resolve(campaign, rules, table)
        return campaign


@dataclass(frozen=True)
class RenameWarband(CampOrder):
    # Its name is what seats its player, and might then seat another.
    given_by: ClassVar[Giver] = "referee"

    name: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = campaign.warband(self.warband)
        name = unused_name(campaign, self.name, band.id)
        table.announce("camp.warband_renamed", band.id, old=band.name, new=name)
        return campaign.with_warband(replace(band, name=name))


@dataclass(frozen=True)
class SetBanner(CampOrder):
    """An empty colour or sign is that of its place in the campaign."""

    colour: str
    sign: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = campaign.warband(self.warband)
        if (band.colour, band.sign) == (self.colour, self.sign):
            raise Refusal("looks.banner.same")
        campaign = _with_banner(campaign, band.id, self.colour, self.sign)
        raised = banner_of(campaign, band.id).words
        table.announce("looks.banner.raised", band.id, warband=band.name, banner=raised)
        return campaign


def _with_banner(campaign: Campaign, warband: int, colour: str, sign: str) -> Campaign:
    """Warbands may share a colour or a sign by choice, but not both."""
    for word, known in ((colour, COLOURS), (sign, tuple(SIGNS))):
        if word and word not in known:
            raise BadInput("looks.banner.unknown", word=word, known=known)
    for other in campaign.warbands:
        if colour and sign and other.id != warband and (other.colour, other.sign) == (colour, sign):
            raise Refusal("looks.banner.taken", warband=other.name)
    return campaign.with_warband(replace(campaign.warband(warband), colour=colour, sign=sign))


@dataclass(frozen=True)
class Disband(Order):
    """Its results here stay, since they are its opponents' too."""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        table.announce("camp.disbanded", band.id, -band.treasury, warband=band.name)
        campaign = released(campaign.with_warband(replace(band, retired=True)), table)
        for record in all_records(campaign):
            if own := record.side_of(band.id):
                # The record is all that will be left to name it by.
                named = record.with_side(replace(own, name=band.name))
                stage = "void" if record.is_open else record.stage
                campaign = campaign.with_record(replace(named, stage=stage, motion=None))
        return replace(
            campaign,
            warbands=tuple(one for one in campaign.warbands if one.id != band.id),
            fighters=tuple(one for one in campaign.fighters if one.warband != band.id),
            results=tuple(r for r in campaign.results if r.warband != band.id or r.season),
        )


@dataclass(frozen=True)
class AdjustTreasury(CampOrder):
    given_by: ClassVar[Giver] = "corrector"
    is_correction: ClassVar[bool] = True

    coins: int
    reason: str

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        if not 0 < abs(self.coins) <= MOST_COINS:
            raise BadInput("camp.bad_sum", most=MOST_COINS)
        if not self.reason.strip():
            raise BadInput("camp.needs_reason")
        message = "camp.gained" if self.coins > 0 else "camp.spent"
        reason = clean_name(self.reason)
        return pay(campaign, self.warband, self.coins, table, message, reason=reason)


def unused_name(campaign: Campaign, wanted: str, warband: int) -> str:
    name = clean_name(wanted)
    if any(fold(one.name) == fold(name) and one.id != warband for one in campaign.warbands):
        raise Refusal("camp.name_taken", name=name)
    return name
