"""The referee switches the town, or any part of it, on or off."""

from dataclasses import dataclass, field, replace

from domain.core.say import BadInput, Refusal, say
from domain.core.table import Table
from domain.orders.engine import Order
from domain.orders.streets.captives import released
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.pack import Pack
from domain.streets.parts import PARTS


@dataclass(frozen=True)
class SetTown(Order):
    """`on` is every part that is to be on. A pack older than the town comes with a `successor`."""

    on: tuple[str, ...] = PARTS
    digest: str = ""
    successor: Rules | None = field(default=None, repr=False, compare=False)

    @property
    def new_pack(self) -> Pack | None:
        return self.successor.pack if self.successor else None

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        for part in self.on:
            if part not in PARTS:
                raise BadInput("camp.unknown", id=part)
        if self.on and not (rules.make_townsfolk and (self.new_pack or rules.pack).districts):
            raise Refusal("streets.no.rules")
        on = tuple(part for part in PARTS if part in self.on)
        if on == campaign.town:
            raise Refusal("camp.no_change")
        for told, changed in (
            ("on", set(on) - set(campaign.town)),
            ("off", set(campaign.town) - set(on)),
        ):
            if names := tuple(say(f"streets.part.{part}") for part in PARTS if part in changed):
                table.tell(f"streets.switched_{told}", parts=names)
        if not on:
            bands = tuple(replace(band, abroad=0, favours=()) for band in campaign.warbands)
            campaign = replace(campaign, warbands=bands)
        return released(replace(campaign, town=on, pack=self.digest or campaign.pack), table)
