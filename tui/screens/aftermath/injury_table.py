"""The injury table as it stands for one fighter: in rows, and as a heap of the dice's totals."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from data.words.voice import Voice, percent
from domain.state.pack import Pack
from domain.warband.injury_outlook import Outlook, Prospect
from tui.screens.parts.endings import ROLE_OF, effect_of
from tui.widgets import glyphs
from tui.widgets.layout import Column, gauge, table
from tui.widgets.lines import Cell, Line, Span, fit, line

_ROOM_FOR_EFFECTS = 76


def table_lines(
    voice: Voice, pack: Pack, ahead: Outlook, lit: str, width: int, height: int
) -> list[Line]:
    """With a heading if there is room, and without the rows out of his reach if there is not."""
    rows = list(ahead.rows)
    if len(rows) > height:
        rows = [row for row in rows if row.totals or row.detours]
    at = next((n for n, row in enumerate(rows) if row.injury == lit), 0)
    rows = rows[max(at - height + 1, 0) :][:height]
    columns = [Column(voice(f"aftermath.table.{one}")) for one in ("dice", "result")]
    has_effects = width >= _ROOM_FOR_EFFECTS
    size = max(min(width - 30, 24), 9) if not has_effects else 11 if width < 110 else 19
    columns.append(Column(voice("aftermath.table.chance"), size))
    columns.append(Column(voice("aftermath.table.effect") if has_effects else "", flex=True))
    likeliest = max(row.chance for row in rows)
    cells = [
        _cells(
            voice, row, likeliest, size, effect_of(voice, pack, row.injury) if has_effects else ""
        )
        for row in rows
    ]
    if not has_effects:
        columns = [columns[0], columns[1]._replace(flex=True), columns[2]]
        cells = [one[:3] for one in cells]
    heading, *drawn = table(columns, cells, width - 2, gap=2)
    shown = [
        [Span(span.text, "lit") for span in line("* ", one)]
        if row.injury == lit
        else line("  ", one)
        for row, one in zip(rows, drawn, strict=True)
    ]
    return [line("  ", heading), *shown] if len(ahead.rows) < height else shown


def _cells(voice: Voice, row: Prospect, likeliest: float, size: int, effect: str) -> list[Cell]:
    if not (row.totals or row.detours):
        return [Span(text, "dim") for text in ("-", voice(row.name), f"{'0%':>{size}}", effect)]
    role, detours = ROLE_OF[row.gravity], f" ({_spans(row.detours)})" if row.detours else ""
    bar = gauge(row.chance / likeliest, size - 5, role)[:1]  # Against the likeliest result.
    return [
        line(Span(_spans(row.totals), "figure"), Span(detours, "dim")),
        Span(voice(row.name), role),
        line(fit(bar, size - 5), f"{percent(row.chance):>5}"),
        effect,
    ]


def _spans(totals: Sequence[int]) -> str:
    """`2-5,7`."""
    starts = (one for one in totals if one - 1 not in totals)
    ends = (one for one in totals if one + 1 not in totals)
    return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))


def heap_lines(ahead: Outlook, rolled: int, height: int) -> list[Line]:
    """A column for each total, as high as it is likely, in the colour of what it does to him."""
    ways = Counter(map(sum, product(*(range(1, die + 1) for die in ahead.dice.sides))))
    roles = {total: ROLE_OF[row.gravity] for row in ahead.rows for total in row.totals}
    tallest = max(ways.values())
    rows = [
        [
            Span(f"{glyphs.FULL * 2} ", roles.get(total, "dim"))
            if count * (height - 1) >= level * tallest
            else Span("   ")
            for total, count in ways.items()
        ]
        for level in range(height - 1, 0, -1)
    ]
    figures = (fit(Span(str(n), "lit" if n == rolled else "dim"), 2, "right") for n in ways)
    return [*rows, line(*(line(figure, " ") for figure in figures))]
