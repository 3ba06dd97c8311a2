"""Boxes that share out a screen: a larger terminal gets more of them, not wider ones."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tui.widgets import glyphs
from tui.widgets.layout import beside, box, gauge
from tui.widgets.lines import Cell, Line, Span, fit, styled

NARROW = 72  # Under this width there is one column,
WIDE = 116  # from this there is one at the side,
WIDEST = 156  # and from this there can be two.
BORDER = 2  # The lines that a box takes.
_FEWEST_ROWS = 3

Draw = Callable[[int, int], list[Line]]  # From a width and a height.


class Panel(NamedTuple):
    title: Cell
    rows: Sequence[Line]  # With none, the panel is left out.
    is_whole: bool = False  # Such as a map: it is left out rather than cut.


def stack(panels: Iterable[Panel], width: int, height: int) -> list[Line]:
    """As many as fit, the first on top. The last takes the rest; with none, there are no lines."""
    placed: list[tuple[Panel, int]] = []
    for panel in panels:
        room = height - sum(size for _, size in placed) - BORDER
        needed = len(panel.rows) if panel.is_whole else min(len(panel.rows), _FEWEST_ROWS)
        if panel.rows and needed <= room:
            placed.append((panel, min(len(panel.rows), room) + BORDER))
    rows: list[Line] = []
    for n, (panel, size) in enumerate(placed, 1):
        size = height - len(rows) if n == len(placed) else size
        cut = glyphs.ELLIPSIS if len(panel.rows) > size - BORDER else ""
        rows += box(panel.rows, width, size, panel.title, cut)
    return rows


def above(main: Draw, needed: int, rest: Draw, width: int, height: int) -> list[Line]:
    """`main` keeps the lines that it needs, and the others too if `rest` has no use for them."""
    below = rest(width, height - needed) if height - needed > BORDER else []
    return main(width, height - len(below)) + below


def side_width(width: int) -> int:
    """Of the column beside the main one; 0 where there is no room for it."""
    return min(width * 7 // 20, 60) if width >= WIDE else 0


def with_side(main: Draw, side: Draw, width: int, height: int) -> list[Line]:
    """`main` alone, if there is no room for `side` or it has nothing to show."""
    size = side_width(width)
    rows = side(size, height) if size else []
    if not rows:
        return main(width, height)
    return beside((main(width - size, height), width - size), (rows, size))


def striped(rows: Sequence[Line], width: int) -> list[Line]:
    """Every other row is shaded, to lead the eye along it."""
    return [styled(fit(row, width), "stripe") if n % 2 else row for n, row in enumerate(rows)]


def slim_gauge(share: float, width: int, role: str) -> Line:
    """Low enough that several, one under another, do not run together."""
    size = len(gauge(share, width)[0].text)
    return [Span(glyphs.LEVELS[3] * size, role), Span(" " * (width - size))]
