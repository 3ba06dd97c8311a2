"""Rosters as a workbook that imports back."""

import io
import re
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill

from data.words.voice import Voice
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.exporters.roster_table import roster_table
from saves.importers import cells

_WIDEST, _FILTER_BUTTON = 50, 4  # In characters.
_TEXT = "@"  # With this format, hit dice that are typed in later do not turn into dates either.
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_WRAPPED = Alignment(vertical="top", horizontal="left", wrap_text=True)


def xlsx_roster(campaign: Campaign, rules: Rules, warbands: Sequence[int], voice: Voice) -> bytes:
    table = roster_table(campaign, rules, warbands, voice)
    book = Workbook()
    book.properties.creator = "Warband"
    sheet = book.worksheets[0]
    sheet.title = voice("exports.kind.md")
    for line, row in enumerate(table, 1):
        for column, value in enumerate(row, 1):
            _fill(sheet.cell(line, column), value)
    for heading, values in zip(sheet[1], zip(*table, strict=True), strict=True):
        heading.font, heading.fill = Font(bold=True), PatternFill("solid", fgColor="E7E6E6")
        longest = max(len(line) for value in values for line in str(value).split("\n"))
        width = max(min(longest + 2, _WIDEST), len(str(values[0])) + _FILTER_BUTTON)
        sheet.column_dimensions[heading.column_letter].width = width
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(cell: Any, value: str | int) -> None:
    cell.alignment = _WRAPPED
    if isinstance(value, int):
        cell.value = value
        return
    cell.number_format = _TEXT
    if value:
        # A text cell needs no guard, unless the import would take its own apostrophe for one.
        is_plain = cells.unguarded(value) == value
        text = value if is_plain else cells.kept_as_text(cells.guarded(value))
        cell.value = _NOT_XML.sub("\ufffd", text)
        cell.data_type = "s"  # openpyxl makes a formula of whatever begins with `=`.
