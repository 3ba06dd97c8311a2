"""Putting another rule pack in force."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from domain.core.say import Refusal, Say, say, term, worded
from domain.core.table import Table
from domain.orders.camp import in_camp, refit
from domain.orders.engine import Order
from domain.ruleset.protocol import Rules
from domain.ruleset.titles import require_same_rules
from domain.state.campaign import Campaign
from domain.state.pack import Pack


def holdings(campaign: Campaign, rules: Rules) -> Iterator[tuple[Say, str, str]]:
    """Every pack entry that the campaign depends on: who has it, its table and its id."""
    for band in campaign.warbands:
        for one in (*campaign.roster(band.id), *campaign.graveyard(band.id)):
            message = "house.holder.dead" if one.dead else "house.holder.fighter"
            holder = say(message, name=one.name, warband=band.name)
            yield from ((holder, "gear", kind) for kind in one.kinds)
            yield from ((holder, kind, entry) for kind, entry in rules.sheets.entries(one))
            if one.profile in rules.pack.profiles:
                yield holder, "profiles", one.profile
        for item in band.stash:
            yield say("house.holder.stash", warband=band.name), "gear", item.kind
        for room in band.rooms:
            yield say("house.holder.warband", warband=band.name), "rooms", room
        if band.faction:
            yield say("house.holder.warband", warband=band.name), "factions", band.faction


def require_peace(campaign: Campaign) -> None:
    """A battle and its aftermath are played by the rules that they began with."""
    for band in campaign.warbands:
        in_camp(campaign, band.id)


@dataclass(frozen=True)
class AdoptPack(Order):
    """It asks nothing, so it is never saved as an open order and may hold whole rules."""

    digest: str
    successor: Rules = field(repr=False, compare=False)

    @property
    def new_pack(self) -> Pack:
        return self.successor.pack

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        pack = self.new_pack
        require_same_rules("house.other_rules", pack.rules, campaign.rules)
        require_peace(campaign)
        if pack == rules.pack:
            raise Refusal("house.in_force_already")
        for holder, kind, entry in holdings(campaign, rules):
            if pack.entry(kind, entry) is None:
                name = term(kind, entry)
                raise Refusal("house.held", holder=holder, name=name, table=kind, id=entry)
        table.tell("house.adopted", name=worded(pack.name))
        campaign = replace(campaign, pack=self.digest)
        for fighter in [one for one in campaign.fighters if not one.dead]:
            campaign = refit(campaign, self.successor, fighter, table)
        return campaign
