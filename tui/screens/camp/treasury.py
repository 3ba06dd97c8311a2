"""Correcting the treasury by hand, with a reason for the ledger."""

from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.warbands import MOST_COINS, AdjustTreasury
from tui.widgets.fields import Number, Text
from tui.widgets.form import Form, Values
from tui.widgets.lines import Line, Span, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def adjust_treasury(desk: "Desk") -> None:
    def submit(values: Values) -> None:
        desk.give(AdjustTreasury(desk.warband, values["coins"], values["reason"]))

    def preview(values: Values, width: int) -> list[Line]:
        old = desk.band.treasury
        new = old + values["coins"]
        text = desk.app.voice("roster.treasury.change", old=old, new=new)
        return wrap(Span(text, "bad" if new < 0 else "plain"), width)

    hint = say("roster.treasury.sum_hint")
    fields = [
        Number("coins", say("roster.treasury.sum"), 0, -MOST_COINS, MOST_COINS, hint),
        Text("reason", say("roster.treasury.reason"), hint=say("roster.treasury.reason_hint")),
    ]
    desk.app.open(Form(desk.app, say("keys.treasury"), fields, submit, preview))
