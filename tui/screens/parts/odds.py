"""Exact chances, as a chart or as a line."""

from data.words.voice import Voice, percent
from domain.core.table import Odds
from tui.widgets.layout import bar
from tui.widgets.lines import Line, cells, fit, line, width_of, wrap

_SHORTEST_BAR, _LONGEST_BAR = 9, 35  # With its percent.


def odds_bars(voice: Voice, odds: Odds, width: int) -> list[Line]:
    """A line for each outcome, at most `width` wide: its name, a bar and the percent."""
    names = [voice(outcome) for outcome, _ in odds]
    name_width = min(max(map(cells, names), default=0), width - _SHORTEST_BAR - 1)
    bar_width = min(width - name_width - 1, _LONGEST_BAR)
    return [
        line(fit(name, name_width), " ", bar(chance, bar_width))
        for name, (_, chance) in zip(names, odds, strict=True)
    ]


def odds_line(voice: Voice, odds: Odds) -> Line:
    """`miss 33%  shaken 22%`, without what cannot happen."""
    return line("  ".join(_possible(voice, odds)))


def odds_lines(voice: Voice, odds: Odds, width: int) -> list[Line]:
    """`odds_line` on as few lines as it takes, never parting an outcome from its percent."""
    rows: list[Line] = []
    for part in _possible(voice, odds):
        if rows and width_of(rows[-1]) + 2 + cells(part) <= width:
            rows[-1] = line(rows[-1], "  ", part)
        else:
            rows += wrap(part, width)
    return rows


def _possible(voice: Voice, odds: Odds) -> list[str]:
    return [f"{voice(outcome)} {percent(chance)}" for outcome, chance in odds if chance > 1e-12]
