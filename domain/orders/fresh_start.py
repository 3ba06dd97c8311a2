"""A wiped-out warband starts again.

Only deaths wipe a warband out, and that is judged as it comes back to camp. So nothing done in
camp, such as dismissing, selling or spending, can earn the help.
"""

from dataclasses import dataclass, replace

from domain.core.say import Refusal
from domain.core.table import Table
from domain.orders.camp import FEWEST_FIT, in_camp, pay
from domain.orders.engine import CampOrder
from domain.orders.market import sale_price
from domain.orders.roster import hire_price, profiles_for
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from domain.warband.economy import gear_worth


def is_ruined(campaign: Campaign, rules: Rules, warband: int) -> bool:
    """Nobody is living, or the treasury and the stash together cannot hire up to three."""
    band, living, pack = campaign.warband(warband), len(campaign.roster(warband)), rules.pack
    prices = [hire_price(pack, profile) for profile in profiles_for(pack, band.faction)]
    means = band.treasury + sum(sale_price(pack, item) for item in band.stash)
    return not living or means < (FEWEST_FIT - living) * min(prices, default=0)


def top_up(campaign: Campaign, rules: Rules, warband: int) -> int:
    """The starting sum, less the treasury and all that coins can be turned into beforehand."""
    band, roster = campaign.warband(warband), campaign.roster(warband)
    gear = gear_worth(rules, [*band.stash, *(item for one in roster for item in one.gear)])
    recruits = sum(rules.sheets.worth(one) for one in roster if not one.battles)
    return max(rules.pack.economy.treasury - band.treasury - gear - recruits, 0)


@dataclass(frozen=True)
class StartAgain(CampOrder):
    """The name, the survivors, the graveyard and the record all stay."""

    def resolve(self, campaign: Campaign, rules: Rules, table: Table) -> Campaign:
        band = in_camp(campaign, self.warband)
        if not band.wiped_out or len(campaign.roster(band.id)) >= FEWEST_FIT:
            raise Refusal("season.not_wiped_out")
        coins = top_up(campaign, rules, band.id)
        if not coins:
            raise Refusal("season.rich_enough", coins=rules.pack.economy.treasury)
        campaign = campaign.with_warband(replace(band, wiped_out=False))
        return pay(campaign, band.id, coins, table, "season.starts_again", warband=band.name)
