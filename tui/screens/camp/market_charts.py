"""The market's pictures: the treasury over time, and the warband's rating beside the others'."""

from collections.abc import Sequence
from itertools import accumulate
from typing import TYPE_CHECKING

from domain.league.rounds import in_the_league
from domain.warband.economy import rating
from tui.screens.camp.round_books import signed
from tui.screens.parts.banner import band_role, banner
from tui.widgets import glyphs
from tui.widgets.layout import Column, box, table
from tui.widgets.line_chart import Series, line_chart
from tui.widgets.lines import Cell, Line, Span, line

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_ENTRIES = 100
_LEAST_CHART = 7


def stacked_bar(parts: Sequence[tuple[int, str]], most: int, width: int) -> Line:
    """Amounts end to end, each in its role. `most` would fill the width."""
    sums = accumulate((max(amount, 0) for amount, _ in parts), initial=0)
    ends = [round(width * whole / max(most, 1)) for whole in sums]
    # Not quite a full block, so that the bars of neighbouring rows stay apart.
    bar = glyphs.LEVELS[-3]
    return [Span(bar * (ends[n + 1] - ends[n]), role) for n, (_, role) in enumerate(parts)]


def treasury_pane(desk: "Desk", width: int, height: int) -> list[Line]:
    voice = desk.app.voice
    entries = desk.session.journal(limit=_ENTRIES, warband=desk.warband, ledger=True, live=True)
    sums = [one.event.coins for one in entries]
    balances = list(accumulate(sums, initial=desk.band.treasury - sum(sums)))
    came, went = sum(n for n in sums if n > 0), sum(n for n in sums if n < 0)
    totals = line(
        *(Span(voice("market.ledger.came"), "dim"), " ", signed(came), "   "),
        *(Span(voice("market.ledger.went"), "dim"), " ", signed(went)),
    )
    series = Series(glyphs.DOT, list(enumerate(balances)), chosen=True)
    rows = [totals, *line_chart([series], width - 4, height - 3)]
    return box(rows, width, height, voice("market.ledger.chart", count=len(sums)))


def rating_pane(desk: "Desk", width: int, height: int) -> list[Line]:
    campaign, voice, size = desk.campaign, desk.app.voice, width // 3
    ratings = {band.id: rating(campaign, desk.rules, band.id) for band in in_the_league(campaign)}
    most = max(ratings.values(), default=0)
    rows: list[list[Cell]] = [
        [
            banner(campaign, band),
            stacked_bar([(whole, band_role(campaign, band))], most, size),
            Span(str(whole), "figure" if band == desk.warband else "plain"),
        ]
        for band, whole in sorted(ratings.items(), key=lambda pair: -pair[1])
    ]
    columns = [Column(flex=True), Column(width=size), Column(align="right")]
    league, title = table(columns, rows, width - 4), voice("market.rating.league")
    results, left = campaign.results_of(desk.warband), height - len(league) - 2
    if not results or left < _LEAST_CHART:
        return box(league, width, height, title)
    history = [one.rating_before or one.rating for one in results]
    history.append(rating(campaign, desk.rules, desk.warband))
    own = Series(glyphs.DOT, list(enumerate(history)), True, band_role(campaign, desk.warband))
    chart = box(line_chart([own], width - 4, left - 2), width, left, voice("market.rating.history"))
    return box(league, width, None, title) + chart
