"""How the town stands, as panels for the room that a section has to spare."""

from typing import TYPE_CHECKING

from domain.core.say import term
from domain.league.rounds import in_the_league
from domain.streets import parts
from tui.screens.camp.round_books import books_lines
from tui.screens.shell.league_panels import battles_panel, flagged, records_of, sign
from tui.screens.streets.district_notes import legend
from tui.widgets import glyphs
from tui.widgets.layout import Column, table
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.panels import Panel

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_BOOK_LINES = 12


def town_panels(desk: "Desk", width: int) -> list[Panel]:
    """Who holds what, and how they came by it."""

    def made() -> list[Panel]:
        fought = (one for one in records_of(desk, desk.campaign.season) if one.district)
        return [
            Panel(desk.app.voice("overview.holdings"), legend(desk, width)),
            battles_panel(desk, width, "overview.district_battles", fought),
        ]

    return desk.cached(("town panels", width), made)


def books_panel(desk: "Desk", width: int) -> Panel:
    def made() -> list[Line]:
        has_books = {parts.UPKEEP, parts.DISTRICTS} & set(desk.campaign.town)
        return books_lines(desk, width, _BOOK_LINES) if has_books else []

    rows = desk.cached(("books panel", width), made)
    return Panel(desk.app.voice("evening.books.title"), rows, is_whole=True)


def rooms_panel(desk: "Desk", width: int) -> Panel:
    """What the other warbands have built."""
    voice, rows = desk.app.voice, []
    for band in in_the_league(desk.campaign):
        if band.rooms and band.id != desk.warband:
            built = voice.value(tuple(term("rooms", key) for key in band.rooms))
            rows += wrap(line(flagged(desk.campaign, band.id), " ", built), width, 2)
    return Panel(voice("overview.rooms"), rows)


def captives_panel(desk: "Desk", width: int) -> Panel:
    """Those whom the other warbands have taken from each other."""
    campaign = desk.campaign
    rows: list[list[Cell]] = [
        [
            line(sign(campaign, one.warband), " ", one.name),
            line(Span(f"{glyphs.RIGHT} ", "dim"), flagged(campaign, one.held_by)),
            Span(str(one.ransom), "figure"),
        ]
        for one in campaign.fighters
        if one.held_by and not one.dead and desk.warband not in (one.warband, one.held_by)
    ]
    columns = [Column(flex=True), Column(flex=True), Column(align="right")]
    return Panel(desk.app.voice("overview.all_captives"), table(columns, rows, width))
