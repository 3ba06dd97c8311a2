"""T11: naming a successor to a leader who died, before the award."""

from typing import TYPE_CHECKING

from domain.core.say import Say, say
from domain.orders.roster import NameLeader
from domain.state.fighter import Fighter
from domain.warband.dues import merit, owed
from tui.screens.parts.card import card_lines
from tui.widgets.lines import Line
from tui.widgets.names import said, with_short_names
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
        Choice(one.name, one.id, _note(one, is_likely=not n), role=_role(one))
        for n, one in enumerate(roster)
    ]

    def card(fighter: int, width: int) -> list[Line]:
        one = desk.campaign.fighter(fighter)
        record = say("aftermath.leader.record", battles=one.battles, kills=one.kills)
        sheet = card_lines(app.voice, rules.sheets.card(one), width, compact=True)
        return [*said(app.voice, record, width, "info"), [], *sheet]

    def appoint(fighter: int) -> None:
        desk.give(NameLeader(desk.warband, fighter))

    title = with_short_names(say("record.leader.title", warband=desk.band.name))
    app.open(Pick(app, title, choices, appoint, card))


def _role(fighter: Fighter) -> str:
    return "warn" if fighter.held_by or fighter.absent else "plain"


def _note(fighter: Fighter, *, is_likely: bool) -> Say:
    """One who could not lead the next battle says so first."""
    if fighter.held_by:
        return say("aftermath.leader.held")
    if fighter.absent:
        return say("aftermath.leader.absent", count=fighter.absent)
    return say("record.leader.likely" if is_likely else "record.leader.xp", xp=fighter.xp)
