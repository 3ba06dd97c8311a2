"""A line chart in characters. Each line is drawn with its own letter, so it needs no colour."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tui.widgets import glyphs
from tui.widgets.lines import Line, Span, cells, line

CROWDED = "*"  # Where points of several lines fall on one cell.
_Spot = tuple[int, int]


class Series(NamedTuple):
    letter: str
    points: Sequence[tuple[int, int]]  # At least one, from left to right.
    chosen: bool = False  # Drawn over the others, and joined up with its small letter.


def sparkline(values: Sequence[float], width: int, role: str = "info") -> Line:
    """A block for each value, as high as it stands over zero or the least. At most `width` cells.

    Of more values than that, evenly spaced ones are drawn, the last among them.
    """
    if not values or width < 1:
        return []
    if len(values) > width:
        values = [values[(n + 1) * len(values) // width - 1] for n in range(width)]
    low, top = min(0, *values), len(glyphs.LEVELS) - 1
    span = max(values) - low or 1
    return [Span("".join(glyphs.LEVELS[round((v - low) * top / span)] for v in values), role)]


def line_chart(series: Sequence[Series], width: int, height: int, end: str = "") -> list[Line]:
    """`height` lines, the two of the lower axis among them. `end` stands for the last x."""
    xs = [x for one in series for x, _ in one.points]
    ys = [y for one in series for _, y in one.points]
    first, last, low, high = min(xs), max(xs), min(ys), max(ys)
    if low == high:
        low, high = max(low - 10, 0), high + 10
    margin = len(str(high))
    across, tall = max(width - margin - 1, 2), max(height - 2, 2)

    def column(x: int) -> int:
        return round((x - first) * (across - 1) / max(last - first, 1))

    def spots(one: Series) -> list[_Spot]:
        return [(column(x), round((high - y) * (tall - 1) / (high - low))) for x, y in one.points]

    drawn = _plot([(one, spots(one)) for one in series])
    rows = []
    for y in range(tall):
        labelled = y in (0, tall - 1) or (y % 3 == 0 and y < tall - 2)
        value = round(high - y * (high - low) / (tall - 1)) if labelled else ""
        axis = [Span(f"{value:>{margin}}", "dim"), Span(glyphs.UPRIGHT, "border")]
        rows.append(axis + [drawn.get((x, y), Span(" ")) for x in range(across)])
    ticks = [(column(x), str(x)) for x in _ticks(first, last, across)]
    return [
        *rows,
        line(" " * margin, Span(glyphs.BOTTOM_LEFT + glyphs.ACROSS * across, "border")),
        line(" " * (margin + 1), Span(_labels(ticks, end or str(last), across), "dim")),
    ]


def _plot(placed: Sequence[tuple[Series, list[_Spot]]]) -> dict[_Spot, Span]:
    drawn: dict[_Spot, Span] = {}
    marks: dict[_Spot, Span] = {}
    for one, spots in sorted(placed, key=lambda pair: pair[0].chosen):
        join = Span(one.letter.lower(), "side1") if one.chosen else Span(glyphs.DOT, "dim")
        drawn |= dict.fromkeys(_joins(spots), join)
        for spot in dict.fromkeys(spots):
            crowded = spot in marks and not one.chosen
            marks[spot] = Span(
                CROWDED if crowded else one.letter, "side1" if one.chosen else "plain"
            )
    return drawn | marks


def _joins(spots: Sequence[_Spot]) -> Iterator[_Spot]:
    for (x, y), (next_x, next_y) in pairwise(spots):
        for step in range(1, next_x - x):
            yield x + step, round(y + (next_y - y) * step / (next_x - x))


def _ticks(first: int, last: int, width: int) -> list[int]:
    """Round values before the last, far enough apart for their labels."""
    needed = (last - first) * (len(str(last)) + 3) / width
    steps = (base * 10**power for power in range(len(str(last)) + 2) for base in (1, 2, 5))
    step = next(step for step in steps if step >= needed)
    return [x for x in range(first, last) if x % step == 0]


def _labels(ticks: Sequence[tuple[int, str]], end: str, width: int) -> str:
    text, room = "", width - cells(end)
    for at, label in ticks:
        if at + len(label) < room:
            text = text.ljust(at) + label
    return text.ljust(room) + end
