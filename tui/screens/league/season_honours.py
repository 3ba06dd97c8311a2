"""A season's champion and honours, as text, and those who come next."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from domain.league.season import results_in
from domain.state.campaign import Season
from tui.screens.shell.league_panels import flagged, sign
from tui.widgets.layout import Column, rule, table
from tui.widgets.lines import Cell, Line, Span, line, wrap
from tui.widgets.panels import Panel, slim_gauge

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_BEST, _GAUGE = 12, 12


def honours(desk: "Desk", season: Season, width: int) -> list[Line]:
    voice = desk.app.voice
    champions = [
        voice(
            "season.honours.record",
            warband=row.name,
            points=row.points,
            won=row.won,
            played=row.played,
            coins=season.prize,
        )
        for row in season.champions
    ]
    parts = {"champion" if season.number < desk.campaign.season else "leading": champions}
    for part, named in (
        ("kills", season.most_kills),
        ("experience", season.most_experienced),
        ("fallen", season.fallen),
    ):
        parts[part] = [
            voice(f"season.honoured.{part}", name=one.name, warband=one.warband, count=one.figure)
            for one in named
        ]
    rows: list[Line] = []
    for part, texts in parts.items():
        rows.append(rule(width, Span(voice(f"season.honours.{part}"), "heading")))
        for text in texts or [voice("season.honours.nobody")]:
            rows += [line("  ", row) for row in wrap(text, width - 2, indent=2)]
        rows.append([])
    return rows[:-1]


def laurels(desk: "Desk", season: Season, width: int) -> list[Panel]:
    campaign, voice = desk.campaign, desk.app.voice
    kills: Counter[int] = Counter()
    for result in results_in(campaign, season.number):
        kills.update(dict(result.kills))
    champions = [
        line(Span(f"{past.number:>2} ", "dim"), flagged(campaign, row.warband, row.name))
        for past in reversed(campaign.seasons)
        for row in past.champions
    ]
    is_on = season.number == campaign.season  # XP is not kept by the season.
    xp = {one.id: one.xp for one in campaign.fighters if is_on and not one.dead}
    return [
        Panel(voice("overview.killers"), _ranked(desk, kills, width)),
        Panel(voice("overview.champions"), champions),
        Panel(voice("overview.veterans"), _ranked(desk, xp, width)),
    ]


def _ranked(desk: "Desk", scores: Mapping[int, int], width: int) -> list[Line]:
    scorers = (one for one in desk.campaign.fighters if scores.get(one.id, 0) > 0)
    best = sorted(scorers, key=lambda one: -scores[one.id])[:_BEST]
    rows: list[list[Cell]] = []
    for one in best:
        mark, score = sign(desk.campaign, one.warband), scores[one.id]
        bar = slim_gauge(score / scores[best[0].id], min(width // 3, _GAUGE), mark.role)
        rows.append([line(mark, " ", one.name), bar, Span(str(score), "figure")])
    return table([Column(flex=True), Column(), Column(align="right")], rows, width)
