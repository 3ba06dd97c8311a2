"""The ways to take fighters on, and why they are closed. The dialogs load when one is taken."""

from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from domain.orders.camp import free_name
from domain.orders.engine import refusal
from domain.orders.roster import Hire, TakeVolunteer, WriteIn
from domain.state.fighter import Fighter
from tui.widgets.dialogs import Ask

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

UNNAMED = "?"  # Stands for the name in an order that is only tried, never given.


def joining_refusal(desk: "Desk") -> Say | None:
    """Why nobody at all can be hired now. The rules are asked of one who costs nothing."""
    barred = desk.session.why_not(Hire(desk.warband, "", UNNAMED))
    free = WriteIn(desk.warband, UNNAMED, {})
    return barred or desk.cached("joining", lambda: refusal(free, desk.campaign, desk.rules))


def volunteer_refusal(desk: "Desk") -> Say | None:
    return desk.refusal(TakeVolunteer(desk.warband, UNNAMED))


def alike_refusal(desk: "Desk", fighter: Fighter) -> Say | None:
    """The price is not asked here: the dialog shows it, whether or not it can be paid."""
    has_profile = fighter.profile in desk.rules.pack.profiles
    return joining_refusal(desk) if has_profile else say("roster.no.profile", name=fighter.name)


def hire(desk: "Desk", start: str | None = None) -> None:
    from tui.screens.camp.recruits import HireList

    desk.app.open(HireList(desk, start))


def hire_alike(desk: "Desk", fighter_id: int) -> None:
    from tui.screens.camp.recruits import AlikeDialog

    desk.app.open(AlikeDialog(desk, fighter_id))


def take_volunteer(desk: "Desk") -> None:
    def take(name: str) -> None:
        desk.give(TakeVolunteer(desk.warband, name))

    profile = desk.app.voice(term("profiles", desk.rules.pack.economy.volunteer))
    name = free_name(desk.campaign, desk.warband, profile)
    desk.app.open(Ask(desk.app, say("keys.volunteer"), take, name, say("roster.hire.volunteer")))
