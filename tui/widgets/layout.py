"""Blocks of lines: tables, boxes, panes side by side, bars."""

from collections.abc import Sequence
from typing import NamedTuple

from data.words.voice import percent
from tui.widgets import glyphs
from tui.widgets.lines import (
    Align,
    Cell,
    Line,
    Span,
    backed,
    clip,
    crop,
    fit,
    line,
    styled,
    text_of,
    width_of,
)


class Column(NamedTuple):
    """As wide as its widest cell, or as `width`. A `flex` column takes up or gives up the rest."""

    title: str = ""
    width: int | None = None
    flex: bool = False
    align: Align = "left"


def _widths(columns: Sequence[Column], rows: Sequence[Sequence[Cell]], room: int) -> list[int]:
    widths = [
        column.width or min(room, max([width_of(column.title), *(width_of(r[n]) for r in rows)]))
        for n, column in enumerate(columns)
    ]
    flexible = [n for n, column in enumerate(columns) if column.flex]
    for _ in range(sum(widths) - max(room, 0)):
        roomy = [n for n in flexible if widths[n] > 8] or range(len(widths))
        widths[max(roomy, key=widths.__getitem__)] -= 1
    if flexible:
        share, odd = divmod(max(room - sum(widths), 0), len(flexible))
        for place, n in enumerate(flexible):
            widths[n] += share + (place < odd)
    return widths


def table(
    columns: Sequence[Column], rows: Sequence[Sequence[Cell]], width: int, gap: int = 1
) -> list[Line]:
    """A line for each row, after a heading line if any column has a title."""
    widths = _widths(columns, rows, width - gap * (len(columns) - 1))

    def laid_out(row: Sequence[Cell]) -> Line:
        parts: Line = []
        for cell, column, size in zip(row, columns, widths, strict=True):
            parts += [*fit(cell, size, column.align), Span(" " * gap)]
        return parts[:-1]

    titles = [column.title for column in columns]
    heading = [styled(laid_out(titles), "dim")] if any(titles) else []
    return heading + [laid_out(row) for row in rows]


def fill(lines: Sequence[Line], height: int) -> list[Line]:
    """Exactly `height` lines."""
    return [*lines[: max(height, 0)], *([] for _ in range(height - len(lines)))]


def beside(*panes: tuple[Sequence[Line], int], gap: int = 0) -> list[Line]:
    """Panes side by side, each given as its lines and its width."""
    rows: list[Line] = [[] for _ in range(max(len(lines) for lines, _ in panes))]
    for n, (lines, width) in enumerate(panes):
        for row, part in zip(rows, fill(lines, len(rows)), strict=True):
            row += line(" " * gap, fit(part, width)) if n and gap else fit(part, width)
    return rows


def rule(width: int, title: Cell = "", right: bool = False) -> Line:
    """A horizontal line, with a title near one end."""
    label = line(" ", clip(title, width - 3), " ") if width_of(title) and width > 3 else []
    rest = Span(glyphs.ACROSS * (width - width_of(label)), "border")
    return line(rest, label) if right else line(label, rest)


def box(
    lines: Sequence[Line], width: int, height: int | None = None, title: Cell = "", note: Cell = ""
) -> list[Line]:
    """A border with a title above and a note below. The inside is `width - 4` by `height - 2`."""

    def edge(left: str, middle: Line, right: str) -> Line:
        return [Span(left, "border"), *middle, Span(right, "border")]

    inside = lines if height is None else fill(lines, height - 2)
    return [
        edge(glyphs.TOP_LEFT, rule(width - 2, _as_heading(title)), glyphs.TOP_RIGHT),
        *(edge(f"{glyphs.UPRIGHT} ", fit(row, width - 4), f" {glyphs.UPRIGHT}") for row in inside),
        edge(glyphs.BOTTOM_LEFT, rule(width - 2, note, right=True), glyphs.BOTTOM_RIGHT),
    ]


def _as_heading(title: Cell) -> Line:
    """A part with a colour of its own keeps it."""
    return backed(title, "heading")


def raised(boxed: Sequence[Line], under: Sequence[Line], width: int, height: int) -> list[Line]:
    """A box as a dialog: lit, in the middle of what lies under it, which fades."""
    lit = [backed(row, "dialog") for row in boxed]
    for y, row in enumerate(lit):
        for x in range(len(row)) if y in (0, len(lit) - 1) else (0, -1):
            if row[x].role == "dialog border":
                row[x] = Span(row[x].text, "dialog dialog_edge")
    behind = [[Span(text_of(row), "behind")] for row in under]
    return overlay(behind, lit, (width - width_of(boxed[0])) // 2, (height - len(boxed)) // 2)


def overlay(under: Sequence[Line], over: Sequence[Line], x: int, y: int) -> list[Line]:
    """`over` laid on `under`, with its top left corner at `x`, `y`."""
    rows = fill(under, max(len(under), y + len(over)))
    for n, part in enumerate(over, y):
        after = crop(rows[n], x + width_of(part), width_of(rows[n]))
        rows[n] = fit(crop(rows[n], 0, x), x) + part + after
    return rows


def gauge(share: float, width: int, role: str = "plain") -> Line:
    """A bar that is empty only at 0 and full only at 1."""
    full = 0 if share <= 1e-12 else max(1, min(round(share * width), width - (share < 1 - 1e-9)))
    return [Span(glyphs.FULL * full, role), Span(glyphs.EMPTY * (width - full), "border")]


def bar(chance: float, width: int, role: str = "plain") -> Line:
    """A gauge and its percent, `width` cells in all."""
    return [*gauge(chance, width - 5, role), Span(f"{percent(chance):>5}")]
