"""The keys of typed orders, on every tab."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from saves.play.typed_turn import unplayed
from tui.actions import Command

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def post_commands(desk: "Desk") -> list[Command]:
    session = desk.session
    asking = say("saves.answer_first") if session.pending else None
    no_battle = None if desk.campaign.live_battle else say("battle.none")
    left = len(unplayed(session))
    label = say("post.unplayed_key", count=left) if left else None
    return [
        Command(
            "order_line",
            partial(desk.open, "order_line"),
            asking,
            label,
            shown=bool(left and not asking),
        ),
        Command("turn_report", partial(desk.open, "turn_report"), shown=False),
        Command("standing", partial(desk.open, "standing"), no_battle or asking, shown=False),
    ]
