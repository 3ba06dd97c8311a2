"""The offer to start a wiped-out warband again."""

from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.fresh_start import StartAgain, top_up
from tui.actions import Command
from tui.widgets.dialogs import Confirm

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def start_again_command(desk: "Desk") -> Command:
    order = StartAgain(desk.warband)

    def ask() -> None:
        coins = top_up(desk.campaign, desk.rules, desk.warband)
        whole = desk.rules.pack.economy.treasury
        question = say("season.start_again", coins=coins, whole=whole)
        desk.app.open(Confirm(desk.app, question, lambda: desk.give(order)))

    refusal = desk.refusal(order)
    return Command("start_again", ask, refusal, shown=refusal is None)
