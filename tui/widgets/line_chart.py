"""Charts: lines in braille dots, and sparklines in blocks. `charset.py` has their ASCII forms."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from tui.widgets import glyphs
from tui.widgets.lines import Line, Span, cells, line

CROWDED = "*"  # Where more lines end than there are rows to name them in.
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # By column and row within a cell.
_Spot = tuple[int, int]


class Series(NamedTuple):
    letter: str  # One cell, which names the line at its right end: it needs no colour.
    points: Sequence[tuple[int, int]]  # At least one, from left to right.
    chosen: bool = False  # Drawn over the others, which fade.
    role: str = "info"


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
        low, high = max(low - 10, min(low, 0)), high + 10
    margin = max(len(str(high)), len(str(low)))
    across, tall = max(width - margin - 1, 2), max(height - 2, 2)

    def spot(x: int, y: int) -> _Spot:
        """In dots. The last column of cells is left to the letters."""
        right = (x - first) * (2 * across - 3) / max(last - first, 1)
        return round(right), round((high - y) * (4 * tall - 1) / (high - low))

    placed = [(one, [spot(x, y) for x, y in one.points]) for one in series]
    drawn = _plot(placed) | _names(placed, tall)
    rows = []
    for y in range(tall):
        between = round(high - (4 * y + 1.5) * (high - low) / (4 * tall - 1))
        value = {0: high, tall - 1: low}.get(y, between if y % 3 == 0 and y < tall - 2 else "")
        axis = [Span(f"{value:>{margin}}", "dim"), Span(glyphs.UPRIGHT, "border")]
        rows.append(axis + [drawn.get((x, y), Span(" ")) for x in range(across)])
    ticks = [(spot(x, low)[0] // 2, str(x)) for x in _ticks(first, last, across)]
    return [
        *rows,
        line(" " * margin, Span(glyphs.BOTTOM_LEFT + glyphs.ACROSS * across, "border")),
        line(" " * (margin + 1), Span(_labels(ticks, end or str(last), across), "dim")),
    ]


def _plot(placed: Sequence[tuple[Series, list[_Spot]]]) -> dict[_Spot, Span]:
    """A cell has one colour, so it shows one line: the chosen, or else the first to cross it."""
    drawn: dict[_Spot, Span] = {}
    rest = " spent" if any(one.chosen for one, _ in placed) else ""
    for one, spots in sorted(placed, key=lambda pair: not pair[0].chosen):
        own: dict[_Spot, int] = {}
        for x, y in _joined(spots):
            own[x // 2, y // 4] = own.get((x // 2, y // 4), 0) | _DOTS[x % 2][y % 4]
        role = one.role + (" title" if one.chosen else rest)
        for cell, dots in own.items():
            drawn.setdefault(cell, Span(glyphs.braille(dots), role))
    return drawn


def _joined(spots: Sequence[_Spot]) -> Iterator[_Spot]:
    for (x, y), (next_x, next_y) in pairwise(spots):
        steps = max(next_x - x, abs(next_y - y))
        for n in range(steps):
            yield round(x + (next_x - x) * n / steps), round(y + (next_y - y) * n / steps)
    yield spots[-1]


def _names(placed: Sequence[tuple[Series, list[_Spot]]], tall: int) -> dict[_Spot, Span]:
    """Each letter just past its line's end, or in the nearest row that is free."""
    names: dict[_Spot, Span] = {}
    for one, spots in sorted(placed, key=lambda pair: not pair[0].chosen):
        x, y = spots[-1][0] // 2 + 1, spots[-1][1]
        free = [(abs(4 * row + 1.5 - y), row) for row in range(tall) if (x, row) not in names]
        if free:
            names[x, min(free)[1]] = Span(one.letter, one.role + " title" * one.chosen)
        elif not names[x, y // 4].role.endswith(" title"):
            names[x, y // 4] = Span(CROWDED)
    return names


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
