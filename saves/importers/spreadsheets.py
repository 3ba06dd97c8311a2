"""The rows of a CSV file or a workbook, from the header down."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from typing import Any, NamedTuple

from domain.core.say import BadInput

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_MOST_CELLS = 3_000_000  # Empty ones included: a tiny workbook can span billions.
_MOST_TITLE_LINES = 50
_LONGEST_HEADER = 20_000
_SEPARATORS = ",;\t|"
_END = "\0"  # No text has it, so it is a row of its own unless a quote has swallowed it.
# openpyxl has no error of its own for a damaged file: these come up from zip, XML and its models.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(SyntaxError, LookupError, ValueError, TypeError, AttributeError, OverflowError),
)


class Row(NamedTuple):
    line: int
    cells: Sequence[str]
    sheet: str = ""
    uncomputed: Sequence[int] = ()  # The columns of formulas that were saved without a value.


def beginnings(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each line that could be a header, as each separator would split it."""
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    separators = declared[1] if declared and declared[1] != '"' else _SEPARATORS
    lines = enumerate(io.StringIO(text))
    written = ((n, one) for n, one in lines if one.strip(_SEPARATORS + ' "\n'))
    for index, written_line in islice(written, _MOST_TITLE_LINES):
        start = written_line[:_LONGEST_HEADER].rstrip("\n")
        splits = {one: next(_reader([start], one)) for one in separators}
        for separator in sorted(splits, key=lambda one: -len(splits[one])):
            yield index, separator, splits[separator]


def _reader(lines: Sequence[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")


def text_rows(text: str, first: int, separator: str) -> Iterator[Row]:
    """The rows that are not empty, from the line with the index `first`."""
    reader = _reader([*io.StringIO(text).readlines()[first:], _END], separator)
    line = first + 1
    try:
        for row in reader:
            if row and row[-1].endswith(_END):
                if line - first != reader.line_num:
                    raise BadInput("imports.open_quote", line=line)
            elif any(cells := [cell.strip() for cell in row]):
                yield Row(line, cells)
            line = first + reader.line_num + 1
    except csv.Error:
        raise BadInput("imports.open_quote", line=line) from None


def workbook_tables(raw: bytes, is_header: Callable[[Sequence[str]], bool]) -> dict[str, list[Row]]:
    """Each sheet that has anything on it, by name. One with no header has no rows."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_BYTES:
                raise BadInput("imports.too_big_unpacked", megabytes=MOST_MEGABYTES)
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            rows = list(_workbook_rows(raw))
    except _DAMAGE:
        raise BadInput("imports.bad_workbook") from None
    tables: dict[str, list[Row]] = {}
    for row in rows:
        table = tables.setdefault(row.sheet, [])
        if table or is_header(row.cells):
            table.append(row)
    return tables


def _workbook_rows(raw: bytes) -> Iterator[Row]:
    from openpyxl import load_workbook

    def opened(data_only: bool) -> Any:
        return load_workbook(io.BytesIO(raw), read_only=True, data_only=data_only, keep_links=False)

    seen = 0
    with closing(opened(True)) as values, closing(opened(False)) as formulas:
        for sheet, written in zip(values.worksheets, formulas.worksheets, strict=True):
            sheet.reset_dimensions()  # Some programs record them wrongly.
            written.reset_dimensions()
            for line, (row, typed) in enumerate(zip(sheet.rows, written.values, strict=True), 1):
                seen += len(row) + 1
                if seen > _MOST_CELLS:
                    raise BadInput("imports.too_many_cells", sheet=sheet.title)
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
