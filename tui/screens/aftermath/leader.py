"""T11: naming a successor to a leader who died, before the award."""

from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.roster import NameLeader
from domain.warband.dues import merit, owed
from tui.screens.parts.card import card_lines
from tui.widgets.lines import Line
from tui.widgets.names import with_short_names
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def needs_leader(desk: "Desk") -> bool:
    dues = desk.cached("owed", lambda: owed(desk.campaign, desk.rules, desk.warband))
    return any(due.kind == "leader" for due in dues)


def choose_leader(desk: "Desk") -> None:
    rules, app = desk.rules, desk.app
    roster = sorted(desk.campaign.roster(desk.warband), key=lambda f: merit(rules, f), reverse=True)
    choices = [
        Choice(
            one.name, one.id, say("record.leader.xp" if n else "record.leader.likely", xp=one.xp)
        )
        for n, one in enumerate(roster)
    ]

    def card(fighter: int, width: int) -> list[Line]:
        sheet = rules.sheets.card(desk.campaign.fighter(fighter))
        return card_lines(app.voice, sheet, width, compact=True)

    def appoint(fighter: int) -> None:
        desk.give(NameLeader(desk.warband, fighter))

    title = with_short_names(say("record.leader.title", warband=desk.band.name))
    app.open(Pick(app, title, choices, appoint, card))
