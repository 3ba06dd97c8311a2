"""The end of a season."""

from dataclasses import dataclass, replace

from domain.core.say import Refusal
from domain.core.table import Table
from domain.league.season import season_so_far
from domain.orders.camp import in_camp, pay
from domain.orders.engine import Order
from domain.orders.streets.round_in_town import close_round
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign


@dataclass(frozen=True)
class EndSeason(Order):
    """Names the champion and pays the prize. The same warbands go on into the next season."""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        for band in campaign.warbands:
            in_camp(campaign, band.id)
        for band in campaign.warbands:
            campaign = close_round(campaign, rules, band.id, table)
        season = season_so_far(campaign, rules)
        if not season.champions:
            raise Refusal("season.nothing_played")
        for record in [one for one in campaign.records if one.is_open]:
            table.tell("league.lapsed", battle=record.id)
            campaign = campaign.with_record(replace(record, stage="void"))
        number, names = season.number, tuple(row.name for row in season.champions)
        table.tell("season.shared" if names[1:] else "season.ends", season=number, names=names)
        for row in season.champions if season.prize else ():
            campaign = pay(
                campaign,
                row.warband,
                season.prize,
                table,
                "season.prize",
                warband=row.name,
                season=number,
            )
        table.tell("season.begins", season=number + 1)
        return replace(campaign, season=number + 1, seasons=(*campaign.seasons, season))
