"""L1: a seat does not start a battle against a person. He challenges, and that holds nobody."""

from dataclasses import dataclass
from typing import ClassVar

from domain.core.say import BadInput, Refusal, Say, say, term
from domain.core.table import Table
from domain.league.records import new_number
from domain.league.rounds import round_for
from domain.orders.engine import Giver, Order
from domain.orders.reports import needs_no_word
from domain.orders.streets.setting_out import at_stake
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.state.record import BattleRecord, Party, Terms


@dataclass(frozen=True)
class Challenge(Order):
    """From `warband`, which is one of `sides`. With `terms`, to a real table."""

    given_by: ClassVar[Giver] = "player"

    sides: tuple[int, int]
    mission: str = ""
    terms: Terms | None = None
    district: str = ""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        bands = [campaign.warband(one) for one in self.sides]
        if len(set(self.sides)) < 2 or self.warband not in self.sides:
            raise Refusal("battle.needs_two")
        if (self.mission or not self.terms) and self.mission not in rules.pack.missions:
            raise BadInput("camp.unknown", id=self.mission)
        for band in bands:
            if band.retired:
                raise Refusal("league.no.retired", warband=band.name)
        for one in campaign.records:
            is_theirs = one.stage == "proposed" and set(one.warbands) == set(self.sides)
            if is_theirs and one.kind != "report":
                raise Refusal("league.no.challenged", battle=one.id)
        campaign, table.filed_under = new_number(campaign)
        own, enemy = sorted(bands, key=lambda band: band.id != self.warband)
        table.announce(
            "league.challenges",
            own.id,
            battle=table.filed_under,
            a=own.name,
            b=enemy.name,
            where=self._where(),
        )
        record = BattleRecord(
            id=table.filed_under,
            stage="proposed",
            kind="table" if self.terms else "map",
            sides=tuple(Party(b.id, name=b.name, confirmed=b is own) for b in bands),
            mission=self.mission,
            season=campaign.season,
            round=round_for(campaign, self.sides),
            author=self.warband,
            terms=self.terms,
            district=at_stake(campaign, rules, self.sides, self.district, self.mission),
        )
        return campaign.with_record(record)

    def _where(self) -> Say:
        if self.terms is None:
            return term("missions", self.mission)
        return say("tracker.at_table" if self.terms.tracked else "league.at_table")


def is_agreed(campaign: Campaign, seat: int, sides: tuple[int, int]) -> bool:
    return seat not in sides or all(needs_no_word(campaign, one, seat) for one in sides)
