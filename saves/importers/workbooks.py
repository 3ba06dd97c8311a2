"""The rows of an xlsx workbook, as the player sees them: no hidden sheet, merged cells filled."""

import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from domain.core.say import BadInput

_MOST_CELLS = 3_000_000  # Empty ones included: a tiny workbook can span billions.
_MERGED = re.compile(rb"""<(?:\w{1,20}:)?mergeCell\s+ref=["']([A-Z]{1,3}\d+:[A-Z]{1,3}\d+)""")


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    sheet: str = ""
    uncomputed: Sequence[int] = ()  # The columns of formulas that were saved without a value.
    from_above: frozenset[int] = frozenset()  # The columns that a merged cell reaches down into.
    from_left: frozenset[int] = frozenset()


class _Allowance:
    def __init__(self) -> None:
        self._left = _MOST_CELLS

    def spend(self, cells: int, sheet: str) -> None:
        self._left -= cells + 1
        if self._left < 0:
            raise BadInput("imports.too_many_cells", sheet=sheet)


def sheets_of(raw: bytes) -> Iterator[tuple[str, list[Row]]]:
    """Each sheet that has anything on it, with its name. A hidden one has no rows."""
    from openpyxl.reader.excel import ExcelReader

    def opened(data_only: bool) -> Any:
        reader = ExcelReader(io.BytesIO(raw), read_only=True, data_only=data_only, keep_links=False)
        reader.read()
        return reader

    reader, allowance = opened(True), _Allowance()
    with closing(reader.wb) as values, closing(opened(False).wb) as formulas:
        parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
            if sheet.sheet_state != "visible":
                yield sheet.title, []
            elif rows := list(_rows(sheet, written, allowance)):
                # Read-only openpyxl does not tell of merges, and the other mode fills any span.
                merged = _MERGED.findall(reader.archive.read(parts[sheet.title]))
                yield sheet.title, _filled(rows, merged, allowance)


def _rows(sheet: Any, written: Any, allowance: _Allowance) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs record them wrongly.
    written.reset_dimensions()
    for line, (row, typed) in enumerate(zip(sheet.rows, written.values, strict=True), 1):
        allowance.spend(len(row), sheet.title)
        cells = ["" if cell.value is None else _text(cell.value) for cell in row]
        uncomputed = [
            n
            for n, cell in enumerate(row)
            if cell.value is None and typed[n] and cell.data_type == "n"
        ]
        if any(cells) or uncomputed:
            yield Row(line, cells, sheet.title, uncomputed)


def _text(value: object) -> str:
    return str(value).replace("_x000D_", "").strip()  # Excel's spelling of a carriage return.


def _filled(rows: list[Row], merged: Sequence[bytes], allowance: _Allowance) -> list[Row]:
    """A merged cell holds for all that it covers, in the rows that say anything of their own."""
    from openpyxl.utils.cell import range_boundaries

    lines, width = [row.line for row in rows], max(len(row.cells) for row in rows)
    covered: dict[int, dict[int, tuple[str, bool, bool]]] = {}
    for span in merged:
        left, top, right, bottom = (int(n or 0) for n in range_boundaries(span.decode()))
        first = bisect_left(lines, top)
        if lines[first : first + 1] != [top] or left > len(rows[first].cells):
            continue
        text, columns = rows[first].cells[left - 1], range(left - 1, min(right, width))
        for index in range(first, bisect_right(lines, bottom)) if text else ():
            allowance.spend(len(columns), rows[0].sheet)
            covered.setdefault(index, {}).update(
                (n, (text, index > first, n >= left)) for n in columns
            )
    for index, spans in covered.items():
        row = rows[index]
        allowance.spend(max(spans, default=0), row.sheet)
        cells = [*row.cells, *[""] * (max(spans, default=0) + 1 - len(row.cells))]
        for n, (text, _, _) in spans.items():
            cells[n] = text
        rows[index] = row._replace(
            cells=cells,
            from_above=frozenset(n for n, (_, is_below, _) in spans.items() if is_below),
            from_left=frozenset(n for n, (_, _, is_beside) in spans.items() if is_beside),
        )
    return rows
