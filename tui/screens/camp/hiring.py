"""Taking fighters on: a profile and then a name, as many times as the player likes."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import Say, say, term
from domain.orders.camp import free_name
from domain.orders.engine import refusal
from domain.orders.roster import Hire, TakeVolunteer, WriteIn
from domain.streets.trade import for_hire
from tui.screens.parts.card import card_lines
from tui.screens.shell.entry_meanings import about
from tui.widgets.dialogs import Ask
from tui.widgets.layout import rule
from tui.widgets.lines import Line, Span, wrap
from tui.widgets.pick import Choice, Pick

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


def hire(desk: "Desk", start: str | None = None) -> None:
    pack, band = desk.rules.pack, desk.band
    choices = [
        Choice(
            term("profiles", profile),
            profile,
            say(f"roster.hire.tag.{local}", price=price) if local else str(price),
            desk.refusal(Hire(band.id, profile, UNNAMED)),
            role="warn" if local else "plain",
        )
        for profile, price in for_hire(desk.campaign, desk.rules, band.id).items()
        for local in [pack.profiles[profile].local]
    ]
    title = say("roster.hire.title", coins=band.treasury, count=len(desk.campaign.roster(band.id)))
    chosen, preview = partial(_name_recruit, desk), partial(_preview, desk)
    desk.app.open(Pick(desk.app, title, choices, chosen, preview, start))


def take_volunteer(desk: "Desk") -> None:
    def take(name: str) -> None:
        desk.give(TakeVolunteer(desk.warband, name))

    name = _default_name(desk, desk.rules.pack.economy.volunteer)
    desk.app.open(Ask(desk.app, say("keys.volunteer"), take, name, say("roster.hire.volunteer")))


def _name_recruit(desk: "Desk", profile: str) -> None:
    """The list stays under the question, so both Enter and Escape come back to it."""

    def take_on(name: str) -> None:
        if desk.give(Hire(desk.warband, profile, name)).question is None:
            desk.app.back()
            hire(desk, profile)

    price = for_hire(desk.campaign, desk.rules, desk.warband).get(profile, 0)
    title = say("roster.hire.priced", profile=term("profiles", profile), price=price)
    hire(desk, profile)
    name = _default_name(desk, profile)
    desk.app.open(Ask(desk.app, title, take_on, name, say("roster.hire.name")))


def _default_name(desk: "Desk", profile: str) -> str:
    return free_name(desk.campaign, desk.warband, desk.app.voice(term("profiles", profile)))


def _preview(desk: "Desk", profile: str, width: int) -> list[Line]:
    def drawn() -> list[Line]:
        card = desk.rules.sheets.prospect(profile)
        text = about(desk, term("profiles", profile))
        rows = card_lines(desk.app.voice, card, width, compact=True)
        if desk.rules.pack.profiles[profile].local:  # His past is what sets him apart.
            return [*wrap(text, width), rule(width), *rows]
        return rows + wrap(Span(text, "dim"), width)

    return desk.cached(("profile", profile, width), drawn)
