"""The market: gear to buy, the stash, hiring, and the warband's accounts."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from domain.warband.economy import gear_worth, rating
from tui.actions import Command
from tui.screens.camp.hiring import hire, joining_refusal
from tui.screens.camp.market_accounts import Ledger, Rating, Round
from tui.screens.camp.market_stalls import Customer, Shop, Stash
from tui.screens.camp.treasury import adjust_treasury
from tui.screens.shell.sectioned_tab import SectionedTab
from tui.widgets.lines import Line, Span, clip
from tui.widgets.page import titled

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


class MarketScreen(SectionedTab):
    title = titled("keys.tab_market")
    help = say("market.help")

    def __init__(self, desk: "Desk") -> None:
        customer = Customer(desk)
        sections = {
            "shop": Shop(desk, customer),
            "stash": Stash(desk, customer),
            "rating": Rating(desk),
            "round": Round(desk),
            "ledger": Ledger(desk),
        }
        super().__init__(desk, "market", sections)

    def heading(self, width: int) -> list[Line]:
        words = self.desk.cached("market summary", self._summary).split(" ")
        spans = [Span(f" {word}", "figure" if word[-1:].isdigit() else "dim") for word in words]
        return [clip(spans, width)]

    def shared_commands(self) -> list[Command]:
        desk = self.desk
        return [
            Command("hire", partial(hire, desk), joining_refusal(desk)),
            Command("treasury", partial(adjust_treasury, desk), shown=False),
        ]

    def _summary(self) -> str:
        campaign, rules, band = self.desk.campaign, self.desk.rules, self.desk.band
        whole = rating(campaign, rules, band.id)
        gear = sum(gear_worth(rules, one.gear) for one in campaign.roster(band.id))
        return self.voice(
            "market.summary", coins=band.treasury, rating=whole, fighters=whole - gear, gear=gear
        )


MarketTab = MarketScreen  # Its released name.
