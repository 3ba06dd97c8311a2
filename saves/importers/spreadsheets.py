"""The rows of a CSV file, a Markdown table or a workbook, from the header down."""

import csv
import io
import re
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import Any

from domain.core.say import BadInput
from saves.importers.cells import unmarked
from saves.importers.workbooks import Row as Row
from saves.importers.workbooks import sheets_of

MOST_MEGABYTES = 10
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
_MOST_TITLE_LINES = 50
_LONGEST_HEADER = 20_000
_SEPARATORS = ",;\t|"
_WRITTEN = re.compile(rf'[^{_SEPARATORS} "\n].*')  # To the end of a line that is not empty.
_RULE = re.compile(r"[ :|]*+-[-:| ]*+")  # Under the header of a Markdown table.
_BAR = re.compile(r"(?<!\\)\|")
_END = "\0"  # No text has it, so it is a row of its own unless a quote has swallowed it.
# openpyxl has no error of its own for a damaged file: these come up from zip, XML and its models.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(SyntaxError, LookupError, ValueError, TypeError, AttributeError, OverflowError),
)


def beginnings(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each line that could be a header, as each separator would split it."""
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    separators = declared[1] if declared and declared[1] != '"' else _SEPARATORS
    for written in islice(_WRITTEN.finditer(text), _MOST_TITLE_LINES):
        at = text.rfind("\n", 0, written.start()) + 1
        index, start = text.count("\n", 0, at), text[at : written.end()][:_LONGEST_HEADER]
        splits = {one: next(_reader([start], one)) for one in separators}
        for separator in sorted(splits, key=lambda one: -len(splits[one])):
            yield index, separator, splits[separator]


def _reader(lines: Iterable[str], separator: str) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ")


def text_rows(text: str, first: int, separator: str) -> Iterator[Row]:
    """The rows that are not empty, from the line with the index `first`."""
    text = text.split("\n", first)[-1]
    header, under, *_ = *text.split("\n", 2), ""
    if separator == "|" and (header.lstrip()[:1] == "|" or _RULE.fullmatch(under)):
        return _markdown_rows(io.StringIO(text), first)
    return _csv_rows(_with_own_quotes(text, separator), first, separator)


def _with_own_quotes(text: str, separator: str) -> str:
    """The quotes of `"Red" Anna` are hers, since the cell goes on after them."""

    def requoted(cell: re.Match[str]) -> str:
        if not cell[2].strip() or "\n" in cell[1]:
            return cell[0]
        return '"' + cell[0].lstrip().replace('"', '""') + '"'

    end = re.escape(separator) + r"\n"
    return re.sub(rf'(?<![^{end}]) {{0,8}}"((?:[^"]++|"")*+)"([^{end}]*)', requoted, text)


def _csv_rows(text: str, first: int, separator: str) -> Iterator[Row]:
    reader = _reader(chain(io.StringIO(text), [_END]), separator)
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


def _markdown_rows(lines: Iterable[str], first: int) -> Iterator[Row]:
    """Quotes mean nothing here, and the bar at the start of a line may be left out."""
    for line, written in enumerate(lines, first + 1):
        cells = _BAR.split(written.strip().removeprefix("|"))
        if any(cells := [cell and unmarked(cell.strip()) for cell in cells]):
            yield Row(line, cells)


def workbook_tables(raw: bytes, is_header: Callable[[Sequence[str]], bool]) -> dict[str, list[Row]]:
    """Each sheet that has anything on it. One that is hidden or has no header has no rows."""
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_BYTES:
                raise BadInput("imports.too_big_unpacked", megabytes=MOST_MEGABYTES)
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read.
            sheets = list(sheets_of(raw))
    except _DAMAGE:
        raise BadInput("imports.bad_workbook") from None
    return {name: _table(rows, is_header) for name, rows in sheets}


def _table(rows: Sequence[Row], is_header: Callable[[Sequence[str]], bool]) -> list[Row]:
    """In a header of two rows, the lower heading holds wherever there is one."""
    table: list[Row] = []
    for row in rows:
        if table and row.from_above and is_header(row.cells) and is_header(table[-1].cells):
            upper = table.pop()
            pairs = list(zip_longest(row.cells, upper.cells, fillvalue=""))
            beside = {n for n in upper.from_left if not pairs[n][0]}
            cells = [lower or above for lower, above in pairs]
            table.append(row._replace(cells=cells, from_left=row.from_left | beside))
        elif table or is_header(row.cells):
            table.append(row)
    return table
