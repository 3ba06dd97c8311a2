"""A season's champion and honours, as text."""

from typing import TYPE_CHECKING

from domain.state.campaign import Season
from tui.widgets.layout import rule
from tui.widgets.lines import Line, Span, line, wrap

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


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
        rows.append(rule(width, Span(voice(f"season.honours.{part}"), "title")))
        for text in texts or [voice("season.honours.nobody")]:
            rows += [line("  ", row) for row in wrap(text, width - 2, indent=2)]
        rows.append([])
    return rows[:-1]
